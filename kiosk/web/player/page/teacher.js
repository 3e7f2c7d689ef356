// What lies behind the Teacher button.

import { byId } from "../elements.js";
import { takeFocus } from "./keyboard.js";

export function wireTeacher() {
  const dialog = byId("teacher");
  byId("open-teacher").onclick = () => dialog.showModal();
  dialog.onclick = ({ target }) => {
    if (!target.closest("[data-closes]")) return;
    dialog.close();
    if (target.closest("[data-command]")) takeFocus(); // The next keys are for the kiosk.
  };
}
