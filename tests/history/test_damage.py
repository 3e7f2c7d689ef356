"""Each kind of damage, with exactly what it costs. survey.py tries them at random."""

import errno
import io
import os
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from kiosk.game.round import Record
from kiosk.history.check import DamagedStoreError, check
from kiosk.history.format import FILE_NAME, PAGE
from kiosk.history.history import History
from kiosk.history.store import Store, read_rounds, set_aside
from kiosk.report import html_report
from tests.history.survey import csv_report, fill, reported
from tests.made_up import MADE_UP, untranslated

WON = Record("roll", 0, 99, 1, (1,), 0, "won")
SAVED = 0.2  # The history gives the screen a start, and has written within this many seconds.


def spoil(folder, change):
    file = folder / FILE_NAME
    file.write_bytes(damaged := change(file.read_bytes()))
    return damaged


def put(at, new):
    return lambda data: data[:at] + new + data[at + len(new) :]


def test_one_zeroed_page_costs_only_its_own_rounds(set_up, tmp_path):
    rows = fill(tmp_path, 2000)
    data = (tmp_path / FILE_NAME).read_bytes()
    at = next(at for at in range(10 * PAGE, len(data), PAGE) if data[at] == 13)
    lost = int.from_bytes(data[at + 3 : at + 5])  # These bytes count the page's rows.
    spoil(tmp_path, put(at, bytes(PAGE)))
    assert len(reported(tmp_path)[0]) == 2000 - lost
    page, sheet = html_report(tmp_path), csv_report(tmp_path)
    assert f"{lost} rounds could not be read" in page
    assert 2 <= page.count(f"may be missing up to {lost} rounds") <= 3

    table = set_up(tmp_path)
    fault = table.faults["old history"]
    assert fault.advice.startswith(f"{lost} rounds are lost")
    assert untranslated(MADE_UP.say(fault.brief) + MADE_UP.say(fault.advice)) == []
    assert (html_report(tmp_path), csv_report(tmp_path)) == (page, sheet)
    assert [tally.rounds for tally in table.history.chart] == [50]
    table.press("30#30#")
    table.wait(SAVED)
    *old, new = read_rounds(tmp_path)
    assert set(old) < set(rows)
    assert (new.id, new.class_number) == (2001, 40)
    table.close()
    assert not set_up(tmp_path).faults


@pytest.mark.parametrize(
    "change",
    [
        lambda data: data.replace(b"CREATE TABLE rounds", b"CREATE TABL\xc5 rounds"),
        lambda data: data.replace(b"halved INTEGER", b"halvef INTEGER"),
        put(0, bytes(PAGE)),
        put(PAGE, b"\xff" * PAGE),
        put(2 * PAGE, b"\xff" * PAGE),
        put(18, b"\x06"),
        put(47, b"\x14"),
        put(63, b"\x03"),
        put(63, b"\x00"),
        put(60, b"\x80"),
    ],
    ids=[
        *("not UTF-8", "a column's name", "first page", "the root of rounds", "the index"),
        *("read-only", "schema format", "version 3", "version 0", "version below 0"),
    ],
)
def test_damage_that_touches_no_row_costs_nothing(set_up, tmp_path, change):
    rows = fill(tmp_path)
    table = set_up(tmp_path)
    table.history.remembered.choose(choices := {"pin": ("2468", None)})
    table.press("30#50#")
    table.close()
    (older := tmp_path / "history-damaged-1.sqlite3").write_bytes(b"from last term")
    damaged = spoil(tmp_path, change)
    table = set_up(tmp_path)
    assert list(table.faults) == ["old history"]
    table.press("30#")
    assert [record.guesses for record in table.stored()[len(rows) :]] == [(50, 30)]
    assert list(read_rounds(tmp_path))[:-1] == rows
    assert table.history.remembered.choices == choices
    assert (tmp_path / "history-damaged-2.sqlite3").read_bytes() == damaged
    assert older.read_bytes() == b"from last term"


