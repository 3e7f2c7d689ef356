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
from kiosk.words import tr

OUTCOMES = {"won": tr("Won"), "lost": tr("Lost"), "abandoned": tr("Left unfinished")}

_range = lru_cache(Range)  # Rounds on the same range share one object, which saves memory.


class ClassRounds(Struct):
    # The outcomes are counted by mode, and the charted rounds are in the order of play.
    outcomes: defaultdict[str, Counter[Outcome]] = field(
        default_factory=lambda: defaultdict(Counter)
    )
    charted: list[ChartedRound] = field(default_factory=list)
    # This many of the charted rounds were stored by a kiosk that did not keep that count.
    hints_unknown: int = 0
    wrong_way_unknown: int = 0

    def add(self, record: Record) -> None:
        self.outcomes[record.mode][record.outcome] += 1
        if is_charted(record):
            self.charted.append(
                ChartedRound(
                    whole=_range(record.low, record.high),
                    won=record.outcome == "won",
                    guesses=len(record.guesses),
                    halved=record.own_halved,
                    hinted=record.hinted,
                    wrong_way=record.wrong_way or 0,
                    by_chance=halved_by_chance(record),
                )
            )
            self.hints_unknown += record.hints is None
            self.wrong_way_unknown += record.wrong_way is None

    @property
    def rounds(self) -> int:
        return sum(outcomes.total() for outcomes in self.outcomes.values())

    @property
    def within_guarantee(self) -> int:
        """The rounds that were won as quickly as the exact middle must win, with no second hint."""
        unaided = (round for round in self.charted if round.won and not round.hinted)
        return sum(round.guesses <= round.whole.guarantee for round in unaided)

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
            lost = [round.guesses for round in rounds if not round.won]
            tally = Tally(
                whole,
                Counter(round.guesses for round in rounds if round.won),
                halved=sum(round.halved for round in rounds),
                hinted=sum(round.hinted for round in rounds),
                wrong_way=sum(round.wrong_way for round in rounds),
                lost=len(lost),
                lost_guesses=sum(lost),
            )
            tallies.append(tally)
        return sorted(tallies, key=lambda tally: tally.whole.size)


def classes(rows: Iterable[tuple[str, Row]]) -> dict[ClassKey, ClassRounds]:
    """Return each class's rounds, newest first, since that is the one to print."""
    found: defaultdict[ClassKey, ClassRounds] = defaultdict(ClassRounds)
    for store, row in rows:
        found[store, row.class_number].add(row.record)
    return dict(reversed(found.items()))
