// The dice tray. The dice are the game's own, and their faces are not in the page until the cup is
// lifted. While Guessers look for them, the kiosk does not send them.

import { byId, make, move, say } from "../elements.js";
import { relabel } from "./labels.js";

// A thrown die bounces across the felt and under the cup, which tips up to take it in.
const TUMBLE = {
  translate: ["1.1em -0.5em", "0.62em 0.26em", "0.45em 0em", "0.25em 0.27em", "0em 0.25em"],
  rotate: ["0deg", "-900deg"],
  opacity: [1, 1],
};
const TIP = { rotate: ["0deg", "-20deg", "-24deg", "-22deg", "0deg", "3deg", "0deg"] };
const STAY_DOWN = { translate: ["0em", "-0.04em", "0.04em", "-0.03em", "0em"] };

/** Returns the function that shows a new state. */
export function wireTray() {
  let tray = null;
  let lifted = false;

  function lift(up) {
    lifted = up && tray.liftable;
    const dice = lifted ? tray.faces.map((face) => make("li", face)) : [];
    byId("dice").replaceChildren(...dice);
    byId("dice").style.setProperty("--count", dice.length);
    byId("cup").classList.toggle("lifted", lifted);
    relabel(byId("lift"), lifted ? "cover" : "lift");
  }

  function toggle() {
    if (tray?.liftable) return lift(!lifted);
    move(byId("cup"), STAY_DOWN, 350);
    move(byId("tray-note"), { scale: [1, 1.15, 1] }, 500); // The note says why.
  }

  for (const id of ["lift", "cup"]) byId(id).addEventListener("press", toggle);

  return (state) => {
    const before = tray;
    tray = state.tray;
    say(byId("tray-note"), state.tray_note);
    if (JSON.stringify(tray) !== JSON.stringify(before)) lift(tray.revealed);
    if (before && tray.rolled > before.rolled) {
      move(byId("thrown"), TUMBLE, 600);
      move(byId("cup"), TIP, 850);
    }
    byId("lift").ariaDisabled = !tray.liftable;
  };
}
