"""How long a key is pressed changes nothing, and presses alone can do no harm.

These give the real debouncer only the samples that matter, so as to try thousands of keys.
"""

import re
from collections import Counter
from random import Random
from typing import get_args

import pytest

from hardware.keys.debounce import RELEASE, Debouncer
from kiosk.game.actions import ANY_DIGIT
from kiosk.game.screens import Dark, Dice, Race, Screen
from tests.player import next_keys

PIN = "2468"
KEYPADS = {"4x4": {}, "3x4": {"keypad": {"columns": [12, 16, 20]}}, "browser": {"browser": True}}
LENGTHS = (0.04, 0.5, 1.5)
HELD = 2.1


class Finger:
    def __init__(self, table):
        self.table, self._debouncer = table, Debouncer("key", set(), table.clock.now)

    def press(self, key, down, up):
        for wait in (0, 0.002, 0.002, down - 0.004):
            self._sample({key}, wait)
        for wait in (0, RELEASE + 0.001, up - RELEASE - 0.001):
            self._sample(set(), wait)

    def _sample(self, closed, wait):
        clock, station = self.table.clock, self.table.station
        end = clock.now + wait
        while station.deadline <= end:
            station.step(station.deadline)
        clock.now = end
        if events := self._debouncer.sample(closed, end):
            station.step(end, *events)


def keys_of(steps):
    """Each key, and whether it is held, which a ! before it asks for."""
    return [(step[-1], len(step) == 2) for step in re.findall("!?.", steps)]


def offered(table, has_letters):
    """Each key that has a job just now, and whether that takes a hold."""
    keys = []
    for action in table.live.everything:
        keys += [(digit, False) for digit in "05" if action.key == ANY_DIGIT]
        keys += [(action.key, action.held)] * (len(action.key) == 1)
        keys += [(action.letter, False)] * bool(action.letter)
    return [(key, held) for key, held in keys if has_letters or key not in "ABCD"]


def state(table):
    """A race that waited under a menu goes on only as `*` comes up, so its runners may differ."""
    screen = Race if isinstance(table.screen, Race) else table.screen
    return screen, table.round.secret, table.room.lesson, table.preferences.game


def kind(screen):
    title = getattr(screen, "title", "")
    return type(screen), getattr(title, "id", title), *(a.name for a in screen.actions[:12])


@pytest.mark.parametrize("keypad", KEYPADS)
def test_each_offered_key_does_the_same_however_long_it_is_pressed(set_up, keypad):
    """Three kiosks get the same keys at three paces. The keys that are least tried come first."""
    options = KEYPADS[keypad] | {"game": {"dice": 1, "speech": keypad == "3x4"}}
    random, tried, seen = Random(1), Counter(), set()

    def press(key, held=False):
        for finger, down in zip(fingers, LENGTHS, strict=True):
            down = HELD if held else down
            finger.press(key, down, up=3.5 - down)
        states = [state(finger.table) for finger in fingers]
        assert states[0] == states[1] == states[2], key
        seen.add(type(table.screen))

    # Each of these leads somewhere that wandering might not find.
    starts = ["1", "2", "3#", "4#", "5", "50#1#2#3#4#5#6#7#8#9###", "6", "69######", "15#1#5##"]
    for start in [*starts, "15#5#!*7", "8", "80", "800", "87", "87#", "88"]:
        fingers = [Finger(set_up(**options)) for _ in LENGTHS]
        table = fingers[0].table
        for key, held in keys_of("!*" + start):
            press(key, held)
        for _ in range(30):
            if table.layers.open_layers == [table.layers.top] and random.random() < 0.5:
                for key in next_keys(table, random):
                    press(key)
            elif keys := offered(table, has_letters=keypad == "4x4"):
                here = kind(table.screen)
                choice = min(keys, key=lambda key: (tried[here, key], key[1], random.random()))
                tried[here, choice] += 1
                press(*choice)
    assert seen >= set(get_args(Screen)) - {Dark}


LESSON = f"!*8{PIN}#001!##"
STARTS = {
    "dice in": "73",
    "guessing": "73#50#",
    "Luck-proof": "!*549#",
    "paused": "73#50#!*0",
    "the menu left open": "73#50#!*",
    "the teacher's page left open": f"73#50#!*8{PIN}#",
    "a lesson's round": LESSON + "#1",
    "a lesson's menu left open": LESSON + "#1!*#",
    "a lesson's next question": LESSON + "#1!*#!1",
}


@pytest.mark.parametrize("start", STARTS)
@pytest.mark.parametrize("keypad", ["4x4", "3x4"])
def test_no_presses_abandon_a_round_move_a_lesson_or_show_the_secret(set_up, keypad, start):
    keys = "0123456789**###" + "AAABCD" * (keypad == "4x4")
    with_letters = ["A#1#", "A#2#", f"A8{PIN}#", "A2#"] * (keypad == "4x4")
    phrases = [*keys, *with_letters, "2#", "9#"]
    for seed in range(4):
        table, random = set_up(teacher={"pin": PIN}, **KEYPADS[keypad]), Random(seed)
        finger = Finger(table)
        for key, held in keys_of(STARTS[start]):
            finger.press(key, HELD if held else 0.1, up=1)
        assert table.current.under_way
        assert bool(table.room.lesson) == ("lesson" in start)
        before = table.room.lesson, table.room.class_number
        for key in "".join(random.choices(phrases, k=80)):
            finger.press(key, random.choice([0.04, 0.3, 0.9, 1.49]), random.choice([0.1, 0.5, 2]))
            assert not (isinstance(table.screen, Dice) and table.screen.peek)
            assert (table.room.lesson, table.room.class_number) == before
        assert table.exit_status is None
        assert "abandoned" not in [record.outcome for record in table.stored()]
