"""One run of a pupil's program. Each starts it afresh, so no variable outlives its secret."""

import gc
import io
import random
import sys
import time
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NoReturn

from kiosk.lesson.checker.errors import explain
from kiosk.lesson.checker.program import FILE, STEP, Program
from kiosk.lesson.checker.result import Advice, printable
from kiosk.words import Message, tr

MOST_STEPS = 1_000_000
MOST_PRINTED = 1_000_000
KEPT_OUTPUT = 1_000
STEPS_AFTER_TYPING = 20_000
MOST_INPUTS = 50  # This many are allowed between one guess and the next.


@contextmanager
def trial_conditions() -> Iterator[None]:
    """Trials run inside this. A sleep takes no time, and each trial collects its own garbage."""
    sleep, random_state, was_collecting = time.sleep, random.getstate(), gc.isenabled()
    time.sleep = lambda seconds: None
    gc.disable()
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    finally:
        time.sleep = sleep
        random.setstate(random_state)
        if was_collecting:
            gc.enable()


class Stop(BaseException):
    """Ends a trial. It is not an Exception, so a pupil's `except Exception` does not catch it."""


class TrialStreams(io.TextIOBase):
    """The program's stdin, stdout and stderr."""

    def __init__(self, trial: "Trial") -> None:
        self._trial = trial
        self._length = 0
        self.kept = ""

    def write(self, text: str) -> int:
        if self._length <= KEPT_OUTPUT:
            self.kept += text[: KEPT_OUTPUT + 1]
        self._length += len(text)
        if self._length > MOST_PRINTED:
            n = running_lines()[-1]
            self._trial.stop(tr("Line {n} prints far too much. Does its loop ever end?", n=n), n)
        return len(text)

    def read(self, size: int | None = -1) -> str:
        return self._trial.type_a_line()

    readline = read  # type: ignore[assignment]


class Trial:
    """Loads the program and calls `test`. After a failure, the attributes say what went wrong."""

    def __init__(self, program: Program) -> None:
        self.program = program
        self.most_steps = MOST_STEPS
        self.steps = self.inputs = 0
        self.loaded = False
        self.output = ""
        self.input_line: int | None = None  # The last line that called input().
        self.problem: Advice | None = None
        self.error: type[BaseException] | None = None  # What Python raised, if anything.
        self.stopped_in: list[int] = []  # The lines that were running when it was stopped.
        self.is_stuck = False  # It would have gone on for ever.

    def run(self) -> bool:
        """Whether it passed."""
        names: dict[str, Any] = {"__name__": "pupil", "exit": sys.exit, "quit": sys.exit}
        names[STEP] = self._step
        streams = sys.stdin, sys.stdout, sys.stderr
        sys.stdin = sys.stdout = sys.stderr = console = TrialStreams(self)
        try:
            self._load(names)
            problem = self.test(names)
            self.problem = self.problem or problem  # The program may have caught a Stop.
        except BaseException as error:
            if not self.problem:
                self.problem, self.error = explain(error), type(error)
        finally:
            sys.stdin, sys.stdout, sys.stderr = streams
        # The program's functions and variables refer to each other, so only the collector frees
        # them. It has been off during the trial, so they are all in its youngest generation.
        del names
        gc.collect(0)
        self.output = printable(console.kept, KEPT_OUTPUT)
        return not self.problem

    def test(self, names: dict[str, Any]) -> Advice | None:
        """What is wrong with the functions that the program has defined."""
        raise NotImplementedError

    def stop(self, why: Message, line: int | None = None) -> NoReturn:
        """Ends the run. If the program catches that and carries on, the first reason stays."""
        if not self.problem:
            self.problem, self.stopped_in = Advice([why], line), running_lines()
        raise Stop

    def type_a_line(self) -> str:
        self.inputs += 1
        self.input_line = running_lines()[-1]
        if not self.loaded:  # Made-up typing may well send the pupil's own game round for ever.
            self.most_steps = min(self.most_steps, self.steps + STEPS_AFTER_TYPING)
        if self.inputs > MOST_INPUTS:
            self.stop(nobody_types(self.input_line), self.input_line)
        return "1\n"  # This suits int(input()) as well as "Press Enter".

    def _load(self, names: dict[str, Any]) -> None:
        most_steps = self.most_steps
        try:
            exec(self.program.code, names)
        except BaseException as error:
            # Pupils leave a game of their own below their search. It is no fault of the search
            # if that game exits, or cannot be played with our made-up typing.
            if "search" not in names or not (self.inputs or isinstance(error, SystemExit)):
                raise
            self.problem, self.stopped_in, self.steps = None, [], 0
        self.loaded, self.most_steps = True, most_steps
        self.inputs, self.input_line, self.is_stuck = 0, None, False

    def _step(self) -> bool:
        self.steps += 1
        if self.steps > self.most_steps or self.problem:
            lines = running_lines()
            loop = self.program.loop_around(lines)
            n = loop.lineno if loop else lines[-1]
            self.is_stuck |= not self.problem
            self.stop(
                tr("Your program goes round and round at line {n}. What should make it stop?", n=n),
                n,
            )
        return True


def running_lines() -> list[int]:
    """The pupil's lines that are running now, outermost first."""
    lines, frame = [], sys._getframe().f_back
    while frame:
        if frame.f_code.co_filename == FILE:
            lines.append(frame.f_lineno)
        frame = frame.f_back
    return lines[::-1] or [1]


def nobody_types(n: int) -> Message:
    return tr('Line {n} waits for typing. Nobody types during a check, so it gets "1".', n=n)
