"""A browser's impossible timing, through the real keypad driver and debouncer."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hardware.board import Board
from hardware.events import Held, Pressed, Released, Rolled
from hardware.keys.debounce import HOLD
from hardware.mock import MockWires
from hardware.settings import Parts
from kiosk.testing import FakeClock
from kiosk.web.simulator.contacts import TICK, Contacts, SteadyClock

PAGE = object()


class Pad:
    """`nap` is the least time that the laptop leaves between two scans."""

    def __init__(self, nap=0.0):
        self.wall, self.nap, self.events = FakeClock(), nap, []
        clock = SteadyClock(self.wall)
        self.wires = MockWires(Parts(), clock)
        self.contacts = Contacts(clock)
        board = Board(Parts(), self.wires, self.events.append, clock)
        board.claim_pins()
        self.scanner = board.workers[-1]

    def wait(self, seconds):
        end = self.wall.now + seconds
        while self.wall.now < end:
            self.wall.now += max(self.scanner.step(), self.nap)

    def down(self, key, page=PAGE):
        self.contacts.press(page, self.wires.keypad, key)

    def up(self, key, page=PAGE):
        self.contacts.release(page, self.wires.keypad, key)

    def tap(self, keys):
        for key in keys:
            self.down(key)
            self.up(key)


def taps(keys):
    return [event for key in keys for event in (Pressed(key), Released(key))]


@given(
    st.lists(st.tuples(st.sampled_from("1245*#"), st.booleans(), st.floats(0, 0.2)), max_size=8),
    st.sampled_from([0, TICK, 0.3]),
)
def test_no_key_is_lost_doubled_or_reordered(strokes, nap):
    pad = Pad(nap)
    for key, lifted, pause in strokes:
        pad.down(key)
        if lifted:
            pad.up(key)
        pad.wait(pause)
    pad.contacts.leave(PAGE)
    pad.wait(1.5 + 80 * nap)
    assert pad.events == taps(key for key, _, _ in strokes)


def test_buttons_and_keys_keep_their_order():
    pad = Pad()
    pad.tap("#")
    pad.contacts.press(PAGE, pad.wires.buttons, "3")
    pad.tap("5")
    pad.wait(1)
    assert pad.events == [*taps("#"), Rolled(3, 3, "buttons"), *taps("5")]


@pytest.mark.parametrize("queue", ["", "123456"])
def test_a_hold_is_a_hold_even_behind_a_queue(queue):
    pad = Pad()
    pad.tap(queue)
    pad.down("*")
    pad.wait(HOLD + 0.1)
    pad.up("*")
    pad.wait(HOLD + 1)
    assert pad.events == [*taps(queue), Pressed("*"), Held("*"), Released("*")]


def test_a_frozen_laptop_does_not_make_a_tap_a_hold():
    pad = Pad()
    pad.down("*")
    pad.wait(0.05)
    pad.wall.now += 5
    pad.wait(0.05)
    pad.up("*")
    pad.wait(1)
    assert pad.events == taps("*")


def test_one_page_cannot_lift_the_key_of_another():
    pad, other = Pad(), object()
    pad.down("#")
    pad.up("#", other)
    pad.contacts.leave(other)
    pad.wait(HOLD + 0.1)
    assert pad.events == [Pressed("#"), Held("#")]


def test_a_flood_is_cut_off():
    pad = Pad()
    pad.tap("5" * 5000)
    assert 100 < len(pad.wires.circuit.touches) < 300


def test_a_key_that_still_queues_is_not_reported_as_pressed():
    pad = Pad()
    for key_id, key in enumerate("123"):
        pad.contacts.press(PAGE, pad.wires.keypad, key, key_id)
    assert pad.contacts.pressed == (0,)
    pad.wait(0.5)
    assert pad.contacts.pressed == (0, 1, 2)
