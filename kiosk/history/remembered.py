"""What the kiosk remembers besides its rounds. It is saved in the same file as they are."""

from collections.abc import Callable
from contextlib import AbstractContextManager

from kiosk.history.format import Choices, Place, State


class Remembered:
    """Each change is made inside `changing()`, which has the history save it."""

    def __init__(self, state: State, changing: Callable[[], AbstractContextManager[None]]) -> None:
        self._changing = changing
        self.choices: Choices = state.choices  # The teacher made these on the kiosk.
        self.rungs: frozenset[int] = state.rungs
        self.place: Place | None = state.place  # The guided lesson has got this far.

    def choose(self, choices: Choices) -> None:
        if choices != self.choices:
            with self._changing():
                self.choices = choices

    def earn(self, rung: int) -> None:
        with self._changing():
            self.rungs |= {rung}

    def keep_place(self, place: Place | None) -> None:
        with self._changing():
            self.place = place
