"""Hints are counted beside each round, in a table that an older store lacks.

Never make the two stores here again. `hints-not-counted.sqlite3` was left by the last release that
did not count hints. `hints-counted.sqlite3` is that store after more play on the first that did.
"""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from msgspec.structs import replace

from kiosk.game.round import Hints, Record
from kiosk.history.check import check
from kiosk.history.format import FILE_NAME, PAGE
from kiosk.history.history import RETRY, History
from kiosk.history.store import Store, read_rounds, set_aside
from kiosk.report import html_report
from tests.history.survey import csv_report, fill
from tests.history.test_waiting import full_card

NOT_COUNTED = Record("roll", 0, 99, 62, (49, 74, 62), 3, "won")
COUNTED = Record("roll", 0, 99, 30, (49, 20, 30), 2, "won", Hints(1, 1))


def copy(name, folder):
    folder.mkdir(exist_ok=True)
    return Path(shutil.copy(Path(__file__).parent / f"{name}.sqlite3", folder / FILE_NAME))


def records(folder):
    return [row.record for row in read_rounds(folder)]


def sql(file, statement):
    with closing(sqlite3.connect(file)) as db, db:
        return db.execute(statement).fetchall()


def test_a_class_that_copies_the_second_hint_gets_no_credit_anywhere(set_up):
    table = set_up()
    table.press("62#")
    for guess in ("49#", "74#", "62#"):
        table.ask("hint")
        table.ask("hint")
        table.press(guess)
    table.press("#*")
    table.sees("0 OF 3 HALVED")
    table.press("#")
    for _ in ("as it was played", "as it was stored"):
        table.menu("7")
        table.sees("3 hints", " 0% halved")
        assert "3 guesses came after a hint, and do not count." in table.station.snapshot.words
        table.close()
        table = set_up(table.folder)
    page = html_report(table.folder)
    assert "<b>0%</b> of guesses halved" in page
    assert "<b>0 of 1</b> rounds" in page
    assert "3 guesses followed the second hint" in page
    assert csv_report(table.folder).endswith(b",won,1,3,3,7,[49 74 62],3,0,0\r\n")


def test_an_older_store_is_read_without_being_changed(tmp_path):
    before = (file := copy("hints-not-counted", tmp_path)).read_bytes()
    assert check(file).last_id == 1
    assert csv_report(tmp_path).endswith(b",3,3,7,[49 74 62],,,\r\n")
    assert "Hints were not recorded for 1 round" in html_report(tmp_path)
    assert (list(tmp_path.iterdir()), file.read_bytes()) == ([file], before)


def test_an_older_round_in_play_resumes_and_its_hints_are_counted(set_up, tmp_path):
    copy("hints-not-counted", tmp_path)
    table = set_up(tmp_path)
    table.sees("TOO HIGH 49")
    table.press("20#30#")
    assert (table.stored(), table.faults) == ([NOT_COUNTED, replace(COUNTED, wrong_way=0)], {})


def test_a_store_with_hints_opens_whole(set_up, tmp_path):
    copy("hints-counted", tmp_path)
    table = set_up(tmp_path)
    table.press("62#")
    last = Record("roll", 0, 99, 62, (10, 54, 62), 1, "won", Hints(2, 1), 0)
    assert table.stored() == [NOT_COUNTED, COUNTED, last]
    assert [(tally.halved, tally.hinted) for tally in table.history.chart] == [(4, 3)]


@pytest.mark.parametrize("sample", ["hints-not-counted", "hints-counted"])
@pytest.mark.parametrize("new", [True, False])
def test_a_release_that_is_rolled_back_to_finds_its_own_tables_and_version(tmp_path, new, sample):
    def shape(file):
        tables = sql(file, "SELECT type, name, tbl_name, sql FROM sqlite_master")
        return {*tables, *sql(file, "PRAGMA user_version")}

    older = shape(copy(sample, tmp_path / "older"))
    with closing(History(folder := tmp_path / ("new" if new else "older"), print)) as history:
        history.finish(replace(COUNTED, wrong_way=1))
    assert older < shape(folder / FILE_NAME)


def test_the_table_arrives_with_its_first_round_or_not_at_all(tmp_path):
    class Cut(dict):
        def items(self):
            shutil.copytree(tmp_path / "card", tmp_path / "unplugged")
            raise OSError("cut")

    copy("hints-not-counted", tmp_path / "card")
    (first,) = read_rounds(tmp_path / "card")
    with closing(Store(tmp_path / "card")) as store, pytest.raises(OSError, match="cut"):
        store.write([first._replace(id=2, record=COUNTED)], Cut())
    for folder in (tmp_path / "card", tmp_path / "unplugged"):
        assert sql(folder / FILE_NAME, "SELECT * FROM sqlite_master WHERE name = 'hints'") == []
        with closing(History(folder, print)) as history:
            history.finish(COUNTED)
        assert (records(folder), set_aside(folder)) == ([NOT_COUNTED, COUNTED], [])


def test_an_older_store_on_a_full_card_gains_the_table_once_there_is_room(tmp_path):
    copy("hints-not-counted", tmp_path)
    with full_card():
        history = History(tmp_path, [].append)
        history.finish(COUNTED)
        assert (history.poll(0), history.remembered.choices["pin"][0]) == (RETRY, "2468")
    history.close()
    assert records(tmp_path) == [NOT_COUNTED, COUNTED]


@pytest.mark.parametrize(
    ("name", "kept"),
    [("hints-not-counted", [NOT_COUNTED]), ("hints-counted", [NOT_COUNTED, COUNTED])],
)
def test_a_repair_keeps_the_hints_that_there_were(set_up, tmp_path, name, kept):
    file = copy(name, tmp_path)
    file.write_bytes(bytes(PAGE) + file.read_bytes()[PAGE:])
    assert (set_up(tmp_path).stored(), len(set_aside(tmp_path))) == (kept, 1)


@pytest.mark.parametrize(
    "change", ["hinted = 9", "hinted = 'x'", "hinted_halved = -1", "hinted = 0", "id = 3"]
)
def test_hints_that_make_no_sense_cost_no_round(set_up, tmp_path, change):
    sql(copy("hints-counted", tmp_path), f"UPDATE hints SET {change}")
    table = set_up(tmp_path)
    assert table.stored() == [NOT_COUNTED, COUNTED.without_extras()]
    assert list(table.faults) == ["old history"]


def test_rounds_that_an_older_release_repaired_are_not_reported_twice(tmp_path):
    rows = fill(tmp_path, 20)
    shutil.copy(tmp_path / FILE_NAME, tmp_path / "history-damaged-1.sqlite3")
    for table in ("hints", "wrong_ways"):
        sql(tmp_path / FILE_NAME, f"DROP TABLE {table}")
    assert len(csv_report(tmp_path).splitlines()) == 1 + len(rows)
