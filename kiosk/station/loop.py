"""The station: events go in, and pictures and tunes come out. It has no thread and no clock.

Data goes one way: wire, driver, event, action, prompt, script, screen, picture, panel.
"""

import logging
from collections.abc import Callable, Mapping, Sequence
from random import Random
from typing import Protocol

from hardware.events import Event, Fault, Recovered
from hardware.media import Pixels, Tune
from kiosk.game.actions import Asked
from kiosk.game.screens import Screen
from kiosk.game.script import Story
from kiosk.history.history import History
from kiosk.render import render
from kiosk.settings import Settings
from kiosk.settings.preferences import Preferences
from kiosk.station.announcer import Announcer
from kiosk.station.banner import Banner
from kiosk.station.commands import Commands
from kiosk.station.current import CurrentRound
from kiosk.station.edition import IN_A_CASE, Edition
from kiosk.station.inputs import Inputs
from kiosk.station.layers import Layer, Layers
from kiosk.station.lesson import GuidedLesson
from kiosk.station.live import Live, live_now
from kiosk.station.menus.dialogs import explain
from kiosk.station.menus.pin import Lock
from kiosk.station.menus.teacher import Tool
from kiosk.station.snapshot import Snapshot, cup_of, room_of
from kiosk.station.sounds import TUNES
from kiosk.station.timeouts import Timeouts
from kiosk.words import Language, tr

log = logging.getLogger(__name__)


class Outputs(Protocol):
    """The screen and the buzzer, on a Pi or in a browser. Both calls must return at once."""

    def show(self, image: Pixels | None, /) -> None:
        """Show a picture, or turn the screen off if there is none."""

    def play(self, tune: Tune, /) -> None: ...


