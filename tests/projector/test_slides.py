"""What the room is told, without a browser."""

import html
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from kiosk.game.rules import Range, Turn, Verdict
from kiosk.game.screens import Replay
from kiosk.web.projector.slides import slide
from kiosk.web.projector.view import describe
from kiosk.words import ENGLISH
from tests.made_up import MADE_UP, untranslated
from tests.projector.tour import tour
from tools.playing.table import OpenTable


def markup(table, language=ENGLISH):
    return describe(table.room, language)["html"]


def text(table):
    return " ".join(html.unescape(re.sub("<.*?>", " ", markup(table))).split())


def test_every_word_is_a_message(set_up):
    table = set_up(game={"dice": 4})
    for stop, _ in tour(table):
        without_python = re.sub(r"(?s)<(pre|code)\b.*?</\1>|<.*?>", " ", markup(table, MADE_UP))
        assert untranslated(html.unescape(without_python)) == [], stop


@pytest.mark.parametrize(
    ("mode", "keys", "menu", "words"),
    [
        ("roll", "30#50#30##*#12#", "7", "50% of guesses were near the middle"),
        ("roll", "30#50#30##", "", "50 was the exact middle"),
        ("race", "30##", "", "★ 31"),
    ],
)
def test_what_a_class_discusses_stays(set_up, mode, keys, menu, words):
    table = set_up(mode=mode)
    table.press(keys)
    if menu:
        table.menu(menu)
    before = text(table)
    table.leave(1000)
    assert not table.wires.panel.lit
    assert text(table) == before
    assert words in before


def test_the_room_is_warned_until_a_key_is_pressed(table):
    table.press("30#50#")
    table.leave(110)
    assert "ANYONE THERE?" not in text(table)
    table.leave(15)
    assert re.search("50 is TOO HIGH.*ANYONE THERE", text(table))
    table.press("#")
    assert "ANYONE THERE?" not in text(table)


def test_a_hidden_range_stays_hidden(set_up):
    table = set_up(game={"show_range": False})
    table.press("30#50#19#")
    for step in ("", "70#", "500#", "hint", "2"):
        table.hold("#") if step == "hint" else table.press(step)
        assert not {"20", "49", "30", "34"} & set(re.findall(r"\d+", text(table))), step
        assert not re.search('class="(band|mark bound|mark middle)', markup(table)), step


def test_bounds_are_not_shown_while_search_is_asked_for_them(set_up):
    table = set_up(mode="scopes")
    table.press("1###49#1")
    for keys in ("", "2", "7#"):
        table.press(keys)
        assert "search(0, 99)" in text(table)
        assert "48" not in text(table)
        assert "band" not in markup(table)
    table.press("48#")
    assert "high = 48" in text(table)


def test_halving_near_the_middle_is_not_given_the_exact_middles_promise(set_up):
    table = set_up(mode="luckproof")
    table.press("50#20#35#44#40#38#36#37#")
    assert "8 of 8 guesses near the middle. With the exact middle, 7 guesses" in text(table)


@pytest.fixture(scope="module")
def room(tmp_path_factory):
    table = OpenTable(tmp_path_factory.mktemp("data"))
    table.close()
    return table.room


@given(st.integers(0, 200), st.integers(0, 200))
def test_only_a_guess_that_keeps_the_guarantee_is_called_the_exact_middle(room, below, above):
    before = Range(0, below + above)
    turn = Turn(before, below, Verdict.CORRECT)
    headline = slide(replace(room, topic=Replay(1, turn))).headline
    if before.size == 1:
        assert headline == "0 was the only number left"
        return
    assert ("exact" in headline) == (max(below, above) == before.size // 2)
    assert ("not the middle" not in headline) == turn.halved


def test_the_growth_charts_share_one_marked_scale(set_up):
    table = set_up(mode="race")
    table.press("30#####")
    worst = []
    for _ in ("halving", "counting"):
        table.press("#")
        assert "0 5 10 15 20 guesses average worst" in text(table)
        worst.append(re.findall(r'class="worst ([\w-]*)" style="--share: ([\d.]+)', markup(table)))
    assert worst[0] == [("", "0.2"), ("", "0.35"), ("", "0.5"), ("", "0.7")]
    assert worst[1] == [("", "0.5"), *3 * [("runs-off", "1")]]


def test_the_worst_cases_are_drawn_to_scale(set_up):
    table = set_up(mode="race", game={"dice": 3})
    table.press("300###")
    bars = re.findall(r'--share: ([\d.]+)"></div>\s*<b>(\d+)', markup(table))
    assert bars[:3] == [("0.01", "10"), ("1.0", "1000"), ("1.0", "1000")]


def test_a_lost_round_is_charted_as_lost(set_up):
    table = set_up(mode="classic")
    table.press("".join(f"{guess}#" for guess in range(1, 11)))
    assert table.round.outcome == "lost"
    table.menu("7")
    assert "9 10 11 12 13 14+ 1 lost" in text(table)


def test_a_guess_near_the_middle_is_neither_blamed_nor_given_the_star(set_up):
    table = set_up(mode="luckproof")
    table.press("40#65#80#88#92#96#94#93###")
    assert "65 was near the middle The star needs the exact middle." in text(table)
    table.press("#1*#")
    assert "65 was near the middle" in text(table)
    assert "The star needs the exact middle." in text(table)
    assert '<h1 class="good"' not in markup(table)
