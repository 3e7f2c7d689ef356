"""One device's station. page/worker.js calls `step` with each message, and when a step is due."""

import logging
from collections.abc import Callable
from functools import partial
from pathlib import Path
from random import randrange

import msgspec
from msgspec import Struct

from hardware.events import Event, Pressed, Released, Rolled
from kiosk import lesson
from kiosk.game.actions import Asked
from kiosk.settings import in_browser
from kiosk.station.edition import Edition
from kiosk.station.loop import Station
from kiosk.web.one_file import class_link
from kiosk.web.one_file.board import PageBoard
from kiosk.web.one_file.labels import LABELS
from kiosk.web.one_file.storage import Files, StoredHistory
from kiosk.web.player.form import TeachersForm
from kiosk.web.player.messages import Ask, FormMessage, KeyMoved
from kiosk.web.player.view import PlayerView
from kiosk.web.projector import view as projector
from kiosk.words import tr

log = logging.getLogger(__name__)


class Begin(Struct, tag="start"):
    """The first message."""

    language: str  # This is the browser's own language.
    query: str = ""  # This is the end of the page's address, from its question mark.
    files: Files = {}


class Stored(Struct, tag="stored"):
    """The page has tried to store a copy of the history."""

    well: bool


class OpenDocument(Struct, tag="open"):
    """The page asks for the document that the simulator serves at this address."""

    address: str


class Project(Struct, tag="project"):
    """A projector's window has opened. Making its view any sooner would slow the start."""


class MakeLink(Struct, tag="link"):
    address: str
    lesson: str


DeviceMessage = Begin | KeyMoved | Ask | FormMessage | Stored | OpenDocument | Project | MakeLink


class OwnDevice:
    def __init__(self, post: Callable[[str], object], folder: Path = Path("/tmp")) -> None:
        self._post, self._folder = post, folder
        self._projecting = False
        self._posted: dict[str, str] = {}
        self._events: list[Event | Asked] = []
        self._decoder: msgspec.json.Decoder[DeviceMessage] = msgspec.json.Decoder(DeviceMessage)
        self._board = PageBoard()

    def step(self, now: float, text: str = "") -> float:
        """Returns the seconds until the next step is due."""
        if text:
            self._hear(now, self._decoder.decode(text))
        while True:
            events = self._events.copy()
            self._events.clear()
            self._station.step(now, *events)
            wait = self._board.poll(now)
            self._show()  # This comes first, so that a key never waits for the history.
            wait = min(wait, self._history.poll(now))
            if not self._events:
                return min(wait, self._station.deadline - now)

    def _begin(self, now: float, message: Begin) -> None:
        self._query = message.query
        self._visit = visit = class_link.read(message.query)
        settings = in_browser(visit.settings)
        store = partial(self._say, "files")
        self._history = StoredHistory(self._folder, message.files, self._events.append, store)
        edition = Edition(
            browser=True,
            own_device=True,
            pupil=visit.for_pupils,
            joins_lesson=visit.lesson == "find",
        )
        mode = visit.settings.get("mode")
        self._station = Station(settings, self._board, self._history, now, mode, edition=edition)
        self._station.preferences.default_language = message.language
        self._form = TeachersForm(self._station)
        self._view = PlayerView(settings, LABELS)

    def _hear(self, now: float, message: DeviceMessage) -> None:
        match message:
            case Begin():
                self._begin(now, message)
            case KeyMoved(key=key, down=down):
                # A page has a button for all that a hold does, so no press is ever a hold.
                self._events.append(Pressed(key) if down else Released(key))
            case Ask("roll"):
                face = randrange(10)
                self._events.append(Rolled(face, face, "reader"))
            case Ask(command):
                self._events.append(Asked(command))
            case Stored(well):
                self._history.stored(now, well)
            case Project():
                self._projecting = True
            case OpenDocument(address):
                kind, contents = self._document(address)
                self._say("document", {"address": address, "type": kind, "contents": contents})
            case MakeLink(address, number):
                link = class_link.write(address, self._form.values, number)
                self._say("link", {"address": link, "qr": class_link.qr_code(link)})
            case _:
                self._form.hear(message)

    def _document(self, address: str) -> tuple[str, bytes]:
        """Returns its media type and its contents."""
        from kiosk import report  # Only a teacher needs this, so it must not slow every start.

        folder, language = self._folder, self._station.snapshot.language
        try:
            if address == "/report.xlsx":
                return report.XLSX_TYPE, report.xlsx_report(folder, language)
            if address == "/report":
                return "text/html", report.html_report(folder, language, device=True).encode()
            return "text/html", lesson.pack(language).encode()
        except Exception:  # Whatever went wrong, the game must go on.
            log.exception("The page crashed")
            return "text/plain", language.say(tr("This page could not be made.")).encode()

    def _show(self) -> None:
        snapshot, board = self._station.snapshot, self._board
        state = self._view.describe(snapshot, self._form.describe(), board.pixels, board.tones)
        self._update("station", state | {"visit": self._describe_visit()})
        if self._projecting:
            self._update("projector", projector.describe(snapshot.room, snapshot.language))

    def _describe_visit(self) -> dict[str, object]:
        visit, room = self._visit, self._station.snapshot.room
        moved_on = visit.lesson == "find" and not room.hides_middle
        ignored = tr(
            "Part of this page's link makes no sense, so it was ignored: {parts}",
            parts=", ".join(visit.ignored),
        )
        return {
            "query": class_link.after_moving_on(self._query) if moved_on else self._query,
            "for_pupils": visit.for_pupils,
            "from_site": visit.from_site,
            "teaching": class_link.number_of(room.lesson),
            "writing": visit.lesson == "write",
            "ignored": self._station.snapshot.language.say(ignored) if visit.ignored else "",
        }

    def _update(self, name: str, state: object) -> None:
        if (encoded := _encode({name: state})) != self._posted.get(name):
            self._posted[name] = encoded
            self._post(encoded)

    def _say(self, name: str, value: object) -> None:
        self._post(_encode({name: value}))


def _encode(message: object) -> str:
    return msgspec.json.encode(message).decode()
