"""A start on a damaged settings file, and what becomes of the teacher's choices."""

import os
from pathlib import Path
from types import SimpleNamespace

import pytest

from kiosk.settings import Game, Settings, check, load
from kiosk.settings.last_good import LAST_GOOD
from kiosk.settings.preferences import Preferences
from kiosk.settings.values import as_table

GOOD = '[teacher]\npin = "7395"\n[game]\ndice = 3\n[keypad]\nrows = [19, 13, 6, 5]\n'
TEMPLATE = Path(__file__).parents[2] / "systemd/d10-kiosk.toml"


@pytest.fixture
def start(tmp_path):
    def start(content):
        file = tmp_path / "d10-kiosk.toml"
        file.unlink(missing_ok=True)
        if content is not None:
            file.write_bytes(content if isinstance(content, bytes) else content.encode())
        loaded = load(file, tmp_path / "data", keep=True)
        return loaded.settings, loaded.mistake

    start.copy = tmp_path / "data" / LAST_GOOD
    return start


def history(**choices):
    kept = SimpleNamespace(choices=choices)
    kept.choose = lambda choices: setattr(kept, "choices", choices)
    return SimpleNamespace(remembered=kept)


@pytest.mark.parametrize(
    "left", [None, "", "\r\n", "\ufeff", "\0" * 16, "# Settings for", "[teacher]\n", GOOD[:17]]
)
def test_a_file_cut_to_nothing_is_damage_and_the_copy_survives(start, left):
    good, _ = start(GOOD)
    kept = start.copy.read_bytes()
    settings, fault = start(left)
    assert as_table(settings) == as_table(good)
    assert "the last good settings are used" in fault.advice
    assert start.copy.read_bytes() == kept


def test_the_pin_survives_a_cut_at_any_byte_of_the_template(start, monkeypatch):
    monkeypatch.setattr(os, "fsync", lambda file: None)
    text = TEMPLATE.read_text().replace('pin = ""', 'pin = "7395"')
    start(text)
    kept = start.copy.read_bytes()
    for end in range(text.index("[display]")):
        assert start(text[:end])[0].teacher.pin == "7395", end
        start.copy.write_bytes(kept)


def test_a_cut_that_leaves_a_smaller_number_is_damage(start):
    text = "[game]\nidle_seconds = 300\ndice = 3\n"
    good, _ = start(text)
    assert start(text[:23])[0] == good
    assert start(text[:26]) == (Settings(game=Game(idle_seconds=300)), None)


def test_an_empty_file_is_good_on_a_kiosk_that_never_had_settings(start):
    assert start("") == start("") == (Settings(), None)


def test_only_an_empty_pin_takes_the_pin_away(start):
    start(GOOD)
    for _ in range(2):
        settings, fault = start("[game]\ndice = 4")
        assert (settings.game.dice, settings.teacher.pin) == (4, "7395")
        assert 'pin = ""' in fault.advice
    assert start('[teacher]\npin = ""') == (Settings(), None)


def test_the_copy_that_the_first_release_wrote_is_read(start):
    start.copy.parent.mkdir()
    start.copy.write_text('{"display":{"address":null},"teacher":{"pin":"7395"},"game":{"dice":3}}')
    settings, _ = start("")
    assert (settings.teacher.pin, settings.game.dice) == ("7395", 3)


def test_the_copy_is_synced_before_it_replaces_the_old_one(start, monkeypatch):
    start(GOOD)
    kept = start.copy.read_bytes()

    def full(file):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    settings, fault = start(GOOD.replace("dice = 3", "dice = 4"))
    assert (settings.game.dice, fault, start.copy.read_bytes()) == (4, None, kept)


def test_no_flipped_bit_in_the_copy_stops_a_start_or_opens_the_teachers_page(start):
    start(GOOD)
    kept = start.copy.read_bytes()
    for place in range(len(kept)):
        damaged = bytearray(kept)
        damaged[place] ^= 1 << place % 8
        start.copy.write_bytes(damaged)
        assert start("")[0].teacher.pin


def test_with_no_copy_the_sound_lines_are_used_and_no_copy_is_claimed(start):
    settings, fault = start(GOOD.replace("dice = 3", "dice = 3\nsound = maybe"))
    assert (settings.teacher.pin, settings.game.dice) == ("7395", 3)
    assert settings.keypad.rows == (19, 13, 6, 5)
    assert "last good" not in fault.advice
    assert not start.copy.exists()


NO_PIN = '[teacher]\npin = ""\n[game]\ndice = 3\n'
# Each is an earlier good file, if there was one, and what the teacher chose on the kiosk.
OPEN_KIOSKS = {
    "new": (None, {}),
    "no PIN in the file": (NO_PIN, {}),
    "PIN removed on the kiosk": (GOOD, {"pin": ("", "7395")}),
    "PIN removed, and no copy": (None, {"pin": ("", "")}),
}


