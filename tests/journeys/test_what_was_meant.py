"""Brisk keys are not dropped, late keys lose nothing, and a wrong answer can be taken back."""

import pytest

READER = {"port": "loop://"}


def briskly(table, keys):
    table.wait(1)
    table.tap(keys, down=0.12, gap=0.28)


def test_a_bound_may_start_with_the_key_that_chose_it(set_up):
    table = set_up(mode="scopes")
    table.press("13####1")
    table.press("248####1")
    briskly(table, "223#")
    table.sees("low = 0", "high = 23")


def test_three_three_is_three_dice(table):
    briskly(table, "A833")
    table.sees("Dice: 3")


def test_a_double_tap_does_not_switch_a_setting_back(table):
    briskly(table, "A855")
    table.sees("Sound: off")


def test_a_replay_can_be_stepped_through_briskly(table):
    table.press("30#50#20#40#30#")
    table.wait(3)
    briskly(table, "###")
    table.sees("you said 40")


@pytest.mark.parametrize(("mode", "keys"), [("mind", ""), ("scopes", "1#")])
def test_a_round_under_the_cup_waits_for_the_second_die(set_up, mode, keys):
    table = set_up(mode=mode, reader=READER)
    table.press(keys)
    table.roll(b"4\n")
    table.press("#")
    table.sees("Roll die 2 of 2")
    table.roll(b"7\n")
    table.press("#")
    assert table.round.dice == "47"


def test_a_reader_that_misses_a_die_stops_nobody(set_up):
    table = set_up(mode="mind", reader=READER)
    table.roll(b"4\n")
    table.press("*#")
    table.sees("IS IT 49?")


@pytest.mark.parametrize(
    ("mode", "keys", "advice"),
    [
        ("mind", "", "Press [#] when ready"),
        ("mind", "#", "Press [1] [2] or [3]"),
        ("scopes", "#", "Press [#]"),
        ("roll", "30", "All the dice are in"),
        ("roll", "30#", "Use the keypad now"),
        ("roll", "C", "Hold [#] to go on"),
    ],
)
def test_a_dice_button_out_of_turn_names_a_key_that_works(set_up, mode, keys, advice):
    table = set_up(mode=mode)
    table.press(keys)
    table.buttons("4")
    assert table.read().endswith(advice)


def test_a_stray_yes_is_taken_back_and_the_round_is_stored_once(set_up):
    table = set_up(mode="mind")
    table.press("#13")
    table.wait(3)
    table.sees("CORRECT", "undo")
    assert table.stored() == []
    table.press("*")
    table.sees("IS IT 24?")
    table.press("23")
    table.wait(3)
    table.press("#")
    assert [(r.outcome, r.guesses) for r in table.stored()] == [("won", (49, 24, 36))]


@pytest.mark.parametrize("leaving", ["A1", "A82"], ids=["another game", "a new class"])
def test_a_win_that_is_left_standing_survives_a_restart_and_is_then_stored(set_up, leaving):
    table = set_up(mode="mind")
    table.press("#3")
    table.wait(3)
    table.close()
    table = set_up(table.folder)
    table.sees("CORRECT 49", "undo")
    table.press(leaving)
    table.hold("#")
    assert [(r.outcome, r.guesses) for r in table.stored()] == [("won", (49,))]


@pytest.mark.parametrize("keys", ["*", "5**", "500#*"])
def test_star_goes_back_from_nothing_fits(set_up, keys):
    table = set_up(mode="mind")
    table.press("#111111")
    table.sees("NO NUMBER FITS", "undo")
    table.press(keys)
    table.sees("IS IT 0?")
    assert table.stored() == []


@pytest.mark.parametrize(
    ("cast", "answer"), [("13", "1"), ("123", "2"), ("123", "3"), ("123", "3#"), ("123", "1###")]
)
def test_a_roller_takes_back_a_wrong_answer(set_up, cast, answer):
    table = set_up(mode="scopes")
    table.press(cast + "####" + answer)
    table.wait(3)
    table.sees("undo")
    table.press("*")
    table.sees("roller(49)")
    assert (table.round.turns, table.stored()) == ([], [])


def test_a_pause_just_as_the_race_ends_still_counts(set_up):
    table = set_up(mode="race")
    table.press("09#")
    while not table.round.outcome:
        table.wait(0.05)
    table.press("C")
    table.sees("PAUSED")


@pytest.mark.parametrize("late", [0.05, 0.6])
def test_skipping_just_as_the_race_ends_keeps_the_result(set_up, late):
    table = set_up(mode="race")
    table.press("09#")
    while not table.round.outcome:
        table.wait(0.05)
    result = table.screen
    table.wait(late)
    table.press("#")
    assert table.screen == result
    table.wait(1)
    table.press("#")
    table.sees("Guesses at worst")
    table.press("*")
    assert table.screen == result
    assert len(table.stored()) == 1
