"""The lessons' printed pack, and their slides. Both are made from the same templates."""

from functools import cache
from typing import TYPE_CHECKING

from kiosk.game.middle import middle_words
from kiosk.game.rules import Range, Verdict
from kiosk.game.strategies import halving, search
from kiosk.lesson import programs
from kiosk.lesson.plans import LESSONS
from kiosk.words import Language

if TYPE_CHECKING:
    from jinja2 import Environment


@cache
def pack(language: Language, only: str | None = None) -> str:
    """One HTML page that needs no other file. It has every lesson, or only the one named."""
    chosen = [only] if only else list(LESSONS)
    return _templates(language).get_template("pack.html").render(chosen=chosen)


def slide_html(name: str, language: Language) -> str:
    """The HTML of a step's slide, for the projector."""
    slides = _templates(language).get_template("slides.html").module
    return str(getattr(slides, name)())


@cache
def _templates(language: Language) -> "Environment":
    from kiosk.words.templates import templates  # Jinja would delay the kiosk's first picture.

    environment = templates(__name__, "templates", language)
    environment.globals |= {
        **Verdict.__members__,
        "LESSONS": LESSONS,
        "programs": programs,
        # Each lesson's pages count from 1, so that they match its PDF and the kiosk's screen.
        "page": {sheet: n for lesson in LESSONS.values() for sheet, n in lesson.pages.items()},
        "middle_of": lambda low, high: language.say(middle_words(Range(low, high))),
        "worked_game": list(search(halving, Range.of_dice(2), secret=62)),
        "ranges": {dice: Range.of_dice(dice) for dice in (1, 2, 3, 4)},
    }
    return environment
