"""What each class did, gathered in one pass over the history."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import lru_cache

from msgspec import Struct, field

from kiosk.game.modes import is_charted
from kiosk.game.round import Outcome, Record
from kiosk.game.rules import Range
from kiosk.game.tally import Tally
from kiosk.history.format import Row
from kiosk.report.reading import ClassKey
from kiosk.report.trend import ChartedRound, Trend, halved_by_chance

_range = lru_cache(Range)  # Rounds on the same range share one object, which saves memory.


class Lesson(Struct):
    # The outcomes are counted by mode, and the charted rounds are in the order of play.
    outcomes: defaultdict[str, Counter[Outcome]] = field(
        default_factory=lambda: defaultdict(Counter)
    )
    charted: list[ChartedRound] = field(default_factory=list)
    hints_unknown: int = 0  # This many of the charted rounds have no count of their hints.

    def add(self, record: Record) -> None:
        self.outcomes[record.mode][record.outcome] += 1
        if is_charted(record):
            whole, guesses = _range(record.low, record.high), len(record.guesses)
            chance = halved_by_chance(record)
            self.charted.append(
                ChartedRound(whole, guesses, record.own_halved, record.hinted, chance)
            )
            self.hints_unknown += record.hints is None

    @property
    def rounds(self) -> int:
        return sum(outcomes.total() for outcomes in self.outcomes.values())

    @property
    def within_guarantee(self) -> int:
        """The rounds that were as quick as the exact middle must be, with no second hint."""
        unaided = (round for round in self.charted if not round.hinted)
        return sum(round.guesses <= round.whole.guarantee for round in unaided)

    @property
    def hinted(self) -> int:
        return sum(round.hinted for round in self.charted)

    @property
    def trend(self) -> Trend:
        return Trend(self.charted)

    @property
    def tallies(self) -> list[Tally]:
        """The same tallies as on the kiosk's class chart, smallest range first."""
        by_range = defaultdict(list)
        for round in self.charted:
            by_range[round.whole].append(round)
        tallies = []
        for whole, rounds in by_range.items():
            counts = Counter(round.guesses for round in rounds)
            halved = sum(round.halved for round in rounds)
            tallies.append(Tally(whole, counts, halved, sum(round.hinted for round in rounds)))
        return sorted(tallies, key=lambda tally: tally.whole.size)


def lessons(rows: Iterable[tuple[str, Row]]) -> dict[ClassKey, Lesson]:
    """Return each class's lesson, newest first, since that is the one to print."""
    found: defaultdict[ClassKey, Lesson] = defaultdict(Lesson)
    for store, row in rows:
        found[store, row.class_number].add(row.record)
    return dict(reversed(found.items()))
