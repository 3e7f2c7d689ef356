"""Remakes the screens that docs/install.md shows: `python -m tools.release.screens`."""

import tempfile
from contextlib import closing
from pathlib import Path

from PIL import Image

from kiosk.installing import STEPS
from kiosk.render import render
from kiosk.settings.results import WANTED
from kiosk.testing import as_image
from tools.playing.builder import Build

IMAGES = Path(__file__).parents[2] / "docs" / "images"
SCALE = 2
MARGIN = 4  # This much black surrounds each screen, so that a frame at its edge can be seen.
GAP = 6


def pictures():
    """Answer the set-up as the guide says to, and return each step's picture by its file name."""
    steps = {"installing": [as_image(render(STEPS[step])) for step in ("packages", "restarting")]}
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, WANTED).touch()
        with closing(Build(Path(folder), teacher={"pin": "2468"})) as kiosk:

            def look_and_answer(step, *answers):
                for keys in answers:
                    steps.setdefault(step, []).append(kiosk.wires.panel.image())
                    kiosk.answer(keys)
                    kiosk.wait(0.2)

            look_and_answer("picture", "")
            kiosk.choose_the_picture()
            look_and_answer("keypad", "159*0#")
            look_and_answer("language", "1", "#")
            look_and_answer("parts", "#", "")
            kiosk.buttons("0123456789")
            look_and_answer("parts", "#", "*")
            look_and_answer("pin", "#", "*")
            look_and_answer("done", "#", "")
    return {f"install-{step}.png": side_by_side(screens) for step, screens in steps.items()}


def side_by_side(screens):
    width, height = 128 + 2 * MARGIN, 64 + 2 * MARGIN
    row = Image.new("1", (len(screens) * (width + GAP) - GAP, height), "white")
    for place, screen in enumerate(screens):
        left = place * (width + GAP)
        row.paste("black", (left, 0, left + width, height))
        row.paste(screen, (left + MARGIN, MARGIN))
    return row.resize((row.width * SCALE, row.height * SCALE))


if __name__ == "__main__":
    for name, picture in pictures().items():
        picture.save(IMAGES / name, optimize=True)
