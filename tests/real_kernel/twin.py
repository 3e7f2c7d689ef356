"""A kiosk on mock wires says which screen to expect, so a change to a screen fails no check."""

import tempfile
from contextlib import closing, contextmanager
from pathlib import Path

from tools.playing.table import OpenTable

SETTLED = 5  # After this many seconds, a screen has stopped moving.


@contextmanager
def twin_after(*numbers, **settings):
    """Give a twin the secret and then each guess."""
    with (
        tempfile.TemporaryDirectory() as folder,
        closing(OpenTable(Path(folder), **settings)) as twin,
    ):
        for number in numbers:
            twin.press(f"{number}#")
            twin.leave(SETTLED)
        yield twin


def screen_after(*numbers, typing="", **settings):
    with twin_after(*numbers, **settings) as twin:
        twin.press(typing)
        return twin.screen


def dice(entered, **settings):
    """Return the screen that shows this many dice as entered."""
    return screen_after(typing="1234"[:entered], **settings)
