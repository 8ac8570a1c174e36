// Draws messages, and the buttons and fields that answer the latest.

import {facts} from "./host.js";

const {words} = facts;
const clock = new Intl.DateTimeFormat(navigator.language, {timeStyle: "short"});
const calendar = new Intl.DateTimeFormat(facts.language, {dateStyle: "medium"});

export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

export const partOf = (message, type) => message?.parts.find(part => part.type === type);

export function bubble(message, before, fetchFile) {
  const file = partOf(message, "attachment");
  const body = file ? attachment(file, fetchFile) : prose(message.html);
  const isRun = before?.author === message.author && before.name === message.name;
  return element("div", {className: `message from-${message.author}`}, byline(message, isRun), body);
}

export function unsent(text) {
  const body = element("div", {className: "bubble"}, element("p", {className: "typed"}, text));
  return element("div", {className: "message from-customer"}, body);
}

/** `answer` has a function for each way: `say`, `confirm` and `prove`. */
export function answers(message, answer) {
  const [choices, confirm, secret] = ["choices", "confirm", "secret"].map(type => partOf(message, type));
  // A double click's second half may land on the next question's button, which nobody has read.
  const once = press => event => event.detail > 1 || press();
  const button = (label, press, className = "") => element("button", {onclick: once(press), className}, label);
  const row = buttons => [element("div", {className: "choices"}, ...buttons)];
  if (confirm) {
    return row([
      button(words.confirm, () => answer.confirm(confirm.action, true), "primary"),
      button(words.decline, () => answer.confirm(confirm.action, false)),
    ]);
  }
  if (choices) return row(choices.choices.map(choice => button(choice, () => answer.say(choice))));
  return secret ? [maskedField(secret, answer.prove)] : [];
}

function byline(message, isRun) {
  const moment = new Date(message.created_at);
  const day = calendar.format(moment) === calendar.format() ? "" : `${calendar.format(moment)}, `;
  const who = message.name ?? {customer: words.you, assistant: words.assistant}[message.author];
  const isHidden = isRun || message.author === "customer";
  const text = [who, day + clock.format(moment)].filter(Boolean).join(" · ");
  return element("p", {className: isHidden ? "unseen" : "byline"}, text);
}

function prose(html) {
  // The desk has escaped whatever anyone wrote, and the page's policy would run no script in it anyway.
  const body = element("div", {className: "bubble", innerHTML: html});
  for (const link of body.querySelectorAll("a")) Object.assign(link, {target: "_blank", rel: "noopener noreferrer"});
  for (const source of body.querySelectorAll(".sources li")) source.prepend(element("span", {}, `${words.sources}: `));
  for (const wide of body.querySelectorAll("pre, table")) wide.tabIndex = 0;
  return body;
}

function attachment(file, fetchFile) {
  const icon = document.getElementById("file-icon").content.cloneNode(true);
  const body = element("div", {className: "bubble file"}, element("p", {}, icon, file.name));
  if (file.media_type.startsWith("image/")) {
    fetchFile(file.id).then(blob => body.prepend(element("img", {src: URL.createObjectURL(blob), alt: ""})), () => {});
  }
  return body;
}

function maskedField(part, prove) {
  const form = document.getElementById("secret").content.firstElementChild.cloneNode(true);
  form.who.parentElement.hidden = !part.with_name;
  // An address alone asks for a code.
  form.who.oninput = () => { form.secret.required = !form.who.value.includes("@"); };
  form.onsubmit = event => {
    event.preventDefault();
    prove(form.who.value.trim(), form.secret.value);
  };
  return form;
}