@pytest.mark.parametrize(("before", "choices"), OPEN_KIOSKS.values(), ids=OPEN_KIOSKS)
def test_a_sound_pin_in_a_broken_file_holds(start, before, choices):
    if before:
        start(before)
    settings, fault = start('[teacher]\npin = "7391"\n[game]\ndice = 5')
    assert Preferences(settings, history(**choices)).pin == "7391"
    assert ("new PIN" in fault.advice) == bool(before)
    assert "7391" not in fault.advice


@pytest.mark.parametrize(("before", "choices"), OPEN_KIOSKS.values(), ids=OPEN_KIOSKS)
def test_a_pin_that_cannot_be_read_locks_the_page(start, before, choices):
    if before:
        start(before)
    for content in (
        "[teacher]\npin = “7391”",
        '[teacher]\npin = ""\npin = 0391',
        'pin = "7391"',
        '[teachr]\npin = "7391"',
        '[buzzer]\npin = "7391"',
        '[game]\nteacher_pin = "7391"',
        '[teacher]\npin = "7391"'.encode("utf-16"),
    ):
        settings, fault = start(content)
        kept = history(**choices)
        assert Preferences(settings, kept).pin == ("7395" if before == GOOD else "locked"), content
        assert kept.remembered.choices == choices
        assert ("teacher's page" in fault.advice) == (before != GOOD)


@pytest.mark.parametrize("left", [NO_PIN, None], ids=["Save As", "renamed"])
def test_a_pin_in_a_misnamed_file_locks_the_page_until_that_is_gone(start, tmp_path, left):
    start(NO_PIN)
    (tmp_path / "d10-kiosk.toml.txt").write_text(GOOD)
    assert start(left)[0].teacher.pin == "locked"
    (tmp_path / "d10-kiosk.toml.txt").unlink()
    assert start(left)[0].teacher.pin == ""


def test_a_pin_set_on_the_kiosk_opens_a_locked_page_and_can_be_removed(start):
    preferences = Preferences(start("[teacher]\npin = “7391”")[0], history(pin=("2468", "")))
    assert preferences.pin == "2468"
    preferences.choose("pin", "")
    assert preferences.pin == ""


@pytest.mark.parametrize(
    ("before", "choices"), [(NO_PIN, {}), (GOOD, {"pin": ("", "7395")})], ids=["file", "kiosk"]
)
def test_a_mistake_that_leaves_the_pin_line_alone_does_not_lock_the_page(start, before, choices):
    start(before)
    for slip in (before.replace("dice = 3", "dice = 5"), before.replace("[game]\n", "")):
        assert Preferences(start(slip)[0], history(**choices)).pin == ""


def test_nothing_is_written_unless_it_is_asked_for(tmp_path):
    (tmp_path / "file.toml").write_text(GOOD)
    assert load(tmp_path / "file.toml", tmp_path / "data").with_choices().game.dice == 3
    assert not (tmp_path / "data").exists()


def test_with_no_copy_and_no_pin_the_page_stays_open(start):
    settings, _ = start('[teacher]\npin = ""\n[buzzer]\npin = 5\n[game]\ndice = 3')
    assert (settings.teacher.pin, settings.game.dice, settings.buzzer.pin) == ("", 3, False)


def test_the_teachers_choices_outlast_a_mistake_with_no_copy(start):
    kept = history(dice=(1, 3), pin=("2468", "7395"))
    preferences = Preferences(start("[game]\ndice = 33")[0], kept)
    assert (preferences.game.dice, preferences.pin) == (1, "2468")
    preferences.choose("sound", False)
    preferences = Preferences(start(GOOD)[0], kept)
    assert (preferences.game, preferences.pin) == (Game(dice=1, sound=False), "2468")
    assert Preferences(start(GOOD.replace("7395", "1111"))[0], kept).pin == "1111"


def test_a_copy_from_save_as_is_pointed_out(start, tmp_path):
    (tmp_path / "d10-kiosk.toml.txt").write_text(GOOD)
    assert start(GOOD)[1] is None
    settings, fault = start(GOOD.replace("dice = 3", "dice = 4"))
    assert settings.game.dice == 4
    assert "d10-kiosk.toml.txt" in fault.advice


@pytest.mark.parametrize(
    "choice",
    [
        {"mode": ("chess", "roll")},
        {"mode": (["roll"], "roll")},
        {"dice": (99, 2)},
        {"dice": ({}, 2)},
        {"dice": (3, [2])},
        {"colour": ("red", None)},
        {"pin": (None, "7395")},
    ],
)
def test_a_stored_choice_that_is_not_allowed_costs_only_itself(choice):
    settings = check({"teacher": {"pin": "7395"}})
    preferences = Preferences(settings, history(sound=(False, True), **choice))
    assert (preferences.game, preferences.pin) == (Game(sound=False), "7395")


def test_choices_that_arrive_after_the_start_apply_under_the_same_rule():
    kept = history()
    preferences = Preferences(Settings(), kept)
    kept.remembered.choices = {"dice": (4, 2), "pin": ("2468", ""), "mode": ("race", "mind")}
    assert (preferences.game, preferences.pin) == (Game(dice=4), "2468")