def test_the_newest_rounds_are_counted_when_the_end_is_cut_off(set_up, tmp_path):
    fill(tmp_path)
    spoil(tmp_path, lambda data: data[:-PAGE])
    table = set_up(tmp_path)
    assert table.faults["old history"].advice.startswith(f"{300 - len(table.stored())} rounds")


@pytest.mark.parametrize(
    ("key", "value"),
    [
        ("journal", '{"so_far":'),
        ("journal", "[" * 9999),
        ("journal", b"\xff"),
        ("class", "-1"),
        ("class", "9" * 30),
        ("choices", '{"pin": 7}'),
        ("journal", ('"dice":2', '"dice":999999999')),
        ("journal", ('"halved":1', '"halved":9')),
        ("journal", ('"high":99', '"high":' + "9" * 30)),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_value_that_makes_no_sense_is_told_of_and_costs_no_round(set_up, tmp_path, key, value):
    rows = fill(tmp_path)
    table = set_up(tmp_path)
    table.press("30#50#")
    table.close()
    new, values = ("replace(value, ?, ?)", value) if isinstance(value, tuple) else ("?", [value])
    with closing(sqlite3.connect(tmp_path / FILE_NAME)) as db, db:
        db.execute(f"UPDATE state SET value = {new} WHERE key = ?", [*values, key])
    table = set_up(tmp_path)
    assert list(table.faults) == ["old history"]
    assert list(read_rounds(tmp_path)) == rows
    assert table.history.class_number == 6
    assert bool(table.round.turns) == (key != "journal")


@pytest.mark.parametrize("make", [Path.touch, Path.mkdir])
@pytest.mark.parametrize("name", [FILE_NAME, f"{FILE_NAME}-wal"])
def test_an_empty_file_or_a_folder_is_told_of(set_up, tmp_path, name, make):
    make(tmp_path / name)
    table = set_up(tmp_path)
    assert list(table.faults) == ["old history"]
    table.press("30#30#")
    assert len(table.stored()) == 1


@pytest.mark.parametrize("make", [Path.mkdir, lambda path: path.write_text("noise" * 999)])
def test_a_damaged_lock_is_replaced(set_up, tmp_path, make):
    make(tmp_path / "lock")
    table = set_up(tmp_path)
    table.press("30#30#")
    assert (len(table.stored()), table.faults) == (1, {})


@pytest.mark.parametrize("kept", [0, PAGE, None], ids=["no page", "one page", "every page"])
def test_a_hot_journal_from_a_first_start_does_not_end_saving(set_up, tmp_path, kept):
    with closing(sqlite3.connect(tmp_path / FILE_NAME)) as db:
        db.executescript(
            "PRAGMA cache_size = 1; BEGIN; CREATE TABLE t AS SELECT zeroblob(99999) AS filler"
        )
        folder = shutil.copytree(tmp_path, tmp_path / "killed")
    assert (folder / f"{FILE_NAME}-journal").stat().st_size
    spoil(folder, lambda data: data[:kept])
    table = set_up(folder)
    table.press("30#30#")
    assert len(table.stored()) == 1
    # A first start that is cut short leaves at most one page, so only more than that is damage.
    assert list(table.faults) == (["old history"] if kept is None else [])


def test_rounds_that_were_only_in_the_log_are_saved_from_a_damaged_store(set_up, tmp_path):
    rows = fill(tmp_path / "old")
    with closing(sqlite3.connect(tmp_path / "old" / FILE_NAME)) as db:
        with db:
            db.execute("INSERT INTO rounds VALUES (301, 6, 'roll', 0, 99, 1, '1', 1, 0, 'won')")
        folder = shutil.copytree(tmp_path / "old", tmp_path / "unplugged")
    spoil(folder, lambda data: b"")
    assert set_up(folder).stored()[-2:] == [rows[-1].record.without_extras(), WON]


def test_a_finished_round_does_not_depend_on_the_log(table, set_up, tmp_path):
    table.press("30#30#")
    table.wait(SAVED)
    folder = shutil.copytree(table.folder, tmp_path / "unplugged")
    (folder / f"{FILE_NAME}-wal").write_bytes(b"noise" * 999)
    assert len(set_up(folder).stored()) == 1


def test_damage_during_play_is_repaired_and_the_round_kept(set_up, tmp_path):
    rows = fill(tmp_path)
    table = set_up(tmp_path)
    spoil(tmp_path, put(PAGE, bytes(PAGE)))
    table.history._store._db.execute("PRAGMA shrink_memory")  # Its cache would hide the damage.
    table.press("30#30#")
    table.wait(SAVED)
    assert list(table.faults) == ["old history"]
    assert len(table.stored()) == len(rows) + 1


def test_a_sector_that_the_card_cannot_read_costs_only_itself(set_up, tmp_path, monkeypatch):
    class Worn(io.FileIO):
        def read(self, size):
            if self.tell() == 0 and os.fstat(self.fileno()).st_ino == worn:
                raise OSError(errno.EIO, os.strerror(errno.EIO))
            return super().read(size)

    rows, worn, real = fill(tmp_path), (tmp_path / FILE_NAME).stat().st_ino, Path.open
    monkeypatch.setattr(
        Path,
        "open",
        lambda path, *a, **k: Worn(path) if path.name == FILE_NAME else real(path, *a, **k),
    )
    assert list(set_up(tmp_path).faults) == ["old history"]
    assert list(read_rounds(tmp_path)) == rows


@pytest.mark.parametrize("renames", range(5))
def test_a_power_cut_during_a_repair_loses_nothing(tmp_path, monkeypatch, renames):
    class Cut(BaseException):
        pass

    def replace(path, to, left=iter(range(renames)), real=Path.replace):  # noqa: B008
        if next(left, None) is None:
            raise Cut
        return real(path, to)

    rows = fill(tmp_path / "data")
    spoil(tmp_path / "data", put(0, bytes(100)))
    with monkeypatch.context() as patch:
        patch.setattr(Path, "replace", replace)
        with pytest.raises(Cut):
            History(tmp_path / "data", print)
    folder = shutil.copytree(tmp_path / "data", tmp_path / "next start")
    with closing(History(folder, print)) as history:
        history.finish(WON)
    assert list(read_rounds(folder)) == [*rows, (301, 6, WON)]


def test_a_mistake_of_ours_is_not_damage(set_up, tmp_path, monkeypatch):
    fill(tmp_path)
    with monkeypatch.context() as patch:
        patch.setattr(Store, "write", lambda store, *_: store._db.execute("SELECT typo"))
        table = set_up(tmp_path)
        table.press("30#30#")
        table.wait(11)
        assert list(table.faults) == ["history"]
        assert "typo" not in table.faults["history"].advice
    table.wait(6)
    assert (len(table.stored()), set_aside(tmp_path)) == (301, [])


def test_the_start_only_glances_and_the_worker_checks_every_round(tmp_path):
    fill(tmp_path)
    # Some builds of SQLite leave old copies of rows in the file, so its bytes are not searched.
    with closing(sqlite3.connect(tmp_path / FILE_NAME)) as db, db:
        db.execute("UPDATE rounds SET outcome = 'wan' WHERE id = 1")
    with pytest.raises(DamagedStoreError, match="makes no sense"):
        check(tmp_path / FILE_NAME)
    with closing(History(tmp_path, (events := []).append)) as history:
        assert events == []
        history.poll(0)
        assert events[0].advice.startswith("1 round is lost")


def test_a_store_that_an_earlier_release_set_aside_is_reported_apart(set_up, tmp_path):
    fill(tmp_path)
    spoil(tmp_path, put(0, bytes(100)))
    (tmp_path / FILE_NAME).rename(tmp_path / "history-damaged-1.sqlite3")
    table = set_up(tmp_path)
    table.press("30#30#")
    table.wait(SAVED)
    assert [int(line.split(b",")[7]) for line in reported(tmp_path)[0]] == [*range(1, 301), 1]
    page = html_report(tmp_path)
    assert page.count("<h1>Class 1</h1>") == 2
    assert page.count("from history-damaged-1.sqlite3") == 6
