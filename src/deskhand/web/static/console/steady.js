// A press can slide another button under the finger: the next card's, or Resolve in place of Take. The second half
// of a double press must not press that one too.

const DOUBLE_MS = 600;
const NEAR_PX = 24;
let last = null;

document.addEventListener(
  "click",
  (event) => {
    const isByKeyboard = event.detail === 0;
    if (isByKeyboard || !event.target.closest("[data-live] button")) return;
    const isNear = last && Math.hypot(event.clientX - last.clientX, event.clientY - last.clientY) < NEAR_PX;
    if (isNear && event.timeStamp - last.timeStamp < DOUBLE_MS) event.preventDefault();
    else last = event;
  },
  true,
);
