// Joins the page's parts to the kiosk.

import { wireClicker } from "../clicker.js";
import { byId, say } from "../elements.js";
import { link } from "../link.js";
import { hear, hush } from "./buzzer.js";
import { showControls } from "./controls.js";
import { greet } from "./greeting.js";
import { guard } from "./guard.js";
import { wireKeys } from "./keys.js";
import { label, setLabels } from "./labels.js";
import { showLine } from "./line.js";
import { paint } from "./panel.js";
import { wireSpeech } from "./speech.js";
import { wireTeacher } from "./teacher.js";
import { wireTray } from "./tray.js";

let state = { on: true, notice: "", words: "" };
let greeted = false;

const send = link("/socket", show, lost);
const guarded = guard(send, showNotice);
const letGo = wireKeys(guarded.send);
const showTray = wireTray();
const showTeacher = wireTeacher(send);
const speak = wireSpeech(send);
wireClicker(send, () => state.step);

function show(next) {
  state = next;
  setLabels(state);
  guarded.connect(state);
  document.querySelector("main").classList.toggle("rolling", state.rolling);
  showControls(state);
  showLine(state.line);
  paint(state.pixels, state.parts.upsideDown);
  hear(state.tones);
  speak(state);
  showTray(state);
  showTeacher(state);
  byId("step").hidden = !state.step;
  say(byId("step-words"), state.step?.words ?? "");
  say(byId("step-question"), state.step?.question ?? "");
  if (!greeted) greet(send);
  greeted = true;
}

function lost() {
  guarded.drop();
  letGo();
  greeted = false; // The kiosk that answers next may be a new one.
  hush();
}

function showNotice() {
  const notice = (state.on && guarded.notice()) || state.notice;
  document.body.classList.toggle("off", !state.on || notice === "lost");
  say(byId("notice"), label(notice));
  say(byId("words"), notice ? "" : state.words);
}
