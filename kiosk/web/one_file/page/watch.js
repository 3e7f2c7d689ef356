// Watch your search play: steps the pupil's guesses along the projector's number line.
// Python draws every frame. This only chooses which one is on show.

import { byId, fragment, make, patch, say } from "../elements.js";
import { relabel } from "../player/labels.js";

const STEP_MS = 1000;
// Halving has always finished after this many steps, so the rest are played quickly.
const SLOW_STEPS = 15;
const QUICK_STEP_MS = 80;

/** `ask` is called with a secret that the pupil has chosen, and its answer comes to `show`. */
export function wireWatch(ask) {
  const secret = byId("watch-secret");
  let watch = null;
  let step = 0;
  let timer = null;
  let awaited = null; // This is the secret that has been asked for, and what to do when it arrives.

  const lastStep = () => Math.max(...watch.lanes.map((lane) => lane.frames.length)) - 1;

  function draw(wanted) {
    step = Math.max(0, Math.min(wanted, lastStep()));
    const lanes = watch.lanes.map(({ name, frames }) => {
      const { caption, html } = frames[Math.min(step, frames.length - 1)];
      const line = make("div", fragment(html));
      line.setAttribute("aria-hidden", "true"); // The caption says the same in words.
      return make("li", make("p", make("b", name), " ", caption), line);
    });
    patch(byId("lanes"), make("ol", ...lanes));
  }

  function play() {
    relabel(byId("watch-play"), "pause");
    timer = setTimeout(() => {
      draw(step + 1);
      if (step < lastStep()) play();
      else pause();
    }, step < SLOW_STEPS ? STEP_MS : QUICK_STEP_MS);
  }

  function pause() {
    clearTimeout(timer);
    timer = null;
    relabel(byId("watch-play"), "play");
  }

  /** A screen reader hears only the steps that are taken by hand, as the rest come too quickly. */
  function stepBy(steps) {
    pause();
    draw(step + steps);
    say(byId("watch-spoken"), [...byId("lanes").querySelectorAll("p")].map((p) => p.textContent).join(" "));
  }

  function show(next) {
    const start = awaited?.then ?? (matchMedia("(prefers-reduced-motion: reduce)").matches ? pause : play);
    pause();
    watch = next;
    awaited = null;
    byId("watch").hidden = !watch;
    if (!watch) return;
    Object.assign(secret, { min: watch.whole.low, max: watch.whole.high, value: watch.secret });
    byId("lanes").replaceChildren();
    draw(0);
    start();
  }

  function playOrPause() {
    if (timer) return pause();
    if (step === lastStep()) draw(0);
    play();
  }

  /** Every control acts on the secret in the box, which may have to be asked for first. */
  function withTypedSecret(then) {
    if (!secret.reportValidity()) return; // The browser says why it is not in the range.
    const wanted = secret.valueAsNumber;
    if (!awaited && wanted === watch.secret) return then();
    if (wanted !== awaited?.secret) ask(wanted);
    awaited = { secret: wanted, then };
  }

  byId("watch-controls").onsubmit = (event) => {
    event.preventDefault();
    withTypedSecret(playOrPause);
  };
  secret.oninput = pause;
  byId("watch-back").onclick = () => withTypedSecret(() => stepBy(-1));
  byId("watch-next").onclick = () => withTypedSecret(() => stepBy(1));

  return { show, pause };
}
