"""The documents that come with the case. They are drawn from the model's own numbers."""

from base64 import b64encode
from pathlib import Path

from kiosk.game.actions import HINT, MENU
from kiosk.station.live import PAUSE
from kiosk.words import ENGLISH, LANGUAGES
from kiosk.words.templates import templates
from tools.case import checks, finger, model

EXPLODED = Path(__file__).parents[2] / "docs/images/case-exploded.png"


def sheets(numbers, language=ENGLISH):
    """The faceplates, the hiding card and the hand-over sheet."""
    letters = {action.letter: action.button(language) for action in (MENU, HINT, PAUSE)}
    return _html("sheets", numbers | {"letters": letters}, language)


def cutting_template(numbers):
    return _html("template", numbers | {"probe": finger.PROBE})


def read_me():
    facts = {
        "bed": checks.BED,
        "layer": checks.LAYER,
        "exploded": b64encode(EXPLODED.read_bytes()).decode(),
        "languages": LANGUAGES,
        "variants": [variant for variant in model.VARIANTS if variant != model.RECOMMENDED],
    }
    return _html("read-me", facts)


def pdf(browser, html):
    with browser.new_page() as page:
        page.set_content(html)
        return page.pdf(prefer_css_page_size=True, print_background=True)


def _html(name, facts, language=ENGLISH):
    return templates("tools.case", "sheets", language).get_template(f"{name}.html").render(facts)
