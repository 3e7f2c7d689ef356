// Says what the kiosk would say aloud. A voice that needs a network would send the words away.
// An iPad speaks only after one sentence has been started inside a tap, so a tap starts the first.

import { byId, follow, say } from "../elements.js";
import { label } from "./labels.js";

const synthesiser = window.speechSynthesis;

/** Returns the function that shows a new state. */
export function wireSpeech(send) {
  let state = { speech: { serial: null, text: "" }, words: "" };
  let waiting = ""; // These words wait for a voice, because a browser lists its voices late.
  let started = ""; // The tap on the switch began these words. When the kiosk sends them, they are skipped.

  function offlineVoice() {
    const fits = (voice) => voice.localService && voice.lang.split(/[-_]/)[0] === state.language;
    const voices = synthesiser?.getVoices().filter(fits) ?? [];
    const ownAccent = voices.find((voice) => navigator.languages.includes(voice.lang));
    return voices.find((voice) => voice.default) ?? ownAccent ?? voices[0];
  }

  function utter(text) {
    const voice = text && offlineVoice();
    waiting = voice ? "" : text;
    say(byId("no-voice"), waiting && label("no voice"));
    synthesiser?.cancel();
    if (!voice) return;
    synthesiser.speak(Object.assign(new SpeechSynthesisUtterance(text), { voice, lang: voice.lang }));
  }

  synthesiser?.addEventListener("voiceschanged", () => waiting && utter(waiting));
  byId("speech").onchange = ({ target }) => {
    utter((started = target.checked ? state.words : ""));
    send({ type: "choose", setting: "speech", value: target.checked });
  };
  // Speech may be on from an earlier visit, or from a link.
  addEventListener("click", function firstTap() {
    if (!state.speech.text) return;
    removeEventListener("click", firstTap);
    if (!synthesiser?.speaking) utter(state.speech.text);
  });

  return (next) => {
    const before = state.speech;
    state = next;
    const { serial, text } = state.speech;
    if (state.words) follow(byId("speech"), Boolean(text));
    if (serial === before.serial || !(text || before.text)) return;
    if (!started || text !== started) utter(text);
    started = "";
  };
}
