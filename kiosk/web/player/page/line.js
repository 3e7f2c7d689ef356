// The projector's number line, from which the numbers that a guess rules out fall away, and
// its cards of the guesses so far.

import { byId, fragment, make, move, patch } from "../elements.js";

const MOST_PIECES = 25;
let shown = {};

export function showLine(line) {
  byId("board").hidden = line.hidden;
  if (line.html === shown.html && line.cards === shown.cards) return;
  patch(byId("line"), fragment(line.html));
  patch(byId("guesses"), fragment(line.cards));
  if (line.lit && shown.lit && line.guesses === shown.guesses + 1) {
    drop(shown.lit[0], line.lit[0], line.size);
    drop(shown.lit[1], line.lit[1], line.size);
  }
  shown = line;
}

/** Drops the stretch of line from `inner` out to `outer` in pieces. The line is `size` numbers long. */
function drop(outer, inner, size) {
  const numbers = Math.abs(inner - outer);
  const pieces = Math.min(numbers, MOST_PIECES);
  const track = byId("line").querySelector(".track");
  for (let n = 0; n < pieces; n++) {
    const middle = inner + ((outer - inner) * (n + 0.5)) / pieces;
    const width = (track.offsetWidth * numbers) / pieces / size;
    const piece = byId("falling").appendChild(make("div"));
    const left = (track.offsetWidth * middle) / size - width / 2;
    piece.style.cssText = `left: ${left}px; top: ${track.offsetTop}px; width: ${width}px; height: ${track.offsetHeight}px`;
    const fall = { translate: ["0 0", "0 300%"], rotate: ["0deg", `${Math.random() * 90 - 45}deg`], opacity: [1, 1, 0] };
    const timing = { duration: 600, delay: (400 * n) / pieces, easing: "ease-in", fill: "forwards" };
    move(piece, fall, timing).then(() => piece.remove());
  }
}
