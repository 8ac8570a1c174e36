// The chat's page: what the customer does, and what the desk says.

import {answers, bubble, element, unsent} from "./bubbles.js";
import {connect, facts} from "./host.js";
import {Line} from "./line.js";

const {words} = facts;
const $ = id => document.getElementById(id);
const box = $("composer").text;
// There, focus would bring up a keyboard over half of the chat.
const isTouched = matchMedia("(pointer: coarse)").matches;
const SLOW = 8000, SEEN = 1500;

let line, identity, chat, isShown = false, unread = 0, slowly, seeing;

const host = connect({
  identify: given => begin(identity = given),
  shown({isOpen, takesFocus}) {
    isShown = isOpen;
    unread = 0;
    if (isOpen) scrollDown();
    reportSeen();
    if (takesFocus && !isTouched) box.focus();
  },
});

async function begin(options) {
  line?.close();
  reset();
  box.value = "";
  $("unsent").replaceChildren();
  const own = line = new Line(host, {message: receive, status: stand, connection: complain, reset}, options);
  // History is not news, to a screen reader or to the button's badge.
  $("log").ariaLive = "off";
  await own.start().catch(error => {
    if (own !== line) return;
    complain(error);
    own.follow();
  });
  $("log").ariaLive = "polite";
}

function startAgain() {
  host.keep(null);
  begin({isSignedIn: identity.isSignedIn, resumes: false});
}

function reset() {
  chat = {latest: null, offered: null, status: "bot", working: false, sending: 0, isEnding: false, name: ""};
  $("log").replaceChildren();
  $("rating").reset();
  showRated(false);
  complain(null);
  draw();
}

function receive(message) {
  const fetchFile = async id => (await line.request(`attachments/${id}`)).blob();
  const drawn = bubble(message, chat.latest, fetchFile);
  const follows = isAtTheEnd();
  for (const waiting of $("unsent").children) if (waiting.dataset.key === message.key) waiting.remove();
  $("log").append(drawn);
  chat.latest = message;
  if (!isShown && message.author !== "customer" && $("log").ariaLive !== "off") host.unread(++unread);
  draw();
  if (follows) scrollDown(message.author === "customer" ? null : drawn);
  reportSeen();
}

/** What staff write is e-mailed unless the desk hears this. The pause makes one report of many messages. */
function reportSeen() {
  clearTimeout(seeing);
  seeing = setTimeout(() => {
    const {latest, isEnding} = chat ?? {};
    if (!latest || latest.author === "customer" || isEnding || !isShown || document.hidden) return;
    line.request("seen", {json: {seq: latest.seq}}, false).catch(() => {});
  }, SEEN);
}

function stand({status, working}) {
  const follows = isAtTheEnd(), hasEnded = status === "resolved" && chat.status !== status;
  Object.assign(chat, {status, working});
  draw();
  if (follows && (hasEnded || working)) scrollDown();
}

function draw() {
  const {latest, status} = chat, isBusy = chat.working || chat.sending > 0;
  const isOver = chat.isEnding || (status === "resolved" && !isBusy);
  const offered = !isBusy && !isOver && status !== "staff" && latest?.author === "assistant" ? latest : null;
  if (offered !== chat.offered || !offered) offer(offered);
  say($("standing"), words[status] ?? words.assistant);
  $("rating").hidden = !isOver;
  $("end").hidden = !latest || isOver;
  $("suggestions")?.toggleAttribute("hidden", Boolean(latest) || isBusy);
  showProgress(isBusy && status !== "staff", latest?.author === "customer" && status !== "staff" && !isOver);
}

function offer(message) {
  chat.offered = message;
  $("answers").replaceChildren(...answers(message, answer));
  const form = $("answers").querySelector("form");
  if (!form) return;
  form.who.value = form.who.parentElement.hidden ? "" : chat.name;
  // Otherwise whoever just types would put their PIN in the box that shows it.
  const next = form.who.parentElement.hidden || chat.name ? form.secret : form.who;
  if (document.activeElement === box && !box.value) next.focus({preventScroll: true});
}

function showProgress(isWorking, isWithTeam) {
  const progress = $("progress");
  if (isWorking && progress.className === "working") return;
  clearTimeout(slowly);
  progress.className = isWorking ? "working" : "";
  say(progress, isWorking ? words.working : isWithTeam ? words.with_team : "");
  if (isWorking) slowly = setTimeout(() => say(progress, words.still_working), SLOW);
}

// Writing the same words again would have a screen reader repeat them.
function say(place, text) {
  if (place.textContent !== text) place.textContent = text;
}

function complain(error) {
  say($("trouble"), error ? explain(error) : "");
}

