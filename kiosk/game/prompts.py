"""What a script can ask for. Each prompt turns actions into a screen and, in the end, an answer.

Answers are plain JSON values, so that a round can be journalled and replayed.
"""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Generator
from typing import Generic, Literal, TypeVar

from hardware.events import Input
from kiosk.game.actions import UNDO, Actions
from kiosk.game.rules import Range
from kiosk.game.screens import Dark, Screen

Sound = Literal[
    "click", "too high", "too low", "still too high", "still too low", "won", "star", "oops", "test"
]
T = TypeVar("T")

# These answers are stored in the journal, so they must never change.
TIME_UP = ""
CUT_SHORT = "!"


class Prompt(ABC, Generic[T]):
    """A script awaits a prompt, and gets its answer."""

    kind = ""  # This is its name in the journal, which must never change.
    typed = ""  # These are the digits that have been entered so far.
    longest = 0  # It takes at most this many digits.
    sound: Sound | None = None  # This plays as the prompt appears.
    frames: tuple[Screen, ...] = ()  # These are shown in turn as it appears, until a key ends them.
    seconds = math.inf  # After this long, it is answered with TIME_UP.
    undo_point = False  # If this is true, UNDO on a later screen comes back to this prompt.
    before_play = False  # If this is true, nothing is lost by leaving the round here.
    stays = False  # If this is true, it keeps its place however long it is left alone.

    def __await__(self) -> Generator["Prompt[T]", T, T]:
        return (yield self)

    @property
    def actions(self) -> Actions:
        return self.screen().actions

    @property
    def undoable(self) -> bool:
        return any(action.name == UNDO.name for action in self.actions)

    @property
    def dice_from(self) -> tuple[str, ...]:
        """The parts from which it would take a die just now."""
        return ()

    @property
    def advice(self) -> str:
        """What to tell a child who pressed something else, if naming its keys would not do."""
        return ""

    @abstractmethod
    def screen(self) -> Screen: ...

    def take(self, name: str) -> T | None:
        """Carry out one of its actions. Return the answer if that completes it, or else None."""
        return None

    def hear(self, event: Input) -> T | None:
        """This is like `take`, for a die or for a key that has no action."""
        return None

    def cover(self) -> None:
        """Something is about to be shown over this prompt."""
        return

    def accepts(self, answer: object) -> bool:
        """Whether a journalled answer could have come from this prompt."""
        return False

    def _edit(self, key: str) -> None:
        if key == "*":
            self.typed = self.typed[:-1]
        elif key.isdigit():
            self.typed = (self.typed + key)[: self.longest]


class Choose(Prompt[str]):
    """Wait for one of the screen's actions, whose name is the answer."""

    kind = "Choose"

    def __init__(
        self,
        screen: Screen,
        sound: Sound | None = None,
        seconds: float = math.inf,
        *,
        undo_point: bool = False,
        stays: bool = False,
    ) -> None:
        self._screen, self.sound, self.seconds = screen, sound, seconds
        self.undo_point, self.stays = undo_point, stays

    def screen(self) -> Screen:
        return self._screen

    def take(self, name: str) -> str:
        return name

    def accepts(self, answer: object) -> bool:
        if answer == TIME_UP:
            return self.seconds < math.inf
        return any(answer == action.name != UNDO.name for action in self.actions)


class Say(Choose):
    """Show a screen whose only answer is `#`."""

    kind = "Say"


class Wait(Choose):
    """Let time pass. The answer is TIME_UP, which is false, or CUT_SHORT for any action."""

    kind = "Wait"

    def __init__(self, screen: Screen, seconds: float = math.inf) -> None:
        super().__init__(screen, seconds=seconds)

    def take(self, name: str) -> str:
        return CUT_SHORT

    def accepts(self, answer: object) -> bool:
        return answer == CUT_SHORT or (answer == TIME_UP and self.seconds < math.inf)


class AskNumber(Prompt[int]):
    """Take a number that is typed and then entered with `#`.

    `view` gives the screen for the digits so far.

    It takes one digit more than `whole` needs, so that 100 is refused instead of read as 10.
    """

    kind = "AskNumber"

    def __init__(
        self, whole: Range, view: Callable[[str], Screen], sound: Sound | None = None
    ) -> None:
        self.longest = whole.digits + 1
        self._view, self.sound = view, sound

    def screen(self) -> Screen:
        return self._view(self.typed)

    def take(self, name: str) -> int | None:
        if name == "#":
            return int(self.typed)
        if self.typed == "0" and name.isdigit():
            self.typed = ""
        self._edit(name)
        return None

    def accepts(self, answer: object) -> bool:
        return answer in range(10**self.longest)


class Draw(Prompt[int]):
    """Ask for a random number. `Script` answers at once, so this prompt is never seen."""

    kind = "Draw"

    def __init__(self, among: Range) -> None:
        self.among = among

    def screen(self) -> Screen:
        return Dark()

    def accepts(self, answer: object) -> bool:
        return isinstance(answer, int) and answer in self.among
