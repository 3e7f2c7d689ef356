"""What a guided step can do on the kiosk's screen: ask a question, and keep what it found."""

import math
from pathlib import Path

from hardware.keys.wiring import Plug, joins, labels
from kiosk.doctor.prompts import SECOND_TAP, Listen, probe_name
from kiosk.game.actions import tap
from kiosk.game.prompts import Sound
from kiosk.game.screens import Card, Screen
from kiosk.settings import Settings, results
from kiosk.station.runner import Runner
from kiosk.words import tr

PATIENCE = 180.0  # After this many seconds, a set-up that the teacher began gives way to the game.

YES_OR_NO = (tap("*", tr("no")), tap("#", tr("yes")))


class NobodyThereError(Exception):
    """A question went unanswered, so the set-up ends."""


class ScreenGuide:
    """`in_file` is what the settings file says. `settings` adds what has been confirmed since."""

    def __init__(
        self, runner: Runner, in_file: Settings, settings: Settings, data_dir: Path
    ) -> None:
        self.station, self.board, self.data_dir = runner.station, runner.board, data_dir
        self.in_file, self.settings = in_file, settings
        # A new kiosk's set-up waits for ever, and ends by showing the PIN.
        self.first_time = results.wanted(data_dir)
        # The picture that the person chose is kept only once the keys can confirm it.
        self.chosen_display = settings.display
        self.picture_was_seen = not self.first_time
        self._labels: dict[str, str] = {}  # This maps each key's `probe_name` to its label.
        self._last_answer = ""

    @property
    def patience(self) -> float:
        """How many seconds a question waits for its answer."""
        return math.inf if self.first_time else PATIENCE

    def know_keys(self, plug: Plug, last_pressed: str) -> None:
        """From now on, questions can be answered with the keys' printed labels."""
        keys = labels(len(self.settings.keypad.columns))
        self._labels = {probe_name(joins(key, plug)): key for key in keys}
        self._last_answer = last_pressed

    async def ask(self, screen: Screen, part: str = "", sound: Sound | None = None) -> str:
        """Return the key of an action, or a digit from `part`, which is "buttons" or "reader"."""
        # The key that gave the last answer is ignored at first, in case it is tapped twice.
        answer = await self.listen(screen, SECOND_TAP, part, sound, but=self._last_answer)
        if not answer:
            answer = await self.listen(screen, self.patience, part)
        if not answer:
            raise NobodyThereError
        return answer

    async def listen(
        self,
        screen: Screen,
        seconds: float,
        part: str = "",
        sound: Sound | None = None,
        but: str = "",
    ) -> str:
        """This is like `ask`, but it returns an empty string when the time is up."""
        keys = {action.key for action in screen.actions} - {but}
        meanings = {name: key for name, key in self._labels.items() if key in keys}
        answer = await Listen(screen, meanings, seconds, part, sound)
        self._last_answer = answer or self._last_answer
        return answer

    async def agrees(self, screen: Screen) -> bool:
        return await self.ask(screen) == "#"

    async def check_later(self, advice: str) -> None:
        await self.ask(Card(tr("CHECK LATER"), (advice,), icon="warning"))

    async def keep(self, settings: Settings) -> None:
        """Store confirmed settings at once, so that a power cut loses none of them."""
        self.settings = settings
        if not results.keep(self.in_file, settings, self.data_dir):
            warning = tr("The change lasts only until the kiosk is turned off.")
            await self.ask(Card(tr("NOT SAVED"), (warning,), icon="warning"), sound="oops")
