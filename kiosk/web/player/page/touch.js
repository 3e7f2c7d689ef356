// Tells a tap from a swipe. A touch presses its button when it lifts, or once it has rested.

const SWIPE_PX = 24; // A small child's tap drifts nearly this far.
const REST_MS = 200;

/** Returns the function to call when a touch lands on a button. */
export function wireTouch(press) {
  const undecided = new Map(); // Each touch is kept under its pointer's id.

  function decide(id, pressed) {
    if (!undecided.has(id)) return;
    const { button, timer } = undecided.get(id);
    undecided.delete(id);
    clearTimeout(timer);
    button.classList.remove("down");
    if (pressed) press(id, button);
  }

  /** Touches that landed earlier go first, so that two thumbs keep their order. */
  function accept(id) {
    while (undecided.has(id)) decide(undecided.keys().next().value, true);
  }

  addEventListener("pointermove", ({ pointerId, clientX, clientY }) => {
    const { x, y } = undecided.get(pointerId) ?? {};
    if (Math.hypot(clientX - x, clientY - y) > SWIPE_PX) decide(pointerId, false);
  });
  addEventListener("pointercancel", ({ pointerId }) => decide(pointerId, false));
  addEventListener("pointerup", ({ pointerId }) => accept(pointerId), true);

  return ({ pointerId, clientX: x, clientY: y }, button) => {
    const timer = setTimeout(accept, REST_MS, pointerId);
    undecided.set(pointerId, { button, x, y, timer });
    button.classList.add("down");
  };
}
