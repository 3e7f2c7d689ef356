"""Sends each key, button and roll on its way: to wake the kiosk, to a command, or to the prompt."""

import math
from collections.abc import Callable

from hardware.events import Input, Pressed, Rolled
from kiosk.game.actions import HINT, MENU, Asked, takes_digits
from kiosk.game.guessing import NO_HINT
from kiosk.station.banner import Banner
from kiosk.station.commands import Commands
from kiosk.station.layers import Layer, Layers
from kiosk.station.live import PAUSE, Live, advice
from kiosk.station.menus.lesson import NEXT_STEP
from kiosk.station.presses import KeyEvent, Presses
from kiosk.words import tr

# Some readers repeat their last roll, so one that soon follows an ignored roll wakes nothing.
REPEATED_ROLL_SECONDS = 60


class Inputs:
    """`live` returns what can be done just now."""

    def __init__(
        self,
        layers: Layers,
        commands: Commands,
        banner: Banner,
        live: Callable[[], Live],
        clock: Callable[[], float],
        in_a_browser: bool,
    ) -> None:
        self._layers, self._commands, self._banner = layers, commands, banner
        self._live, self._clock, self._in_a_browser = live, clock, in_a_browser
        self.presses = Presses(lambda: live().everything, lambda: layers.showing)
        self._roll_ignored_at = -math.inf
        self.last_used = clock()  # Someone last touched the kiosk at this time.
        self.presses_meant = 0  # This leaves out the second of a double tap.

    def handle(self, event: Input | Asked) -> None:
        match event:
            case Rolled(part="buttons"):
                self._handle_dice_button(event)
            case Rolled():
                self._handle_reader(event)
            case _:
                self._handle_key(event)

    def _wake(self) -> None:
        self.last_used = self._clock()
        self._banner.dismiss(round_is_on_top=self._layers.top is Layer.ROUND)
        self._layers.close(Layer.IDLE)

    def _handle_key(self, event: KeyEvent) -> None:
        if isinstance(event, Pressed) and self._only_wakes(event.key):
            self.presses.woke(event.key, self._live().commands)
            self._wake()
            return
        if isinstance(event, Pressed | Asked):
            self._wake()
        for meant in self.presses.meanings(event, self._clock()):
            if isinstance(meant, Pressed | Asked):
                self.presses_meant += 1
            if isinstance(meant, Asked):
                self._obey(meant)
            elif not self._tell(meant) and isinstance(meant, Pressed):
                self._refuse(meant.key)

    def _obey(self, asked: Asked) -> None:
        live = self._live()
        if any(command.name == asked.name for command in live.commands):
            self._commands.obey(asked.name)
        elif live.offers(asked.name):
            self._tell(asked)
        else:
            self._refuse(asked.name)

    def _tell(self, event: Input | Asked) -> bool:
        changed = self._layers.tell(event)
        self._commands.carry_out_choices()
        return changed

    def _refuse(self, wanted: str) -> None:
        """Say why a key or a button did nothing. On a keypad, only the letters get a notice."""
        if wanted in (HINT.name, HINT.letter) and self._layers.top is Layer.ROUND:
            self._banner.show_notice(NO_HINT)
        elif wanted == NEXT_STEP.key and NEXT_STEP in self._live().commands:
            self._banner.show_notice(tr("Hold [D] for next step"))
        elif self._in_a_browser or wanted in (MENU.letter, HINT.letter, PAUSE.letter):
            self._advise()

    def _only_wakes(self, key: str) -> bool:
        """Whether this key only wakes the kiosk. Menu, Pause and an awaited digit also act."""
        if self._layers.top is not Layer.IDLE or key in (MENU.letter, PAUSE.letter):
            return False
        return not (key.isdigit() and self._round_waits_for_a_digit())

    def _round_waits_for_a_digit(self) -> bool:
        """This is false before the first die, or a waking key would set that die unseen."""
        if self._layers.beneath_idling is not Layer.ROUND:
            return False
        prompt = self._layers.script_of(Layer.ROUND).prompt
        return takes_digits(prompt.actions) and bool(prompt.typed or not prompt.dice_from)

    def _handle_dice_button(self, roll: Rolled) -> None:
        was_idling = self._layers.top is Layer.IDLE
        self._wake()
        if not was_idling and not self._tell(roll):
            self._advise()

    def _handle_reader(self, roll: Rolled) -> None:
        """A reader may send rolls all night, so only one that counts shows that someone is here."""
        is_repeat = self._clock() - self._roll_ignored_at < REPEATED_ROLL_SECONDS
        if self._layers.top is Layer.IDLE and self._live().tray and not is_repeat:
            self._wake()
        if self._layers.top is not Layer.IDLE and self._tell(roll):
            self._wake()
        else:
            self._roll_ignored_at = self._clock()
            if self._in_a_browser and not self._live().tray:
                self._advise()

    def _advise(self) -> None:
        prompt = self._layers.prompt
        self._banner.show_notice(prompt.advice or advice(prompt.actions, self._in_a_browser))
