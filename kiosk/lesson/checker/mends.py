"""Small changes to a pupil's program, and the trials that show whether one of them mends it.

A change can make a search pass by accident: it may turn it into counting, or step round a fault
that shows only with other ends. So the changed search must also pass on other ranges, and must
never make a guess that it has already ruled out.
"""

import ast
import re
from collections.abc import Callable, Iterable
from itertools import islice
from typing import NamedTuple

from kiosk.game.rules import Range
from kiosk.lesson.checker.program import Program
from kiosk.lesson.checker.search_trial import SearchTrial
from kiosk.lesson.checker.survey import spread
from kiosk.words import Message, tr

OTHER_RANGES = (Range(1, 12), Range(4, 9), Range(0, 300))
SECRETS_IN_EACH = 100
# These bound the time that is spent on trying mends.
MOST_MENDS = 16
MOST_STEPS = 3_000_000

Change = tuple[ast.expr | ast.stmt, str]  # A node, and the text that replaces it.


class Mend(NamedTuple):
    """A suspected slip. Most suspects are innocent, so a message is shown only after a trial."""

    line: int
    message: Message
    changes: list[Change]


def swap(node: ast.expr, new: str, why: Message) -> Mend:
    """A mend whose message says what is wrong, and then exactly what to write."""
    message = tr("{why} Use {new} in place of {old}.", why=why, new=new, old=quoted(node))
    return Mend(node.lineno, message, [(node, new)])


def proven(
    suspects: Iterable[Mend], failed: SearchTrial, has_time: Callable[[], bool]
) -> Mend | None:
    """The first mend that changes this run, and makes the search sound alone or with one other."""
    mends = list(islice(suspects, MOST_MENDS))
    cases = [(failed.whole, failed.secret)]
    for whole in failed.whole, *OTHER_RANGES:
        cases += [(whole, secret) for secret in islice(spread(whole), SECRETS_IN_EACH)]
    steps = 0

    def is_sound(program: Program, whole: Range, secret: int) -> bool:
        nonlocal steps
        trial = SearchTrial.short(program, whole, secret)
        passed = steps < MOST_STEPS and has_time() and trial.run()
        steps += trial.steps
        return passed and not trial.wastes_a_guess

    curing: list[Mend] = []  # With one of these, the run passes.
    altering: list[Mend] = []  # With one of these it still fails, but makes other guesses.
    for mend in mends:
        if has_time() and (program := mended(failed.program, [mend])):
            trial = SearchTrial.short(program, failed.whole, failed.secret)
            passed = trial.run()
            if trial.guesses != failed.guesses or (passed and failed.problem):
                (curing if passed else altering).append(mend)
    pairs = [[mend, other] for mend in curing + altering for other in mends if other is not mend]
    for attempt in [[mend] for mend in curing] + pairs:
        program = mended(failed.program, attempt)
        if program and all(is_sound(program, *case) for case in cases):
            return attempt[0]
    return None


def mended(program: Program, mends: Iterable[Mend]) -> Program | None:
    """The program with these changes, or None if they overlap or make it unreadable."""
    text = program.source.encode()  # A node's columns count bytes.
    line_starts = [0, *(newline.end() for newline in re.finditer(b"\n", text))]
    spans = [
        (
            line_starts[node.lineno - 1] + node.col_offset,
            line_starts[(node.end_lineno or 0) - 1] + (node.end_col_offset or 0),
            new,
        )
        for mend in mends
        for node, new in mend.changes
    ]
    untouched = len(text)
    for start, end, new in sorted(spans, reverse=True):
        if end > untouched:
            return None
        text, untouched = text[:start] + new.encode() + text[end:], start
    try:
        return Program(text.decode())
    except (SyntaxError, ValueError):
        return None


def quoted(node: ast.AST) -> str:
    """The text of some code for a message, with the double quotes that the worksheet uses."""
    return ast.unparse(node).replace("'", '"')[:80]
