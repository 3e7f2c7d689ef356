"""Five ways to search, and what each costs.

A strategy picks a guess from the numbers that remain and the range that it started with. So its
games on every secret form one tree, and walking that tree once scores them all.
"""

from collections.abc import Callable, Iterator
from functools import partial
from random import Random
from typing import NamedTuple

from msgspec import Struct

from kiosk.game.rules import Range, Turn, Verdict, judge
from kiosk.words import tr

Strategy = Callable[[Range, Range], int]

LABELS = {
    "halving": tr("halving"),
    "counting": tr("counting"),
    "random": tr("random"),
    "parity": tr("parity"),
    "scopes": tr("scopes"),
}
MEANINGS = {
    "halving": tr("Guesses the middle of what is left."),
    "counting": tr("Tries each number in turn."),
    "random": tr("Picks any number that is left."),
    "parity": tr("Counts odds and evens, and always lands on the middle."),
    "scopes": tr("Halves, but keeps each wrong guess as an end."),
}


def halving(remaining: Range, whole: Range) -> int:
    return remaining.middle


def counting(remaining: Range, whole: Range) -> int:
    return remaining.low


def random(remaining: Range, whole: Range, seed: int) -> int:
    low, high = remaining.low, remaining.high
    # Changing this seed's text would change what `compare` prints, and every stored race.
    return Random(f"{seed}: {low} to {high}").randint(low, high)


def parity(remaining: Range, whole: Range) -> int:
    """Choose by whether more even or more odd numbers remain. It always comes to the middle."""
    low, high = remaining.low, remaining.high
    evens = range(low + low % 2, high + 1, 2)
    odds = range(low + 1 - low % 2, high + 1, 2)
    if odds and len(evens) > len(odds):
        return (evens[-1] + odds[0]) // 2
    if evens and len(odds) > len(evens):
        return (odds[-1] + evens[0]) // 2
    return remaining.middle


def scopes(remaining: Range, whole: Range) -> int:
    """Search as the Binary Scopes handout does, moving a bound onto the guess and not past it."""
    was_too_low, was_too_high = remaining.low > whole.low, remaining.high < whole.high
    low = remaining.low - 1 if was_too_low else remaining.low
    high = remaining.high + 1 if was_too_high else remaining.high
    return high if was_too_low and high - low == 1 else (low + high) // 2


def strategies(seed: int = 0) -> dict[str, Strategy]:
    return {
        "halving": halving,
        "counting": counting,
        "random": partial(random, seed=seed),
        "parity": parity,
        "scopes": scopes,
    }


def search(strategy: Strategy, whole: Range, secret: int) -> Iterator[Turn]:
    """Play one game, and yield each of its turns."""
    remaining, verdict = whole, None
    while verdict is not Verdict.CORRECT:
        guess = strategy(remaining, whole)
        verdict = judge(guess, secret)
        yield Turn(remaining, guess, verdict)
        remaining = remaining.after(guess, verdict)


class Score(Struct, frozen=True):
    """Each list has one count for each secret, lowest secret first."""

    guesses: list[int]
    passes: list[int]  # The handout counts "too low" followed by "too high" as one pass.

    @property
    def worst(self) -> int:
        return max(self.guesses)

    @property
    def mean(self) -> float:
        return sum(self.guesses) / len(self.guesses)


class Needs(NamedTuple):
    """How many guesses a strategy needs to find a secret."""

    worst: int
    mean: float


def needs(name: str, whole: Range) -> Needs:
    """Return a strategy's true figures. For random these cover all its luck, and not one seed's."""
    if name == "random":
        # At worst it tries every number. Its mean is the mean depth of a random search tree.
        harmonic = sum(1 / n for n in range(1, whole.size + 1))
        return Needs(whole.size, 2 * (1 + 1 / whole.size) * harmonic - 3)
    result = score(strategies()[name], whole)
    return Needs(result.worst, result.mean)


def score(strategy: Strategy, whole: Range) -> Score:
    """Score the games on every secret, calling the strategy only once for each secret."""
    result = Score([0] * whole.size, [0] * whole.size)
    # Each entry is a range that is still to be searched, what its first guess will have cost in
    # guesses and in passes, and whether the guess that led to it was too low.
    waiting = [(whole, 1, 1, False)]
    while waiting:
        remaining, guesses, passes, was_too_low = waiting.pop()
        guess = strategy(remaining, whole)
        result.guesses[guess - whole.low] = guesses
        result.passes[guess - whole.low] = passes
        if guess > remaining.low:
            below = remaining.after(guess, Verdict.TOO_HIGH)
            waiting.append((below, guesses + 1, passes if was_too_low else passes + 1, False))
        if guess < remaining.high:
            above = remaining.after(guess, Verdict.TOO_LOW)
            waiting.append((above, guesses + 1, passes + 1, True))
    return result
