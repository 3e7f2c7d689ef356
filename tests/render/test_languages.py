"""All that the panel can show is proofread in every language, at its widest."""

import unicodedata

import pytest

from kiosk.game.actions import remark
from kiosk.game.modes import MODES
from kiosk.game.rules import Verdict
from kiosk.game.screens import Card, Reveal
from kiosk.game.strategies import MEANINGS
from kiosk.render import draw, layout
from kiosk.render.canvas import Canvas
from kiosk.render.lettering import NARROW, TINY, VERDICT, typeset
from kiosk.render.sentences import spoken
from kiosk.words import ENGLISH, LANGUAGES, language, language_at
from tests.made_up import MADE_UP, untranslated
from tests.render.proofread import Noting, banner_misprints, keys_named, misprints
from tools.widest import FAULTS, banners, messages_of, played, widest

ON_THE_PANEL = (
    *FAULTS,
    *(
        "kiosk/game/",
        "kiosk/station/menus/",
        "kiosk/doctor/",
        "kiosk/station/snapshot.py",
        "kiosk/pi/stick/",
    ),
    *("kiosk/render/cards.py", "kiosk/render/charts.py", "kiosk/render/rounds.py"),
    "kiosk/render/replay.py",
    "kiosk/installing.py",
)
CAPITALS = "ÀÁÂÄÇÈÉÊËÍÎÏÑÓÔÖÙÚÛÜ"


@pytest.fixture(params=LANGUAGES)
def tongue(request):
    return language(request.param)


def test_every_message_of_the_panel_is_among_the_screens_proofread():
    drawn = {"go"}  # This is only on a page's button.
    for keypad in ("3x4", "4x4", "browser"):
        english = Noting(language_at(keypad, "en"))
        for screen in widest(english):
            draw(screen, english)
        drawn |= english.ids
    projected = {mode.opening.id for mode in MODES.values()}
    projected |= {"{halved} of {n} guess near the middle.", "{n} guess went the wrong way."}
    projected |= {meaning.id for meaning in MEANINGS.values()}
    undrawn = {message.id for message in messages_of(*ON_THE_PANEL)} - drawn - projected
    assert undrawn == {"For {secret}, {guess} is {verdict}."}  # which is only spoken


def test_every_word_that_is_drawn_or_spoken_is_a_message():
    """But for the names of languages, and of a file."""
    words = set()
    for screen in widest(MADE_UP):
        if isinstance(screen, Card) and screen.aloud == (" ".join(screen.lines),):
            continue  # a fault's pages are cut after they are translated
        drawn = " ".join(mark.text for mark in draw(screen, MADE_UP).marks)
        words |= {*untranslated(drawn), *untranslated(spoken(screen, MADE_UP))}
    assert words == {*LANGUAGES.values(), "kiosk", "problem", "txt"}


def test_no_screen_or_banner_has_a_misprint(tongue):
    assert {found for screen in widest(tongue) for found in misprints(screen, tongue)} == set()
    assert [found for banner in banners() for found in banner_misprints(banner, tongue)] == []


@pytest.mark.parametrize("keypad", ["3x4", "browser"])
def test_no_screen_has_a_misprint_with_another_keypad(tongue, keypad):
    other = language_at(keypad, tongue.code)
    assert {found for screen in played() for found in misprints(screen, other)} == set()
    assert [found for banner in banners() for found in banner_misprints(banner, other)] == []


def test_the_proofreader_notices_a_broken_word_and_a_long_banner():
    assert "cut short" in misprints(Card("", ("Donaudampfschifffahrtsgesellschaftskapitän",)))[0]
    assert "clipped" in banner_misprints("W" * 30)[0]


def test_a_banner_hides_no_more_keys_than_in_english(tongue):
    for screen in played():
        if keys_named(screen, banner := banners()[0]):
            assert keys_named(screen, banner, tongue), screen


def test_play_needs_the_tiny_font_no_more_than_english_does(tongue):
    def tiny(screen, tongue):
        return [mark.text for mark in draw(screen, tongue).marks if mark.font == TINY]

    worse = [s for s in played() if len(tiny(s, tongue)) > len(tiny(s, ENGLISH))]
    # French needs the tiny font for a proof that has four digits.
    proofs = [s for s in worse if tongue.code == "fr" and s.title == "I TOLD THE TRUTH"]
    assert [tiny(screen, tongue) for screen in worse if screen not in proofs] == []


@pytest.mark.parametrize("verdict", Verdict)
def test_a_verdict_fills_the_header_and_stands_clear_of_its_arrow(tongue, verdict):
    layout.verdict(canvas := Canvas(tongue), verdict, 16)
    (word,) = [mark.box for mark in canvas.marks if mark.text]
    left, right = sorted(mark.box for mark in canvas.marks)
    assert (word[1], word[3]) == (0, 16)
    assert right[0] - left[2] >= 2


def test_the_spanish_verdicts():
    def header(verdict):
        marks = draw(Reveal(verdict, "", "", ()), language("es")).marks
        return [(mark.text, mark.font) for mark in marks if mark.text]

    assert header(Verdict.TOO_HIGH) == [("ALTO", VERDICT)]
    assert header(Verdict.TOO_LOW) == [("BAJO", VERDICT)]


@pytest.mark.parametrize("font", [VERDICT, NARROW, *layout.HEADINGS])
def test_each_accented_capital_has_its_accent(font):
    def rows(letter):
        drawn = typeset(letter, font)
        assert not drawn.missing
        assert drawn.ink.bitmap.height <= 16
        return tuple(drawn.ink.bitmap.rows)

    plain = {unicodedata.normalize("NFD", letter)[0] for letter in CAPITALS}
    letters = [*CAPITALS, *plain, *"JQŒ¡"]
    assert len(set(map(rows, letters))) == len(letters)


@pytest.mark.parametrize("words", [CAPITALS[:10], CAPITALS[10:], "¿¡ßœŒ «\xa0É\xa0» „ç“ ’…"])
def test_accents_and_marks_are_whole_in_every_place(words):
    assert misprints(Card(words, (words,), (remark(words),))) == []
    assert misprints(Card("A", ("A", "A", words), ())) == []
    assert banner_misprints(words) == []
