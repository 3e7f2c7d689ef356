// Paints the panel controller's memory in the colours of a two-colour OLED.
// The canvas is larger than it is shown, so that strokes stay even at any size of window.

import { byId } from "../elements.js";

const COLUMNS = 128;
const YELLOW_ROWS = 16;
let painted = "";

/** `pixels` is base64 of one bit a pixel, row by row, leftmost bit highest. */
export function paint(pixels, upsideDown) {
  const canvas = byId("panel");
  canvas.classList.toggle("upside-down", upsideDown);
  if (pixels === painted) return;
  painted = pixels;
  const glass = canvas.getContext("2d");
  const dot = canvas.width / COLUMNS;
  const bytes = atob(pixels);
  const isLit = (n) => bytes.charCodeAt(n >> 3) & (0x80 >> (n & 7));
  glass.clearRect(0, 0, canvas.width, canvas.height);
  for (let row = 0; row < canvas.height / dot; row++) {
    glass.fillStyle = row < YELLOW_ROWS ? "#ffd633" : "#66d9ff";
    for (let column = 0; column < COLUMNS; column++) {
      if (isLit(row * COLUMNS + column)) glass.fillRect(column * dot, row * dot, dot, dot);
    }
  }
}
