"""The printable lesson pack. Each lesson has the teacher's pages first, and then the children's."""

from functools import cache

from kiosk.game.middle import middle_words
from kiosk.game.rules import Range, Verdict
from kiosk.game.strategies import counting, halving, score, search
from kiosk.lesson import programs
from kiosk.lesson.plans import LESSONS
from kiosk.words import Language

# These are in the order of printing. Each is a template, and fills one sheet of A4 or Letter.
SHEETS = {
    "find": ("plan", "other-rooms", "answers", "middle", "exit", "paper", "pictures"),
    "write": ("second-plan", "second-answers", "functions", "write", "mend", "why"),
}


@cache
def pack(language: Language, only: str | None = None) -> str:
    """One HTML page that needs no other file. It has every lesson, or only the one named."""
    from kiosk.words.templates import templates  # Jinja would delay the kiosk's first picture.

    chosen = [only] if only else list(LESSONS)
    sheets = [sheet for name in chosen for sheet in SHEETS[name]]
    ranges = {dice: Range.of_dice(dice) for dice in (1, 2, 3, 4)}
    environment = templates(__name__, "templates", language)
    environment.globals |= {
        **Verdict.__members__,
        "LESSONS": LESSONS,
        "SHEETS": SHEETS,
        "programs": programs,
        "chosen": chosen,
        "page": {name: number for number, name in enumerate(sheets, 1)},
        "middle_of": lambda low, high: language.say(middle_words(Range(low, high))),
        "worked_game": list(search(halving, ranges[2], secret=62)),
        "costs": [
            (dice, whole, score(halving, whole), score(counting, whole))
            for dice, whole in ranges.items()
        ],
    }
    return environment.get_template("pack.html").render()
