"""What the screen can show, as plain values. `kiosk.render` wraps, fits and translates them.

Each text is a whole message, in which `[#]` is drawn as that key. Each screen lists its `actions`,
which are all that a player can do on it.
"""

from typing import ClassVar, Literal

from msgspec import Struct

from kiosk.game.actions import BACK, DIGITS, NEXT, SKIP, TURN_PAGE, Actions, body_of, tap
from kiosk.game.middle import middles
from kiosk.game.rules import Range, Turn, Verdict
from kiosk.game.tally import Tally
from kiosk.words import tr

RUNGS = (1, 2, 3, 4)  # A rung of the ladder is known by its number of dice.

Player = Literal["children", "kiosk"]
Icon = Literal["star", "tick", "warning", "pause", "lock"] | Player
Stage = Literal["opening", "typing", "verdict", "ruled out", "refused", "hint"]


class Dark(Struct, frozen=True):
    """The screen is off."""

    actions: Actions = ()


class Rungs(Struct, frozen=True):
    """The ladder, as a small row."""

    playing: int
    earned: frozenset[int] = frozenset()


class Card(Struct, frozen=True):
    """About three lines of text. Each of `lines` starts a new one."""

    title: str
    lines: tuple[str, ...]
    actions: Actions = (NEXT,)
    icon: Icon | None = None
    private: bool = False  # If this is true, the title and lines are never projected or spoken.
    aloud: tuple[str, ...] = ()  # If there are any, these are spoken in place of the lines.
    rungs: Rungs | None = None  # These take the place of the third line.
    for_the_class: bool = False  # If this is true, the projector shows it in place of the round.
    for_the_teacher: bool = False  # If this is true, it is spoken but never projected.

    @property
    def body(self) -> tuple[str, ...]:
        return self.lines + body_of(self.actions)


class Options(Struct, frozen=True):
    """A list to choose from. Up to four of its entries are shown at a time."""

    title: str
    actions: Actions
    note: str = ""  # It takes the fourth entry's place.


class Dice(Struct, frozen=True):
    """The dice as they are entered. It holds no digit unless someone is peeking."""

    count: int
    entered: int
    actions: Actions
    peek: str = ""
    roll_again: bool = False
    race: bool = False
    tray: bool = False  # If this is true, it names the browser's button that rolls a die.


class Guessing(Struct, frozen=True):
    """A large number with notes beside it, or two lines of text, above the number line."""

    stage: Stage
    title: str | Verdict
    whole: Range
    remaining: Range | None  # It is None when the teacher hides the range.
    number: str = ""
    notes: tuple[str, ...] = ()
    lines: tuple[str, ...] = ()
    actions: Actions = ()
    mark: int | None = None  # The number line points at this number.
    goal: int = 0  # If the round has a goal, it is this many guesses.
    rungs: Rungs | None = None  # These take the place of the number line.

    @property
    def body(self) -> tuple[str, ...]:
        return self.lines + body_of(self.actions)


class Question(Struct, frozen=True):
    """The kiosk's guess, for children to judge."""

    guess: int
    actions: Actions


class Tumble(Struct, frozen=True):
    """One frame of the win's motion."""

    LANDED: ClassVar[int] = 6  # In this frame the last die lands, and one number remains.

    whole: Range
    frame: int

    def closing_on(self, secret: int) -> Range:
        to_go = max(0, self.LANDED - self.frame) / self.LANDED
        below, above = secret - self.whole.low, self.whole.high - secret
        return Range(secret - round(below * to_go), secret + round(above * to_go))


class Reveal(Struct, frozen=True):
    """The secret, at the end of a round."""

    title: str | Verdict
    secret: str
    note: str
    actions: Actions
    tumble: Tumble | None = None  # It is None once the result is on show.


