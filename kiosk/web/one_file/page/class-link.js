// The link that sets a class up: making one in the teacher's dialog, and arriving by one.

import { byId, follow, say } from "../elements.js";
import { label } from "../player/labels.js";

export function wireLink(send) {
  const hasAddress = location.protocol.startsWith("http");
  byId("link").hidden = !hasAddress;
  byId("no-link").hidden = hasAddress;
  if (!hasAddress) return;

  const address = location.origin + location.pathname;
  const ask = () => send({ type: "link", address, lesson: byId("link-lesson").value });
  byId("teacher").addEventListener("change", ask);
  new MutationObserver(() => byId("teacher").open && ask()).observe(byId("teacher"), { attributeFilter: ["open"] });

  byId("show-qr").onclick = () => byId("qr").showModal();
  byId("copy-link").onclick = () => {
    byId("link-address").select();
    // Unlike the clipboard's newer interface, this also works on a website without HTTPS.
    if (document.execCommand("copy")) say(byId("copied"), label("copied"));
  };
}

export function showLink({ address, qr }) {
  byId("link-address").value = byId("qr").querySelector("p").textContent = address;
  byId("qr").querySelector("img").src = qr;
  say(byId("copied"), "");
}

/** Shows what the link that opened this page asked for. `first` is true as the kiosk starts. */
export function showVisit({ visit, language }, first) {
  byId("home").href = `index-${language}.html`;
  say(byId("ignored").firstChild, visit.ignored);
  if (visit.query !== location.search) history.replaceState(null, "", visit.query);
  follow(byId("link-lesson"), visit.teaching);
  if (!first) return;
  byId("open-teacher").hidden = visit.for_pupils;
  byId("home").hidden = !visit.from_site;
  byId("ignored").hidden = !visit.ignored;
  byId("ignored").querySelector("button").addEventListener("click", () => (byId("ignored").hidden = true));
  if (visit.writing) byId("write").click();
}
