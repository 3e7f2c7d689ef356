"""The teacher's page. The guides name its numbers, so new entries go under More."""

from collections.abc import Callable
from functools import partial
from itertools import cycle
from typing import NamedTuple

from msgspec.structs import replace

from kiosk import __version__
from kiosk.game.actions import NEXT
from kiosk.game.prompts import Choose, Say
from kiosk.game.screens import Card
from kiosk.game.script import Story
from kiosk.history.history import History
from kiosk.settings import CONTROLS
from kiosk.settings.preferences import Preferences
from kiosk.station.current import CurrentRound
from kiosk.station.lesson import GuidedLesson
from kiosk.station.live import SAY_AGAIN
from kiosk.station.menus.choices import POWER_OFF, Choice, Command, Exit
from kiosk.station.menus.dialogs import Entry, ask_the_teacher, pick
from kiosk.station.menus.lesson import ROUND_ENDS, choose_a_lesson
from kiosk.station.menus.parts_test import test_parts
from kiosk.station.menus.pin import LOCKED, ask_new_pin
from kiosk.words import tr

MORE_KEY = "0"
# Together, these give a slow SD card two seconds to finish saving.
SAVING_CHECKS = 20
SECONDS_BETWEEN_CHECKS = 0.1

Jobs = list[Entry[Callable[[], Story]]]


class Tool(NamedTuple):
    """An entry under More that only some kiosks have. If it returns a choice, the page closes."""

    label: str
    run: Callable[[], Story]


class TeachersPage:
    def __init__(
        self,
        preferences: Preferences,
        history: History,
        current: CurrentRound,
        lesson: GuidedLesson,
    ) -> None:
        self._preferences, self._history = preferences, history
        self._current, self._lesson = current, lesson
        self.tools: list[Tool] = []
        # These are made once, because the page finds the entry to come back to by its job.
        self._changers = {name: partial(self._change, name) for name in CONTROLS}

    async def run(self) -> Choice:
        version = tr("Version {number}", number=__version__)
        return await _do_jobs(tr("TEACHER"), self._entries, version)

    def _entries(self) -> Jobs:
        jobs: Jobs = [
            Entry("1", tr("Pause"), self._pause),
            Entry("2", tr("Start a new class"), self.ask_for_new_class),
            Entry("7", tr("Hardware test"), test_parts),
            Entry("8", tr("Change the PIN"), self.change_pin),
            Entry("9", tr("Shut down"), self.ask_to_shut_down),
            *self._settings(under=""),
        ]
        return [*sorted(jobs), Entry(MORE_KEY, tr("More"), self._more)]

    async def _more(self) -> Choice:
        return await _do_jobs(tr("MORE"), self._more_entries)

    def _more_entries(self) -> Jobs:
        jobs: Jobs = [
            Entry("0", tr("Lessons"), self.choose_a_lesson),
            *self._settings(under=MORE_KEY),
        ]
        taken = {job.key for job in jobs}
        free = (key for key in "123456789" if key not in taken)
        return sorted([*jobs, *(Entry(next(free), *tool) for tool in self.tools)])

    def _settings(self, under: str) -> Jobs:
        """An entry for each setting on the page that the keys in `under` lead to."""
        return [
            Entry(control.keys[-1], self._line(name), self._changers[name])
            for name, control in CONTROLS.items()
            if control.keys[:-1] == under
        ]

    def _line(self, name: str) -> str:
        dice = self._lesson.dice
        if name == "dice" and self._current.under_way and dice != self._current.dice:
            return tr("Dice: {n} from next round", n=dice)
        return CONTROLS[name].line(replace(self._preferences.game, dice=dice))

    async def _change(self, name: str) -> None:
        """Flip a switch, or ask for one of a setting's values."""
        control, now = CONTROLS[name], getattr(self._preferences.game, name)
        if control.heading:
            values = zip(cycle("123456789"), control.values.items())
            value = await pick(control.heading, [Entry(key, w, v) for key, (v, w) in values])
        else:
            value = not now
        if name == "dice" and value:
            self._lesson.choose_dice(value)
        elif value is not None:
            self._preferences.choose(name, value)
        if name == "speech" and value:
            how = replace(SAY_AGAIN, purpose=tr("to hear a screen again"), in_body=True)
            await Say(Card(tr("SPEECH IS ON"), (), (how, NEXT)))

    async def _pause(self) -> Choice:
        return Command.PAUSE

    async def choose_a_lesson(self) -> Choice:
        return await choose_a_lesson(self._current.under_way)

    async def ask_for_new_class(self) -> Choice:
        kept = tr("Class {number} is kept.", number=self._history.class_number)
        if not self._history.saved:
            kept = tr("Class {number} is not saved yet.", number=self._history.class_number)
        lines = (kept, ROUND_ENDS if self._current.under_way else tr("A new chart starts."))
        agreed = await ask_the_teacher(tr("NEW CLASS?"), *lines)
        return Command.NEW_CLASS if agreed else None

    async def change_pin(self) -> None:
        if (pin := await ask_new_pin(removable=bool(self._preferences.pin))) is None:
            return
        self._preferences.choose("pin", pin)
        if not await self._saved():
            warning = tr("The change lasts only until the kiosk is turned off.")
            await Say(Card(tr("NOT SAVED"), (warning,), icon="warning"), "oops")
        elif pin:
            await Say(Card(tr("PIN CHANGED"), (tr("Write it down."),), icon="tick"))
        elif self._preferences.locked:
            await Choose(LOCKED)
        else:
            await Say(Card(tr("PIN REMOVED"), (tr("Anyone can open this page."),), icon="tick"))

    async def ask_to_shut_down(self) -> Choice:
        if not await self._saved():
            fate = tr("Rounds and changes that are not saved will be lost.")
        elif self._current.under_way:
            fate = tr("The round in play is kept for next time.")
        else:
            fate = tr("Everything is saved.")
        agreed = await ask_the_teacher(tr("SHUT DOWN?"), fate)
        return Command.SHUT_DOWN if agreed else None

    async def _saved(self) -> bool:
        """Wait briefly for the history to be saved, and return whether it was."""
        for _ in range(SAVING_CHECKS):
            if self._history.saved:
                return True
            card = Card(tr("SAVING"), (tr("One moment."),), ())
            await Choose(card, seconds=SECONDS_BETWEEN_CHECKS)
        return False


async def _do_jobs(title: str, entries: Callable[[], Jobs], note: str = "") -> Choice:
    """Run each job that is picked, until one returns a choice or the teacher goes back.

    The entries are listed afresh each time, because a job may change its own label.
    """
    job = None
    while job := await pick(title, entries(), job, note):
        choice: Choice = await job()
        if choice:
            return choice
    return None


async def goodbye() -> Choice:
    steps = tr("When this goes dark, count to 20. Then pull the plug.")
    await Choose(Card(tr("GOODBYE"), (steps,), ()), seconds=5)
    return Exit(POWER_OFF)
