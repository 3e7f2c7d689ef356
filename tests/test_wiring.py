"""The build guide agrees with the drivers' pins, with the Pi's header and with itself."""

import re

import pytest
from gpiozero.pins.mock import MockFactory

from hardware.settings import Buzzer, Parts
from tools.wiring import pi
from tools.wiring.generate import GUIDE, IMAGES, PARTS, files, wires

TEXT = GUIDE.read_text("utf-8")
STEPS = dict(re.findall(r"^## \d+\. (.*?)\n(.*?)(?=^## |\Z)", TEXT, re.MULTILINE | re.DOTALL))


def test_the_tables_and_pictures_match_the_code():
    made = files(Parts())
    stale = [path.name for path, content in made.items() if path.read_text("utf-8") != content]
    assert stale == [], "run: python -m tools.wiring.generate"
    assert set(IMAGES.glob("wiring*")) <= set(made)


def test_moving_one_pin_changes_each_place_that_shows_it():
    usual, moved = files(Parts()), files(Parts(buzzer=Buzzer(pin=14)))
    changed = {path.stem for path in usual if usual[path] != moved[path]}
    assert changed == {"wiring", "wiring-buzzer", "wiring-every-wire", "wiring-power"}


@pytest.mark.parametrize("revision", ["902120", "a02082", "c03114", "c04170"])  # Zero 2 W, 3, 4, 5
@pytest.mark.parametrize("interface", ["i2c", "spi"])
def test_each_wire_has_a_pin_of_its_own_that_gpiozero_knows_by_the_same_name(revision, interface):
    header = MockFactory(revision=revision).board_info.headers["J8"].pins
    names = {"3.3 V": "3V3", "ground": "GND"}
    every_wire = [wire for part in wires(Parts(), interface).values() for wire in part]
    assert len({wire.pin for wire in every_wire}) == len(every_wire)
    for wire in every_wire:
        assert header[wire.pin].name == names.get(wire.signal, wire.signal.replace(" ", ""))
    assert tuple(number for number, pin in header.items() if pin.name == "5V") == pi.FIVE_VOLTS


def test_the_table_has_a_row_for_each_wire_that_the_guide_promises():
    rows = re.findall(r"^\| .* \| \*\*\d+\*\* \|", STEPS["Check every wire"], re.MULTILINE)
    assert set(re.findall(r"(\d+) wires", TEXT)) == {str(len(rows))}


def test_the_totals_are_the_sums_of_the_estimates():
    choices, shopping = STEPS["Buy the parts"].split("| For |")
    spent, totals = 0, []
    for bold, price in re.findall(r"(\*\*)?\$(\d+)\** \|$", shopping, re.MULTILINE):
        if bold:
            assert int(price) == spent
            totals.append(spent)
        else:
            spent += int(price)
    kiosk_alone, _ = totals
    buttons = sum(map(int, re.findall(r"^\| Dice buttons .*\$(\d+) \|$", shopping, re.MULTILINE)))
    tactile = int(re.search(r"tactile buttons.*?\$(\d+)", PARTS.read_text("utf-8"))[1])
    offered = [int(price) for price in re.findall(r"\$(\d+)", choices)]
    assert offered == [kiosk_alone, kiosk_alone - buttons + tactile, kiosk_alone - buttons]


def test_every_step_has_a_picture():
    assert len(STEPS) == 10
    assert [name for name, step in STEPS.items() if "![" not in step] == []
