// The dialog behind the Teacher button. Each control of its form shows one of the kiosk's settings.

import { byId, say } from "../elements.js";
import { takeFocus } from "./keyboard.js";

/** Returns the function that shows a new state. */
export function wireTeacher(send) {
  const [dialog, form, lock] = ["teacher", "settings", "lock"].map(byId);
  const valueOf = (field) => (field.type === "checkbox" ? "checked" : "value");
  let shown = null;

  byId("open-teacher").onclick = () => dialog.showModal();
  dialog.onclose = () => send({ type: "closed" });
  dialog.onclick = ({ target }) => {
    const command = target.closest("[data-command]")?.dataset.command;
    if (command) send({ type: "ask", command });
    if (command || target.closest("[data-closes]")) dialog.close();
    if (command) takeFocus(); // The next keys are for the kiosk.
  };
  form.onsubmit = (event) => event.preventDefault();
  form.onchange = ({ target }) => send({ type: "choose", setting: target.name, value: target[valueOf(target)] });
  lock?.addEventListener("submit", (event) => {
    event.preventDefault();
    send({ type: "pin", pin: byId("pin").value });
    lock.reset();
  });

  return ({ teacher }) => {
    for (const field of form.elements) {
      // A field moves only on a change, or a state already on its way would undo a choice.
      const value = teacher.settings[field.name];
      if (value !== shown?.settings[field.name]) field[valueOf(field)] = value;
    }
    byId("unlocked").hidden = teacher.locked;
    if (lock) {
      if (lock.contains(document.activeElement) && !teacher.locked) dialog.querySelector("button").focus();
      lock.hidden = !teacher.locked;
      say(byId("refusal"), teacher.refusal);
    }
    if (shown && teacher.calls > shown.calls) dialog.showModal();
    shown = teacher;
  };
}
