"""A seven-wire panel: luma's spi on our own pins, on mock wires and on the Pi's path."""

import sys
from types import SimpleNamespace

import pytest

from hardware.display.oled import REFRESH, RESET
from hardware.mock.panel import Ssd1309
from hardware.pins import pin_table
from hardware.settings import Display, Parts
from kiosk.settings import SettingsError, check

SPI = {"interface": "spi"}


@pytest.fixture
def on_a_pi(pi, monkeypatch):
    def before(wires):
        monkeypatch.setitem(sys.modules, "spidev", SimpleNamespace(SpiDev=wires.spi_device))
        return pi(wires)

    return before


@pytest.mark.parametrize(
    ("revision", "controller"),
    [(0x902120, "ssd1309"), (0xA02082, "sh1106"), (0xC03114, "ssd1306"), (0xC04170, "ssd1306")],
    ids=["Zero 2 W", "Pi 3", "Pi 4", "Pi 5"],
)
def test_one_setting_plays_the_game_on_every_pi(set_up, on_a_pi, monkeypatch, revision, controller):
    def before(wires):
        real = on_a_pi(wires)
        monkeypatch.setattr("gpiozero.pins.local.get_pi_revision", lambda: revision)
        return real

    table = set_up(before=before, display=SPI | {"controller": controller})
    table.buttons("67")  # These two are on the pins that SPI usually takes.
    table.press("#50#")
    table.sees("TOO LOW 50")
    assert table.wires.spi.max_speed_hz == 4_000_000
    assert sys.modules["lgpio"].claimed.keys().isdisjoint({9, 10, 11})
    table.close()
    assert not any((table.wires.panel.lit, table.wires.spi.is_open, sys.modules["lgpio"].claimed))


def test_the_recommended_ssd1309_needs_no_second_setting(set_up):
    table = set_up(before=lambda wires: setattr(wires, "panel", Ssd1309()), display=SPI)
    table.press("30#50#")
    table.sees("TOO HIGH 50")


def test_no_other_wire_moves():
    def others(parts):
        return [wire for wire in pin_table(parts) if wire.part != "display"]

    assert others(check({"display": SPI})) == others(Parts())


@pytest.mark.parametrize(
    "settings", [{"display": SPI | {"dc": 5}}, {"display": SPI, "buzzer": {"pin": 10}}]
)
def test_its_pins_cannot_be_shared(settings):
    with pytest.raises(SettingsError, match="used twice"):
        check(settings)


def test_an_i2c_station_keeps_those_pins():
    assert check({"display": {"dc": 5}, "buzzer": {"pin": 10}}).display == Display(dc=5)


def test_dc_and_reset_can_move_and_a_digit_sends_only_its_change(set_up):
    table, sent = set_up(display=SPI | {"dc": 14, "reset": 15}), []
    table.press("30#5")
    table.wires.panel.on_write = sent.append
    table.press("0")
    table.sees("50")
    assert 0 < sum(map(len, sent)) <= 110
    assert table.wires.circuit.lines.keys().isdisjoint({2, 3})


def test_a_panel_that_was_unplugged_comes_back_unasked(set_up):
    table = set_up(display=SPI)
    table.wires.panel.unplug()
    table.press("30#50#")
    table.wires.panel.plug_in()
    table.wait(REFRESH + 0.1)
    table.sees("TOO HIGH 50")


def watch_the_reset(table, seconds):
    """Return how long the reset pin was low, and then high before the first byte was sent."""
    low, sent = [], []
    table.wires.panel.on_write = lambda message: sent.append(table.clock.now)
    for _ in range(int(seconds * 1000)):
        table.wait(0.001)
        if not table.wires.circuit.read(3):
            low.append(table.clock.now)
    return low[-1] - low[0], sent[0] - low[-1]


def test_each_try_resets_it_for_100_ms_and_then_waits_100_ms(set_up):
    table = set_up(display=SPI)
    table.wait(1)
    table.runner.board.set_display(Display(interface="spi", mirror=True))
    assert watch_the_reset(table, 0.3) == pytest.approx((0.1, 0.1), abs=0.003)


def test_new_pictures_do_not_cut_a_reset_short_and_keys_count_meanwhile(set_up):
    table, sent = set_up(display=SPI), []
    table.wait(1)
    table.runner.board.set_display(Display(interface="spi"))
    table.wires.panel.on_write = sent.append
    table.tap("30")
    assert not sent
    table.wait(0.05)
    table.sees("READY?")


def test_it_is_reset_as_it_goes_dark_so_that_a_key_lights_it_at_once(set_up):
    table, resets = set_up(display=SPI, game={"idle_seconds": 10}), []
    table.wait(1)
    table.wires.circuit.on_low[3] = lambda: resets.append(table.wires.panel.lit)
    while table.wires.panel.lit:
        table.wait(5)
    table.wait(2 * RESET)
    assert resets == [False]
    table.tap("5", gap=0)
    assert table.wires.panel.lit
    assert resets == [False]


def test_with_spi_off_the_keys_play_on_and_the_panel_joins_later(set_up, caplog):
    table = set_up(before=lambda wires: setattr(wires.spi, "enabled", False), display=SPI)
    table.press("30#50#")
    assert "SPI is not ready" in table.faults["panel"].advice
    assert "SPI device not found" in caplog.text
    table.wires.spi.enabled = True
    table.wait(1.3)
    table.sees("TOO HIGH 50")


def test_a_busy_dc_pin_or_no_spidev_is_the_panels_fault_alone(set_up, pi, monkeypatch):
    table = set_up(before=lambda wires: wires.circuit.busy.add(2), display=SPI)
    assert "GPIO 2 (pin 3, panel DC) is in use" in table.faults["panel"].advice
    monkeypatch.setitem(sys.modules, "spidev", None)
    table = set_up(before=pi, display=SPI)
    assert "python3-spidev" in table.faults["panel"].advice
    assert list(table.faults) == ["panel"]
