"""Plays tunes on a passive buzzer. A new tune cuts the old one short."""

import math
from collections.abc import Iterator
from typing import Protocol

from hardware.media import Tune

_SILENCE = (0, math.inf)  # This note follows the end of every tune.


class TonePin(Protocol):
    """The part of a gpiozero pin that is used here. A browser has no gpiozero, and supplies one."""

    function: str
    frequency: int | None
    state: float


class TunePlayer:
    def __init__(self, pin: TonePin) -> None:
        self._pin = pin
        self._asked: Iterator[tuple[int, float]] = iter(())
        self._playing: Iterator[tuple[int, float]] = self._asked
        self._note_ends = math.inf
        pin.function = "output"
        self._sound(0)

    def play(self, tune: Tune) -> None:
        """Start this tune at the next poll. Any thread may call this."""
        self._asked = iter(tune)

    def poll(self, now: float) -> float:
        if self._playing is not self._asked or now >= self._note_ends:
            self._playing = self._asked
            hertz, seconds = next(self._playing, _SILENCE)
            self._sound(hertz)
            self._note_ends = now + seconds
        return self._note_ends - now

    def close(self) -> None:
        self._sound(0)

    def _sound(self, hertz: int) -> None:
        self._pin.frequency = hertz or None
        # The state is a tone's duty cycle. Silence sets it too, because lgpio stops a tone wherever
        # the wave is, which may be high.
        self._pin.state = 0.5 if hertz else 0
