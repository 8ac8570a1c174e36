// The box that staff write in, and telling a screen reader what the customer writes.

import { toast } from "./console.js";

const form = document.querySelector(".composer");
const { text, kind, key, conversation } = form.elements;
const savedFilter = document.getElementById("saved-filter");
const place = `deskhand:unsent:${text.dataset.writer}:${conversation.value}`;

// The server sends once for each key, so a retry is safe, and changed words need a new one.
const newKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

function showKind() {
  const isNote = kind.value === "note";
  // Sending resets the form, and a second note must not turn into a reply.
  for (const radio of kind) radio.defaultChecked = (radio.value === "note") === isNote;
  text.placeholder = isNote ? "Only staff will see this…" : savedFilter ? "Write, or type / for a saved reply…" : "Write to the customer…";
  document.getElementById("send").textContent = isNote ? "Add note" : "Send";
}

function keep() {
  key.value = newKey();
  showKind();
  if (text.value) sessionStorage.setItem(place, JSON.stringify([text.value, kind.value, key.value]));
  else sessionStorage.removeItem(place);
}

function insert(words) {
  const before = text.value.slice(0, text.selectionStart);
  text.setRangeText((/\S$/.test(before) ? "\n\n" : "") + words, text.selectionStart, text.selectionEnd, "end");
  text.focus();
  keep();
}

async function suggest(button) {
  button.disabled = true;
  try {
    const found = await (await fetch(button.dataset.from)).json();
    // A suggestion is for the customer, but a note that has been begun stays private.
    if (found.text && !text.value) kind.value = "reply";
    if (found.text) insert(found.text);
    toast(found.text ? `From “${found.title}”. Check it before you send it.` : "No article answers this.");
  } catch {
    toast("The articles can't be searched just now.");
  }
  button.disabled = false;
}

function filterSaved(words) {
  for (const button of form.querySelectorAll("[data-insert]")) {
    button.hidden = !`${button.textContent} ${button.dataset.insert}`.toLowerCase().includes(words.toLowerCase());
  }
}

form.addEventListener("input", ({ target }) => (target === savedFilter ? filterSaved(target.value) : keep()));
form.addEventListener("click", ({ target }) => {
  const button = target.closest("button");
  if (button?.dataset.insert) insert(button.dataset.insert);
  if (button?.id === "suggest") suggest(button);
});
text.addEventListener("keydown", (event) => {
  if (event.key !== "/" || text.value || !savedFilter) return;
  event.preventDefault();
  document.getElementById("saved").open = true;
  savedFilter.select();
});
// Enter in the filter would otherwise send the reply.
savedFilter?.addEventListener("keydown", (event) => {
  if (event.key !== "Enter") return;
  event.preventDefault();
  form.querySelector("[data-insert]:not([hidden])")?.click();
});

let sent = "";
form.addEventListener("submit", () => (sent = form.isBusy ? sent : text.value));
form.addEventListener("reset", (event) => {
  // What was typed while the message was on its way is the start of the next.
  event.preventDefault();
  if (text.value.startsWith(sent)) text.value = text.value.slice(sent.length).trimStart();
  keep();
  document.getElementById("transcript").scrollTop = 0;
});

const latestMessage = () => [...document.querySelectorAll(".from-customer")].at(-1);
let heard = latestMessage()?.dataset.seq;
document.addEventListener("refreshed", () => {
  const message = latestMessage();
  if (message?.dataset.seq === heard) return;
  heard = message?.dataset.seq;
  document.getElementById("heard").textContent = message?.textContent ?? "";
});

[text.value, kind.value, key.value] = JSON.parse(sessionStorage.getItem(place)) ?? ["", "reply", newKey()];
showKind();
