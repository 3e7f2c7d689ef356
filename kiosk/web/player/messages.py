"""The messages that the player's page can send. Anything else is dropped."""

from typing import Literal

import msgspec
from msgspec import Struct


class KeyMoved(Struct, tag="key"):
    part: Literal["keypad", "buttons"]
    key: str
    down: bool
    id: float = 0  # The simulator gives this back, so that the page knows the key was not lost.


class Ask(Struct, tag="ask"):
    """A button with a word on it was pressed. `command` is the name of its action."""

    command: str


class Hello(Struct, tag="hello"):
    """The page has reached its kiosk."""

    languages: list[str]  # These are the browser's, such as "de-AT", with the best first.
    muted: bool = False  # The browser has stored that the sound is off. See page/greeting.js.


class ChooseSetting(Struct, tag="choose"):
    setting: str
    value: str | bool


class TryPin(Struct, tag="pin"):
    pin: str


class FormClosed(Struct, tag="closed"):
    """The teacher's dialog has closed, so it needs the PIN again."""


class Erase(Struct, tag="erase"):
    """The link dropped, and the number or the dice being typed may have lost a digit."""


class SendLine(Struct, tag="line"):
    """Send this text as if the dice reader had sent it."""

    text: str


class SetPlug(Struct, tag="plug"):
    part: Literal["panel", "reader"]
    plugged: bool


FormMessage = Hello | ChooseSetting | TryPin | FormClosed
# Only the simulator hears Erase, SendLine and SetPlug. The one file has no wires or link to drop.
PageMessage = KeyMoved | Ask | FormMessage | Erase | SendLine | SetPlug

_decoder: msgspec.json.Decoder[PageMessage] = msgspec.json.Decoder(PageMessage)


def read(text: str) -> PageMessage | None:
    try:
        return _decoder.decode(text)
    except (msgspec.DecodeError, RecursionError):
        return None
