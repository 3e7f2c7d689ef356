"""Asks OpenSCAD for the solids and the numbers of case.scad, with any of its settings changed."""

import json
import subprocess
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

SOURCE = Path(__file__).with_name("case.scad")


class Variant(NamedTuple):
    """One of the cases in the download."""

    folder: str
    suits: str
    settings: dict


RECOMMENDED = Variant(
    "recommended", "A Pi Zero 2 W, with dice buttons", {"pi": "zero", "buttons": True}
)
KEYPAD_ONLY = Variant(
    "other-kiosks/pi-zero-keypad-only",
    "A Pi Zero 2 W, keypad only",
    {"pi": "zero", "buttons": False},
)
VARIANTS = (
    RECOMMENDED,
    KEYPAD_ONLY,
    Variant(
        "other-kiosks/pi-3-4-5-with-dice-buttons",
        "A Pi 3, 4 or 5, with dice buttons",
        {"pi": "full", "buttons": True},
    ),
    Variant(
        "other-kiosks/pi-3-4-5-keypad-only",
        "A Pi 3, 4 or 5, keypad only",
        {"pi": "full", "buttons": False},
    ),
)


def openscad(source, kind, *options, **settings):
    """The bytes of the file that OpenSCAD exports."""
    with TemporaryDirectory() as folder:
        file = Path(folder, "exported")
        command = ["openscad", "--hardwarnings", "--export-format", kind, "-o", file, source]
        command += [*options, *(f"-D{name}={json.dumps(to)}" for name, to in settings.items())]
        run = subprocess.run(command, capture_output=True, text=True)
        if run.returncode:
            raise RuntimeError(f"OpenSCAD failed:\n{run.stderr}")
        return file.read_bytes()


def numbers(**settings):
    """The sizes and places that the model lists at its end, by name."""
    echo = openscad(SOURCE, "echo", part="numbers", **settings)
    return dict(json.loads(echo.removeprefix(b"ECHO:")))


@cache
def solid(name, **settings):
    """An STL file's bytes, with the solid lying as it does on the printer's bed."""
    return openscad(SOURCE, "binstl", part=name, **settings)


def solids(**settings):
    return {name: solid(name, **settings) for name, _ in numbers(**settings)["solids"]}
