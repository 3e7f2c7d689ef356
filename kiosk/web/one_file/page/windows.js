// Opens the projector, the report, the spreadsheet, the lesson pack and the licences, with no server.

import { byId } from "../elements.js";
import { label } from "../player/labels.js";
import { addressOf, download } from "./download.js";
import { bytesOf } from "./parts.js";

// When the kiosk is a file, Chromium will not follow a link within a page that the kiosk has made.
// So this script is added to each such page, to scroll to the link's target.
const FOLLOW_LINKS = `<script>
addEventListener("click", (event) => {
  const link = event.target.closest("a[href^='#']");
  if (!link) return;
  event.preventDefault();
  const target = document.getElementById(link.hash.slice(1));
  target.tabIndex = -1;
  target.focus({ preventScroll: true });
  target.scrollIntoView();
});
</script>`;

const SPREADSHEET = "/report.xlsx";
const CLICKS = ["next step", "step back"]; // The projector's window may ask for these and no more.

export function wireWindows(send) {
  const waiting = new Map(); // This maps a document's address to the window that will show it.
  let projector, view, shown;

  const openers = {
    "/projector"() {
      view ??= addressOf(JSON.parse(byId("projector").textContent), "text/html");
      open(view, "projector", "popup,width=1024,height=640")?.focus();
    },
    "/licences": () => open(addressOf(byId("licences").textContent, "text/plain"), "licences"),
  };

  function ask(address) {
    if (waiting.has(address)) return;
    // The window opens before its document is ready, since a browser allows that only just after a click.
    const opened = address === SPREADSHEET ? null : open();
    opened?.document.body.append(label("wait"));
    waiting.set(address, opened);
    send({ type: "open", address });
  }

  for (const link of document.querySelectorAll("[data-opens]")) {
    link.onclick = (event) => {
      event.preventDefault();
      (openers[link.dataset.opens] ?? ask)(link.dataset.opens);
    };
  }

  // The projector keeps asking, so it finds this page again after a reload.
  addEventListener("message", ({ data, source }) => {
    if (source === projector && CLICKS.includes(data)) send({ type: "ask", command: data });
    if (data !== "projector") return;
    if (!projector) send({ type: "project" });
    projector = source;
    project(shown);
  });

  function project(state) {
    shown = state;
    if (state) projector?.postMessage(state, "*"); // A file has no origin that could be named here.
  }

  function fill({ address, type, contents }) {
    const bytes = bytesOf(contents);
    if (address === SPREADSHEET) {
      // If it could not be made, the file holds a sentence that says so.
      download(type === "text/plain" ? "d10-kiosk.txt" : "d10-kiosk.xlsx", bytes, type);
    } else if (waiting.get(address)?.closed === false) {
      waiting.get(address).location.replace(addressOf(new Blob([bytes, type === "text/html" ? FOLLOW_LINKS : ""]), type));
    }
    waiting.delete(address);
  }

  return { project, fill };
}
