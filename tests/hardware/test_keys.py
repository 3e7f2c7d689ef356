from random import Random

import pytest

from hardware.board import Board
from hardware.events import Held, Pressed, Recovered, Released, Rolled
from hardware.keys.sampler import THINKING, TYPING
from hardware.mock import MockWires, WiringError
from hardware.settings import Keypad, Parts
from kiosk.testing import FakeClock

ALL_KEYS = "123A456B789C*0#D"


class Bench:
    """The key drivers alone."""

    def __init__(self, parts=None, stuck=""):
        parts = parts or Parts()
        self.clock, self.events = FakeClock(), []
        self.wires = MockWires(parts, self.clock)
        self.keypad, self.buttons = self.wires.keypad, self.wires.buttons
        self.keypad.chatter = self.buttons.chatter = 0.005
        for key in stuck:
            self.keypad.press(key, at=0)
        self.board = Board(parts, self.wires, self.events.append, self.clock)
        self.board.claim_pins()
        self.worker = self.board.workers[-1]

    def wait(self, seconds):
        end = self.clock.now + seconds
        while self.worker.due <= end:
            self.clock.now = self.worker.due
            self.worker.step()
        self.clock.now = end

    def down(self, keys, then=0.03):
        for key in keys:
            self.keypad.press(key)
        self.wait(then)

    def up(self, keys, then=0.05):
        for key in keys:
            self.keypad.release(key)
        self.wait(then)

    @property
    def typed(self):
        return "".join(event.key for event in self.events if isinstance(event, Pressed))


@pytest.fixture
def bench():
    return Bench()


@pytest.mark.parametrize(
    ("columns", "keys"), [((12, 16, 20, 21), ALL_KEYS), ((12, 16, 20), "123456789*0#")]
)
def test_quick_chattering_taps_are_neither_lost_nor_doubled(columns, keys):
    bench, random = Bench(Parts(keypad=Keypad(columns=columns))), Random(1)
    meant = "55" + "".join(random.choices(keys, k=2000))
    for key in meant:
        bench.down(key, 0.030)
        bench.up(key, 0.050 + random.random() / 200)
    assert bench.typed == meant


def test_quick_chattering_buttons_are_neither_lost_nor_doubled(bench):
    random = Random(2)
    meant = random.choices(range(10), k=1000)
    for digit in meant:
        bench.buttons.press(str(digit))
        bench.wait(0.030)
        bench.buttons.release(str(digit))
        bench.wait(0.050 + random.random() / 200)
    assert bench.events == [Rolled(digit, digit, "buttons") for digit in meant]


@pytest.mark.parametrize(("pause", "dark"), [(TYPING, False), (THINKING, False), (THINKING, True)])
def test_a_quick_tap_is_caught_however_slowly_the_keys_are_sampled(bench, pause, dark):
    bench.board.keys.dozing = dark
    for n in range(300):
        bench.worker.due = bench.clock.now = bench.clock.now + pause
        bench.wait(n / 7000)
        bench.down("5", 0.030)
        bench.up("5")
    assert bench.typed == "5" * 300


def test_the_keys_are_sampled_least_often_with_the_panel_off(bench):
    lit = bench.worker.step()
    bench.board.show(None)
    assert bench.worker.step() > lit


def test_a_key_that_chatters_out_of_a_scan_is_looked_for_again_at_once(bench):
    resting = bench.worker.step()
    bench.keypad.press("5")
    bench.wires.circuit.on_low[5] = lambda: bench.keypad.release("5", at=0)
    assert bench.worker.step() < resting / 10
    assert bench.worker.step() == resting


def test_a_one_millisecond_spike_is_no_press_and_costs_no_press(bench):
    bench.keypad.chatter = 0
    for n in range(400):
        bench.down("9", 0.001)
        bench.up("9", 0.05 + n / 9000)
    assert bench.events == []
    for n in range(400):
        bench.keypad.press("9", at=bench.clock.now + n / 50000)
        bench.keypad.release("9", at=bench.clock.now + n / 50000 + 0.001)
        bench.down("1")
        bench.up("1")
    assert bench.typed == "1" * 400


def test_a_quick_release_does_not_swallow_the_next_press(bench):
    """Levels are read, so there is no release edge to miss."""
    bench.down("5", 0.02)
    bench.up("5", 5)
    bench.down("5")
    assert bench.typed == "55"


def test_a_held_key_never_repeats_even_if_its_contact_drops_out(bench):
    bench.keypad.chatter = 0
    for _ in range(10):
        bench.down("#", 0.5)
        bench.up("#", 0.01)
    bench.wait(0.1)
    assert bench.events == [Pressed("#"), Held("#"), Released("#")]


@pytest.mark.parametrize("pair", ["56", "14", "19"])
def test_an_overlapping_second_key_counts_and_no_line_is_driven_high(bench, pair):
    bench.down(pair[0])
    bench.down(pair[1])
    bench.up(pair)
    assert bench.typed == pair


def test_the_model_fails_a_driver_that_drives_a_row_high_or_reads_a_floating_line():
    pins = MockWires(Parts()).open_pins()
    with pytest.raises(WiringError, match="driven high"):
        pins.pin(5).output_with_state(1)
    with pytest.raises(WiringError, match="floating"):
        pins.pin(12).state  # noqa: B018


def test_three_keys_never_enter_their_ghost(bench):
    for key in "124":
        bench.down(key)
    assert bench.board.keys.keypad.closed() == set("1245")
    for key in "124":
        bench.up(key)
    bench.down("7")
    assert bench.typed == "127"


@pytest.mark.parametrize("keys", ["56", "19", "124", ALL_KEYS])
def test_keys_that_land_together_are_ignored_until_released(bench, keys):
    bench.down(keys, 2)
    bench.up(keys[1:], 2)
    bench.up(keys[0])
    bench.down("7")
    assert bench.events == [Pressed("7")]


def test_chatter_never_lets_one_key_of_a_chord_through(bench):
    bench.keypad.chatter = 0.0024
    for n in range(600):
        bench.down("59")
        bench.up("59", 0.05 + n / 30000)
    assert bench.events == []


@pytest.mark.parametrize("stuck", ["5", "5D"])
def test_stuck_keys_are_named_once_and_block_no_others(stuck):
    bench = Bench(stuck=stuck)
    bench.wait(60)
    assert sorted(event.brief for event in bench.events) == [f"Key {key} is stuck" for key in stuck]
    # With 5 and D stuck, a 0 would look like a B as well.
    others = "1234678*0#" if stuck == "5" else "1234678*#"
    for key in others:
        bench.down(key)
        bench.up(key)
    assert bench.typed == others
    bench.up("5")
    assert bench.events[-1] == Recovered("key 5")


def test_a_stuck_button_is_named_and_blocks_no_others(bench):
    bench.buttons.press("3")
    bench.wait(11)
    bench.buttons.press("4")
    bench.wait(0.1)
    first, fault, second = bench.events
    assert (first.digit, fault.brief, second.digit) == (3, "Button 3 is stuck", 4)
