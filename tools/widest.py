"""All that the panel can show, with the widest values that each message can take.

To look at it in a language: python -m tools.widest es sheet.png
"""

import logging
import sys
from collections import Counter
from functools import cache
from string import Formatter

from msgspec import Struct
from msgspec.structs import asdict, replace
from PIL import Image

from hardware.events import Fault
from kiosk import installing
from kiosk.game.modes import MODES
from kiosk.game.rules import Range, Verdict
from kiosk.game.screens import ClassChart, Costliest, Dark, Replay
from kiosk.game.tally import Tally
from kiosk.render import render
from kiosk.station.menus.dialogs import pages_of
from kiosk.station.menus.pin import LOCKED
from kiosk.testing import as_image
from kiosk.words import Message, language, tr, trn
from tools.gallery import passed
from tools.messages import extract

WIDEST = 9999  # all digits are as wide as each other
# Messages whose numbers cannot grow past what the tours give them.
BOUNDED = {
    *("{words}", "Roll die {number} of {count}"),
    *("GUESS {number} OF {limit}", "{n} try left", "{n} guess left."),
    *("ROLL DIE {number}", "RACE: DIE {number}", "Dice: {n}", "Dice: {n} from next round"),
    *("{n} die: {range}", "Roll {n} die under the cup. Do not tell me!"),
    *("With the exact middle, {n} guess is enough."),
    *("Catch me in {n} guesses!", "It can be done in {n} guesses.", "{range} in {goal} guesses"),
    *("goal: {n} tries", "ONLY {n} GUESSES!"),
}
TAKE_TURNS = ([verdict.words for verdict in Verdict], [mode.title for mode in MODES.values()])

# What these files say reaches the panel as a fault: its name, or its pages of advice.
FAULTS = (
    *("hardware/", "kiosk/settings/", "kiosk/history/", "kiosk/web/projector/server.py"),
    *("kiosk/station/loop.py", "kiosk/pi/service.py"),
)


@cache
def messages_of(*paths):
    """With 88 for each value."""
    found = []
    for entry in extract():
        if any(file.startswith(paths) for file, _ in entry.locations):
            one, many = entry.id if entry.pluralizable else (entry.id, None)
            names = [name for _, name, _, _ in Formatter().parse(many or one) if name]
            found.append(_message(one, many, dict.fromkeys(names, 88)))
    return found


def _message(one, many, values):
    return trn(one, many, values.pop("n", 88), **values) if many else tr(one, **values)


def widened(value, turn):
    """Each `turn` names another verdict and another game."""
    if isinstance(value, Replay | Costliest):
        return replace(value, step=WIDEST)
    if isinstance(value, Struct):
        return replace(value, **{k: widened(v, turn) for k, v in asdict(value).items()})
    if isinstance(value, tuple):
        return tuple(widened(part, turn) for part in value)
    if not isinstance(value, Message) or value.id in BOUNDED:
        return value
    values = {name: _widest(name, part, turn) for name, part in value.values.items()}
    return _message(value.id, value.plural, values)


def _widest(name, value, turn):
    for others in TAKE_TURNS:
        if value in others:
            return others[turn % len(others)]
    if isinstance(value, int) and name not in ("digit", "pin"):
        return max(value, WIDEST)
    return widened(value, turn)


def _distinct(screens):
    return [s for s in {repr(screen): screen for screen in screens}.values() if s != Dark()]


@cache
def played():
    return _distinct([*(screen for screen, _ in passed()), *installing.STEPS.values(), LOCKED])


@cache
def banners():
    """A fault's name starts with a capital, and is no sentence."""
    named = [m for m in messages_of(*FAULTS) if m[0].isupper() and not {".", "("} & set(m)]
    return list(dict.fromkeys([*named, *(banner for _, banner in passed() if banner)]))


def widest(language):
    turns = range(max(map(len, TAKE_TURNS)))
    screens = played() + [widened(screen, turn) for screen in played() for turn in turns]
    for whole in (Range(1, 500), *map(Range.of_dice, (1, 2, 3, 4))):
        screens.append(
            ClassChart(
                Tally(
                    whole,
                    Counter({1: WIDEST}),
                    WIDEST,
                    hinted=WIDEST,
                    lost=WIDEST,
                    wrong_way=WIDEST,
                )
            )
        )
    advice = [message for message in messages_of(*FAULTS) if message not in banners()]
    for n, text in enumerate(advice):
        screens += pages_of(Fault("", banners()[n % len(banners())], text), language)
    return _distinct(screens)


def contact_sheet(screens, language, across=10):
    sheet = Image.new("L", (132 * across, 68 * -(-len(screens) // across)), "grey")
    for n, screen in enumerate(screens):
        image = as_image(render(screen, "", language))
        sheet.paste(image, (2 + n % across * 132, 2 + n // across * 68))
    return sheet


if __name__ == "__main__":
    logging.disable(logging.WARNING)  # The tours cause faults on purpose.
    code, file = sys.argv[1:]
    contact_sheet(widest(language(code)), language(code)).save(file)
