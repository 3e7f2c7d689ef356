"""Steps an `async def` from prompt to prompt, with no event loop.

A coroutine cannot be saved, but its answers can: given them again, it reaches the same prompt.
"""

from collections.abc import Coroutine, Iterable
from random import Random
from typing import Any

from kiosk.game.prompts import Draw, Prompt

# A story is what calling an `async def` returns: a game or a menu that has not been started yet.
Story = Coroutine[Any, Any, Any]
Answer = tuple[str, int | str]  # This pairs the kind of prompt with the answer that it got.


class ReplayError(Exception):
    """These answers no longer fit the script."""


class Script:
    """A story that is being played. Any `answers` are replayed first, which resumes it."""

    def __init__(self, story: Story, random: Random, answers: Iterable[Answer] = ()) -> None:
        self._story = story
        self._random = random
        self.answers: list[Answer] = []
        self.undo_to = 0  # Undoing keeps this many answers.
        self.finished = False
        self.result: Any = None  # Once the story has finished, this is what it returned.
        self.prompt: Prompt[Any]
        self._step(None)
        for kind, value in answers:
            if self.finished or kind != self.prompt.kind or not self.prompt.accepts(value):
                # The value is left out, because this is logged and may be a PIN typed by mistake.
                raise ReplayError(f"an answer to {kind} is not what the script asks for")
            self._send(value)
        self._draw()

    @property
    def answered(self) -> bool:
        """Whether anything but chance has moved it on, since the play itself began."""
        return not self.prompt.before_play and any(kind != Draw.kind for kind, _ in self.answers)

    def answer(self, value: int | str) -> None:
        self._send(value)
        self._draw()

    def _send(self, value: int | str) -> None:
        if self.prompt.undo_point:
            self.undo_to = len(self.answers)
        self.answers.append((self.prompt.kind, value))
        self._step(value)

    def _step(self, value: int | str | None) -> None:
        try:
            self.prompt = self._story.send(value)
        except StopIteration as end:
            self.finished, self.result = True, end.value

    def _draw(self) -> None:
        while not self.finished and isinstance(self.prompt, Draw):
            self._send(self._random.randint(self.prompt.among.low, self.prompt.among.high))
