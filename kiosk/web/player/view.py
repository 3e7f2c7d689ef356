"""The player's page: its HTML and its state. It needs no server and no wires."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Literal

from msgspec import Struct

from kiosk.game import commands
from kiosk.game.commands import Command
from kiosk.game.screens import Call, Dark, Guessing
from kiosk.settings import Settings
from kiosk.station.live import Live
from kiosk.station.snapshot import Room, Snapshot
from kiosk.web.player import tray
from kiosk.web.projector import number_line
from kiosk.web.projector.slides import slide
from kiosk.words import LANGUAGES, Language, tr

if TYPE_CHECKING:
    from jinja2 import Environment

Power = Literal["on", "stopped", "shut down"]


class Plugs(Struct, frozen=True):
    """The state of the simulator's mock wires. The one file has none."""

    panel: bool  # Whether it is plugged in.
    reader: bool
    tray_fits: bool  # Whether the reader's settings understand the tray's lines.
    pressed: tuple[float, ...]  # These are the ids of the last few keys that were pressed.


def templates(package: str, language: Language) -> "Environment":
    """A package's templates, which may extend player.html."""
    # These are imported late, so that the one file starts without loading Jinja.
    from jinja2 import ChoiceLoader, PackageLoader

    from kiosk.words.templates import templates

    environment = templates(package, "templates", language)
    environment.loader = ChoiceLoader([PackageLoader(package), PackageLoader("kiosk.web.player")])
    return environment


def describe(
    snapshot: Snapshot,
    settings: Settings,
    labels: Mapping[str, str],
    pixels: bytes,
    tones: Sequence[tuple[float, float]],
    power: Power = "on",
    wires: Plugs | None = None,
) -> dict[str, object]:
    """All that the page shows. `tones` are the buzzer's latest changes, as seconds and hertz."""
    language, live, trouble = snapshot.language, snapshot.live, _tray_trouble(wires)
    rolling = live.tray and not trouble
    notice = _notice(snapshot, power, wires)
    labels = {**labels, "tray note": trouble or tray.note(snapshot)}
    return {
        "language": language.code,
        "languages": LANGUAGES,
        "labels": {key: language.say(label) for key, label in labels.items()},
        "parts": {
            "buttons": bool(settings.buttons.pins),
            "upsideDown": bool(settings.display.rotate),
        },
        "on": power == "on",
        "notice": notice,
        "wires": wires,
        "pixels": pixels,
        "words": "" if notice else snapshot.words,
        "speech": snapshot.speech,
        "tones": tones,
        "live": live,
        "actions": [(name, language.say(commands.LABELS[name])) for name in _actions(live)],
        "rolling": rolling,
        "next": "roll" if rolling else _next_key(snapshot),
        "tray": tray.describe(settings.reader.format, snapshot),
        "step": _step(snapshot.room, language),
        "line": _line(snapshot.room, language),
    }


def _actions(live: Live) -> list[Command]:
    """The buttons beside the keypad. Three are always there, so that none moves under a finger."""
    others = [name for name in live.actions if name not in ("menu", "pause", "teacher")]
    if not others or others[0] == "say again":
        others.insert(0, "hint")
    return [others[0], "menu", "pause", *others[1:]]


def _next_key(snapshot: Snapshot) -> str:
    """The button that takes the round on. A menu is a free choice, so nothing beckons there."""
    room, live = snapshot.room, snapshot.live
    if "go on" in live.actions:
        return "go on"
    match room.screen:
        case Guessing(stage="typing") | Call(typing=True):
            return "#"
    only_way_on = live.keys.strip("*") == "#"
    return "#" if only_way_on and room.screen == room.topic else ""


def _step(room: Room, language: Language) -> dict[str, object] | None:
    if not (lesson := room.lesson):
        return None
    return {
        "words": language.say(lesson.words),
        "question": language.say(lesson.step.question),
        "first": lesson.number == 1,
        "last": lesson.number == lesson.count,
    }


def _line(room: Room, language: Language) -> dict[str, object]:
    """The projector's number line. It is made from the `Room`, so it can give nothing away."""
    line = slide(room).line or number_line.number_line(room.whole, room.remaining)
    whole, lit = line.whole, line.lit
    return {
        "html": number_line.html(line, language),
        "size": whole.size,
        "lit": (lit.low - whole.low, lit.high + 1 - whole.low) if lit else None,
        "guesses": len(room.turns),
    }


def _notice(snapshot: Snapshot, power: Power, wires: Plugs | None) -> str:
    """The label that says why the panel is black."""
    if power != "on":
        return power
    if wires and not wires.panel:
        return "unplugged"
    return "asleep" if snapshot.screen == Dark() else ""


def _tray_trouble(wires: Plugs | None) -> str:
    if wires and not wires.reader:
        return tr("The dice reader is unplugged")
    if wires and not wires.tray_fits:
        return tr("The tray cannot roll with this [reader] pattern")
    return ""
