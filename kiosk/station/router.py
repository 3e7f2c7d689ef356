"""Tells the prompt on the screen what was pressed, and moves that prompt's script on.

It draws nothing and never waits. `Inputs` brings it the events, `Timeouts` says when time is up and
`Banner` what is wrong. `Actions` carries out whatever a finished script chose.
"""

import math
from random import Random
from typing import Any

from hardware.events import Fault, Input, Pressed, Recovered, Released
from kiosk.game.coach import LUCK, ONLY_LUCK
from kiosk.game.commands import Command
from kiosk.game.ladder import with_earned
from kiosk.game.prompts import TIME_UP, Prompt, Sound
from kiosk.game.screens import Guessing, Screen
from kiosk.game.script import Story
from kiosk.game.spoilers import without_middle
from kiosk.history.history import History
from kiosk.settings.preferences import Preferences
from kiosk.station.actions import Actions
from kiosk.station.banner import Banner
from kiosk.station.current import CurrentRound
from kiosk.station.layers import Layer, Layers
from kiosk.station.lesson import GuidedLesson
from kiosk.station.live import Live, live_now
from kiosk.station.menus import idle
from kiosk.station.menus.dialogs import explain
from kiosk.station.motion import Motion
from kiosk.station.presses import Presses
from kiosk.station.timeouts import Timeouts
from kiosk.words import tr


