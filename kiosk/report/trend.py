"""Whether a class halved more as it went on, measured so that chance alone favours no answer."""

import math
from collections.abc import Sequence
from functools import lru_cache
from typing import Literal, NamedTuple

from msgspec import Struct

from kiosk.game.round import Record
from kiosk.game.rules import Range

BEYOND_LUCK = 2  # A change of more than this many standard errors is seldom luck.


class ChartedRound(Struct, frozen=True, gc=False):
    """A finished round in which children chose the guesses."""

    whole: Range
    won: bool
    guesses: int  # Those that went the wrong way are not counted here.
    halved: int  # A guess that followed the second hint is never counted here.
    hinted: int
    wrong_way: int
    by_chance: float  # Guessing at random would have halved about this many times.


class Trend(NamedTuple):
    """Every charted round of a class, in the order of play."""

    rounds: Sequence[ChartedRound]

    @property
    def halves(self) -> tuple[Sequence[ChartedRound], Sequence[ChartedRound]]:
        half = len(self.rounds) // 2
        return self.rounds[:half], self.rounds[half:]

    @property
    def change(self) -> Literal["rise", "fall", "unclear"]:
        first, last = self.halves
        gain = _share(last) - _share(first)
        # Chance halves more often in some games and ranges, so a change of game may explain it.
        unexplained = gain - (share_by_chance(last) - share_by_chance(first))
        # This is the usual test of whether two proportions differ.
        overall = _share(self.rounds)
        variance = overall * (1 - overall) * (1 / _guesses(first) + 1 / _guesses(last))
        luck = BEYOND_LUCK * math.sqrt(variance)
        if min(gain, unexplained) > luck:
            return "rise"
        return "fall" if max(gain, unexplained) < -luck else "unclear"


def percent_halved(rounds: Sequence[ChartedRound]) -> int:
    """Round down, as the kiosk's own chart does, so that 100 means every guess."""
    return 100 * sum(round.halved for round in rounds) // _guesses(rounds)


def share_by_chance(rounds: Sequence[ChartedRound]) -> float:
    """The share of counted guesses that would halve if each were picked at random."""
    return sum(round.by_chance for round in rounds) / sum(round.guesses for round in rounds)


def halved_by_chance(record: Record) -> float:
    """Return how many guesses would halve if each were picked at random from the numbers left."""
    low, high, total = record.low, record.high, 0.0
    for guess in record.guesses:
        total += _chance_of_halving(max(high - low + 1, 1))
        if guess < (record.secret or 0):
            low = guess + 1
        else:
            high = guess - 1
    return total


@lru_cache(10_000)
def _chance_of_halving(size: int) -> float:
    # A guess halves if it leaves under 60% of the numbers on either side, as in `Range.halved_by`.
    most_left = (6 * size - 1) // 10
    first_place, last_place = size - 1 - most_left, most_left
    return (last_place - first_place + 1) / size


def _guesses(rounds: Sequence[ChartedRound]) -> int:
    """A guess that went the wrong way counts as one that did not halve."""
    return sum(round.guesses + round.wrong_way for round in rounds)


def _share(rounds: Sequence[ChartedRound]) -> float:
    return sum(round.halved for round in rounds) / _guesses(rounds)
