// A presenter's clicker types Page Down and Page Up into whichever window has the focus.

const COMMANDS = { PageDown: "next step", PageUp: "step back" };

/** Outside a lesson, and while a dialog covers it, the two keys scroll as usual. */
export function wireClicker(send, inLesson) {
  addEventListener("keydown", (event) => {
    const command = COMMANDS[event.key];
    const modified = event.ctrlKey || event.metaKey || event.altKey;
    if (!command || modified || !inLesson() || document.querySelector("dialog[open]")) return;
    event.preventDefault();
    if (!event.repeat) send({ type: "ask", command });
  });
}
