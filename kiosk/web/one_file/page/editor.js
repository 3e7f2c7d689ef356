// Write your own search: joins the pupil's program, the checker, its result and the number line.

import { byId, say } from "../elements.js";
import { label, relabel } from "../player/labels.js";
import { Checker } from "./checker.js";
import { parts } from "./parts.js";
import { wireProgramFiles } from "./program-files.js";
import { showResult } from "./result.js";
import { importPart } from "./unpack.js";
import { wireWatch } from "./watch.js";

const BOX_ATTRIBUTES = { id: "program", "aria-labelledby": "program-name", "aria-describedby": "task editing" };

/** `kept` is the stored program, and `keep` stores a new one. */
export function wireEditor(kept, keep) {
  const dialog = byId("editor");
  const checker = new Checker();
  const watch = wireWatch((secret) => send({ ...asked, secret, right: shown.right }));
  let loading, box;
  let asked = null; // This is the request whose result is on show or on its way.
  let shown = {};
  let busy = false;
  let unanswered = null; // Closing the editor ends this request, so opening it sends it again.

  const request = () => ({
    source: box.text().toWellFormed(),
    dice: Number(byId("check-dice").value),
    language: document.documentElement.lang,
  });
  // A result is old for as long as the program differs from the one that was checked.
  const isOld = () => asked !== null && asked.source !== request().source;

  function check() {
    if (busy && JSON.stringify(request()) === JSON.stringify(asked)) return; // It was a double tap.
    asked = request();
    show({ sentences: [label("checking")] }, true);
    send(asked);
  }

  function send(next) {
    unanswered = next;
    checker.ask(next, hear);
  }

  function hear(news) {
    if ("watch" in news || news.isLast) unanswered = null;
    if (!("watch" in news)) return show(news.result ?? { sentences: [label("no checker")] });
    watch.show(news.watch);
    bringIntoView();
  }

  function show(result, stillBusy = false) {
    busy = stillBusy;
    shown = result;
    if (document.activeElement === byId("stop")) byId("check").focus();
    byId("stop").hidden = byId("busy").hidden = !busy;
    watch.show(null);
    showResult(result);
    showAge();
    byId("outcome").scrollTop = 0;
    bringIntoView();
  }

  /** On a narrow screen the result is below the editor. A pupil who is editing is left alone. */
  function bringIntoView() {
    if (!isOld()) byId("outcome").scrollIntoView({ block: "nearest" });
  }

  function showAge() {
    const old = isOld();
    byId("outcome").classList.toggle("old", old);
    say(byId("old"), old ? label("old") : "");
    box.blame(old ? null : shown.line);
    byId("to-line").hidden = old || !shown.line;
  }

  function stopped() {
    asked = unanswered = null;
    show({ sentences: [label("check stopped")] });
  }

  async function load() {
    const { codeBox } = await importPart(parts()["code-box.mjs"], "code-box.mjs");
    box = codeBox(byId("sheet"), kept ?? "", BOX_ATTRIBUTES, {
      check,
      leave: () => byId("check").focus(),
      change() {
        keep(box.text());
        relabel(byId("file-note"), "");
        showAge();
      },
    });
    wireProgramFiles(box);
    for (const button of dialog.querySelectorAll("[data-edit]")) {
      button.onclick = () => box.command(button.dataset.edit);
    }
  }

  byId("write").onclick = async () => {
    checker.warm();
    await (loading ??= load());
    dialog.showModal();
    box.focus();
    if (unanswered) send(unanswered);
  };
  byId("check").onclick = check;
  byId("to-line").onclick = () => box.goTo(shown.line);
  byId("stop").onclick = () => {
    checker.cancel();
    stopped();
  };
  byId("back").onclick = () => dialog.close();
  dialog.onclose = () => {
    checker.close();
    watch.pause();
    if (busy) stopped();
  };
}
