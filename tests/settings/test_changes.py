"""Which change wins: the one in the file, or the one made on the kiosk."""

from contextlib import closing

import pytest
from msgspec.structs import replace

from kiosk.history.history import History
from kiosk.settings import Settings, check, load, results
from kiosk.settings.preferences import Preferences

PLAIN = '[teacher]\npin = ""\n'
BACKWARDS = {"rows": [21, 20, 16, 12], "columns": [19, 13, 6, 5]}
FOUND = check(
    {
        "display": {"controller": "sh1106", "rotate": 180},
        "keypad": BACKWARDS,
        "reader": {"repeat_gap": 1.5},
    }
)


def set_up(card, found=FOUND):
    assert results.keep(card.start().loaded.in_file, found, card.data)


def test_writing_the_default_is_a_change(card):
    set_up(card.write(PLAIN))
    card.start(dice=4)
    assert (card.settings, card.start().game.dice) == (FOUND, 4)
    card.write(PLAIN + '[display]\ncontroller = "ssd1306"\nrotate = 0\n[game]\ndice = 2').start()
    assert (card.settings.display, card.game.dice) == (Settings().display, 2)
    assert card.settings.keypad == FOUND.keypad


@pytest.mark.parametrize("before", [None, 0, 2, 3])
@pytest.mark.parametrize("after", [None, 0, 2, 3])
def test_the_set_up_and_the_teacher_follow_the_same_rule(card, before, after):
    def file(number):
        lines = f"[display]\nmargin = {number}\n[game]\ndice = {number or 1}"
        return PLAIN if number is None else PLAIN + lines

    set_up(card.write(file(before)), check({"display": {"margin": 4}}))
    card.start(dice=4)
    card.write(file(after))
    if before == after or (before, after) == (2, None):  # Deleting the default alters no value.
        expected = (4, 4)
    else:
        expected = (2, 2) if after is None else (after, after or 1)
    for _ in range(2):
        card.start()
        assert (card.settings.display.margin, card.game.dice) == expected


def test_a_choice_made_straight_after_an_edit_wins(card):
    card.write(PLAIN).start()
    card.write(PLAIN + "[game]\ndice = 2").start(dice=4, sound=False)
    assert (card.game.dice, card.start().game.dice) == (4, 4)


def test_a_line_wins_again_after_one_start_without_it(card):
    line = '[display]\ncontroller = "ssd1306"'
    set_up(card.write(PLAIN + line))
    card.write(PLAIN).start()
    assert card.write(PLAIN + line).start().settings.display.controller == "ssd1306"


def test_an_overruled_change_does_not_come_back(card):
    set_up(card.write(PLAIN))
    card.start(dice=4)
    card.write(PLAIN + "[display]\nrotate = 0\n[game]\ndice = 2").start()
    card.write(PLAIN).start()
    assert (card.settings.display.rotate, card.game.dice) == (0, 2)


def test_other_edits_and_other_spellings_change_nothing(card):
    set_up(card.write(PLAIN + "[game]\ndice = 3"))
    card.start(dice=4, pin="2468")
    card.write(f'# Room 4\n{PLAIN}[Game]\nDice = "3"\nsound = false\n[display]\nbus = 3').start()
    assert (card.game.dice, card.game.sound, card.pin) == (4, False, "2468")
    assert card.settings.display == replace(FOUND.display, bus=3)


def test_rows_and_columns_are_overruled_together(card):
    set_up(card.write(PLAIN))
    card.write(PLAIN + "[keypad]\nrows = [5, 6, 13, 19]").start()
    assert card.settings.keypad == Settings().keypad


def test_a_result_gives_way_if_the_file_gives_its_pin_to_another_part(card):
    set_up(card.write(PLAIN), check({"buttons": {"pins": [14, 17, 27, 22, 23, 26, 7, 8, 24, 25]}}))
    assert card.write(PLAIN + "[buzzer]\npin = 14").start().settings.buttons == Settings().buttons


@pytest.mark.parametrize("has_copy", [False, True])
def test_a_broken_file_overrules_nothing(card, has_copy):
    good = '[teacher]\npin = "7395"\n[game]\ndice = 3\n[display]\ncontroller = "ssd1309"\n'
    set_up(card.write(good))
    card.start(dice=1, pin="2468")
    if not has_copy:
        (card.data / "last-good-settings.json").unlink()
    card.write(good + "oops").start(sound=False)
    for _ in range(2):
        assert (card.game.dice, card.game.sound, card.pin) == (1, False, "2468")
        assert card.settings.display == FOUND.display
        card.write(good).start()


def test_no_flipped_bit_in_the_results_stops_a_start(card):
    set_up(card.write(PLAIN))
    kept = (card.data / results.RESULTS).read_bytes()
    for place in range(len(kept)):
        damaged = bytearray(kept)
        damaged[place] ^= 1 << place % 8
        (card.data / results.RESULTS).write_bytes(damaged)
        keypad = load(card.file, card.data).settings.keypad
        assert len({*keypad.rows, *keypad.columns}) == 8


def test_damaged_results_bring_the_set_up_back(card):
    (card.data / results.RESULTS).write_text("{")
    card.write(PLAIN).start()
    assert results.due(card.data)


@pytest.mark.parametrize(
    "damaged",
    [
        {"mode": ("chess", None)},
        {"mode": (["roll"], None)},
        {"dice": (99, None)},
        {"dice": ({}, None)},
        {"dice": (3, [2])},
        {"colour": ("red", None)},
        {"pin": (None, "7395")},
    ],
)
def test_choices_may_arrive_late_and_a_damaged_one_costs_only_itself(tmp_path, damaged):
    with closing(History(tmp_path, lambda event: None)) as history:
        preferences = Preferences(check({"teacher": {"pin": "7395"}}), history)
        before = preferences.game
        history.remembered.choose({"sound": (False, None)} | damaged)
        assert (preferences.game, preferences.pin) == (replace(before, sound=False), "7395")
