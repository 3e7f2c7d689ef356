// The large parts at the end of the file: Pyodide, the kiosk's Python and CodeMirror.

let found;

/** Each part's gzipped bytes, by name. They are not Blobs, which WebKit's workers cannot read. */
export function parts() {
  if (found) return found;
  const texts = {};
  for (const piece of document.querySelectorAll("[data-piece-of]")) {
    const name = piece.dataset.pieceOf;
    texts[name] = (texts[name] ?? "") + piece.textContent;
    piece.remove(); // This frees its memory.
  }
  found = Object.fromEntries(Object.entries(texts).map(([name, text]) => [name, bytesOf(text)]));
  return found;
}

export function bytesOf(base64) {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let n = 0; n < text.length; n++) bytes[n] = text.charCodeAt(n);
  return bytes;
}
