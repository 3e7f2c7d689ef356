// Presses the game's buttons, under a mouse, a finger or a keyboard. A press acts once, however long
// it lasts. Every press is sent, even on a button that looks unusable, and the kiosk says why not.

import { buttonFor, takeFocus } from "./keyboard.js";
import { wireTouch } from "./touch.js";

// These do not wait for a click, because a browser makes none of a long touch.
const GAME_BUTTONS = "main button, #cup, #bar [data-command]";
const MAY_REPEAT = "[data-key], #roll";
const SECOND_TAP = { ms: 400, px: 24 };

/** Returns the function that releases every button. */
export function wireKeys(send) {
  const held = new Map(); // These buttons are down, each under the id of its pointer or the code of its key.
  let lastTap = null;

  function report(button, down) {
    const { part, key, command } = button.dataset;
    button.classList.toggle("down", down);
    if (key) send({ type: "key", part, key, down });
    else if (down && command) send({ type: "ask", command });
    else if (down) button.dispatchEvent(new Event("press"));
  }

  function press(by, button) {
    release(by);
    held.set(by, button);
    report(button, true);
  }

  function release(by) {
    const button = held.get(by);
    if (held.delete(by) && ![...held.values()].includes(button)) report(button, false);
    return button;
  }

  /** A press can put another button in its place, which the second tap of a pair must not press. */
  function isSecondTap({ timeStamp, x, y }, button) {
    if (!lastTap || [button, lastTap.button].every((each) => each.matches(MAY_REPEAT))) return false;
    return timeStamp - lastTap.at < SECOND_TAP.ms && Math.hypot(x - lastTap.x, y - lastTap.y) < SECOND_TAP.px;
  }

  const letGo = () => [...held.keys()].forEach(release);
  const touch = wireTouch(press);

  addEventListener("pointerdown", (event) => {
    const button = event.target.closest(GAME_BUTTONS);
    if (!button || isSecondTap(event, button)) return;
    if (event.pointerType !== "mouse") touch(event, button);
    else if (event.button === 0) press(event.pointerId, button);
  });
  for (const end of ["pointerup", "pointercancel"]) {
    addEventListener(end, ({ pointerId, timeStamp: at, x, y }) => {
      const button = release(pointerId);
      if (button) lastTap = { button, at, x, y };
    });
  }
  addEventListener("contextmenu", (event) => event.target.closest(GAME_BUTTONS) && event.preventDefault());
  addEventListener("click", ({ target, detail, pointerType }) => {
    const button = target.closest(GAME_BUTTONS);
    if (!button || detail > 0 || pointerType) return;
    press("click", button); // A screen reader or a switch clicks with no pointer.
    release("click");
  });

  addEventListener("keydown", (event) => {
    const button = buttonFor(event, event.target.closest(GAME_BUTTONS));
    if (!button) return;
    event.preventDefault();
    if (event.repeat) return;
    if (button !== event.target) takeFocus();
    press(event.code, button);
  });
  // A key is released by its code, because Shift may lift first and turn a # back into a 3.
  // A Mac reports no other key's release while Meta is down.
  addEventListener("keyup", (event) => (event.key === "Meta" ? letGo() : release(event.code)));
  addEventListener("blur", letGo);
  document.addEventListener("visibilitychange", letGo);

  return letGo;
}
