"""One device's station. Its worker steps it with each message from the page, and when it asks."""

import logging
import math
from collections.abc import Callable
from functools import partial
from pathlib import Path
from random import randrange

import msgspec
from msgspec import Struct

from hardware.events import Event, Rolled
from kiosk import lesson, report
from kiosk.game.actions import Asked
from kiosk.settings import Settings
from kiosk.station.loop import Station
from kiosk.web.one_file.board import PageBoard
from kiosk.web.one_file.labels import LABELS
from kiosk.web.one_file.storage import Files, StoredHistory
from kiosk.web.player import view
from kiosk.web.player.messages import Ask, Key, Language, Roll, Speech
from kiosk.web.projector import view as projector
from kiosk.words import tr

log = logging.getLogger(__name__)

SETTINGS = Settings()


class Start(Struct, tag="start"):
    """The first message."""

    language: str  # This is the browser's own language.
    files: Files = {}


class Stored(Struct, tag="stored"):
    """The page has tried to store a copy of the history."""

    well: bool


class Open(Struct, tag="open"):
    """The page asks for the document that the simulator serves at this address."""

    address: str


class Project(Struct, tag="project"):
    """A projector's window has opened. Making its view any sooner would slow the start."""


Message = Project | Start | Key | Ask | Roll | Language | Speech | Stored | Open


class Device:
    _history: StoredHistory
    _station: Station

    def __init__(self, post: Callable[[str], object], folder: Path = Path("/tmp")) -> None:
        self._post, self._folder = post, folder
        self._projecting = False
        self._posted: dict[str, str] = {}
        self._events: list[Event | Asked] = []
        self._decoder: msgspec.json.Decoder[Message] = msgspec.json.Decoder(Message)
        self._board = PageBoard(self._events.append)

    def step(self, now: float, text: str = "") -> float:
        """Returns the seconds until the next step is due."""
        if text:
            self._hear(now, self._decoder.decode(text))
        while True:
            events = self._events.copy()
            self._events.clear()
            if self._station.exit_status is None:
                self._station.step(now, *events)
            wait = self._board.poll(now)
            self._show()  # This comes first, so that a key never waits for the history.
            wait = min(wait, self._history.poll(now))
            if not self._events:
                break
        due = self._station.deadline if self._station.exit_status is None else math.inf
        return min(wait, due - now)

    def _hear(self, now: float, message: Message) -> None:
        match message:
            case Start(language, files):
                self._history = StoredHistory(
                    self._folder, files, self._events.append, partial(self._say, "files")
                )
                self._station = Station(SETTINGS, self._board, self._history, now, keypad="page")
                self._station.preferences.default_language = language
            case Key("keypad", key, down):
                self._board.key(now, key, down)
            case Key("buttons", digit, True):
                self._events.append(Rolled(int(digit), int(digit), "buttons"))
            case Ask(command):
                self._events.append(Asked(command))
            case Roll():
                face = randrange(10)
                self._events.append(Rolled(face, face, "reader"))
            case Language() | Speech():
                message.apply(self._station.preferences)
            case Stored(well):
                self._history.stored(now, well)
            case Project():
                self._projecting = True
            case Open(address):
                self._say("document", {"address": address, "text": self._document(address)})

    def _document(self, address: str) -> str:
        folder, language = self._folder, self._station.snapshot.language
        try:
            if address == "/report.csv":
                return report.csv_report(folder).decode()
            if address == "/report":
                return report.html_report(folder, language)
            return lesson.pack(language)
        except Exception:  # Whatever went wrong, the game must go on.
            log.exception("The page crashed")
            return language.say(tr("This page could not be made."))

    def _show(self) -> None:
        snapshot, board = self._station.snapshot, self._board
        power: view.Power = "on" if self._station.exit_status is None else "shut down"
        pixels, tones = board.pixels, board.tones
        state = view.describe(snapshot, SETTINGS, LABELS, pixels, tones, power)
        self._update("station", state)
        if self._projecting:
            self._update("projector", projector.describe(snapshot.room, snapshot.language))

    def _update(self, name: str, state: object) -> None:
        if (encoded := _encode({name: state})) != self._posted.get(name):
            self._posted[name] = encoded
            self._post(encoded)

    def _say(self, name: str, value: object) -> None:
        self._post(_encode({name: value}))


def _encode(message: object) -> str:
    return msgspec.json.encode(message).decode()
