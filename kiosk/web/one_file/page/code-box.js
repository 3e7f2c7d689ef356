// CodeMirror, set up for a beginner's Python. This is a part of its own, which is unpacked only
// when the editor is first opened, so that it does not slow the game's start.

import {
  defaultKeymap, history, historyKeymap, indentLess, indentMore, isolateHistory, redo, undo,
} from "@codemirror/commands";
import { pythonLanguage } from "@codemirror/lang-python";
import {
  bracketMatching, defaultHighlightStyle, indentOnInput, indentService, indentUnit, syntaxHighlighting,
} from "@codemirror/language";
import { Compartment, EditorState, RangeSet } from "@codemirror/state";
import { Decoration, EditorView, GutterMarker, gutterLineClass, keymap, lineNumbers } from "@codemirror/view";

const COMMANDS = { undo, redo, indent: indentMore, unindent: indentLess };
const LEAVES_ITS_BLOCK = /^\s*(return|break|continue)\b/;
const GAP = /_{3,}/g;
const ONE_UNDO = isolateHistory.of("full");
const FOR_EVER_MS = 1e9;
const BLAMED_LINE = Decoration.line({ class: "blamed" });
const BLAMED_NUMBER = new (class extends GutterMarker {
  elementClass = "blamed";
})();

/** The line after a return starts one level further out, since nothing under a return can run. */
const stepOut = indentService.of((context, at) => {
  if (context.simulatedBreak !== at) return undefined;
  const above = context.lineAt(at, -1);
  const isOpen = above.text.split(/[([]/).length > above.text.split(/[)\]]/).length;
  if (!LEAVES_ITS_BLOCK.test(above.text) || isOpen) return undefined;
  return Math.max(0, context.lineIndent(at, -1) - context.unit);
});

/** Typing at one of the starter's gaps fills it, as writing on the worksheet's line does. */
const fillGap = EditorView.inputHandler.of((view, from, to, insert) => {
  const line = view.state.doc.lineAt(from);
  const touches = (gap) => line.from + gap.index <= from && to <= line.from + gap.index + gap[0].length;
  const gap = [...line.text.matchAll(GAP)].find(touches);
  if (!gap || !insert.trim() || view.compositionStarted) return false;
  const start = line.from + gap.index;
  view.dispatch({
    changes: { from: start, to: start + gap[0].length, insert },
    selection: { anchor: start + insert.length },
    userEvent: "input.type",
  });
  return true;
});

/** `on` has the functions to call: `change` after an edit, `check` and `leave` for their keys. */
export function codeBox(parent, text, attributes, on) {
  const blame = new Compartment();
  const key = (name, act) => ({ key: name, run: () => (act(), true), stopPropagation: true });
  const view = new EditorView({
    parent,
    doc: text,
    extensions: [
      lineNumbers(),
      history(),
      pythonLanguage,
      stepOut,
      fillGap,
      syntaxHighlighting(defaultHighlightStyle),
      bracketMatching(),
      indentOnInput(),
      indentUnit.of("    "),
      EditorState.tabSize.of(8), // Python counts a tab in this way.
      keymap.of([
        key("Ctrl-Enter", on.check),
        key("Meta-Enter", on.check),
        key("Escape", on.leave), // Tab indents, so a keyboard needs another way out.
        { key: "Tab", run: indentMore, shift: indentLess },
        ...defaultKeymap,
        ...historyKeymap,
      ]),
      blame.of([]),
      EditorView.contentAttributes.of(attributes),
      EditorView.updateListener.of((update) => update.docChanged && on.change()),
    ],
  });
  // Someone who is tabbing through the controls tabs through the box too, until they type in it.
  let isTabbing = false;
  addEventListener("keydown", ({ key }) => (isTabbing = key === "Tab"), true);
  addEventListener("pointerdown", () => (isTabbing = false), true);
  view.contentDOM.addEventListener("focus", () => view.setTabFocusMode(isTabbing && FOR_EVER_MS));

  const line = (number) => view.state.doc.line(Math.min(number, view.state.doc.lines));

  return {
    text: () => view.state.doc.toString(),
    focus: () => view.focus(),

    /** Undo brings the old text back. */
    replace(insert) {
      const changes = { from: 0, to: view.state.doc.length, insert };
      view.dispatch({ changes, selection: { anchor: 0 }, annotations: ONE_UNDO });
    },

    /** Adds text below the program, at the left margin, and goes to its first gap or its start. */
    append(text) {
      const old = view.state.doc.toString();
      const from = old.trimEnd().length;
      const insert = from ? `\n\n${text}` : text;
      const start = from + insert.length - text.length;
      view.dispatch({
        changes: { from, to: old.length, insert },
        selection: { anchor: start + Math.max(0, text.search(GAP)) },
        annotations: ONE_UNDO,
        effects: EditorView.scrollIntoView(start, { y: "start" }),
      });
    },

    command(name) {
      COMMANDS[name](view);
      view.focus();
    },

    /** Marks the line with this number, or no line. */
    blame(number) {
      if (!number) return view.dispatch({ effects: blame.reconfigure([]) });
      const { from } = line(number);
      const marks = [
        EditorView.decorations.of(Decoration.set(BLAMED_LINE.range(from))),
        gutterLineClass.of(RangeSet.of(BLAMED_NUMBER.range(from))),
      ];
      view.dispatch({ effects: blame.reconfigure(marks) });
    },

    goTo(number) {
      view.dispatch({ selection: { anchor: line(number).to }, scrollIntoView: true });
      view.focus();
    },
  };
}
