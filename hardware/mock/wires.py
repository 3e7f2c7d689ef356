"""All the mock parts of one kiosk, wired as its settings say."""

import time

from serial import SerialBase

from hardware.display.bus import Transport
from hardware.events import LAYOUT
from hardware.mock.circuit import GROUND, Circuit, Switches
from hardware.mock.gpio import CircuitFactory
from hardware.mock.panel import Panel, PanelBus, Sh1106, Ssd1306, Ssd1309
from hardware.mock.reader import MockReader
from hardware.mock.spi import MockSpi
from hardware.settings import Display, Parts
from hardware.worker import Clock


def _panel(display: Display) -> Panel:
    address = display.address or 0x3C
    panel: Panel
    if display.controller == "sh1106":
        panel = Sh1106(address, display.margin)
    elif display.controller == "ssd1309":
        panel = Ssd1309(address)
    else:
        panel = Ssd1306(address)
    panel.mirror = display.mirror
    return panel


class MockWires:
    def __init__(self, parts: Parts, clock: Clock = time.monotonic) -> None:
        rows, columns = parts.keypad.rows, parts.keypad.columns
        self.circuit = Circuit(clock, never_high=frozenset(rows + columns))
        self.keypad = Switches(
            self.circuit,
            {
                LAYOUT[r][c]: (row, column)
                for r, row in enumerate(rows)
                for c, column in enumerate(columns)
            },
        )
        self.buttons = Switches(
            self.circuit, {str(n): (pin, GROUND) for n, pin in enumerate(parts.buttons.pins)}
        )
        self.spi = MockSpi(self.circuit, _panel(parts.display), parts.display)
        self.reader = MockReader(is_in_settings=bool(parts.reader.port))

    @property
    def panel(self) -> Panel:
        return self.spi.panel

    @panel.setter
    def panel(self, panel: Panel) -> None:
        self.spi.panel = panel

    def open_pins(self) -> CircuitFactory:
        return CircuitFactory(self.circuit)

    def open_panel(self, bus: int, address: int) -> Transport:
        return PanelBus(self.panel, address)

    def spi_device(self) -> MockSpi:
        return self.spi

    def open_port(self, name: str, baud: int) -> SerialBase:
        return self.reader.open(baud)
