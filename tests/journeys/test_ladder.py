"""Luck-proof's ladder: the goal, the result, and the rungs that a class keeps."""

import json
from pathlib import Path

import msgspec
import pytest

from kiosk.game.ladder import costliest
from kiosk.game.modes.luckproof import dodge
from kiosk.game.round import Round
from kiosk.game.rules import Range
from kiosk.history.history import History
from kiosk.history.journal import Journal

RELEASED = json.loads((Path(__file__).parents[1] / "game" / "journals-b89d10c.json").read_text())


@pytest.fixture
def table(set_up):
    return set_up(game={"mode": "luckproof", "dice": 1})


def halve(table):
    while not table.round.outcome:
        table.press(f"{table.round.remaining.middle}#")


def test_each_rung_is_earned_in_its_goal_and_offers_the_next(table):
    for rung, goal in enumerate((4, 7, 10, 14), 1):
        table.sees(f"Catch me in {goal} guesses")
        halve(table)
        table.press("#")
        table.sees(f"ONLY {goal} GUESSES", "You win", "star!")
        assert table.screen.rungs.earned == set(range(1, rung + 1))
        assert f"Stars won: {rung} of 4." in table.station.snapshot.words
        table.press("##")
    table.sees("Catch me in 4 guesses")
    assert table.preferences.game.dice == 1
    assert [record.high for record in table.stored()] == [9, 99, 999, 9999]


def test_the_goal_and_the_count_are_in_view_even_with_the_range_hidden(set_up):
    table = set_up(game={"mode": "luckproof", "show_range": False})
    table.press("1")
    table.sees("GUESS 1", "goal: 7")
    table.press("00#")
    table.sees("NOT 100", "goal: 7")
    table.hold("#")
    table.sees("HINT", "[0-9] guess", "costs the star")
    table.press("10#20#")
    table.sees("2 so far", "goal: 7")


def test_a_miss_shows_the_guess_that_cost_most_and_offers_the_same_rung(table):
    table.press("4#9#8#")
    halve(table)
    table.press("#")
    table.sees("YOU TOOK 5", "It can be done in 4 guesses.")
    table.press("#")
    table.sees("GUESS 2 HELPED LEAST", "you said 9", "4 of 5 numbers left")
    table.press("#")
    table.sees("TRY AGAIN?", "0 to 9 in 4 guesses")
    table.press("1")
    table.sees("I TOLD THE TRUTH")
    table.press("*")
    table.sees("1: HALVED")
    table.press("*#")
    table.sees("Catch me in 4 guesses")
    assert table.history.remembered.rungs == set()


def endings(round):
    if round.outcome:
        yield round.turns
        return
    for guess in range(round.remaining.low, round.remaining.high + 1):
        further = Round("luckproof", round.whole, turns=list(round.turns))
        further.count(guess, dodge(guess, round.remaining))
        yield from endings(further)


def test_no_luck_beats_the_goal_and_the_guess_blamed_is_never_a_middle():
    for turns in endings(Round("luckproof", Range(0, 9))):
        assert len(turns) >= 4
        if len(turns) > 4:
            blamed = costliest(turns).turn
            assert blamed.after.size > blamed.before.size // 2


@pytest.mark.parametrize(("hints", "earned"), [(1, {1}), (2, set())])
def test_only_the_second_hint_costs_the_rung_even_across_a_restart(set_up, table, hints, earned):
    for _ in range(hints):
        table.hold("#")
    table.press("4#")
    table.close()
    table = set_up(table.folder, game={"mode": "luckproof", "dice": 1})
    halve(table)
    table.press("#")
    table.sees("4 GUESSES", "You win a star!" if earned else "hints")
    assert table.history.remembered.rungs == earned


def test_rungs_and_a_climbed_round_survive_a_restart_but_not_a_new_class(set_up, table):
    settings = {"mode": "luckproof", "dice": 1}
    halve(table)
    table.press("###49#")
    table.close()
    table = set_up(table.folder, game=settings)
    table.sees("1 so far", "goal: 7")
    assert table.history.remembered.rungs == {1}
    halve(table)
    table.press("###")
    assert (table.screen.rungs.playing, table.screen.rungs.earned) == (3, {1, 2})
    table.menu("82")
    table.hold("#")
    table.sees("Catch me in 4 guesses")
    assert table.screen.rungs.earned == set()
    table.close()
    assert set_up(table.folder, game=settings).screen.rungs.earned == set()


def test_the_next_group_can_stay_on_a_rung_that_was_earned(table):
    halve(table)
    table.press("##*")
    table.sees("Catch me in 4 guesses")


def test_dice_that_the_teacher_changes_overrule_the_climb(table):
    halve(table)
    table.press("##")
    table.preferences.choose("dice", 3)
    table.press("#")
    table.sees("Catch me in 10 guesses")


@pytest.mark.parametrize("name", RELEASED)
def test_a_round_that_the_last_release_left_in_play_resumes(set_up, tmp_path, name):
    journal = msgspec.convert(RELEASED[name], Journal)
    history = History(tmp_path / "old", lambda event: None)
    history.keep(journal)
    history.close()
    table = set_up(tmp_path / "old")
    assert tuple(turn.guess for turn in table.round.turns) == journal.so_far.guesses
    assert tuple(table.current.script.answers) == journal.answers
    assert (table.prompt.typed, table.stored()) == (journal.typed, [])
