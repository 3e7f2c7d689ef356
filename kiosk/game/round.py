"""One round: what a mode writes down as it is played, and the record that is kept of it."""

from typing import Literal

from msgspec import Struct, field
from msgspec.structs import replace

from kiosk.game.rules import Range, Turn, Verdict, judge

Outcome = Literal["won", "lost", "abandoned"]


class Hints(Struct, frozen=True):
    """How many of a round's guesses followed the second hint, and how many of those halved."""

    guesses: int
    halved: int


class Record(Struct, frozen=True):
    """This is part of the stored format, so read docs/history.md before changing it."""

    mode: str
    low: int
    high: int
    secret: int | None
    guesses: tuple[int, ...]
    halved: int  # This counts every guess that halved, with or without a hint.
    outcome: Outcome
    # Each of these extra counts is None if the kiosk that stored the round did not keep it.
    hints: Hints | None = None
    wrong_way: int | None = None

    @property
    def hinted(self) -> int:
        return self.hints.guesses if self.hints else 0

    @property
    def own_halved(self) -> int:
        """The guesses that halved and are to the children's credit."""
        return self.halved - (self.hints.halved if self.hints else 0)

    def without_extras(self) -> "Record":
        """The same round, with only what every kiosk has stored."""
        return replace(self, hints=None, wrong_way=None)


class Context(Struct, frozen=True):
    """What a round may say and offer. It changes the screens, and never what an answer does.

    When it changes, the station plays the round again from its answers.
    """

    names_middle: bool = True  # This is false while a class has still to find the method.
    shows_range: bool = True
    one_game: bool = False  # If this is true, the children cannot choose another game.
    earned: frozenset[int] = frozenset()  # The class has won these rungs of the ladder.
    has_tray: bool = False  # If this is true, a browser has a button that rolls a die.
    takes_typed_dice: bool = True
    short_race: bool = False  # If this is true, a race that begins has only three runners.


class Round(Struct):
    mode: str
    whole: Range  # These are all the numbers that the round began with.
    secret: int | None = None
    turns: list[Turn] = field(default_factory=list)
    outcome: Outcome | None = None  # A round with an outcome is stored, and its secret is public.
    dice: str = ""  # These are the digits under the cup.
    goal: int = 0  # If the round has a goal, it is this many guesses.
    carried: str = ""  # Whatever the mode leaves here, it finds again in its next round.
    context: Context = Context()
    # These guesses went higher after TOO HIGH, or lower after TOO LOW. Each is paired with the turn
    # that it followed, and is not a turn itself.
    wrong_ways: list[tuple[Turn, int]] = field(default_factory=list)

    @classmethod
    def of(cls, record: Record) -> "Round":
        """A finished round, played again from its record. That does not say where hints came."""
        assert record.secret is not None
        round = cls(record.mode, Range(record.low, record.high), record.secret)
        for guess in record.guesses:
            round.count(guess, judge(guess, record.secret))
        round.outcome = record.outcome
        return round

    @property
    def remaining(self) -> Range:
        return self.turns[-1].after if self.turns else self.whole

    @property
    def range_on_show(self) -> Range | None:
        return self.remaining if self.context.shows_range else None

    @property
    def halved(self) -> int:
        return sum(turn.halved for turn in self.turns)

    @property
    def hinted(self) -> bool:
        """Whether any guess followed the second hint."""
        return any(turn.hinted for turn in self.turns)

    def count(self, guess: int, verdict: Verdict, hinted: bool = False) -> None:
        self.turns.append(Turn(self.remaining, guess, verdict, hinted))
        if verdict is Verdict.CORRECT:
            self.secret, self.outcome = guess, "won"

    def note_if_wrong_way(self, guess: int) -> None:
        last = self.turns[-1]
        if judge(guess, last.guess) is last.verdict:
            self.wrong_ways.append((last, guess))

    def lose(self, secret: int) -> None:
        self.secret, self.outcome = secret, "lost"

    def record(self) -> Record:
        hinted = [turn for turn in self.turns if turn.hinted]
        return Record(
            self.mode,
            self.whole.low,
            self.whole.high,
            self.secret,
            tuple(turn.guess for turn in self.turns),
            self.halved,
            self.outcome or "abandoned",
            Hints(len(hinted), sum(turn.halved for turn in hinted)),
            len(self.wrong_ways),
        )
