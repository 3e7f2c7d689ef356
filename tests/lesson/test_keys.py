"""Every string of keys that is printed for a teacher works from any screen, with or without a PIN.

The keys go in as events here, since the wires would take minutes. test_pace.py uses the wires.
"""

import pytest

from hardware.events import Fault, Held, Pressed, Released
from hardware.keys.debounce import HOLD
from kiosk.game.screens import ClassChart, Dark
from kiosk.render.reading import written
from kiosk.station.layers import Layer
from kiosk.station.menus.choices import POWER_OFF
from kiosk.words import ENGLISH
from tests.lesson.keys import DOCS, HANDOVER, IF_ASKED, in_prose, in_table, strokes

MENU, TEACHER = ("hold *",), ("hold *", "8", "PIN #")
GUESSING = "62#49#"


def send(table, seconds, *events):
    """Let the seconds pass, and then the events happen."""
    end = table.clock.now + seconds
    while table.clock.now < end:
        table.clock.now = min(end, table.station.deadline)
        table.history.poll(table.clock.now)
        table.station.step(table.clock.now)
    table.station.step(end, *events)


def press(table, *keys):
    for key, held in strokes(table, keys):
        send(table, 0.8, Pressed(key))
        if held:
            send(table, HOLD, Held(key))
        send(table, 0.2, Released(key))


def shown(table):
    return written(table.screen, "", ENGLISH)


# The keys that lead there, the seconds that then pass, and words on that screen.
STATES = {
    "start": ((), 0, "ROLL DIE 1"),
    "mid-dice": (("6",), 0, "ROLL DIE 2"),
    "mid-guess": ((GUESSING, "7"), 0, "GUESS 2"),
    "finished": (("62#62#",), 0, "CORRECT"),
    "racing": ((*MENU, "6", "#"), 0, "halving"),
    "paused": ((GUESSING, *MENU, "0"), 0, "PAUSED"),
    "paused and dark": ((GUESSING, *MENU, "0"), 700, ""),
    "anyone there": ((GUESSING,), 125, "ANYONE THERE?"),
    "demonstrating": ((), 121, "WATCH ME"),
    "asleep": ((), 700, ""),
    "menu": ((GUESSING, *MENU, "#"), 0, "MENU"),
    "asking": ((GUESSING, *MENU, "2"), 0, "END THIS ROUND?"),
    "chart": (("62#62#", *MENU, "7"), 0, "1 round"),
    "mid-PIN or dice": ((GUESSING, *MENU, "83"), 0, "[*]"),
    "teacher's page": ((GUESSING, *TEACHER, "0"), 0, "MORE"),
    "hardware test": ((GUESSING, *TEACHER, "7"), 0, "four edges"),
}


def playing(table, mode):
    return table.round.mode == mode and not table.round.turns and table.layers.top is Layer.ROUND


def goes_on(table):
    assert "PAUSED" in shown(table)
    press(table, "hold #")
    return "PAUSED" not in shown(table)


def shuts_down(table):
    send(table, 6)
    return table.exit_status == POWER_OFF


def lists(heading, rows=10):
    """Whether the page has that many rows of that table in docs/menus.md."""

    def check(table):
        labels = {action.key: action.label for action in table.screen.actions}
        return sum(labels.get(key, "").startswith(name) for key, name in in_table(heading)) == rows

    return check


def charts(table):
    return isinstance(table.screen, ClassChart) or "CLASS 1" in shown(table)


DONE = {
    "chart": charts,
    "pause": goes_on,
    "new-class": lambda table: playing(table, "roll") and table.history.class_number == 2,
    "shut-down": shuts_down,
    "game": lambda table: playing(table, "classic"),
    "fault": lambda table: "Free it" in shown(table),
    "test": lambda table: "four edges" in shown(table),
    "menu": lists("The menu"),
    "teacher": lists("The teacher's page"),
    "more": lists("More", rows=4),  # only a Pi saves to a stick
}
ANOTHER_GAME = (HANDOVER["game"][0], "2", f"if asked, {HANDOVER['game'][1]}")
PRINTED = {
    *(HANDOVER | {"game": ANOTHER_GAME}).items(),
    ("menu", MENU),
    ("pause", (*MENU, "0")),
    ("chart", (*MENU, "7")),
    ("teacher", TEACHER),
    ("more", (*TEACHER, "0")),
}
CASES = sorted(
    (job, keys, pin) for job, keys in PRINTED for pin in ("8832", "") if pin or "PIN #" in keys
)


@pytest.mark.parametrize("state", STATES)
@pytest.mark.parametrize(("job", "keys", "pin"), CASES, ids=[f"{c[0]} {c[2]}" for c in CASES])
def test_the_keys_work_from_any_screen(set_up, job, keys, pin, state):
    table = set_up(teacher={"pin": pin})
    send(table, 0, Fault("keypad", "Key 5 is stuck", "Free it."))
    leading_there, seconds, words = STATES[state]
    press(table, *leading_there)
    send(table, seconds)
    assert words in shown(table) if words else isinstance(table.screen, Dark)
    press(table, *keys)
    assert DONE[job](table), shown(table)


def test_the_docs_print_only_keys_that_are_tried_here():
    tried = {keys[:n] for _, keys in PRINTED for n in range(len(keys) + 1)}
    tried |= {tuple(key for key in keys if key != IF_ASKED) for keys in tried}
    printed = {(name, keys) for name, text in DOCS.items() for keys in in_prose(text)}
    assert ("menus.md", TEACHER) in printed
    assert [(name, keys) for name, keys in printed if keys not in tried] == []
