"""The table of settings. The hardware's part of it is in `hardware.settings`.

Each setting is described here and nowhere else. One that has a `Control` can be changed by a
teacher. After a change, run `python -m tools.settings` to remake the template and the manual.
"""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from typing import Annotated, Any, get_args

from msgspec import Meta, Struct
from msgspec.structs import FieldInfo, fields

from hardware.errors import KioskError
from hardware.settings import About, Parts
from kiosk.game.modes import MODES
from kiosk.game.rules import Range
from kiosk.settings.control import Control
from kiosk.words import LANGUAGES, Message, tr, trn


class SettingsError(KioskError):
    """A mistake in the settings, with a message that is written for a teacher."""

    def __init__(self, message: Message) -> None:
        super().__init__(message)
        self.message = message


def _one_of(names: Collection[str]) -> Message:
    return tr("one of: {names}", names=", ".join(names))


_GAMES = {name: mode.title for name, mode in MODES.items()}
_DICE = {
    count: trn("{n} die: {range}", "{n} dice: {range}", count, range=Range.of_dice(count).words)
    for count in (1, 2, 3, 4)
}


def _start_line(game: "Game") -> str:
    return tr("Start: {game}", game=_GAMES[game.mode])


def _only_line(game: "Game") -> str:
    only = tr("Only: {game}", game=_GAMES[game.mode])
    return only if game.one_game else tr("This game only: off")


def _language_line(game: "Game") -> str:
    return tr("Language: {name}", name=LANGUAGES[game.language])


class Game(Struct, frozen=True):
    mode: Annotated[
        str,
        About("The game that the kiosk starts in.", _one_of(MODES)),
        Control("6", tr("Game"), _start_line, _GAMES, heading=tr("AT START")),
    ] = "roll"
    dice: Annotated[
        int,
        About("How many dice make the secret. Two give 0 to 99.", tr("a whole number from 1 to 4")),
        Control("3", tr("Dice"), lambda game: tr("Dice: {n}", n=game.dice), _DICE, tr("DICE")),
    ] = 2
    show_range: Annotated[
        bool,
        About("false hides the numbers that are still possible."),
        Control(
            "4",
            tr("Show the range"),
            lambda game: tr("Range: shown") if game.show_range else tr("Range: hidden"),
        ),
    ] = True
    sound: Annotated[
        bool,
        About("false turns the tunes off."),
        Control("5", tr("Sound"), lambda game: tr("Sound: on") if game.sound else tr("Sound: off")),
    ] = True
    one_game: Annotated[
        bool,
        About("true keeps children to the game that the kiosk starts in."),
        Control("01", tr("This game only"), _only_line),
    ] = False
    idle_seconds: Annotated[
        Annotated[float, Meta(ge=1, le=86400)] | None,
        About(
            "How long the kiosk waits before it asks whether anyone is there. If this is not set, "
            "a kiosk in a case waits 120 seconds, and one in a browser never asks.",
            tr("a number of seconds from 1 to 86400"),
            example="300",
        ),
    ] = None
    language: Annotated[
        str,
        About('With "", a Pi uses English and a browser its own language.', _one_of(LANGUAGES)),
        Control("03", tr("Language"), _language_line, LANGUAGES, heading=tr("LANGUAGE")),
    ] = ""
    speech: Annotated[
        bool,
        About("true says each screen aloud. A Pi needs a USB speaker for this."),
        Control(
            "02",
            tr("Read aloud"),
            lambda game: tr("Speech: on") if game.speech else tr("Speech: off"),
        ),
    ] = False


class Teacher(Struct, frozen=True):
    pin: Annotated[
        str,
        Meta(pattern=r"\A([0-9]{4})?\Z"),
        About(
            "The PIN of the teacher's page. If it was changed on the kiosk and then forgotten, "
            "write a new one in the file.",
            tr('four digits in quotes, or "" for no PIN'),
        ),
    ] = ""

    def __repr__(self) -> str:
        """Leave the PIN out, so that no log line or error that quotes the settings can hold it."""
        return "Teacher(pin=...)"


class Projector(Struct, frozen=True):
    serve: Annotated[
        bool, About("true serves the projector's page at http://ADDRESS:PORT/projector.")
    ] = False
    address: Annotated[
        str,
        About(
            'Where that page is served. "127.0.0.1" lets only this Pi see it.',
            tr('an IP address of the Pi in quotes, or "0.0.0.0" for all of them'),
        ),
    ] = "127.0.0.1"
    port: Annotated[
        int, Meta(ge=1024, le=65535), About("The port of that page.", tr("from 1024 to 65535"))
    ] = 8010
    hdmi: Annotated[bool, About("false shows the Pi's login prompt on HDMI, not the game.")] = True


# The two sets of lines do not affect equality, so equal values from two files are equal settings.
@dataclass(frozen=True)
class Origin:
    """Where some settings came from, which decides whether a change made on the kiosk wins."""

    # These are the lines that the file has, and those of them that it lacked at the last start.
    lines: frozenset[tuple[str, str]] = field(default=frozenset(), compare=False)
    new_lines: frozenset[tuple[str, str]] = field(default=frozenset(), compare=False)
    is_stand_in: bool = False  # The file could not be used.
    has_mistake: bool = False  # The teacher is being told to mend the file.
    link: Mapping[str, Any] | None = None  # A browser has no file, but its address may set values.


class Settings(Parts, frozen=True):
    game: Game = Game()
    teacher: Teacher = Teacher()
    projector: Projector = Projector()
    origin: Origin = Origin()


class Setting(Struct, frozen=True):
    """One row of the table."""

    type: Any
    default: Any
    about: About
    control: Control | None


def _row(described: FieldInfo) -> Setting:
    notes = {type(note): note for note in get_args(described.type)}
    return Setting(described.type, described.default, notes[About], notes.get(Control))


SECTIONS = {
    section.name: {described.name: _row(described) for described in fields(section.type)}
    for section in fields(Settings)
    if section.type is not Origin
}
CONTROLS = {name: row.control for name, row in SECTIONS["game"].items() if row.control}
