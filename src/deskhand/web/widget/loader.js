// Draws the button. Until it is pressed, nothing more is fetched and nothing is stored.
const script = document.currentScript, base = new URL(".", script.src), key = `deskhand:${base}`;
const wanted = [script.dataset.language, document.documentElement.lang, ...navigator.languages];
const language = wanted.map(tag => tag?.toLowerCase().split("-")[0]).find(code => desk.words[code]) || Object.keys(desk.words)[0];
const [openLabel, closeLabel, unreadLabel, title] = desk.words[language];
const [colour, ink] = desk.colours;
const make = (tag, parent) => parent.appendChild(document.createElement(tag));
const host = document.createElement("deskhand-chat"), shadow = host.attachShadow({mode: "open"});
const button = make("button", shadow), badge = make("b", button), sheet = new CSSStyleSheet();
let userToken = script.dataset.userToken, frame, port, isOpen = false, takesFocus;

const icon = path => `url("data:image/svg+xml,%3Csvg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 24 24' fill='none' stroke='%23${ink.slice(1)}' stroke-width='2' stroke-linecap='round' stroke-linejoin='round'%3E%3Cpath d='${path}'/%3E%3C/svg%3E")`;
sheet.replaceSync(`:host{all:initial}button,iframe{position:fixed;z-index:2147483000;right:20px;border:0;box-shadow:0 6px 32px #0004}
button{bottom:20px;width:56px;height:56px;border-radius:50%;cursor:pointer;background:${colour} ${icon("M21 12a8 8 0 0 1-8 8H4v-8a8 8 0 0 1 8-8h1a8 8 0 0 1 8 8zM9 10h7M9 14h4")} center/28px no-repeat;outline-offset:3px}
button[aria-expanded=true]{background-image:${icon("m6 9 6 6 6-6")}}
b{position:absolute;top:-3px;right:-3px;min-width:20px;border-radius:10px;background:#c5221f;color:#fff;font:600 12px/20px system-ui}
iframe{bottom:88px;width:390px;height:min(680px,100dvh - 108px);border-radius:16px;background:Canvas;color-scheme:light dark}
@media(max-width:480px),(max-height:480px){iframe{inset:0;width:100%;height:100dvh;border-radius:0}}@media print{*{display:none}}`);
shadow.adoptedStyleSheets = [sheet];

// A browser may refuse storage. The chat then lasts as long as the page.
const stored = (store, value) => {
  try {
    if (value === undefined) return JSON.parse(window[store].getItem(key));
    value ? window[store].setItem(key, JSON.stringify(value)) : window[store].removeItem(key);
  } catch {}
};
const count = unread => {
  badge.textContent = unread || "";
  button.ariaLabel = isOpen ? closeLabel : openLabel + (unread ? `, ${unread} ${unreadLabel}` : "");
};
const identify = () => {
  if (userToken) stored("localStorage", null);
  port?.postMessage(["identify", {isSignedIn: !!userToken, kept: stored("localStorage")}]);
};
const asked = {
  keep: session => stored("localStorage", session),
  close() { show(false); button.focus(); },
  unread: count,
  async userToken() {
    let token;
    try { token = await (userToken.call ? userToken() : userToken); } finally { port.postMessage(["userToken", token]); }
  },
};
const reveal = () => {
  if (takesFocus) frame.focus();
  port?.postMessage(["shown", {isOpen, takesFocus}]);
};
const load = () => {
  frame = make("iframe", shadow);
  Object.assign(frame, {title, hidden: true, src: `${base}widget/frame?language=${language}`, onload() {
    const channel = new MessageChannel();
    port = channel.port1;
    port.onmessage = ({data: [name, value]}) => asked[name](value);
    frame.contentWindow.postMessage("deskhand", base.origin, [channel.port2]);
    identify();
    reveal();
  }});
};
const show = (open, quietly) => {
  if (!frame) load();
  frame.hidden = !(button.ariaExpanded = isOpen = open);
  stored("sessionStorage", open ? "open" : "closed");
  count(0);
  takesFocus = open && !quietly;
  reveal();
};
const verbs = {
  open: () => show(true),
  close: () => frame && show(false),
  signIn(token) { userToken = token; identify(); },
  signOut() { userToken = null; stored("localStorage", null); identify(); },
};
const start = () => {
  const early = window.Deskhand?.q || [], before = stored("sessionStorage");
  window.Deskhand = (verb, value) => verbs[verb](value);
  button.onclick = () => show(!isOpen);
  button.ariaExpanded = false;
  count(0);
  identify();
  document.body.append(host);
  if (before) show(before == "open" && innerWidth > 480, true);
  early.forEach(call => Deskhand(...call));
};
if (![base.origin, ...desk.origins].includes(location.origin)) console.error(`Deskhand: add "${location.origin}" to origins under [web] in desk.toml.`);
else if (!document.querySelector("deskhand-chat")) document.body ? start() : addEventListener("DOMContentLoaded", start);
