"""The link that sets up every device in a class: writing one, and reading the one that was used."""

from collections.abc import Mapping
from typing import Any
from urllib.parse import parse_qsl, urlencode

from msgspec import Struct

from kiosk.lesson.plans import LESSONS
from kiosk.settings import CONTROLS
from kiosk.station.lesson import GROUPS_NEXT_GAME, Progress

LESSON_NUMBERS = {str(number): name for number, name in enumerate(LESSONS, 1)}
MOST_NAMED = 4  # The page names only this many ignored parameters, so that the game stays in view.
LONGEST_NAMED = 30


class Visit(Struct):
    """What a link asks for. It holds until the page is closed."""

    settings: dict[str, Any] = {}
    for_pupils: bool = False
    from_site: bool = False
    lesson: str = ""  # This is its name in LESSONS.
    ignored: list[str] = []


def write(address: str, settings: Mapping[str, Any], lesson_number: str) -> str:
    parameters = {"for": "pupils"}
    parameters |= {name: CONTROLS[name].text(value) for name, value in settings.items()}
    if lesson_number:
        parameters["lesson"] = lesson_number
    return f"{address}?{urlencode(parameters)}"


def read(query: str) -> Visit:
    visit = Visit()
    for name, text in parse_qsl(query.removeprefix("?"), keep_blank_values=True):
        # A language may name its country, as in de-AT.
        meant = text.split("-")[0] if name == "language" else text
        if name in CONTROLS and (value := CONTROLS[name].read(meant)) is not None:
            visit.settings[name] = value
        elif (name, text) == ("for", "pupils"):
            visit.for_pupils = True
        elif (name, text) == ("from", "site"):
            visit.from_site = True
        elif name == "lesson" and text in LESSON_NUMBERS:
            visit.lesson = LESSON_NUMBERS[text]
        elif len(visit.ignored) < MOST_NAMED:
            visit.ignored.append(f"{name}={text}"[:LONGEST_NAMED])
    return visit


def number_of(progress: Progress | None) -> str:
    """The number of the lesson in progress, or "". The pupils' link starts with it chosen."""
    for number, name in LESSON_NUMBERS.items():
        if progress and progress.step in LESSONS[name].steps:
            return number
    return ""


def after_moving_on(query: str) -> str:
    """Reloading the page must not put a group back at the start of lesson 1."""
    parameters = dict(parse_qsl(query.removeprefix("?"))) | {"mode": GROUPS_NEXT_GAME}
    del parameters["lesson"]
    return f"?{urlencode(parameters)}"


def qr_code(link: str) -> str:
    """A picture of the link's QR code, as a data: address."""
    import segno  # Only a teacher needs this, so it must not slow every start.

    return str(segno.make_qr(link).svg_data_uri(omitsize=True, light="white"))
