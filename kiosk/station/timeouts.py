"""Answers a timed prompt when it runs out, and goes idle when the kiosk is left alone."""

import math
from collections.abc import Mapping

from hardware.events import Fault
from kiosk.game.prompts import TIME_UP
from kiosk.settings.preferences import Preferences
from kiosk.station.current import CurrentRound
from kiosk.station.inputs import Inputs
from kiosk.station.layers import Layer, Layers
from kiosk.station.menus import idle

USUAL_IDLE_SECONDS = 120
# Even a screen that stays goes dark after this long, because a still picture burns into an OLED.
STAYS_LIT_SECONDS = 600


class Timeouts:
    def __init__(
        self,
        current: CurrentRound,
        layers: Layers,
        inputs: Inputs,
        preferences: Preferences,
        faults: Mapping[str, Fault],
    ) -> None:
        self._current, self._layers, self._inputs = current, layers, inputs
        self._preferences, self._faults = preferences, faults
        self._panel_returned_at = -math.inf

    @property
    def deadline(self) -> float:
        return min(self._prompt_ends, self._idle_at)

    def tick(self, now: float) -> None:
        layers = self._layers
        if now >= self._prompt_ends:
            layers.answer(TIME_UP)
            if layers.top is Layer.ROUND and layers.prompt.seconds == math.inf:
                self._inputs.presses.moved_on_by_itself(now)
        elif now >= self._idle_at:
            self._go_idle()

    def panel_failed(self) -> None:
        if self._layers.screen is idle.WARNING:
            self._layers.close(Layer.IDLE)  # Nobody can see the warning, so the round is kept.

    def panel_returned(self, now: float) -> None:
        self._panel_returned_at = now

    @property
    def _prompt_ends(self) -> float:
        if self._inputs.presses.tap_is_waiting:
            return math.inf  # Otherwise a slow press would miss the screen that it was meant for.
        return self._layers.prompt_began + self._layers.prompt.seconds

    @property
    def _screen_stays(self) -> bool:
        """Whether the screen keeps its place when left, as a class may be talking about it."""
        layers = self._layers
        return layers.prompt.stays or (layers.top is Layer.ROUND and self._current.stays)

    @property
    def _idle_at(self) -> float:
        """When the screen counts as left alone, if nothing is pressed before then."""
        top = self._layers.top
        moves_on_by_itself = self._layers.prompt.seconds < math.inf
        if top is Layer.IDLE or moves_on_by_itself:
            return math.inf
        if top is Layer.ROUND and self._current.under_way and "panel" in self._faults:
            # Nobody could see the warning that the round is about to be given up.
            return math.inf
        chosen = self._preferences.game.idle_seconds
        if top is Layer.ROUND and chosen is None and self._preferences.keypad == "browser":
            return math.inf  # Nobody is waiting for a turn at a child's own device.
        patience = STAYS_LIT_SECONDS if self._screen_stays else chosen or USUAL_IDLE_SECONDS
        since = max(self._inputs.last_used, self._layers.prompt_began, self._panel_returned_at)
        return since + patience

    def _go_idle(self) -> None:
        layers = self._layers
        if self._screen_stays:
            layers.open(Layer.IDLE, idle.sleep())
        elif layers.top is not Layer.ROUND:
            layers.close(layers.top)
        elif self._current.under_way:
            layers.open(Layer.IDLE, idle.warn())
        else:
            layers.open(Layer.IDLE, idle.demonstrate())
