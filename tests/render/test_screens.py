from itertools import combinations
from typing import get_args

import pytest
from msgspec.structs import replace
from PIL import Image

from kiosk.game.rules import Verdict
from kiosk.game.screens import Card, Dark, Screen
from kiosk.render import draw
from kiosk.render.canvas import Canvas
from kiosk.render.lettering import NUMBER
from kiosk.render.reading import written
from kiosk.testing import as_image
from tests.made_up import MADE_UP, untranslated
from tests.render.proofread import keys_named, misprints
from tools.gallery import PICTURES, picture, tour

NAMES = sorted(path.stem for path in PICTURES.glob("*.png"))


@pytest.fixture(scope="module")
def screens():
    return tour()


def test_there_is_a_picture_for_each_stop_of_the_tour_and_each_kind_of_screen(screens):
    assert sorted(screens) == NAMES
    assert {type(screen) for screen, _ in screens.values()} == set(get_args(Screen)) - {Dark}


@pytest.mark.parametrize("name", NAMES)
def test_a_screen_matches_its_picture_and_has_no_misprint(screens, name):
    assert misprints(screens[name][0]) == []
    with Image.open(PICTURES / f"{name}.png") as recorded:
        assert picture(*screens[name]).tobytes() == recorded.tobytes()


MOVE_ON_UNASKED = {"goodbye", "set-up-let-go", "win-tumbling", "win-landing", "win-landed"}
MOVE_ON_UNASKED |= {"set-up-still-die"}
TAKE_ANY_KEY = {"set-up-picture", "set-up-slip", "set-up-unheard", "set-up-waiting"}
TAKE_ANY_KEY |= {"set-up-loose-wire", "set-up-loose-wire-or-spare"}


@pytest.mark.parametrize("name", sorted(set(NAMES) - MOVE_ON_UNASKED - TAKE_ANY_KEY))
def test_a_screen_names_a_next_key_even_under_a_fault(screens, name):
    screen, banner = screens[name]
    assert keys_named(screen, banner)
    assert keys_named(screen, "No dice reader")


@pytest.mark.parametrize("name", NAMES)
def test_every_word_on_a_screen_is_a_message(screens, name):
    screen, banner = screens[name]
    if name.startswith("fault-explained"):  # its pages are cut after they are translated
        screen = replace(screen, lines=())
    if name == "set-up-language":  # Each language is listed under its own name.
        screen = replace(screen, actions=())
    assert untranslated(written(screen, banner, MADE_UP)) == []


def test_the_proofreader_notices_each_kind_of_misprint(monkeypatch):
    assert "clipped" in misprints(Card("W" * 30, ()))[0]
    assert "glyph" in misprints(Card("ЧАЙ", ()))[0]
    assert not keys_named(Card("HELLO", (), ()))
    assert not keys_named(Card("[1] HELLO", ("a", "b", "c")), "A fault") >= {"1", "#"}
    monkeypatch.setattr("kiosk.render.layout.HEADER", 16)
    assert "row 16" in misprints(Card("Goodbye", ()))[0]
    monkeypatch.setattr("kiosk.render.layout.FOOTER", 28)
    assert "overlaps" in misprints(Card("HELLO", ("A line that goes right across",)))[0]


def height(screen, text):
    (box,) = [mark.box for mark in draw(screen).marks if mark.text == text]
    return box[3] - box[1]


def test_what_matters_can_be_read_across_a_table(screens):
    assert height(screens["too-high"][0], Verdict.TOO_HIGH.words) >= 16
    assert height(screens["too-low"][0], Verdict.TOO_LOW.words) >= 16
    assert height(screens["correct"][0], Verdict.CORRECT.words) >= 16
    assert height(screens["roller-returns"][0], Verdict.TOO_LOW.words) >= 16
    assert height(screens["typing"][0], "9") >= 30


def test_no_two_large_digits_look_alike_and_zero_is_hollow():
    def glyph(digit):
        canvas = Canvas()
        canvas.text(0, 48, digit, NUMBER)
        return as_image(canvas.image)

    for one, other in combinations(map(glyph, "0123456789"), 2):
        assert (int.from_bytes(one.tobytes()) ^ int.from_bytes(other.tobytes())).bit_count() > 40
    assert not glyph("0").getpixel((10, 32))
    assert glyph("8").getpixel((10, 32))
