// Brings programs into the editor, from the lesson or from a file, and saves the program as a file.

import { byId } from "../elements.js";
import { relabel } from "../player/labels.js";
import { download } from "./download.js";

// The checker has a lower limit. This one keeps a wrong file, such as a video, from being read.
const MOST_BYTES = 100_000;

export function wireProgramFiles(box) {
  const chooser = byId("file");

  /** Returns the label that says how it went. A file that is refused leaves the program alone. */
  async function open(file) {
    if (!/\.(py|txt)$/i.test(file.name)) return "not python";
    if (file.size > MOST_BYTES) return "too big";
    try {
      box.replace(new TextDecoder("utf-8", { fatal: true }).decode(await file.arrayBuffer()));
    } catch {
      return "not text";
    }
    return "opened";
  }

  /** A search from the lesson goes below the pupil's program. It calls `mean`, so that is added if missing. */
  function load({ mean, search }) {
    const text = box.text();
    if (!text.trimEnd().endsWith(search.trimEnd())) {
      box.append(/^def mean\b/m.test(text) ? search : `${mean}\n${search}`);
      relabel(byId("file-note"), text.trim() ? "loaded" : "");
    }
    box.focus();
  }

  for (const button of document.querySelectorAll("[data-search]")) button.onclick = () => load(button.dataset);
  chooser.onchange = async () => {
    const [file] = chooser.files;
    if (file) relabel(byId("file-note"), await open(file));
    chooser.value = ""; // Otherwise choosing the same file again would do nothing.
  };
  byId("open-file").onclick = () => chooser.click();
  byId("save-file").onclick = () => download("search.py", box.text(), "text/x-python");
}
