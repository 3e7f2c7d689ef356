"""The class chart's figures: how many guesses the rounds took, and how many of those halved."""

from collections import Counter

from msgspec import Struct
from msgspec.structs import astuple

from kiosk.game.round import Outcome, Record
from kiosk.game.rules import Range


class Tally(Struct, frozen=True):
    """The finished rounds on one range."""

    whole: Range
    rounds_by_count: Counter[int]  # Only the rounds that were won are counted here.
    halved: int  # A guess that followed the second hint is never counted here.
    hinted: int = 0  # This many guesses followed the second hint.
    wrong_way: int = 0  # This many guesses went the wrong way. They are in no round's count.
    lost: int = 0  # This many rounds ended without finding the secret.
    lost_guesses: int = 0  # The lost rounds had this many counted guesses between them.

    @staticmethod
    def of(record: Record) -> "Tally":
        whole, count = Range(record.low, record.high), len(record.guesses)
        totals = record.own_halved, record.hinted, record.wrong_way or 0
        return Tally.of_alike(whole, record.outcome, count, 1, *totals)

    @staticmethod
    def of_alike(
        whole: Range,
        outcome: Outcome,
        count: int,
        rounds: int,
        halved: int,
        hinted: int,
        wrong_way: int,
    ) -> "Tally":
        """Tally some rounds that all had this outcome after `count` guesses."""
        if outcome == "won":
            return Tally(whole, Counter({count: rounds}), halved, hinted, wrong_way)
        return Tally(whole, Counter(), halved, hinted, wrong_way, rounds, rounds * count)

    def __add__(self, other: "Tally") -> "Tally":
        pairs = zip(astuple(self)[1:], astuple(other)[1:], strict=True)
        return Tally(self.whole, *(mine + theirs for mine, theirs in pairs))

    @property
    def rounds(self) -> int:
        return self.rounds_by_count.total() + self.lost

    @property
    def percent_halved(self) -> int:
        """A guess that went the wrong way counts as one that did not halve."""
        won_guesses = sum(count * rounds for count, rounds in self.rounds_by_count.items())
        return 100 * self.halved // (won_guesses + self.lost_guesses + self.wrong_way)

    @property
    def bars(self) -> list[int]:
        """How many rounds were won in 1 guess, in 2 and so on. The last has all longer wins."""
        bars = [0] * (self.whole.guarantee + 5)
        for count, rounds in self.rounds_by_count.items():
            bars[min(count, len(bars)) - 1] += rounds
        return bars
