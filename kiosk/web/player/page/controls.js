// Shows what the kiosk says can be done now. Its rules are in ../controls.py.

import { byId, make, patch, say } from "../elements.js";
import { takeFocus } from "./keyboard.js";

const FIT_ON_KEYPAD = 4; // More answers than this take the tray's room as well.
let listed = "[]";

export function showControls({ controls, parts }) {
  const { keys, dice_buttons, words, answers, beside, offered, next, escape } = controls;
  for (const button of document.querySelectorAll("[data-key]")) {
    const { part, key } = button.dataset;
    button.ariaDisabled = !(part === "buttons" ? dice_buttons : keys.includes(key));
    if (key in words) say(button.querySelector("small"), words[key]);
  }
  for (const each of document.querySelectorAll("#rollers, #button-shortcuts")) each.hidden = !parts.buttons;

  showAnswers(answers);
  patch(byId("actions"), make("div", ...beside.map(buttonOf))); // Replacing them would lose the focus.

  for (const button of document.querySelectorAll("[data-command]")) {
    const { command } = button.dataset;
    button.ariaDisabled = !offered.includes(command);
    if ("offered" in button.dataset) button.hidden = !offered.includes(command);
  }
  for (const button of document.querySelectorAll("#pad button, #roll")) {
    const name = button.dataset.key ?? button.dataset.command;
    button.classList.toggle("next", name === next);
    button.toggleAttribute("data-escape", name === escape);
  }
}

function showAnswers(answers) {
  if (JSON.stringify(answers) === listed) return;
  listed = JSON.stringify(answers);
  const list = byId("answers");
  const hadFocus = document.activeElement.closest("#keypad, #answers");
  list.replaceChildren(...answers.map(buttonOf));
  list.hidden = answers.length === 0;
  document.querySelector("main").classList.toggle("listing", answers.length > FIT_ON_KEYPAD);
  if (hadFocus && list.hidden) takeFocus();
  else if (hadFocus) list.focus({ preventScroll: true });
}

function buttonOf({ name, label, key }) {
  const button = make("button", key ? make("kbd", key.replace("*", "✱")) : null, make("span", label));
  button.dataset.command = name;
  if (key) button.firstChild.ariaHidden = true;
  if (key) button.ariaKeyShortcuts = key;
  return button;
}
