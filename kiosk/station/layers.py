"""The round, and the scripts that lie over it. Only the top one takes actions or counts time."""

from collections.abc import Callable
from enum import IntEnum, auto
from random import Random
from typing import Any

from hardware.events import Input, Pressed
from kiosk.game.actions import UNDO, Asked
from kiosk.game.prompts import Prompt, Sound
from kiosk.game.screens import Screen
from kiosk.game.script import Script, Story
from kiosk.station.current import CurrentRound
from kiosk.station.motion import Motion


class Layer(IntEnum):
    """The layers, from the bottom up. Opening one leaves those below it as they are."""

    ROUND = auto()
    QUESTION = auto()  # A lesson's step begins with its question.
    PAUSE = auto()
    DIALOG = auto()  # A dialog is the class chart, the teacher's page or a message.
    MENU = auto()
    IDLE = auto()
    GOODBYE = auto()


class Layers:
    def __init__(self, current: CurrentRound, random: Random, clock: Callable[[], float]) -> None:
        self._current, self._random, self._clock = current, random, clock
        # Each open layer has one script here, apart from the round, which keeps its own.
        self._scripts: dict[Layer, Script] = {}
        self._sound: Sound | None = None
        self.motion = Motion(lambda: self.prompt)
        self.prompt_began = clock()

    @property
    def open_layers(self) -> list[Layer]:
        return [Layer.ROUND, *sorted(self._scripts)]

    @property
    def top(self) -> Layer:
        return max(self._scripts, default=Layer.ROUND)

    @property
    def beneath_idling(self) -> Layer:
        """The layer that is on top whenever the kiosk is awake."""
        return max(self._scripts.keys() - {Layer.IDLE}, default=Layer.ROUND)

    @property
    def prompt(self) -> Prompt[Any]:
        """The prompt that is on the screen."""
        return self.script_of(self.top).prompt

    @property
    def screen(self) -> Screen:
        return self.motion.frame or self.prompt.screen()

    @property
    def showing(self) -> object:
        """An object that stays the same until the kiosk moves on to another screen."""
        return self.motion if self.motion.frame else self.prompt

    @property
    def finished(self) -> Layer | None:
        """A layer whose script has ended, and whose choice is still to be carried out."""
        return next((layer for layer, script in self._scripts.items() if script.finished), None)

    def is_open(self, layer: Layer) -> bool:
        return layer in self._scripts

    def script_of(self, layer: Layer) -> Script:
        return self._current.script if layer is Layer.ROUND else self._scripts[layer]

    def screen_of(self, layer: Layer) -> Screen:
        return self.script_of(layer).prompt.screen()

    def open(self, layer: Layer, story: Story) -> None:
        self._current.script.prompt.cover()
        self.close(Layer.IDLE)
        self._scripts[layer] = Script(story, self._random)
        self._begin_prompt()

    def close(self, *layers: Layer) -> None:
        for layer in layers:
            if self._scripts.pop(layer, None):
                self.prompt_began = self._clock()

    def tell(self, event: Input | Asked) -> bool:
        """Give the prompt on the screen an action or an event, and return whether it had a use."""
        if self.motion.frame and isinstance(event, Pressed | Asked):
            self.motion.stop()
            return True
        prompt = self.prompt
        before = prompt.screen(), prompt.typed
        if event == Asked(UNDO.name):
            self._current.undo()
            self.click()
            return True
        answer = prompt.take(event.name) if isinstance(event, Asked) else prompt.hear(event)
        if answer is not None:
            self.click()
            self.answer(answer)
            return True
        if (prompt.screen(), prompt.typed) == before:
            return False
        self.click()
        if self.top is Layer.ROUND:
            self._current.save()
        return True

    def answer(self, answer: int | str) -> None:
        if self.top is Layer.ROUND:
            self._current.answer(answer)
        else:
            self._scripts[self.top].answer(answer)
        self._begin_prompt()

    def click(self) -> None:
        self._sound = "click"

    def take_sound(self) -> Sound | None:
        sound, self._sound = self._sound, None
        return sound

    def _begin_prompt(self) -> None:
        self.prompt_began = self._clock()
        if not self.finished:
            self._sound = self.prompt.sound or self._sound
            self.motion.start(self.prompt_began)
