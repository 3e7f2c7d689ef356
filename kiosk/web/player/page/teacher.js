// The dialog behind the Teacher button. Each control of its form shows one of the kiosk's settings.

import { byId, follow, say, valueName } from "../elements.js";
import { takeFocus } from "./keyboard.js";

/** Returns the function that shows a new state. */
export function wireTeacher(send) {
  const [dialog, form, lock] = ["teacher", "settings", "lock"].map(byId);
  let calls = Infinity;

  byId("open-teacher").onclick = () => dialog.showModal();
  dialog.onclose = () => send({ type: "closed" });
  dialog.onclick = ({ target }) => {
    const command = target.closest("[data-command]")?.dataset.command;
    if (command) send({ type: "ask", command });
    if (command || target.closest("[data-closes]")) dialog.close();
    if (command) takeFocus(); // The next keys are for the kiosk.
  };
  form.onsubmit = (event) => event.preventDefault();
  form.onchange = ({ target }) => send({ type: "choose", setting: target.name, value: target[valueName(target)] });
  lock?.addEventListener("submit", (event) => {
    event.preventDefault();
    send({ type: "pin", pin: byId("pin").value });
    lock.reset();
  });

  return ({ teacher }) => {
    for (const field of form.elements) follow(field, teacher.settings[field.name]);
    byId("unlocked").hidden = teacher.locked;
    if (lock) {
      if (lock.contains(document.activeElement) && !teacher.locked) dialog.querySelector("button").focus();
      lock.hidden = !teacher.locked;
      say(byId("refusal"), teacher.refusal);
    }
    if (teacher.calls > calls) dialog.showModal(); // Teacher was chosen in the kiosk's menu.
    calls = teacher.calls;
  };
}
