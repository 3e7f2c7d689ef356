"""The messages that the player's page can send. Anything else is dropped.

The one file has no wires and its link cannot drop, so it hears none of the last three.
"""

from typing import Literal

import msgspec
from msgspec import Struct

from kiosk.settings.preferences import Preferences
from kiosk.words import LANGUAGES


class Key(Struct, tag="key"):
    part: Literal["keypad", "buttons"]
    key: str
    down: bool
    id: float = 0  # The simulator gives this back, so that the page knows the key was not lost.


class Ask(Struct, tag="ask"):
    """A button with a word on it was pressed."""

    command: str


class Roll(Struct, tag="roll"):
    """Roll one die in the tray."""


class Language(Struct, tag="language"):
    code: str
    chosen: bool  # This is false when the code is only the browser's own language.

    def apply(self, preferences: Preferences) -> None:
        """Call this on the game's thread."""
        if self.code in LANGUAGES and self.chosen:
            preferences.choose("language", self.code)
        elif self.code in LANGUAGES:
            preferences.default_language = self.code


class Speech(Struct, tag="speech"):
    on: bool

    def apply(self, preferences: Preferences) -> None:
        """Call this on the game's thread."""
        preferences.choose("speech", self.on)


class Erase(Struct, tag="erase"):
    """The link dropped, and the number being typed may have lost a digit."""


class ReaderLine(Struct, tag="line"):
    """Send this text as if the dice reader had sent it."""

    text: str


class Plug(Struct, tag="plug"):
    part: Literal["panel", "reader"]
    plugged: bool


Message = Key | Ask | Roll | Language | Speech | Erase | ReaderLine | Plug

_decoder: msgspec.json.Decoder[Message] = msgspec.json.Decoder(Message)


def read(text: str) -> Message | None:
    try:
        return _decoder.decode(text)
    except (msgspec.DecodeError, RecursionError):
        return None
