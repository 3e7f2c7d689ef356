"""`python -m kiosk.installing STEP [INTERFACE]` draws one step of a card kit's installation.

systemd/card.sh runs it from the kit's wheels, before anything is installed. The picture stays on
the panel when it exits. INTERFACE is for a card that has no settings yet.

An upgrade is run by the card.sh of the release before, so this module's name, its arguments, the
names of its steps and its exit status must not change.
"""

import sys
import time
from pathlib import Path

from msgspec.structs import replace

from hardware.board import Board, Wires
from hardware.events import Event
from hardware.pi import PiWires
from kiosk.cli import INSTALLED_DATA, INSTALLED_SETTINGS
from kiosk.game.screens import Card
from kiosk.render import render
from kiosk.settings import Settings, check, load
from kiosk.words import language, tr

NO_ANSWER = 3  # card.sh takes this exit status to mean that no panel is on this bus.


def _step(number: int) -> Card:
    step = tr("Step {number} of 4", number=number)
    return Card(
        tr("INSTALLING"), (step, tr("It takes some minutes."), tr("Leave the power on.")), ()
    )


STEPS = {
    "packages": _step(1),
    "program": _step(2),
    "starting": _step(3),
    "restarting": _step(4),
    "failed": Card(
        tr("NOT INSTALLED"),
        (tr("Put the card in a PC."), tr("This file says why:"), "d10-kiosk-problem.txt"),
        (),
    ),
}


def show(step: str, settings: Settings, wires: Wires) -> bool:
    """Draw a step, and return whether the panel answered."""
    faults: list[Event] = []
    board = Board(settings, wires, faults.append, time.monotonic)
    board.show(render(STEPS[step], language=language(settings.game.language)))
    board.draw_now()
    return not faults


def settings_to_draw_with(file: Path, data_dir: Path, interface: str) -> Settings:
    """Return the game's own settings. With no sound file, use the bus that card.sh has started."""
    loaded = load(file, data_dir)
    settings = loaded.with_choices()
    if loaded.file_is_sound:
        return settings
    bus = check({"display": {"interface": interface}}).display.interface
    return replace(settings, display=replace(settings.display, interface=bus))


def main(step: str, interface: str = "i2c") -> int:
    settings = settings_to_draw_with(INSTALLED_SETTINGS, INSTALLED_DATA, interface)
    return 0 if show(step, settings, PiWires(settings.gpio)) else NO_ANSWER


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
