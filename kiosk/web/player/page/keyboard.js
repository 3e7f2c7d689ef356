// Works out what a keystroke means, and shares the keyboard with the page's own controls.

import { byId } from "../elements.js";

const FOR_TYPING = "input[type=text], textarea, dialog[open]";
const TOP_ROW = [..."QWERTYUIOP"].map((letter) => `Key${letter}`); // Codes name places, not letters.
const KEYPAD_ALIASES = { Enter: "#", Backspace: "*", Delete: "*" };
/** These keys press a button. As on a 4×4 keypad, A is Menu, B is Yes or Hint, and C is Pause. */
const SHORTCUTS = {
  " ": "#roll",
  L: "#lift",
  A: "[data-command=menu]",
  ESCAPE: "[data-escape]",
  B: "[data-command=yes], #actions > :first-child",
  C: "[data-command=pause]",
};

/** The button that a keystroke works, or null if the keystroke is not the game's. */
export function buttonFor(event, focusedButton) {
  const { code, key = "" } = event; // Autofill sends keystrokes with no key.
  if (focusedButton && (key === " " || key === "Enter")) return focusedButton;
  if (isTaken(event)) return null;
  if (TOP_ROW.includes(code) && byId("rollers")?.hidden === false) return byId("buttons").children[TOP_ROW.indexOf(code)];
  const onKeypad = (label) => [...byId("keypad").children].find((each) => each.dataset.key === label);
  const shortcut = SHORTCUTS[key.toUpperCase()];
  if (shortcut) return document.querySelector(shortcut);
  // A French keyboard types its digits only with Shift, which a child may not know.
  return onKeypad(KEYPAD_ALIASES[key] ?? key) ?? onKeypad(!event.shiftKey && code?.replace("Digit", "")) ?? null;
}

/** Whether a keystroke belongs to the browser, or to the control that has the focus. */
function isTaken({ target, key, ctrlKey, altKey, metaKey }) {
  // Some layouts type # with AltGr or Option.
  if (metaKey || ((ctrlKey || altKey) && key !== "#")) return true;
  if (target.closest(FOR_TYPING)) return true;
  return (key === "Enter" || key === " ") && target.matches("a, button, input");
}

/** Whoever types a number is playing, so the next Enter must be # and not some other button. */
export const takeFocus = () => byId("glass").focus({ preventScroll: true });

// A clicked control gives the focus back, or the next Enter or Space would click it again.
addEventListener("click", ({ detail }) => {
  const focused = document.activeElement;
  if (detail > 0 && !focused.closest(FOR_TYPING)) focused.blur();
});

addEventListener("keydown", (event) => {
  const { target, key, repeat } = event;
  // A key that stays down would open a dialog, close it and open it again.
  const clicks = (key === "Enter" || key === " ") && target.matches("a, button, [type=checkbox]");
  if (repeat && (clicks || key === "Escape")) return event.preventDefault();
  // Browsers leave Enter unused on a tick box.
  if (key === "Enter" && target.matches("[type=checkbox]")) target.click();
});

// Only some browsers tell which letters the keys carry. In the others, the dice buttons show none.
navigator.keyboard?.getLayoutMap().then(
  (letters) => {
    document.querySelectorAll("#buttons kbd").forEach((hint, n) => {
      hint.textContent = letters.get(TOP_ROW[n])?.toUpperCase() ?? "";
    });
  },
  () => {}, // A page inside another site's frame is refused.
);
