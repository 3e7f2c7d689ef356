"""The snapshot tells a page what can be used, and nothing there needs a hold."""

import re
from random import Random

import pytest

from kiosk.game.modes import MODES
from kiosk.game.screens import PartsTest
from kiosk.render import draw
from kiosk.render.lettering import KEY
from kiosk.station.layers import Layer
from kiosk.words import language_at
from tests.player import next_keys


@pytest.fixture
def page(set_up):
    return set_up(browser=True, reader={"port": "loop://"})


@pytest.mark.parametrize("mode", MODES)
def test_whatever_the_screen_offers_is_live_and_whatever_is_not_live_says_why(set_up, mode):
    table, random = set_up(mode=mode, browser=True, reader={"port": "loop://"}), Random(3)
    for _ in range(70):
        shown, live = table.station.snapshot, table.live
        words = " ".join(mark.text for mark in draw(shown.screen, shown.language).marks)
        for_now = re.sub(r"then\s+\[#\]", "", words)
        offered = "".join(KEY.findall(for_now)).replace("0-9", "0123456789")
        assert set(offered) <= set(live.keys), words
        assert "hold" not in words.lower()
        buttons = [action.button(shown.language) for action in live.everything if action.label]
        for named in re.findall(r"Press ([A-Z]\w+)", words):
            assert any(button.startswith(named) for button in [*buttons, "Roll a die"]), words
        dead = sorted(set("0123456789*#") - set(live.keys))
        luck = random.random()
        if luck < 0.15 and dead:
            table.press(random.choice(dead))
            assert table.screen == shown.screen or live.offers("hide")
            assert table.banner, words
        elif luck < 0.25:
            table.ask(random.choice([a.name for a in live.everything if a.held or a.letter]))
        elif luck < 0.3:
            table.roll(b"4\n")
            assert live.tray != bool(table.banner) or shown.banner
        elif table.layers.top is Layer.PAUSE:
            table.ask("go on")
        elif luck < 0.4 or table.layers.top is not Layer.ROUND:
            table.press("*")
        else:
            table.press(next_keys(table, random))
        table.leave(2)


def test_after_one_die_from_the_tray_the_second_can_be_typed(page):
    page.roll(b"4\n")
    assert (page.live.keys, page.live.buttons, page.live.tray) == ("0123456789*", True, True)
    page.press("7")
    assert (page.live.keys, page.live.buttons, page.live.tray) == ("*#", False, False)


@pytest.mark.parametrize("ending", ["hide", "menu", "pause", "teacher"])
def test_with_both_dice_in_it_says_peek_and_the_peek_does_not_linger(page, ending):
    page.press("73")
    page.sees("READY?", "Press Peek")
    assert not page.live.offers("hint")
    page.ask("peek")
    page.sees("7 3", "Press Hide")
    assert page.room.screen.peek == ""
    page.ask(ending)
    assert page.layers.screen_of(Layer.ROUND).peek == ""


def test_the_screen_tells_the_trays_dice_from_real_ones(page):
    page.sees("Press Roll a die", "real die")
    page.roll(b"4\n")
    page.sees("I have die 1 already.", "real die")


def test_enter_is_live_only_once_there_is_a_number(page):
    page.press("73#")
    assert "#" not in page.live.keys
    page.press("#")
    page.sees("Type a number now")
    page.press("5")
    assert "#" in page.live.keys


@pytest.mark.parametrize(
    ("keypad", "has_letters"), [("4x4", True), ("3x4", False), ("browser", False)]
)
def test_the_hardware_test_lists_only_the_keys_that_are_there(keypad, has_letters):
    marks = draw(PartsTest(frozenset(), frozenset(), "-", ()), language_at(keypad, "en")).marks
    assert ({mark.text for mark in marks} >= set("ABCD")) == has_letters


def test_the_tray_says_why_it_is_not_wanted(page):
    page.press("73#")
    page.roll(b"4\n")
    assert page.station.snapshot.words.startswith("Type a number now.")


def test_a_round_is_ended_and_the_parts_test_left_with_no_hold(page):
    page.press("73#50#")
    page.ask("menu")
    page.press("2")
    page.ask("yes")
    page.sees("FIND MY NUMBER")
    page.ask("teacher")
    page.press("7#")
    page.ask("done")
    page.sees("TEACHER")


def test_the_teachers_button_still_asks_for_the_pin(set_up):
    table = set_up(browser=True, teacher={"pin": "1234"})
    table.ask("teacher")
    table.sees("TEACHER'S PIN")


@pytest.mark.parametrize(
    ("options", "kept"),
    [
        ({"browser": True}, True),
        ({"browser": True, "game": {"idle_seconds": 120}}, False),
        ({}, False),
    ],
    ids=["a page", "a page with a setting", "a kiosk"],
)
def test_long_thought_ends_a_round_only_where_others_may_be_waiting(set_up, options, kept):
    table = set_up(**options)
    table.press("73#50#")
    table.leave(900)
    assert bool(table.round.turns) == kept
