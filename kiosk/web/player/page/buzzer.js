// Sounds what the buzzer's pin did. Changes may arrive in a bunch, so they keep their own timing.

const VOLUME = 0.05;
const LEAD = 0.03; // Notes sound this many seconds late, so that a slow one still fits in.
const LONGEST_NOTE = 0.6; // A note stops after this many seconds, in case its end never arrives.

let voice = null;
let heard = null; // This is the kiosk's time at the last change of pitch.
let offset = 0; // Adding this turns the kiosk's time into the sound card's.

// A browser allows sound only after someone has touched the page.
for (const gesture of ["pointerdown", "pointerup", "keydown"]) addEventListener(gesture, wake, true);

function wake() {
  if (!voice) {
    const audio = new AudioContext();
    const wave = new OscillatorNode(audio, { type: "square" });
    const level = new GainNode(audio, { gain: 0 });
    wave.connect(level).connect(audio.destination);
    wave.start();
    voice = { audio, pitch: wave.frequency, gain: level.gain };
  }
  voice.audio.resume();
}

/** `tones` are the pin's latest changes, as [time, hertz]. Those from before the page opened are skipped. */
export function hear(tones) {
  const news = tones.filter(([time]) => heard !== null && time > heard);
  if (voice && news.length > 0) {
    const [now, [[first]]] = [voice.audio.currentTime, news];
    if (first + offset < now || first + offset > now + LONGEST_NOTE) offset = now + LEAD - first;
    for (const [time, hertz] of news) play(time + offset, hertz);
  }
  heard = tones.at(-1)?.[0] ?? 0;
}

export function hush() {
  heard = null;
}

function play(at, hertz) {
  voice.gain.cancelScheduledValues(at);
  voice.gain.setValueAtTime(0, at);
  if (hertz) {
    voice.pitch.setValueAtTime(hertz, at);
    voice.gain.setValueAtTime(VOLUME, at);
    voice.gain.setValueAtTime(0, at + LONGEST_NOTE);
  }
}
