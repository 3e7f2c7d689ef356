import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from kiosk.game.round import Record
from kiosk.history.history import History
from kiosk.history.lock import FolderInUseError
from kiosk.history.store import read_rounds

WIN = "30#50#30##*#"


def test_a_version_1_store_opens_whole(set_up, tmp_path):
    """Never make this file again: it stands for the stores that are in classrooms."""
    shutil.copy(Path(__file__).with_name("version-1.sqlite3"), tmp_path / "history.sqlite3")
    table = set_up(tmp_path)
    assert [tuple(row) for row in read_rounds(tmp_path)] == [
        (1, 1, Record("roll", 0, 99, 30, (50, 20, 30), 2, "won")),
        (2, 1, Record("classic", 1, 500, 433, (1, 2, 3, 4, 5, 6, 7, 8, 9, 10), 0, "lost")),
        (3, 1, Record("luckproof", 0, 99, None, (49,), 1, "abandoned")),
        (4, 2, Record("roll", 0, 999, 7, (7,), 0, "won")),
    ]
    table.sees("GUESS 2", "25", "0 to 499")
    table.press("0#")
    table.sees("CORRECT 250")
    table.menu("7")
    table.sees("0 to 999", "2 rounds")
    table.menu("84321#")
    table.sees("Dice: 3")


def test_the_last_charted_round_outlasts_a_restart_but_not_its_class(tmp_path):
    shutil.copy(Path(__file__).with_name("version-1.sqlite3"), tmp_path / "history.sqlite3")
    with closing(History(tmp_path, print)) as history:
        history.finish(won := Record("roll", 0, 99, 5, (5,), 0, "won"))
        history.finish(Record("roll", 0, 99, 6, (5,), 0, "abandoned"))
        history.finish(Record("mind", 0, 99, 49, (49,), 1, "won"))
        history.poll(0)
        assert history.last_round == won
    for expected in (won, None):
        with closing(History(tmp_path, print)) as history:
            history.poll(0)
            assert history.last_round == expected
            history.start_class()
            assert history.last_round is None


def test_a_store_from_a_newer_version_is_never_altered(set_up, tmp_path):
    file = tmp_path / "history.sqlite3"
    with closing(sqlite3.connect(file)) as db:
        db.executescript("CREATE TABLE future (x); PRAGMA user_version = 2")
    before = file.read_bytes()
    table = set_up(tmp_path)
    table.sees("Rounds are not saved")
    table.press(WIN)
    table.menu("7")
    table.sees("1 round")
    table.close()
    assert file.read_bytes() == before
    assert "newer" in table.faults["history"].advice


def test_a_folder_that_cannot_be_made_does_not_stop_play(set_up, tmp_path):
    (tmp_path / "file").touch()
    table = set_up(tmp_path / "file" / "data")
    table.sees("Rounds are not saved")
    table.press("30#30#")
    table.sees("CORRECT")


def test_a_second_kiosk_on_the_same_folder_is_refused_until_the_first_stops(set_up, table):
    with pytest.raises(FolderInUseError, match="Another kiosk"):
        set_up(table.folder)
    table.close()
    set_up(table.folder).sees("ROLL DIE 1")


def test_the_picture_never_waits_for_the_disk(table):
    (worker,) = [worker for worker in table.workers if worker.name == "History"]
    table.runner._own_workers.remove(worker)
    table.press("30#30#")
    table.sees("CORRECT")
    assert table.stored() == []
    worker.stop()
    assert len(table.stored()) == 1
