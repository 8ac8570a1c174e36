// Nobody touches the board between orders, so it keeps the screen on, and says when it has stopped hearing of them.

const STALE_MS = 15000;
const stale = document.getElementById("stale");
let timer;

function expectNews() {
  clearTimeout(timer);
  stale.hidden = true;
  timer = setTimeout(() => (stale.hidden = document.hidden), STALE_MS);
}

function wake() {
  expectNews();
  if (!document.hidden) navigator.wakeLock?.request("screen").catch(() => {});
}

document.addEventListener("refreshed", expectNews);
document.addEventListener("visibilitychange", wake);
wake();
