"""A, B and C do what they say, every hold still works, and prompts name what the player has."""

from random import Random

import pytest

from kiosk.game.modes import MODES
from kiosk.station.layers import Layer

THREE_BY_FOUR = {"keypad": {"columns": [12, 16, 20]}}


def test_a_opens_the_menu_and_the_typed_digit_waits(table):
    table.press("30#4A")
    table.sees("MENU")
    table.press("*")
    table.sees("GUESS 1 4")


@pytest.mark.parametrize("mode", MODES)
def test_c_pauses_and_only_a_hold_goes_on(set_up, mode):
    table = set_up(mode=mode)
    before = table.read()
    table.press("C")
    table.tap(Random(1).choices("0123456789*#AABBCCD", k=150))
    assert table.layers.open_layers == [Layer.ROUND, Layer.PAUSE]
    table.sees("PAUSED", "Hold [#]")
    table.hold("#")
    assert table.read() == before


@pytest.mark.parametrize("keys", ["A", "A7", "A8"])
def test_c_pauses_from_the_menu_and_its_pages(table, keys):
    table.press(keys + "C")
    table.sees("PAUSED")


@pytest.mark.parametrize(("key", "words"), [("A", "MENU"), ("B", "TOO HIGH"), ("C", "PAUSED")])
def test_on_an_idle_kiosk_a_and_c_work_and_b_only_wakes_it(table, key, words):
    table.press("30#50#")
    table.leave(125)
    table.tap(key * 2)
    table.sees(words)


def test_no_tap_shows_the_dice(table):
    table.press("73")
    for key in "BDAC":
        table.press(key)
        assert not table.layers.screen_of(Layer.ROUND).peek


def test_taps_alone_cannot_shut_the_kiosk_down_or_start_a_class(table):
    table.press("A89#*2#*")
    table.sees("TEACHER")
    assert (table.exit_status, table.history.class_number) == (None, 1)


def test_b_says_when_there_is_no_hint(set_up):
    table = set_up(mode="mind")
    table.press("#B")
    table.sees("IS IT 49?", "No hint just now")


def test_the_hardware_test_takes_the_letters_as_keys(table):
    table.press("A87#ABCD")
    assert table.screen.keys == set("ABCD")


@pytest.mark.parametrize(
    ("options", "ask", "offer", "more"),
    [
        ({}, lambda table: table.press("B"), "[B] hint", "Press [B] for more help"),
        ({}, lambda table: table.hold("#"), "[B] hint", "Press [B] for more help"),
        (THREE_BY_FOUR, lambda table: table.hold("#"), "hold [#] hint", "Hold [#] for"),
        ({"browser": True}, lambda table: table.ask("hint"), "Press Hint", "Press More help"),
    ],
    ids=["B", "a hold on 4x4", "3x4", "browser"],
)
def test_a_hint_says_how_to_get_the_next(set_up, options, ask, offer, more):
    table = set_up(**options)
    table.press("42#90#80#")
    table.sees(offer)
    ask(table)
    table.sees("HINT", "Try the middle of 0 to 79.", more)
    ask(table)
    table.sees("The middle is 39")
    table.press("40#")
    table.sees("TOO LOW 40")
    assert [turn.guess for turn in table.round.turns] == [90, 80, 40]


def test_a_hint_clears_the_digits_typed(table):
    table.press("62#2BB49#")
    table.sees("TOO LOW 49")


@pytest.mark.parametrize("down", [0.15, 0.9, 3])
def test_a_double_tap_of_b_is_only_the_first_hint(table, down):
    table.press("30#")
    table.tap("B", down, gap=0.2)
    table.tap("B")
    table.sees("Try the middle")


def test_the_guess_after_a_second_hint_is_marked_even_after_a_restart(set_up):
    table = set_up()
    table.press("30#B90#BB95#44#20#")
    table.wait(1)
    table.close()
    round = set_up(table.folder).round
    assert [turn.hinted for turn in round.turns] == [False, True, False]
    assert round.hinted


@pytest.mark.parametrize(
    ("options", "words"), [({}, "Press B: hint."), (THREE_BY_FOUR, "Hold hash: hint.")]
)
def test_the_ear_is_told_the_key_that_this_pad_has(set_up, options, words):
    table = set_up(game={"speech": True}, **options)
    table.press("42#90#80#")
    assert table.station.snapshot.speech.text.endswith(words)


def test_holding_d_in_the_hardware_test_moves_no_lesson(table):
    table.hold("D")
    table.press("1")
    table.hold("#")
    table.press("A87#")
    table.hold("D")
    table.sees("TRY ALL")
    assert table.room.lesson.number == 1
