"""What the board tells people, and changing its settings while it runs."""

import sys
from random import Random

import pytest
from PIL import Image

from hardware.board import Board
from hardware.display import variants
from hardware.errors import SetupError
from hardware.events import Fault, Pressed, Recovered, Released, Rolled
from hardware.keys import wiring
from hardware.messages import Message
from hardware.mock import MockWires
from hardware.mock.panel import Sh1106, Ssd1306, Ssd1309
from hardware.settings import Display, Keypad, Parts, Reader
from kiosk.testing import FakeClock

PINS = Keypad().rows + Keypad().columns
PICTURE = Image.frombytes("1", (128, 64), Random(0).randbytes(1024))


class Rig:
    def __init__(self, pi, parts=None, chips=None):
        self.clock, self.events = FakeClock(), []
        self.wires = MockWires(parts or Parts(), self.clock)
        self.board = Board(parts or Parts(), pi(self.wires, chips), self.events.append, self.clock)

    def wait(self, seconds):
        end = self.clock.now + seconds
        while (worker := min(self.board.workers, key=lambda worker: worker.due)).due <= end:
            self.clock.now = max(self.clock.now, worker.due)
            worker.step()
        self.clock.now = end

    def tap(self, key):
        self.events.clear()
        self.wires.keypad.press(key)
        self.wires.keypad.release(key, at=self.clock.now + 0.04)
        self.wait(0.1)
        return [event.key for event in self.events if isinstance(event, Pressed)]


def test_every_fault_is_a_message_with_no_library_text(pi, monkeypatch, caplog):
    rig = Rig(pi)
    rig.wires.circuit.busy.add(18)
    rig.wires.circuit.holders[4] = "pps@4"
    rig.wires.panel.unplug()
    rig.wires.keypad.press("5")
    rig.board.claim_pins()
    rig.wait(11)
    faults = {event.part: event for event in rig.events if isinstance(event, Fault)}
    assert faults.keys() == {"buzzer", "buttons", "panel", "key 5"}
    assert "pps@4" in faults["buttons"].advice
    assert "1-Wire" not in faults["buttons"].advice
    texts = [text for fault in faults.values() for text in (fault.brief, fault.advice)]
    for spoil in (lambda: None, lambda: monkeypatch.setitem(sys.modules, "lgpio", None)):
        board = Rig(pi, chips={}).board
        spoil()
        with pytest.raises(SetupError) as caught:
            board.claim_pins()
        texts.append(caught.value.advice)
    assert all(isinstance(text, Message) for text in texts)
    for cause in ("GPIO busy", "I2C device not found", "gpiochip", "halted"):
        assert cause not in " ".join(texts)
    assert "GPIO busy" in caplog.text
    assert "I2C device not found" in caplog.text


@pytest.mark.parametrize(("seed", "columns"), [(0, 3), (1, 4)])
def test_a_few_probed_keys_give_any_order_of_the_wires(pi, seed, columns):
    rig = Rig(pi)
    plug = tuple(Random(seed).sample(PINS, 4 + columns))
    rig.wires.keypad.ends = {key: tuple(wiring.joins(key, plug)) for key in wiring.labels(columns)}
    rig.board.claim_pins()
    rig.board.probe_keypad()
    rig.wait(0.1)
    asked = "1259*#" if columns == 3 else "1259*#D"
    joined = {key: wiring.probed(*rig.tap(key)) for key in asked}
    assert wiring.plugs(PINS, columns, joined) == [plug]
    rig.board.set_keypad(wiring.as_settings(plug))
    rig.wait(0.1)
    for key in wiring.labels(columns):
        assert rig.tap(key) == [key]


def test_a_finger_left_down_while_the_keypad_is_rewired_is_not_a_second_press(pi):
    rig = Rig(pi)
    rig.board.claim_pins()
    rig.wires.keypad.press("5")
    rig.wait(0.1)
    rig.board.probe_keypad()
    rig.wait(0.1)
    rig.wires.keypad.release("5")
    rig.wait(0.1)
    assert rig.events == [Pressed("5"), Released("5")]


@pytest.mark.parametrize("panel", [Ssd1306(), Ssd1309(), Sh1106(), Sh1106(margin=0)])
@pytest.mark.parametrize("controller", ["ssd1306", "ssd1309", "sh1106"])
def test_one_of_the_variants_suits_every_panel(controller, panel):
    wires, clock, pictures = MockWires(Parts()), FakeClock(), []
    wires.panel, panel.strict = panel, False
    panel.lose_power()
    board = Board(Parts(), wires, pytest.fail, clock)
    board.show(PICTURE)
    for display in variants.worth_trying(Display(controller), seen_to_work=False):
        board.set_display(display)
        board.draw_now()
        pictures.append(panel.image())
    assert PICTURE in pictures


def test_a_mirrored_glass_needs_its_setting(pi):
    rig = Rig(pi)
    rig.wires.panel.mirror = True
    rig.board.show(PICTURE)
    rig.wait(0.1)
    assert rig.wires.panel.image() == PICTURE.transpose(Image.Transpose.FLIP_LEFT_RIGHT)
    rig.board.set_display(Display(mirror=True))
    rig.wait(0.1)
    assert rig.wires.panel.image() == PICTURE


def test_a_reader_can_be_changed_while_the_board_runs():
    rig = Rig(lambda wires, chips: wires, Parts(reader=Reader(port="auto")))
    rig.wires.reader.unplug()
    rig.wait(0.1)
    rig.wires.reader.plug_in()
    rig.board.set_reader(Reader(port="auto", format="percentile"))
    rig.wait(5)
    rig.wires.reader.send(b"70\n")
    rig.wait(1)
    assert rig.events[1:] == [Recovered("reader"), Rolled(None, 7, "reader")]
    rig.board.set_reader(Reader())
    assert [worker.name for worker in rig.board.workers] == ["Oled"]


def test_an_ssd1309_gets_its_own_values_and_no_pump_command(pi):
    rig, sent = Rig(pi, Parts(Display("ssd1309"))), []
    rig.wires.panel.on_write = sent.append
    rig.board.show(PICTURE)
    rig.wait(0.1)
    assert (
        sent[1].hex(" ") == "00 d5 a0 a8 3f d3 00 40 2e 20 00 a1 c8 da 12 d9 d3 db 20 a4 a6 81 6f"
    )
