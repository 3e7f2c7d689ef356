// Shows each state of the kiosk. It sends only a clicker's presses, which a Pi ignores.

import { wireClicker } from "../clicker.js";
import { byId, fragment, patch } from "../elements.js";
import { link } from "../link.js";

function show({ language, title, html }) {
  document.documentElement.lang = language;
  document.title = title;
  document.body.classList.remove("lost");
  patch(byId("view"), fragment(html));
}

const send = link("/projector/socket", show, () => document.body.classList.add("lost"));
wireClicker(send, () => document.querySelector("[data-lesson]"));

document.body.classList.toggle("windowed", !document.fullscreenEnabled);
addEventListener("click", ({ target }) => {
  if (target.id !== "full-screen") return;
  if (document.fullscreenElement) document.exitFullscreen();
  else document.documentElement.requestFullscreen();
});
