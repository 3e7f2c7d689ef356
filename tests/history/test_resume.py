import shutil
import sqlite3
from pathlib import Path
from random import Random

import pytest

from kiosk.game.modes import MODES
from kiosk.game.rolling import Roll
from tests.player import next_keys


def rewrite_journal(folder, old, new):
    db = sqlite3.connect(folder / "history.sqlite3")
    with db:
        (journal,) = db.execute("SELECT value FROM state WHERE key = 'journal'").fetchone()
        assert old in journal
        db.execute("UPDATE state SET value = ? WHERE key = 'journal'", [journal.replace(old, new)])
    db.close()


@pytest.mark.parametrize("mode", MODES)
def test_a_restart_after_any_key_returns_to_the_same_screen(set_up, mode):
    table, random, restarts = set_up(mode=mode, game={"dice": 1}), Random(4), 0
    while not table.round.outcome:
        for key in next_keys(table, random):
            table.press(key)
            if table.current.under_way:
                before = table.read()
                table.close()
                restarts += 1
                # The new seed means that only the journal can bring the same round back.
                table = set_up(table.folder, seed=restarts)
                assert table.read() == before
    assert restarts >= 2
    assert [record.mode for record in table.stored()] == [mode]


def test_a_finished_round_is_not_stored_again_after_a_restart(set_up):
    table = set_up()
    table.press("30#30#")
    table.close()
    table = set_up(table.folder)
    table.sees("ROLL DIE 1")
    assert len(table.stored()) == 1


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ('["Roll",30]', '["Choose","#"]'),
        ('["Roll",30]', '["Roll",300]'),
        ('["AskNumber",50]', '["AskNumber",60]'),
        ('"dice":2', '"dice":3'),
        ('"revision":1', '"revision":2'),
        ('"mode":"roll"', '"mode":"withdrawn"'),
    ],
)
def test_a_journal_that_no_longer_replays_is_stored_as_abandoned(set_up, old, new):
    table = set_up()
    table.press("30#50#")
    table.close()
    rewrite_journal(table.folder, old, new)
    table = set_up(table.folder)
    table.sees("ROLL DIE 1")
    assert [(r.secret, r.guesses, r.outcome) for r in table.stored()] == [(30, (50,), "abandoned")]


def test_asking_for_another_mode_ends_the_round_that_was_waiting(set_up):
    table = set_up()
    table.press("30#50#")
    table.close()
    table = set_up(table.folder, mode="classic")
    table.sees("FIND MY NUMBER")
    assert [record.outcome for record in table.stored()] == ["abandoned"]


@pytest.mark.parametrize(
    ("mode", "words", "guesses"),
    [
        ("roll", "GUESS 3 4 [#] enter [*] erase 21 to 49", (50, 20)),
        ("classic", "GUESS 3 OF 10 12 ", (250, 100)),
        ("scopes", "mean(0, 49) (played by the children) 2 ", (50,)),
        ("mind", "IS IT 36?", (49, 24)),
        ("luckproof", "GUESS 3 goal: 7 tries 3 ", (50, 20)),
        ("race", "halving 2 counting 2 random 2", ()),
    ],
)
def test_a_round_that_format_1_left_in_play_resumes(set_up, tmp_path, mode, words, guesses):
    """Never make these files again: they stand for the kiosks that are in classrooms."""
    stored = Path(__file__).with_name("rounds-in-play") / f"{mode}.sqlite3"
    shutil.copy(stored, tmp_path / "history.sqlite3")
    table, random = set_up(tmp_path), Random(0)
    table.sees(words)
    while not table.stored():
        table.press(next_keys(table, random))
    (record,) = table.stored()
    assert (record.mode, record.guesses[: len(guesses)]) == (mode, guesses)


def test_renaming_a_prompt_loses_no_round(set_up, monkeypatch):
    table = set_up()
    table.press("30#50#")
    table.close()
    monkeypatch.setattr("kiosk.game.rolling.Roll", type("AskDice", (Roll,), {}))
    set_up(table.folder).sees("TOO HIGH 50")
