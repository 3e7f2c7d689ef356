"""The station needs a board, and nothing of a Pi."""

import subprocess
import sys
from pathlib import Path
from random import Random

import pytest

from kiosk.game.modes import MODES
from kiosk.settings.preferences import Preferences
from kiosk.words import ENGLISH
from tests.made_up import MADE_UP, untranslated
from tests.player import next_keys

BARE = """
import pathlib, sys, threading
for name in ("gpiozero", "luma", "serial", "aiohttp", "PIL"):
    sys.modules[name] = None
threading.Thread.start = None

from hardware.events import Pressed, Released
from kiosk.settings import Settings
from kiosk.history.history import History
from kiosk.history.store import read_rounds
from kiosk.station.loop import Station

class Board:
    def show(self, image): print(len(image.tobytes()), end=" ")
    def play(self, tune): pass

history = History(folder := pathlib.Path(sys.argv[1]), print)
station = Station(Settings(), Board(), history, now=0)
for now, key in enumerate("3#0#30#"):
    station.step(now, Pressed(key), Released(key))
    history.poll(now)
print(station.snapshot.words, [row.record.guesses for row in read_rounds(folder)])
"""


def test_a_round_is_played_and_stored_with_no_driver_library_or_thread(tmp_path):
    root = Path(__file__).parents[2]
    said = subprocess.check_output([sys.executable, "-c", BARE, tmp_path], cwd=root, text=True)
    assert said.startswith("1024 1024 ")
    assert "Correct. 30 in 1 guess." in said
    assert said.endswith("[(30,)]\n")


@pytest.mark.parametrize("mode", MODES)
def test_a_made_up_language_stores_the_same_rounds(set_up, monkeypatch, mode):
    def played_in(language):
        monkeypatch.setattr(Preferences, "language", language)
        table, random, said = set_up(mode=mode), Random(3), []
        while len(table.stored()) < 2:
            table.press(next_keys(table, random))
            said.append(table.read())
        return table.stored(), " ".join(said)

    (rounds, english), (same_rounds, made_up) = played_in(ENGLISH), played_in(MADE_UP)
    assert rounds == same_rounds
    assert untranslated(english)
    assert untranslated(made_up) == []


def test_watchers_get_each_change_once_as_a_value_that_never_changes(table):
    seen = []
    table.station.watchers.append(seen.append)
    table.press("30#50#20#")
    table.wait(60)
    assert [len(snapshot.room.turns) for snapshot in seen] == [0, 0, 0, 0, 0, 1, 1, 1, 2]
    with pytest.raises(AttributeError):
        seen[0].room.secret = 30