class Router:
    """The caller sets `now` before each call."""

    def __init__(
        self,
        history: History,
        preferences: Preferences,
        mode: str | None,
        random: Random,
        now: float,
    ) -> None:
        self.history, self.preferences, self.now = history, preferences, now
        self.lesson = lesson = GuidedLesson(history, preferences)
        self.current = current = CurrentRound(history, lesson, random, mode)
        self.layers = layers = Layers(current, random)
        self._banner = Banner(current, layers)
        self.faults = self._banner.faults
        self.timeouts = Timeouts(current, layers, lesson, preferences, self.faults, now)
        self.actions = Actions(
            current,
            layers,
            lesson,
            history,
            preferences,
            self.faults,
            lambda: self.now,
            self.show_notice,
        )
        self.keys_meant = 0  # This counts presses, leaving out the second of a double tap.
        self.presses = Presses(lambda: self.prompt, lambda: preferences.game.speech)
        self.motion = Motion(lambda: self.prompt)
        self._sound: Sound | None = None
        if question := self.actions.question():
            self.open(*question)

    @property
    def prompt(self) -> Prompt[Any]:
        return self.layers.prompt

    @property
    def screen(self) -> Screen:
        return self.motion.frame or self.screen_of(self.layers.top)

    def screen_of(self, layer: Layer) -> Screen:
        screen = with_earned(
            self.layers.script_of(layer).prompt.screen(), self.history.remembered.rungs
        )
        if self.lesson.hides_middle:
            screen = without_middle(screen)
        if screen is LUCK and self.preferences.game.one_game:
            screen = ONLY_LUCK
        hides_range = layer is Layer.ROUND and not self.preferences.game.show_range
        return (
            screen.with_range_hidden() if hides_range and isinstance(screen, Guessing) else screen
        )

    @property
    def banner(self) -> str:
        return self._banner.text

    @property
    def live(self) -> Live:
        return live_now(self.layers, self.preferences, self.lesson.hides_middle)

    @property
    def deadline(self) -> float:
        """When `tick` next has something to do."""
        return min(
            self.timeouts.prompt_ends,
            self.timeouts.idle_at,
            self._banner.notice_ends,
            self.motion.deadline,
        )

    def take_sound(self) -> Sound | None:
        """The sound that is due, if any. The hardware test plays even with the sound off."""
        sound, self._sound = self._sound, None
        return sound if self.preferences.game.sound or sound == "test" else None

    def handle_fault(self, event: Fault | Recovered) -> None:
        if isinstance(event, Fault):
            self._banner.add_fault(event)
            if event.part == "panel" and self.screen is idle.WARNING:
                self._close(Layer.IDLE)  # Nobody can see the warning, so the round is kept.
        else:
            self._banner.remove_fault(event.part)
            if event.part == "panel":
                self.timeouts.last_input = self.now

    def tick(self) -> None:
        """Do whatever has fallen due by `now`."""
        self.motion.tick(self.now)
        if self.now >= self._banner.notice_ends:
            self._banner.end_notice()
        if self.now >= self.timeouts.prompt_ends:
            self._answer(TIME_UP)
            if self.layers.top is Layer.ROUND and self.prompt.seconds == math.inf:
                self.presses.moved_on_by_itself(self.now)
        elif self.now >= self.timeouts.idle_at:
            self._go_idle()

    def open(self, layer: Layer, story: Story) -> None:
        self.layers.close(Layer.IDLE)
        self.layers.open(layer, story)
        self._after_step(layer)

    def open_by_name(self, command: Command, tapped: bool = False) -> None:
        """Open the menu, a pause or one of the teacher's pages over whatever is on the screen."""
        if self.prompt.hold == "hide":
            # A page's peek needs no finger on a key, so it would still be there afterwards.
            self.tell_prompt(Released("#"))
        if opening := self.actions.asked_for(command, tapped):
            self._sound = "click"
            self.open(*opening)

    def recover_from_crash(self) -> None:
        """Give up the script that crashed, keep the layers beneath it, and apologise."""
        if self.layers.top is Layer.ROUND:
            self.current.start_any(self.current.round.mode)
        self.layers.close(self.layers.top, Layer.MENU)
        advice = tr("That was my mistake, not yours. Please try again.")
        self.open(Layer.PAGE, explain(self.preferences.language, Fault("game", tr("OOPS"), advice)))

    def show_notice(self, notice: str) -> None:
        self._banner.show_notice(notice, self.now)

    def wake(self) -> None:
        self.timeouts.last_input = self.now
        self._banner.dismiss()
        if Layer.IDLE in self.layers.scripts:
            self._close(Layer.IDLE)

    def _go_idle(self) -> None:
        if self.timeouts.screen_stays:
            self.open(Layer.IDLE, idle.sleep())
        elif self.layers.top is not Layer.ROUND:
            self._close(self.layers.top)
        elif self.current.under_way:
            self.open(Layer.IDLE, idle.warn())
        else:
            self.open(Layer.IDLE, idle.demonstrate())

    def tell_prompt(self, event: Input) -> bool:
        """Let the prompt on the screen hear the event, and return whether it changed anything."""
        if self.motion.frame and isinstance(event, Pressed):
            self.motion.stop()
            return True
        prompt = self.prompt
        if event == Pressed("*") and prompt.undoable and not prompt.typed:
            self.current.undo()
            self._sound = "click"
            return True
        screen_before, typed_before = prompt.screen(), prompt.typed
        if (answer := prompt.hear(event)) is not None:
            self._sound = "click"
            self._answer(answer)
            return True
        screen_changed = prompt.screen() != screen_before
        if screen_changed:
            self._sound = "click"
        if self.layers.top is Layer.ROUND:
            self.current.save()
        return screen_changed or prompt.typed != typed_before

    def _answer(self, answer: int | str) -> None:
        if (layer := self.layers.top) is Layer.ROUND:
            self.current.answer(answer)
        else:
            self.layers.scripts[layer].answer(answer)
            self.current.apply_dice_setting()
        self._after_step(layer)

    def _after_step(self, layer: Layer) -> None:
        """Begin the layer's new prompt, or if its script has ended, do what the script chose."""
        self.timeouts.prompt_began = self.now
        script = self.layers.scripts.get(layer)
        if script is None or not script.finished:
            self._sound = self.prompt.sound or self._sound
            self.motion.start(self.now)
        elif opening := self.actions.carry_out(script.result, layer):
            self.open(opening.layer, opening.story)

    def _close(self, layer: Layer) -> None:
        self.layers.close(layer)
        self.timeouts.prompt_began = self.now
