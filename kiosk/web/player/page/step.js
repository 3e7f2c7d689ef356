// The strip that shows a lesson's step, with its two buttons.

import { wireClicker } from "../clicker.js";
import { byId, say } from "../elements.js";

/** Returns the function that shows a new state. */
export function wireStep(send) {
  wireClicker(send, () => !byId("step").hidden);

  return ({ step }) => {
    byId("step").hidden = !step;
    if (!step) return;
    say(byId("step-words"), step.words);
    say(byId("step-question"), step.question);
  };
}
