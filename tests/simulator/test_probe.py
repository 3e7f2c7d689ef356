"""What the Wires panel is sent, on a fake clock."""

import pytest

from kiosk.web.simulator.probe import LINES_KEPT, Probe
from kiosk.words import ENGLISH


def probe_on(table):
    return Probe(table.settings, table.wires, table.runner)


def pins(probe):
    return {pin.use: pin for pin in probe.look(ENGLISH)["pins"] if pin.use}


def lit(probe):
    return {use for use, pin in pins(probe).items() if pin.lit and "panel" not in use}


def log(probe, *kinds):
    return [text for _, kind, text in probe.look(ENGLISH)["log"] if kind in kinds]


@pytest.fixture
def table(set_up):
    return set_up(game={"sound": False}, reader={"port": "loop://"})


@pytest.fixture
def probe(table):
    with (probe := probe_on(table)).attached():
        yield probe


def test_the_header_is_a_pis(probe):
    names = [pin.name for pin in probe.look(ENGLISH)["pins"]]
    assert names[:7] == ["3.3 V", "5 V", "GPIO 2", "5 V", "GPIO 3", "GND", "GPIO 4"]
    grounds = [number for number, name in enumerate(names, 1) if name == "GND"]
    assert grounds == [6, 9, 14, 20, 25, 30, 34, 39]


def test_a_key_lights_its_row_and_column_while_the_rows_are_scanned(table, probe):
    row, column = "keypad row 2", "keypad column 2"
    assert (pins(probe)[row].level, pins(probe)[column].level) == ("0 V", "3.3 V")
    table.wires.keypad.press("5")
    table.wait(0.5)
    assert lit(probe) == {row, column}
    assert pins(probe)[column].level == "pulsing"
    assert pins(probe)["keypad column 1"].level == "3.3 V"
    table.wires.keypad.release("5")
    table.wait(0.5)
    assert lit(probe) == set()
    assert log(probe, "contact", "event") == [
        "Contact closes: GPIO 6 to GPIO 16",
        "Key 5 pressed",
        "Contact opens: GPIO 6 to GPIO 16",
        "Key 5 released",
    ]


def test_a_dice_button_pulls_its_pin_to_ground(table, probe):
    table.wires.buttons.press("3")
    table.wait(0.5)
    assert lit(probe) == {"button 3"}
    assert pins(probe)["button 3"].level == "0 V"
    assert log(probe, "contact", "event") == [
        "Contact closes: GPIO 22 to ground",
        "Dice button 3 pressed",
    ]


def test_a_key_on_a_loose_wire_shows_nothing(table, probe):
    table.wires.circuit.cut.add(16)
    table.press("5")
    assert lit(probe) == set()
    assert log(probe, "contact", "event") == []


def test_a_contact_too_short_to_count_becomes_no_event(table, probe):
    table.press("5")
    table.tap("6", down=0.001)
    assert log(probe, "contact")[-1] == "Contact opens: GPIO 6 to GPIO 20"
    assert log(probe, "event") == ["Key 5 pressed", "Key 5 released"]


def test_reader_lines_come_before_their_rolls_and_a_lost_line_is_not_shown(table, probe):
    table.roll(b"boot\nROLL 7\n")
    table.wires.reader.unplug()
    table.roll(b"ROLL 8\n")
    ignored, sent, rolled, fault = log(probe, "reader", "event")
    assert ignored.startswith('Reader sent "boot", which did not count')
    assert (sent, rolled) == ('Reader sent "ROLL 7"', "Reader rolled 7")
    assert fault.startswith("No dice reader")


@pytest.mark.parametrize(("interface", "control_bytes"), [("i2c", 1), ("spi", 0)])
def test_it_counts_the_bytes_that_the_screen_was_sent(set_up, interface, control_bytes):
    probed, twin = (set_up(display={"interface": interface}) for _ in range(2))
    writes = []
    twin.wires.panel.on_write = writes.append
    with (probe := probe_on(probed)).attached():
        for table in (probed, twin):
            table.press("5")
        sent = b"".join(write[1 - control_bytes :] for write in writes)
        assert log(probe, "screen") == [
            f"{len(sent)} bytes to the screen: {sent[:8].hex(' ').upper()}..."
        ]


def test_the_log_has_a_limit_and_the_screens_refreshes_do_not_fill_it(table, probe):
    table.press("5")
    table.wait(20)
    assert len(log(probe, "screen")) == 2  # One is the key's picture, and one the last refresh.
    table.roll(b"noise\n" * 2 * LINES_KEPT)
    assert len(probe.look(ENGLISH)["log"]) == LINES_KEPT


def test_it_hears_nothing_until_a_panel_opens_or_after_the_last_one_closes(table, monkeypatch):
    def play():
        table.press("5*")
        table.roll(b"ROLL 7\n")

    heard = set()
    listeners = {"_sample", "_hear_event", "_hear_line", "_hear_write"}
    for name in listeners:
        monkeypatch.setattr(Probe, name, lambda *_, name=name: heard.add(name))
    probe = probe_on(table)
    play()
    assert heard == set()
    with probe.attached():
        with probe.attached():
            pass
        play()
    assert heard == listeners
    heard.clear()
    play()
    assert heard == set()
