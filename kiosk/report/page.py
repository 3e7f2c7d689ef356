"""The history as one HTML file that needs nothing else, and prints a page for each class."""

from collections.abc import Iterator

from kiosk.game.middle import middle_words
from kiosk.game.modes import CHARTED_MODES, MODES
from kiosk.report import charts
from kiosk.report.classes import OUTCOMES, classes
from kiosk.report.reading import Reading
from kiosk.report.trend import percent_halved, share_by_chance
from kiosk.words import Language
from kiosk.words.templates import templates


def as_html(reading: Reading, language: Language, device: bool) -> Iterator[bytes]:
    environment = templates("kiosk.report", "templates", language)
    environment.filters |= {
        "percent_halved": percent_halved,
        "share_by_chance": share_by_chance,
        "middle_words": middle_words,
        "count_chart": charts.count_chart,
        "stage_chart": charts.stage_chart,
        "rounds_per_stage": charts.rounds_per_stage,
    }
    page = environment.get_template("report.html").stream(
        classes=classes(reading),
        device=device,
        outcomes=OUTCOMES,
        reading=reading,
        titles={name: mode.title for name, mode in MODES.items()},
        charted=", ".join(language.say(MODES[name].title) for name in CHARTED_MODES),
    )
    page.enable_buffering(1000)
    return map(str.encode, page)