class Station:
    """The caller calls `step` with each event and at `deadline`, and also polls the history.

    What any other method changes is shown at the next step.
    """

    def __init__(
        self,
        settings: Settings,
        board: Outputs,
        history: History,
        now: float,
        mode: str | None = None,
        random: Random | None = None,
        edition: Edition = IN_A_CASE,
    ) -> None:
        self._board, self._history, self._now, self._edition = board, history, now, edition
        random, clock = random or Random(), lambda: self._now
        self.preferences = Preferences(settings, history, "browser" if edition.browser else None)
        preferences = self.preferences
        self.lock = Lock(preferences, clock)
        self._banner = banner = Banner(clock)
        self._lesson = lesson = GuidedLesson(history, preferences, edition)
        self._current = current = CurrentRound(
            history, lesson, preferences, banner.faults, edition, random, mode
        )
        self._layers = layers = Layers(current, random, clock)
        self._commands = commands = Commands(
            current, layers, lesson, history, preferences, banner, self.lock, edition
        )
        self._inputs = Inputs(layers, commands, banner, self._live, clock, edition.browser)
        self._timeouts = Timeouts(current, layers, self._inputs, preferences, banner.faults)
        self._announcer = Announcer(layers, preferences)
        self._drawn: tuple[Screen, str, Language] | None = None
        # Watchers get each new snapshot on the game's thread, so they must return at once.
        self.watchers: list[Callable[[Snapshot], None]] = []
        commands.show_question()
        self.snapshot = self._take_snapshot()

    @property
    def deadline(self) -> float:
        """When `step` next has something to do, if no event comes first."""
        return min(self._timeouts.deadline, self._banner.notice_ends, self._layers.motion.deadline)

    @property
    def exit_status(self) -> int | None:
        """The status to exit with, or None while the station should keep running."""
        return self._commands.exit_status

    @property
    def faults(self) -> Mapping[str, Fault]:
        """The fault of each part that has one, under the part's name."""
        return self._banner.faults

    @property
    def dice(self) -> int:
        """How many dice the next round has."""
        return self._lesson.dice

    def choose_dice(self, dice: int) -> None:
        self._lesson.choose_dice(dice)

    def offer(self, tools: Sequence[Tool]) -> None:
        """Add entries to the teacher's page."""
        self._commands.teachers_page.tools.extend(tools)

    def replace_teachers_page(self, open_form: Callable[[], None]) -> None:
        """Call `open_form` whenever Teacher is chosen, and show nothing on the screen."""
        self._commands.on_teacher = open_form

    def interrupt(self, story: Story) -> None:
        """Lay a script over the round. It may return a `Choice`."""
        self._layers.close(Layer.MENU)
        self._layers.open(Layer.DIALOG, story)
        self._commands.carry_out_choices()

    def erase_typed(self) -> None:
        """Forget the digits or the dice that have been entered so far, even under a menu."""
        self._current.erase_typed()

    def step(self, now: float, *events: Event | Asked) -> None:
        """Act on the events and on the time, and show the result."""
        self._now = now
        self._safely(self._current.follow_settings)
        for event in events:
            self._safely(self._handle, event)
        self._safely(self._tick)
        if not self._safely(self._show):
            # The screen that crashed has been replaced by an apology, so draw that instead.
            self._show()
        if (snapshot := self._take_snapshot()) != self.snapshot:
            self.snapshot = snapshot
            for watcher in self.watchers:
                watcher(snapshot)

    def _handle(self, event: Event | Asked) -> None:
        if isinstance(event, Fault):
            self._banner.add_fault(event)
            if event.part == "panel":
                self._timeouts.panel_failed()
        elif isinstance(event, Recovered):
            self._banner.remove_fault(event.part)
            if event.part == "panel":
                self._timeouts.panel_returned(self._now)
        else:
            self._inputs.handle(event)
        self._current.follow_settings()

    def _tick(self) -> None:
        self._layers.motion.tick(self._now)
        if self._now >= self._banner.notice_ends:
            self._banner.end_notice()
        self._timeouts.tick(self._now)
        self._commands.carry_out_choices()

    def _safely(self, job: Callable[..., None], *arguments: object) -> bool:
        """Do the job and return whether it worked. A crash costs only the script on the screen."""
        try:
            job(*arguments)
        except Exception:
            log.exception("The game crashed")
            if self._layers.top is Layer.ROUND:
                self._current.start_any(self._current.round.mode)
            self._layers.close(self._layers.top)
            advice = tr("That was my mistake, not yours. Please try again.")
            self.interrupt(explain(self.preferences.language, Fault("game", tr("OOPS"), advice)))
            return False
        return True

    def _live(self) -> Live:
        return live_now(self._layers, self._lesson, self._edition, self.preferences.game.speech)

    def _banner_text(self) -> str:
        has_begun = self._current.under_way or bool(self._current.round.outcome)
        return self._banner.text(self._layers.top is Layer.ROUND, has_begun)

    def _show(self) -> None:
        banner = self._banner_text()
        wanted = (self._layers.screen, banner, self.preferences.language)
        if wanted != self._drawn:
            self._board.show(render(*wanted))
            self._drawn = wanted
        sound = self._layers.take_sound()
        # The hardware test plays its tune even with the sound off.
        if sound and (self.preferences.game.sound or sound == "test"):
            self._board.play(TUNES[sound])
        self._announcer.update(banner, self._inputs.presses_meant)

    def _take_snapshot(self) -> Snapshot:
        layers, current, banner = self._layers, self._current, self._banner_text()
        # The room cannot see that the kiosk's own screen is dead, so its banner keeps saying so.
        dead_panel = self.faults.get("panel")
        in_the_room = dead_panel.brief if dead_panel else banner
        return Snapshot(
            language=self.preferences.language,
            screen=layers.screen,
            banner=banner,
            words=self._announcer.words,
            speech=self._announcer.announcement,
            live=self._live(),
            cup=cup_of(current, layers),
            room=room_of(current, layers, self._lesson, self._history, in_the_room),
        )
