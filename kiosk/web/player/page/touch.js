// Tells a tap from a swipe. A touch presses its button when it lifts, or once it has rested.

const SWIPE_PX = 24; // a small child's tap drifts nearly this far
const REST_MS = 200;

/** Returns the function to call when a touch lands on a key. */
export function wireTouch(press) {
  const undecided = new Map(); // by the pointer's id

  function decide(id, pressed) {
    if (!undecided.has(id)) return;
    const { key, timer } = undecided.get(id);
    undecided.delete(id);
    clearTimeout(timer);
    key.classList.remove("down");
    if (pressed) press(id, key);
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

  return ({ pointerId, clientX: x, clientY: y }, key) => {
    const timer = setTimeout(accept, REST_MS, pointerId);
    undecided.set(pointerId, { key, x, y, timer });
    key.classList.add("down");
  };
}
