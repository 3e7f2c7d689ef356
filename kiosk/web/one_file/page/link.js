// Takes the place of the simulator's WebSocket. Here the kiosk runs in a worker of the page.

import { byId, say } from "../elements.js";
import { label } from "../player/labels.js";
import { showLink, showVisit, wireLink } from "./class-link.js";
import { wireEditor } from "./editor.js";
import { startPython } from "./python.js";
import { openStorage } from "./storage.js";
import { wireWindows } from "./windows.js";

export function link(path, show, lost) {
  if (!cover.canStart()) return () => {};
  const station = startPython("kiosk.web.one_file.device.OwnDevice", hear, (error) => {
    end();
    cover.fail(error);
  });
  const unstored = new Set();
  let storage;
  let windows; // This is set once the kiosk has started.

  openStorage(stepAside).then((opened) => {
    storage = opened;
    station.send({ type: "start", language: cover.language, query: location.search, files: storage.kept.history });
    wireEditor(storage.kept.program, (text) => keep("program", text));
  });

  function hear(news) {
    if (news.station) {
      const first = !windows;
      if (first) begin();
      show(news.station);
      showVisit(news.station, first);
      warn();
    }
    if (news.link) showLink(news.link);
    if (news.projector) windows.project(news.projector);
    if (news.document) windows.fill(news.document);
    if (news.files) keep("history", news.files).then((well) => station.send({ type: "stored", well }));
  }

  function begin() {
    cover.lift();
    windows = wireWindows(station.send);
    wireLink(station.send);
    navigator.storage?.persist?.().catch(() => {}); // Otherwise the browser may erase it to make room.
  }

  async function keep(key, value) {
    const well = await storage.keep(key, value);
    unstored[well ? "delete" : "add"](key);
    warn();
    return well;
  }

  function warn() {
    for (const id of ["not-stored", "program-not-stored"]) {
      say(byId(id), unstored.size ? label("not stored") : "");
    }
  }

  function stepAside() {
    end();
    cover.say("elsewhere");
  }

  function end() {
    station.stop();
    windows?.project(null);
    for (const dialog of document.querySelectorAll("dialog")) dialog.close(); // It would hide the cover.
    lost();
  }

  return (message) => windows && station.send(message);
}