class Replay(Struct, frozen=True):
    """One guess of a finished round, beside the middle that it could have been."""

    step: int
    turn: Turn
    coached: bool = True  # If this is false, the guess is not judged and the middle is not shown.
    needs_exact: bool = False  # If this is true, only the exact middle is sure to reach the goal.
    actions: Actions = (SKIP, TURN_PAGE)

    @property
    def only_near(self) -> bool:
        turn = self.turn
        return self.needs_exact and turn.halved and turn.guess not in middles(turn.before)


class Costliest(Struct, frozen=True):
    """The guess of a finished round that did most to miss the goal."""

    step: int
    turn: Turn
    near: bool = False  # If this is true, it is praised for being near the middle, and not blamed.
    actions: Actions = (NEXT,)


class Call(Struct, frozen=True):
    """One role's turn: the call, what the role sees or returns, and what is hidden from it."""

    call: str
    player: Player
    hidden: str
    lines: tuple[str, ...] = ()
    value: str | Verdict | None = None  # It is "" while the children have yet to type it.
    sets: str = ""  # This variable takes the value. If there is none, the value is returned.
    actions: Actions = (NEXT,)
    typing: bool = False  # If this is true, `value` is still being typed.
    asks_for_bounds: bool = False  # If this is true, the projector must not show the range yet.

    @property
    def body(self) -> tuple[str, ...]:
        return self.lines + body_of(self.actions)


class Lane(Struct, frozen=True):
    """How far one strategy has got in the race."""

    strategy: str
    meaning: str  # This says in a line how it guesses.
    remaining: Range
    guesses: int
    finished: bool
    lucky: bool = False  # It has finished in fewer guesses than halving takes.


class Race(Struct, frozen=True):
    whole: Range
    secret: int
    lanes: tuple[Lane, ...]

    @property
    def over(self) -> bool:
        return all(lane.finished for lane in self.lanes)

    @property
    def actions(self) -> Actions:
        return (NEXT,) if self.over else (tap("#", tr("skip")), SKIP.unshown, DIGITS)

    @property
    def luck_won(self) -> bool:
        return self.over and any(lane.lucky for lane in self.lanes)


class Worst(Struct, frozen=True):
    """Each strategy, with the most guesses that it can need on the race's range."""

    whole: Range
    strategies: tuple[tuple[str, int], ...]
    actions: Actions = (BACK.unshown, NEXT)


class Cost(Struct, frozen=True):
    """How many guesses a strategy needs on one range."""

    whole: Range
    worst: int
    mean: float

    @property
    def mean_words(self) -> str:
        """The mean is a message, because many languages write a decimal comma."""
        if self.mean >= 100:
            return str(int(self.mean + 0.5))
        units, tenths = f"{self.mean:.1f}".split(".")
        return tr("{units}.{tenths}", units=units, tenths=tenths)


class Growth(Struct, frozen=True):
    """How a strategy's cost grows with the number of dice."""

    strategy: str
    costs: tuple[Cost, ...]
    scale: int  # A full bar stands for this many guesses, and more run off the end.
    actions: Actions = (SKIP.unshown, TURN_PAGE)


class ClassChart(Struct, frozen=True):
    tally: Tally
    actions: Actions = (BACK.unshown, TURN_PAGE)


class Border(Struct, frozen=True):
    """Lights the outermost pixels, which shows up a wrong controller or rotation."""

    lines: tuple[str, ...]
    countdown: int = 0  # The set-up tries another picture in this many seconds. It is not spoken.
    actions: Actions = ()


class PartsTest(Struct, frozen=True):
    """The keys and dice buttons that the hardware test has heard, and the reader's last roll."""

    keys: frozenset[str]
    buttons: frozenset[int]
    roll: str
    actions: Actions


Screen = (
    Dark
    | Card
    | Options
    | Dice
    | Guessing
    | Question
    | Reveal
    | Replay
    | Costliest
    | Call
    | Race
    | Worst
    | Growth
    | ClassChart
    | Border
    | PartsTest
)
