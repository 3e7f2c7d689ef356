"""The projector's page: its HTML and its state. It needs no server, and is given no secret."""

from functools import cache
from typing import TYPE_CHECKING

from kiosk.game.rules import Range
from kiosk.game.screens import RUNGS, ClassChart, Growth, Race, Worst
from kiosk.lesson import slide_html
from kiosk.render.lettering import KEY
from kiosk.station.menus.idle import WARNING
from kiosk.station.snapshot import Room
from kiosk.web.projector import cards, number_line
from kiosk.web.projector.slides import slide
from kiosk.words import Language, tr

if TYPE_CHECKING:
    from jinja2 import Environment

TITLE = tr("Projector")
# These name the macros in charts.html.
_CHARTS = {Race: "race", Worst: "worst", Growth: "growth", ClassChart: "class_chart"}


def html(language: Language) -> str:
    return _templates(language).get_template("projector.html").render()


def describe(room: Room, language: Language) -> dict[str, str]:
    """The page has no rules and no words of its own: it is sent what to show, as HTML."""
    template = _templates(language).get_template("slide.html")
    return {
        "language": language.code,
        "title": language.say(TITLE),
        "html": template.render(room=room, slide=slide(room)),
    }


@cache
def _templates(language: Language) -> "Environment":
    # This is imported late, so that the one file starts without loading Jinja.
    from kiosk.words.templates import templates

    environment = templates("kiosk.web.projector", "templates", language)
    environment.globals |= {"charts": _CHARTS, "warning": WARNING, "title": TITLE}
    environment.globals |= {
        "lessons_slide": slide_html,
        "cards": cards.html,
        "number_line": number_line.html,
        "band": number_line.band,
    }
    environment.globals["ladder"] = {rung: Range.of_dice(rung) for rung in RUNGS}
    environment.filters["split_at_keys"] = lambda words: KEY.split(language.say(words))
    return environment
