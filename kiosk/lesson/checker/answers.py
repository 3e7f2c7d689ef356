"""Words that a program tests for, and that the Roller never says."""

import ast
from collections.abc import Iterator
from itertools import permutations, product

from kiosk.lesson.checker.mends import Change, Mend, quoted
from kiosk.lesson.checker.program import find
from kiosk.lesson.checker.result import printable
from kiosk.lesson.checker.search_trial import ANSWERS
from kiosk.words import tr


def wrong_words(tree: ast.AST) -> Iterator[Mend]:
    """Try each such word as each answer that is not tested for. It may be a harmless spare."""
    tests = [*find(tree, ast.Compare), *find(tree, ast.MatchValue)]
    tested = [node for test in tests for node in find(test, ast.Constant)]
    texts = dict.fromkeys(node.value for node in tested if isinstance(node.value, str))
    words = [text for text in texts if text and text not in ANSWERS]
    answers = [answer for answer in ANSWERS if answer not in texts]
    readings = [{word: answer} for word, answer in product(words, answers)]
    if len(words) == len(answers) == 3:  # `proven` tries no more than two mends together.
        readings += [dict(zip(words, order, strict=True)) for order in permutations(answers)]
    for meant in readings:
        changes: list[Change] = [(w, repr(meant[w.value])) for w in tested if w.value in meant]
        first = changes[0][0]
        message = tr(
            'Line {n} has {written}, but the Roller says only "too high", "too low" or "correct", '
            "in English.",
            n=first.lineno,
            written=printable(quoted(first), 30),
        )
        yield Mend(first.lineno, message, changes)
