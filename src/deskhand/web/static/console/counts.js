// The counts on the navigation and in the title, and the alert for what has just arrived. It runs in a
// background tab too, which is also what keeps a member of staff online.

import { toast } from "./console.js";

const EVERY_MS = 3000;
const SEEN = "deskhand:arrivals";
const staff = document.querySelector("[data-staff]").dataset.staff;
const title = document.title;
let hasNews = false;

function showCounts(counts) {
  for (const badge of document.querySelectorAll("[data-count]")) {
    badge.textContent = counts[badge.dataset.count] ?? "";
    badge.hidden = !badge.textContent;
  }
  hasNews &&= document.hidden;
  document.title = `${hasNews ? "● " : ""}${counts.inbox ? `(${counts.inbox}) ` : ""}${title}`;
}

// What was there when the tab first looked is no news.
function unseen(arrivals) {
  const seen = JSON.parse(sessionStorage.getItem(SEEN));
  const fresh = arrivals.filter(({ key }) => !seen?.includes(key));
  sessionStorage.setItem(SEEN, JSON.stringify([...(seen ?? []), ...fresh.map(({ key }) => key)].slice(-500)));
  return seen ? fresh : [];
}

function announce(arrivals) {
  const isInView = ({ path }) => !document.hidden && path.startsWith("/inbox/") && location.pathname === staff + path;
  const news = arrivals.find((each) => !isInView(each));
  if (!news) return;
  hasNews = true;
  toast(news.text, location.pathname === staff + news.path ? null : staff + news.path);
  if (document.hasFocus() || window.Notification?.permission !== "granted") return;
  new Notification(news.text, { tag: news.key }).onclick = () => {
    window.focus();
    location.assign(staff + news.path);
  };
}

async function look() {
  const response = await fetch(`${staff}/counts`);
  if (response.redirected) document.title = `Signed out · ${title}`;
  if (response.redirected || !response.ok) return;
  const { counts, arrivals } = await response.json();
  announce(unseen(arrivals));
  showCounts(counts);
}

async function keepLooking() {
  await look().catch(() => {});
  setTimeout(keepLooking, EVERY_MS);
}

const offer = document.getElementById("notify");
if (offer && window.Notification?.permission === "default") {
  offer.hidden = false;
  offer.onclick = async () => (offer.hidden = (await Notification.requestPermission()) !== "default");
}

// On a phone the navigation scrolls sideways, and the first counts widen it.
const showSection = () => document.querySelector(".side [aria-current]")?.scrollIntoView({ block: "nearest", inline: "center" });
showSection();
keepLooking().then(showSection);
