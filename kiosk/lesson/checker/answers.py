"""Finds lines that compare the Roller's answer with something that it never says.

The program is run a few times with answers that note what they are compared with. That sees through
variables, helpers and `match`, and leaves the pupil's other words alone.
"""

import ast
from collections import defaultdict
from collections.abc import Iterator
from itertools import islice

from kiosk.game.rules import Range
from kiosk.lesson.checker.mends import Mend
from kiosk.lesson.checker.program import Program, find
from kiosk.lesson.checker.result import Advice, printable
from kiosk.lesson.checker.search_trial import ANSWERS, SearchTrial, shown
from kiosk.lesson.checker.survey import spread
from kiosk.lesson.checker.trial import running_lines
from kiosk.words import tr

WATCHED_SECRETS = 4
THREE_ANSWERS = tr('The Roller says only "too high", "too low" or "correct", in English.')


class Comparisons:
    """What a program compares the Roller's answers with."""

    def __init__(self, program: Program, whole: Range) -> None:
        self._program = program
        by_line: dict[int, dict[object, None]] = defaultdict(dict)  # Each is an ordered set.

        class WatchedAnswer(str):
            __hash__ = str.__hash__

            def __eq__(self, other: object) -> bool:
                if type(other) in (str, int, bool) and other != "":
                    by_line[running_lines()[-1]][other] = None
                return str(self) == other

            def __ne__(self, other: object) -> bool:
                return not self == other

            # An answer is already in small letters, so this lets us watch `answer.lower()` too.
            def lower(self) -> str:
                return self

        for secret in islice(spread(whole), WATCHED_SECRETS):
            trial = SearchTrial.short(program, whole, secret)
            trial.answers = tuple(map(WatchedAnswer, ANSWERS))
            trial.run()
        self.untested = [a for a in ANSWERS if not any(a in line for line in by_line.values())]
        # A line such as `answer in ("h", "too high")` can be true, so it is not one of these.
        self.never_true = {
            n: next(iter(others))
            for n, others in sorted(by_line.items())
            if others.keys().isdisjoint(ANSWERS)
        }

    def misreading(self) -> Iterator[Advice]:
        """The first line that is never true, if the program cannot tell the answers apart."""
        if len(self.untested) < 2 or not self.never_true:
            return
        n, other = next(iter(self.never_true.items()))
        never = tr(
            "Line {n} compares the answer with {written}, which the Roller never says.",
            n=n,
            written=_written(other),
        )
        yield Advice([never, THREE_ANSWERS], n)

    def mends(self) -> Iterator[Mend]:
        """With two answers known, a strange word may be a slip or a spare, such as "quit"."""
        for n, other in self.never_true.items():
            words = [word for word in find(self._program.tree, ast.Constant) if word.value == other]
            if isinstance(other, str) and len(self.untested) == 1:
                (answer,) = self.untested
                message = tr(
                    'Line {n} has {written}, but the Roller says exactly "{answer}".',
                    n=n,
                    written=_written(other),
                    answer=answer,
                )
                yield Mend(n, message, [(word, repr(answer)) for word in words])


def _written(value: object) -> str:
    return f'"{printable(value, 30)}"' if isinstance(value, str) else shown(value)
