"""A start on a damaged settings file."""

import os

import pytest

from kiosk.settings import Settings, load
from kiosk.settings.loader import LAST_GOOD
from kiosk.settings.text import LARGEST

GOOD = '[teacher]\npin = "7395"\n[game]\ndice = 3\n[keypad]\nrows = [19, 13, 6, 5]\n'
NO_PIN = GOOD.replace("7395", "")
BROKEN = {
    "deleted": None,
    "emptied": "",
    "only a mark": "\ufeff",
    "zeros": "\0" * 16,
    "only a comment": "# Settings for",
    "only a heading": "[teacher]\n",
    "cut short": GOOD[:19],
    "wrong value": '[teacher]\npin = "7391"\n[game]\ndice = 5',
    "curly quotes": "[teacher]\npin = “7391”",
    "UTF-16": GOOD.encode("utf-16"),
    "brackets": "[keypad]\nrows = " + "[" * 500,
    "closed brackets": "[keypad]\nrows = " + "[" * 5000 + "]" * 5000,
    "braces": "[game]\ndice = " + "{a = " * 500,
    "impossible repeat": "[reader]\npattern = '(\\d{99999999999})'",
    "huge repeat": "[reader]\npattern = '(\\d{9999999})'",
    "nested groups": "[reader]\npattern = '" + "(" * 900 + ")" * 900 + "'",
    "long number": "[game]\ndice = " + "9" * 5000,
    "long hexadecimal": "[game]\ndice = 0x" + "F" * 5000,
    "long name": "[game]\n" + "x" * 5000 + " = 1",
    "too large": GOOD + "#" * LARGEST,
}
any_damage = pytest.mark.parametrize("content", BROKEN.values(), ids=BROKEN)


def fill_the_card(monkeypatch):
    def full(file):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)


@any_damage
def test_the_last_good_settings_and_pin_stand_in(card, content):
    good = card.write(GOOD).start().settings
    kept = (card.data / LAST_GOOD).read_bytes()
    card.write(content).start()
    assert (card.settings.keypad, card.game.dice) == (good.keypad, 3)
    assert (card.pin, card.locked) == ("7395", False)
    assert "the last good settings are used" in card.advice
    assert "739" not in card.advice
    assert len(card.advice) < 350
    assert (card.data / LAST_GOOD).read_bytes() == kept


@any_damage
def test_a_pin_that_was_set_on_a_full_card_never_leaves_the_page_open(card, monkeypatch, content):
    card.write(NO_PIN).start()
    fill_the_card(monkeypatch)
    assert card.write(GOOD).start().pin == "7395"
    assert card.write(content).start().locked
    assert "teacher's page" in card.advice
    assert not card.write(NO_PIN).start().locked


def test_with_no_copy_the_defaults_are_used_and_the_page_is_locked(card):
    card.write(GOOD + "oops").start()
    assert (card.settings.keypad, card.game.dice, card.locked) == (Settings().keypad, 2, True)
    assert "the usual settings are used" in card.advice
    assert not (card.data / LAST_GOOD).exists()


def test_a_pin_set_on_the_kiosk_still_opens_the_page(card):
    card.write(NO_PIN).start(pin="2468")
    card.write("oops").start()
    assert (card.pin, card.locked) == ("2468", False)


def test_a_file_that_is_too_large_is_refused_unread(card, monkeypatch):
    os.truncate(card.write("").file, 100 * LARGEST)
    monkeypatch.setattr("pathlib.Path.read_text", None)
    assert "under 1 MB" in load(card.file, card.data).mistake.advice


def test_a_file_at_the_limit_is_read_and_its_comments_are_not_copied(card):
    assert card.write(GOOD.ljust(LARGEST, "#")).start().advice == ""
    assert (card.data / LAST_GOOD).stat().st_size < 300


def test_the_pin_survives_a_cut_at_any_byte(card):
    for end in range(len(GOOD)):
        card.write(GOOD)
        load(card.file, card.data).keep()
        assert load(card.write(GOOD[:end]).file, card.data).settings.teacher.pin == "7395", end


def test_an_empty_file_is_good_on_a_kiosk_that_never_had_settings(card):
    for _ in range(2):
        assert (card.write("").start().advice, card.locked) == ("", False)


def test_only_an_empty_pin_takes_the_pin_away(card):
    card.write(GOOD).start()
    for _ in range(2):
        card.write("[game]\ndice = 4").start()
        assert (card.game.dice, card.pin) == (4, "7395")
        assert 'pin = ""' in card.advice
    assert (card.write(NO_PIN).start().pin, card.locked) == ("", False)


def test_no_flipped_bit_in_the_copy_stops_a_start_or_opens_the_teachers_page(card):
    kept = (card.write(GOOD).start().data / LAST_GOOD).read_bytes()
    card.write("")
    for place in range(len(kept)):
        damaged = bytearray(kept)
        damaged[place] ^= 1 << place % 8
        (card.data / LAST_GOOD).write_bytes(damaged)
        assert card.start().pin or card.locked


@pytest.mark.parametrize("left", [NO_PIN, None], ids=["Save As", "renamed"])
def test_a_misnamed_file_is_pointed_out_and_locks_the_page_until_it_is_gone(card, left):
    card.write(NO_PIN).start()
    copy = card.data / "d10-kiosk.toml.txt"
    copy.write_text(GOOD)
    assert card.write(left).start().locked
    assert copy.name in card.advice
    copy.replace(card.file)
    assert (card.start().pin, card.advice) == ("7395", "")


def test_an_exact_copy_of_the_file_is_no_mistake(card):
    (card.data / "d10-kiosk.toml.txt").write_bytes(card.write(GOOD).file.read_bytes())
    assert card.start().advice == ""


def test_loading_writes_nothing(card):
    assert load(card.write(GOOD).file, card.data / "data").with_choices().game.dice == 3
    assert not (card.data / "data").exists()
