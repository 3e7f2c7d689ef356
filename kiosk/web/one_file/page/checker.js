// Runs the checker in a Python that is apart from the game's, and that can be ended at any moment.
//
// Starting a Python takes seconds, so one is kept from check to check. But a program that imports
// a module can change that module, so the next program gets a new Python, started beforehand.

import { startPython } from "./python.js";

const MAY_CHANGE_PYTHON = /import|__builtins__/;

export class Checker {
  #python = null;
  #spare = null;
  #changedBy = null; // This is the program that may have changed #python, if one has run there.
  #listener = null; // It is set only while a request is under way.
  #crashed = null; // Python says beforehand what to show if it dies.
  #timer;

  /** Starts a Python while the pupil types. */
  warm() {
    this.#python ??= this.#start();
  }

  /**
   * Ends any other request. `listener` gets `{ result }` and then `{ watch }`, which may be null.
   * If Python is lost, it gets `{ result, isLast }`, with no result if Python could not start.
   */
  ask(request, listener) {
    const isSpoilt = this.#changedBy !== null && this.#changedBy !== request.source;
    if (this.#listener || isSpoilt) this.#discard();
    if (MAY_CHANGE_PYTHON.test(request.source)) this.#changedBy = request.source;
    this.#listener = listener;
    this.warm();
    this.#python.send(request);
  }

  /** Ends the request that is under way, and gets ready for the next. */
  cancel() {
    this.#discard();
    this.warm();
  }

  /** Frees all the memory. */
  close() {
    this.#spare?.stop();
    this.#spare = null;
    this.#discard();
  }

  #start() {
    const python = startPython(
      "kiosk.web.one_file.checking.Checking",
      (news) => this.#hear(news),
      () => (python === this.#spare ? (this.#spare = null) : this.#giveUp(this.#crashed)),
    );
    python.send({ language: document.documentElement.lang });
    return python;
  }

  #discard() {
    clearTimeout(this.#timer);
    this.#python?.stop();
    this.#python = this.#spare;
    this.#spare = this.#changedBy = this.#listener = this.#crashed = null;
  }

  #hear(news) {
    const listener = this.#listener;
    if (news.patience) {
      this.#crashed = news.crashed;
      clearTimeout(this.#timer);
      this.#timer = setTimeout(() => this.#giveUp(news.timedOut), news.patience * 1000);
      return;
    }
    if ("watch" in news) {
      clearTimeout(this.#timer);
      this.#listener = this.#crashed = null;
      if (this.#changedBy !== null) this.#spare ??= this.#start();
    }
    listener(news);
  }

  #giveUp(result) {
    const listener = this.#listener;
    this.#discard();
    listener?.({ result, isLast: true });
    if (result) this.warm(); // A Python that could not start is not started over and over.
  }
}
