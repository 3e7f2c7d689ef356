"""The pin table: which wire goes to which pin of the Pi's header."""

from msgspec import Struct

from hardware.messages import tr
from hardware.settings import Display, Parts

# These are the header positions of BCM 0, 1, 2 and so on. Every 40-pin Pi has the same.
PHYSICAL = (
    27, 28, 3, 5, 7, 29, 31, 26, 24, 21, 19, 23, 32, 33,
    8, 10, 36, 11, 12, 35, 38, 40, 15, 16, 18, 22, 37, 13,
)  # fmt: skip


class Wire(Struct, frozen=True):
    part: str  # This is the part's section in the settings file.
    name: str
    bcm: int
    on_bus: bool = False  # The kernel's I2C or SPI driver has such a pin, so we never claim it.

    @property
    def physical(self) -> int:
        return PHYSICAL[self.bcm]

    @property
    def label(self) -> str:
        return tr("GPIO {bcm} (pin {pin}, {name})", bcm=self.bcm, pin=self.physical, name=self.name)

    def __str__(self) -> str:
        return str(self.label)


def pin_table(parts: Parts) -> list[Wire]:
    """Return every signal wire of a kiosk."""
    wires = panel_wires(parts.display)
    for n, bcm in enumerate(parts.keypad.rows, 1):
        wires.append(Wire("keypad", tr("keypad row {n}", n=n), bcm))
    for n, bcm in enumerate(parts.keypad.columns, 1):
        wires.append(Wire("keypad", tr("keypad column {n}", n=n), bcm))
    for n, bcm in enumerate(parts.buttons.pins):
        wires.append(Wire("buttons", tr("button {n}", n=n), bcm))
    if parts.buzzer.pin:
        wires.append(Wire("buzzer", tr("buzzer"), parts.buzzer.pin))
    return wires


def panel_wires(display: Display) -> list[Wire]:
    if display.interface == "spi":
        # CS is usually GPIO 8. The installer moves it, to leave GPIO 7 and 8 to the dice buttons.
        on_bus = {"DIN": 10, "CLK": 11, "CS": 9}
        ours = {"DC": display.dc, "RST": display.reset}
    else:
        on_bus = {"SDA": 2, "SCL": 3}
        ours = {}
    return [
        Wire("display", tr("panel {contact}", contact=name), bcm, on_bus=name in on_bus)
        for name, bcm in (on_bus | ours).items()
    ]
