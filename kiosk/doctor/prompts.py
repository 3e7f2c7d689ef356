"""The set-up's prompts. They work even while the keypad's wires are in an unknown order.

During the set-up, the driver names each key by the two GPIOs that it joins, such as "5-12". No key
is called "*", so none can open the menu. The set-up ends only when it is finished or abandoned.
"""

import math
from collections.abc import Iterable, Mapping

from hardware.events import Held, Input, Pressed, Released, Rolled
from hardware.keys.debounce import STUCK
from hardware.reader.suggestions import face
from kiosk.game.prompts import Prompt, Sound
from kiosk.game.screens import Card, Screen
from kiosk.words import tr

TAPPED, HELD = "tapped", "held"
LET_GO = Card(tr("SET-UP"), (tr("Thank you. Now let go."),), ())
# An adult who is not sure that a key worked taps it again, up to this many seconds later.
SECOND_TAP = 1.5


def probe_name(gpios: Iterable[int]) -> str:
    """Return the driver's name for the key that joins these two GPIOs."""
    return "-".join(str(bcm) for bcm in sorted(gpios))


class TapOrHold(Prompt[str]):
    """Answers TAPPED or HELD when any key is let go."""

    stays = True

    def __init__(self, screen: Screen, seconds: float = math.inf) -> None:
        self._screen, self.seconds = screen, seconds

    def screen(self) -> Screen:
        return self._screen

    def hear(self, event: Input) -> str | None:
        if isinstance(event, Pressed):
            self.seconds += STUCK  # Time must not run out under a finger, only under a stuck key.
        elif isinstance(event, Held):
            self._screen = LET_GO
        elif isinstance(event, Released):
            return HELD if self._screen is LET_GO else TAPPED
        return None


class Listen(Prompt[str]):
    """Answers with what `meanings` makes of a key, or with the face of a roll from `part`."""

    stays = True

    def __init__(
        self,
        screen: Screen,
        meanings: Mapping[str, str],
        seconds: float,
        part: str = "",
        sound: Sound | None = None,
    ) -> None:
        self._screen, self._meanings, self._part = screen, meanings, part
        self.seconds, self.sound = seconds, sound

    def screen(self) -> Screen:
        return self._screen

    def hear(self, event: Input) -> str | None:
        if isinstance(event, Rolled) and event.part == self._part:
            return face(event)
        return self._meanings.get(event.key) if isinstance(event, Pressed) else None
