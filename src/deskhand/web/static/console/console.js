// Keeps the console fresh without reloading it. Every page also works with no script.
//
// An element with an id and `data-live` is replaced by its twin from the same address, every few seconds and after
// any form is sent. The document then gets a "refreshed" event.

const EVERY_MS = 2000;
const shown = new Map();
let latest = 0;

export function toast(text, href) {
  const box = document.getElementById("toast");
  box.textContent = text;
  if (href) box.append(Object.assign(document.createElement("a"), { href, textContent: "Open" }));
  clearTimeout(box.timer);
  box.timer = setTimeout(() => (box.textContent = ""), 7000);
}

const parsed = async (response) => new DOMParser().parseFromString(await response.text(), "text/html");

// What somebody is typing or choosing must not vanish under them.
const isInUse = (region) =>
  [...region.querySelectorAll("input:not([type=hidden]), textarea, select")].some(
    (field) => field === document.activeElement || ("defaultValue" in field && field.value !== field.defaultValue),
  );

function replace(region, twin) {
  const opened = [...region.querySelectorAll("details[open][id]")].map((each) => each.id);
  const focused = region.contains(document.activeElement) && document.activeElement.id;
  shown.set(region.id, twin.innerHTML);
  region.replaceChildren(...twin.childNodes);
  opened.forEach((id) => document.getElementById(id)?.setAttribute("open", ""));
  if (focused) document.getElementById(focused)?.focus();
}

function show(page, sent) {
  for (const region of document.querySelectorAll("[data-live]")) {
    const twin = page.getElementById(region.id);
    const isFree = region.contains(sent) || !isInUse(region);
    if (twin && isFree && twin.innerHTML !== shown.get(region.id)) replace(region, twin);
  }
  document.dispatchEvent(new Event("refreshed"));
}

export async function refresh() {
  const mine = ++latest;
  const response = await fetch(location.href);
  if (response.redirected) return location.assign(response.url);
  const page = await parsed(response);
  if (response.ok && mine === latest) show(page, null);
}

async function send(form, button) {
  const body = new URLSearchParams(new FormData(form, button));
  const response = await fetch(button?.getAttribute("formaction") ?? form.getAttribute("action"), { method: "POST", body });
  const page = await parsed(response);
  if (!response.ok) return toast(page.getElementById("failure")?.textContent ?? "That didn't work. Please try again.");
  const isSamePage = new URL(response.url).pathname === location.pathname;
  if (!isSamePage || !document.querySelector("[data-live]")) return location.assign(response.url);
  latest++;
  form.reset();
  if (response.url === location.href) show(page, form);
  else await refresh();
}

document.addEventListener("submit", async (event) => {
  const form = event.target;
  if (event.defaultPrevented || form.method !== "post" || "plain" in form.dataset) return;
  event.preventDefault();
  const question = event.submitter?.dataset.confirm;
  if (form.isBusy || (question && !confirm(question))) return;
  form.isBusy = true;
  await send(form, event.submitter).catch(() => toast("The server can't be reached. What you typed is still here."));
  form.isBusy = false;
});

async function keepFresh() {
  if (!document.hidden) await refresh().catch(() => {});
  setTimeout(keepFresh, EVERY_MS);
}

const regions = document.querySelectorAll("[data-live]");
regions.forEach((region) => shown.set(region.id, region.innerHTML));
if (regions.length) setTimeout(keepFresh, EVERY_MS);