function explain(error) {
  const known = {401: words.signed_out, 409: words.stale, 413: words.too_large, 429: words.too_fast};
  if (error.status === 401) console.error(`Deskhand: ${error.message}`);
  return known[error.status] ?? (error.status === 400 ? error.message : words.offline);
}

/** Sends something. It stays on the screen as `shown` until the desk has it, or with a way to try again. */
async function post(path, options, shown, key = crypto.getRandomValues(new BigUint64Array(2)).join("")) {
  if (chat.isEnding) startAgain();
  const [own, ours] = [line, chat], waiting = shown && unsent(shown);
  if (waiting) $("unsent").append(Object.assign(waiting, {ariaHidden: "true"}));
  if (waiting) waiting.dataset.key = key;
  ours.sending += 1;
  if (!isTouched || document.activeElement.matches(":focus-visible")) box.focus();
  complain(null);
  draw();
  scrollDown();
  try {
    await own.request(path, {method: "POST", key, ...options});
    await own.catchUp().catch(() => own.follow());
  } catch (error) {
    if (own === line) fail(error, waiting, () => post(path, options, shown, key));
  }
  ours.sending -= 1;
  const follows = isAtTheEnd();
  draw();
  if (follows) scrollDown($("log").lastElementChild);
}

function fail(error, waiting, again) {
  if (error.status || !waiting) complain(error);
  if (!waiting || [400, 413].includes(error.status)) return waiting?.remove();
  const retry = element("button", {className: "quiet", onclick: () => { waiting.remove(); again(); }}, words.retry);
  waiting.ariaHidden = null;
  waiting.append(element("p", {className: "failed", role: "alert"}, words.not_sent, retry));
}

const answer = {
  say: (text, shown = text) => post("messages", {json: {text}}, shown),
  confirm: (action, yes) => post("confirmations", {json: {action, yes}}),
  prove(name, secret) {
    const joined = last => [name, last].filter(Boolean).join(", ");
    chat.name = name;
    answer.say(joined(secret), joined(secret && "••••"));
  },
};

function sendFile(file) {
  if (file.size > facts.mostBytes) complain({status: 413});
  else post(`attachments?${new URLSearchParams({name: file.name})}`, {body: file}, file.name);
}

function showRated(isRated) {
  $("rating").querySelector("fieldset").hidden = isRated;
  $("rated").hidden = !isRated;
}

function isAtTheEnd() {
  const {scrollHeight, scrollTop, clientHeight} = $("scroller");
  return scrollHeight - scrollTop - clientHeight < 160;
}

/** To the end, but not past the first line of a long reply. */
function scrollDown(notPast) {
  $("scroller").scrollTop = Math.min($("scroller").scrollHeight, notPast ? notPast.offsetTop - 8 : Infinity);
}

function fitBox() {
  box.style.height = "auto";
  box.style.height = `${box.scrollHeight}px`;
}

$("composer").onsubmit = event => {
  event.preventDefault();
  const text = box.value.trim();
  box.value = "";
  fitBox();
  if (text) answer.say(text);
};
box.oninput = fitBox;
box.onkeydown = event => {
  if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
  event.preventDefault();
  $("composer").requestSubmit();
};
$("suggestions")?.addEventListener("click", ({target}) => target.matches("button") && answer.say(target.textContent));
$("person").onclick = () => chat.sending || post("person", {}, $("person").textContent);
$("attach")?.addEventListener("click", () => $("file").click());
$("file")?.addEventListener("change", ({target}) => {
  [...target.files].forEach(sendFile);
  target.value = "";
});
// The next person at this computer must find nothing, whether or not this one stays to rate.
$("end").onclick = () => {
  chat.isEnding = true;
  line.leave();
  host.keep(null);
  for (const place of ["log", "unsent"]) $(place).replaceChildren();
  draw();
  scrollDown();
  $("rating").rating[0].focus();
};
$("rating").onsubmit = async event => {
  event.preventDefault();
  const {rating, comment} = event.target;
  try {
    await line.request("rating", {json: {rating: Number(rating.value), comment: comment.value}});
    if (chat.isEnding) line.close();
    showRated(true);
    $("rated").focus();
  } catch (error) {
    complain(error);
  }
};
$("start-again").onclick = () => {
  startAgain();
  box.focus();
};
addEventListener("pagehide", () => chat?.isEnding && line.close());
$("close")?.addEventListener("click", () => host.close());
addEventListener("keydown", event => event.key === "Escape" && host.close());
document.addEventListener("visibilitychange", () => document.hidden ? line?.rest() : line?.follow());
document.addEventListener("visibilitychange", reportSeen);
