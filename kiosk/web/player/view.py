"""The player's page: its HTML and its state. It needs no server and no wires."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Literal

from msgspec import Struct

from kiosk.game.screens import Dark
from kiosk.settings import Settings
from kiosk.station.snapshot import Room, Snapshot
from kiosk.web.player import controls, tray
from kiosk.web.player.form import IN_THE_FORM
from kiosk.web.projector import cards, number_line
from kiosk.web.projector.slides import slide
from kiosk.words import Language, tr

if TYPE_CHECKING:
    from jinja2 import Environment

Power = Literal["on", "stopped", "off"]
TONES_KEPT = 16  # This is longer than any tune, so a page that skips a state misses no note.


class Plugs(Struct, frozen=True):
    """The state of the simulator's mock wires. The one file has none."""

    panel: bool  # Whether it is plugged in.
    reader: bool
    tray_fits: bool  # This is false if a maker's own `pattern` cannot read the tray's rolls.
    pressed: tuple[float, ...]  # These are the ids of the last few keys that were pressed.


def templates(package: str, language: Language) -> "Environment":
    """A package's templates, which may extend player.html."""
    # These are imported late, so that the one file starts without loading Jinja.
    from jinja2 import ChoiceLoader, PackageLoader

    from kiosk.words.templates import templates

    environment = templates(package, "templates", language)
    environment.loader = ChoiceLoader([PackageLoader(package), PackageLoader("kiosk.web.player")])
    environment.globals["form"] = IN_THE_FORM
    return environment


class PlayerView:
    def __init__(self, settings: Settings, labels: Mapping[str, str]) -> None:
        self._settings, self._labels = settings, labels
        self._translated: dict[Language, dict[str, str]] = {}

    def describe(
        self,
        snapshot: Snapshot,
        form: object,
        pixels: bytes,
        tones: Sequence[tuple[float, float]],
        power: Power = "on",
        wires: Plugs | None = None,
    ) -> dict[str, object]:
        """All that the page shows. `tones` are the buzzer's last changes, as seconds and hertz."""
        language, settings, trouble = snapshot.language, self._settings, _tray_trouble(wires)
        rolling = snapshot.live.tray and not trouble
        notice = _notice(snapshot, power, wires)
        return {
            "language": language.code,
            "labels": self._labels_in(language),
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
            "controls": controls.describe(snapshot.live, language, rolling),
            "rolling": rolling,
            "tray": tray.describe(settings.reader.format, snapshot),
            "tray_note": language.say(trouble or tray.note(snapshot)),
            "step": _step(snapshot.room, language),
            "line": _line(snapshot.room, language),
            "teacher": form,
        }

    def _labels_in(self, language: Language) -> dict[str, str]:
        """They are translated once, since doing so at every key would delay its picture."""
        if language not in self._translated:
            self._translated[language] = {k: language.say(v) for k, v in self._labels.items()}
        return self._translated[language]


def _step(room: Room, language: Language) -> dict[str, object] | None:
    if not (lesson := room.lesson):
        return None
    return {
        "words": language.say(lesson.words),
        "question": language.say(lesson.step.question),
    }


def _line(room: Room, language: Language) -> dict[str, object]:
    """The projector's number line and cards. They come from the `Room`, so give nothing away."""
    line = slide(room).line or number_line.number_line(room.whole, room.remaining)
    whole, lit = line.whole, line.lit
    return {
        "html": number_line.html(line, language),
        "cards": cards.html(room.turns, language),
        "hidden": room.asking,  # A lesson's question is not about the round beneath it.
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
