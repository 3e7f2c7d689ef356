"""A store that cannot be written or opened yet. All that waits for it is saved in its place."""

import errno
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing, contextmanager
from pathlib import Path
from unittest import mock

import pytest
from click.testing import CliRunner

from kiosk.cli import main
from kiosk.game.round import Hints, Record
from kiosk.history.format import FILE_NAME
from kiosk.history.history import RETRY, History
from kiosk.history.store import Store, read_rounds, set_aside
from tests.history.survey import fill
from tests.made_up import MADE_UP, untranslated

WON = Record("roll", 0, 99, 1, (1,), 0, "won")


@contextmanager
def full_card():
    """The kernel refuses to write to any file, and no room is said to be left."""
    resource = pytest.importorskip("resource", reason="this system cannot limit files")
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (0, limits[1]))
    try:
        with mock.patch("shutil.disk_usage", return_value=mock.Mock(free=0)):
            yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)


@pytest.mark.parametrize("ending", ["stopped", "unplugged", "unplugged, and the index lost"])
def test_every_start_on_a_full_card_keeps_the_pin_and_the_round(table, set_up, tmp_path, ending):
    table.history.remembered.choose({"pin": ("7391", "")})
    table.press("30#30##*#" + "30#50#")
    table.wait(0.2)
    if ending == "stopped":
        table.close()
    folder = shutil.copytree(table.folder, tmp_path / "card")
    if "index" in ending:
        (folder / f"{FILE_NAME}-shm").unlink()
    with full_card():
        for _ in range(3):
            table = set_up(folder)
            assert "the memory card is full" in table.faults["history"].advice
            assert table.history.remembered.choices["pin"][0] == "7391"
            assert table.round.record().guesses == (50,)
            table.close()
        report = CliRunner().invoke(main, ["report", "--data-dir", str(folder)])
    assert "1,roll,0,99,30,30,won" in report.stdout
    assert "The card is full" in report.stderr


@pytest.mark.parametrize("trouble", ["damaged", "cannot be locked"])
def test_the_pin_holds_even_if_the_store_cannot_be_opened(tmp_path, monkeypatch, trouble):
    with closing(History(tmp_path, [].append)) as history:
        history.remembered.choose(choices := {"pin": ("7391", "")})
    if trouble == "damaged":
        with (tmp_path / FILE_NAME).open("r+b") as file:
            file.write(b"noise")
    else:
        read_only = OSError(errno.EROFS, "Read-only file system")
        monkeypatch.setattr("kiosk.history.history.lock", mock.Mock(side_effect=read_only))
    with full_card(), closing(History(tmp_path, [].append)) as history:
        assert (history.remembered.choices, history.saved) == (choices, False)


def test_a_report_that_a_full_card_prevents_says_so(tmp_path, monkeypatch):
    fill(tmp_path)
    no_room = sqlite3.OperationalError("disk I/O error")
    monkeypatch.setattr("kiosk.report.reading.check", mock.Mock(side_effect=no_room))
    with full_card():
        report = CliRunner().invoke(main, ["report", "--data-dir", str(tmp_path)])
    assert "the card is full" in report.stderr
    assert "sudo" not in report.stderr


@pytest.mark.parametrize("filled", ["before the first start", "before this start", "during play"])
def test_rounds_wait_in_memory_until_the_card_has_room(set_up, tmp_path, filled):
    earlier = [] if "first" in filled else fill(tmp_path)
    table = set_up(tmp_path) if "during" in filled else None
    with full_card():
        table = table or set_up(tmp_path)
        table.press("30#30#")
        table.wait(2 * RETRY)
        (fault,), saved = table.faults.values(), table.history.saved
    assert (fault.brief, saved) == ("Rounds are not saved", False)
    assert untranslated(MADE_UP.say(fault.brief) + MADE_UP.say(fault.advice)) == []
    table.wait(RETRY + 1)
    assert len(table.stored()) == len(earlier) + 1
    assert (table.faults, table.history.saved, set_aside(tmp_path)) == ({}, True, [])


def test_a_damaged_store_on_a_full_card_is_left_until_it_can_be_repaired(tmp_path):
    rows = fill(tmp_path)
    with (tmp_path / FILE_NAME).open("r+b") as file:
        file.write(b"noise")
    with full_card():
        history = History(tmp_path, [].append)
        history.finish(WON)
        history.poll(0)
    assert set_aside(tmp_path) == []
    history.close()
    assert list(read_rounds(tmp_path)) == [*rows, (301, 6, WON)]


def test_a_store_that_opens_late_collides_with_nothing(set_up, tmp_path):
    (tmp_path / "card").mkdir()
    rows = fill(folder := tmp_path / "card" / "data")
    table = set_up(folder)
    table.press("30#50#")
    table.history.remembered.choose({"pin": ("2468", ""), "dice": (3, 2)})
    table.close()
    (tmp_path / "card").rename(tmp_path / "away")
    (tmp_path / "card").touch()
    with closing(History(folder, [].append)) as history:
        history.finish(WON)
        history.start_class()
        history.finish(WON)
        history.remembered.choose({"dice": (4, 2)})
        assert (history.poll(0), history.saved) == (RETRY, False)
        (tmp_path / "card").unlink()
        (tmp_path / "away").rename(tmp_path / "card")
        history.poll(RETRY)
        assert history.saved
        assert [tally.rounds for tally in history.chart] == [1]
    left = Record("roll", 0, 99, 30, (50,), 1, "abandoned", Hints(0, 0), 0)
    assert list(read_rounds(folder)) == [*rows, (301, 6, left), (302, 6, WON), (303, 7, WON)]
    with closing(History(folder, [].append)) as history:
        assert (history.class_number, history.journal) == (7, None)
        chosen = {name: value for name, (value, _) in history.remembered.choices.items()}
        assert chosen == {"pin": "2468", "dice": 4}


def test_a_write_that_fails_after_reaching_the_disk_doubles_nothing(tmp_path, monkeypatch):
    def write_then_fail(store, *what):
        monkeypatch.undo()
        store.write(*what)
        raise sqlite3.OperationalError("disk I/O error")

    with closing(History(tmp_path, [].append)) as history:
        monkeypatch.setattr(Store, "write", write_then_fail)
        history.finish(WON)
        history.poll(0)
        history.finish(WON)
    assert list(read_rounds(tmp_path)) == [(1, 1, WON), (2, 1, WON)]


def test_it_needs_no_thread_and_no_driver_library(tmp_path):
    script = """
import pathlib, sys, threading
threading.Thread.start = None
sys.modules.update(dict.fromkeys(["gpiozero", "luma", "serial", "aiohttp", "PIL"]))
from kiosk.game.round import Record
from kiosk.history.history import History
from kiosk.report import html_report
history = History(pathlib.Path(sys.argv[1]), print)
history.finish(Record("roll", 0, 99, 1, (1,), 0, "won"))
history.poll(0)
assert history.saved and "Class 1" in html_report(history.folder)
"""
    subprocess.run(
        [sys.executable, "-c", script, tmp_path], cwd=Path(__file__).parents[2], check=True
    )
