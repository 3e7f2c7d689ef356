// The Wires panel. It has a link of its own, which is open only while the panel is.

import { byId, follow, make, patch } from "../elements.js";
import { link } from "../link.js";

const panel = byId("wires");
const opener = byId("open-wires");
const plugs = panel.querySelectorAll("[data-plug]");
let send, watching;

function open() {
  watching = new AbortController();
  send = link("/wires", show, () => {}, watching.signal);
  panel.hidden = false;
  opener.ariaExpanded = true;
  panel.scrollIntoView(); // In a narrow window it is below the game.
}

function close() {
  if (panel.contains(document.activeElement)) opener.focus();
  watching.abort();
  panel.hidden = true;
  opener.ariaExpanded = false;
  byId("log").firstChild.replaceChildren();
}

function show(state) {
  patch(byId("pins"), make("ol", ...state.pins.map(pin)));
  const lines = state.log.map(([time, kind, text]) => make(`li.${kind}`, make("time", time), text));
  patch(byId("log").firstChild, make("ol", ...lines));
  for (const plug of plugs) follow(plug, state.plugged[plug.dataset.plug]);
}

function pin({ name, use, level, lit }, place) {
  const item = make("li", make("b", place + 1), make("code", name), make("span", use), make("i", level));
  item.classList.toggle("used", Boolean(use));
  item.classList.toggle("lit", lit);
  return item;
}

opener.onclick = () => (panel.hidden ? open() : close());
byId("close-wires").onclick = close;
addEventListener(
  "keydown",
  (event) => {
    // Escape first closes a dialog or a menu, if there is one.
    const isLastOpen = !document.querySelector("dialog[open], [data-escape]:not([data-command=menu])");
    if (event.key !== "Escape" || event.repeat || panel.hidden || !isLastOpen) return;
    event.stopPropagation();
    close();
  },
  true,
);
for (const plug of plugs) {
  plug.onchange = () => send({ type: "plug", part: plug.dataset.plug, plugged: plug.checked });
}
byId("serial").onsubmit = (event) => {
  event.preventDefault();
  send({ type: "line", text: byId("reader-line").value });
  byId("reader-line").select();
};
