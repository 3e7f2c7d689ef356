"""Which secrets are tried, what a right search costs on them, and how it is praised."""

import math
from collections.abc import Iterator
from functools import cached_property
from itertools import islice

from kiosk.game.rules import Range
from kiosk.game.strategies import Strategy, counting, halving, score
from kiosk.lesson.checker.result import Effort, Result
from kiosk.lesson.checker.search_trial import SearchTrial
from kiosk.words import Message, tr

GOLDEN_SECTION = 0.618034  # Strides of this share of a range spread most evenly over it.
FAR_SLOWER = 1.5  # Guessing at random among the numbers left averages 1.3 times halving's guesses.


def spread(whole: Range) -> Iterator[int]:
    """Every secret once: both ends, then the rest in an order that covers the range evenly."""
    yield from dict.fromkeys([whole.low, whole.high])
    between = whole.size - 2
    stride = round(between * GOLDEN_SECTION)
    while math.gcd(stride, between) > 1:  # A shared factor would bring some secrets round twice.
        stride += 1
    for n in range(1, between + 1):
        yield whole.low + 1 + n * stride % between


class Survey:
    """Running totals of the trials that passed. It keeps no trial, so its memory does not grow."""

    def __init__(self, whole: Range) -> None:
        self.whole = whole
        self.tried = self.steps = self.guesses = self.repeats = self.worst = 0
        self.hardest = whole.low
        self.saves_a_guess = self.wastes_guesses = False
        self.output = ""

    def add(self, trial: SearchTrial) -> None:
        guesses = len(trial.guesses)
        self.tried += 1
        self.steps += trial.steps + guesses + 1
        self.guesses += guesses
        self.repeats += trial.repeats
        if guesses > self.worst:
            self.worst, self.hardest = guesses, trial.secret
            self.wastes_guesses = trial.wastes_a_guess
        self.saves_a_guess |= trial.secret not in reversed(trial.guesses)
        self.output = self.output or trial.output

    @cached_property
    def halving(self) -> Effort:
        return self._cost(tr("halving"), halving)

    def is_slow(self) -> bool:
        return self.guesses / self.tried > FAR_SLOWER * self.halving.mean

    def result(self) -> Result:
        yours = Effort(tr("your search"), self.worst, self.guesses / self.tried)
        sentences = [self._verdict()]
        if self.is_slow():
            sentences.append(tr("But it is far slower than halving."))
        if self.is_slow() and self.wastes_guesses:
            sentences.append(tr("It guesses numbers that an earlier answer has ruled out."))
        elif self.repeats > self.guesses / 4:
            sentences.append(
                tr("It asks about the same guess twice in a row, and each call counts.")
            )
        elif self.is_slow():
            sentences.append(
                tr("Halving guesses the middle, so each answer rules out half of what is left.")
            )
        elif self.saves_a_guess:
            sentences.append(
                tr("When only one number is left, it returns that without asking, to save a guess.")
            )
        rows = [yours, self.halving, self._cost(tr("counting"), counting)]
        return Result(sentences, rows=rows, hardest=self.hardest, output=self.output)

    def _verdict(self) -> Message:
        whole = self.whole.words
        if self.tried < self.whole.size:
            return tr(
                "There was time to try only {n} secrets, spread from {whole}. "
                "Your search found each of those.",
                n=self.tried,
                whole=whole,
            )
        if self.is_slow():
            return tr("Your search finds every secret from {whole}.", whole=whole)
        return tr("Well done! Your search finds every secret from {whole}.", whole=whole)

    def _cost(self, name: Message, strategy: Strategy) -> Effort:
        """What a strategy costs on the same secrets."""
        costs = score(strategy, self.whole).guesses
        same = [costs[secret - self.whole.low] for secret in islice(spread(self.whole), self.tried)]
        return Effort(name, max(same), sum(same) / len(same))
