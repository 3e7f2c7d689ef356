"""Remakes the guides' tables of wires and wiring pictures: python -m tools.wiring.generate

The pins come from the same table that the drivers use, so the guide cannot disagree with them.
"""

from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from hardware.events import LAYOUT
from hardware.pins import PHYSICAL, pin_table
from hardware.settings import Parts
from tools.wiring import pictures

PROJECT = Path(__file__).parents[2]
GUIDE = PROJECT / "wiring.md"
PARTS = PROJECT / "docs/parts.md"
READER = PROJECT / "docs/reader.md"
IMAGES = PROJECT / "docs/images"

UART_RX = 15


class Wire(NamedTuple):
    part: str  # This is the part's section in the settings file.
    contact: str  # This is what a builder sees at the part's end of the wire.
    pin: int
    signal: str

    @property
    def name(self):
        part = {"display": "panel", "buttons": "button"}.get(self.part, self.part)
        return f"{part} {self.contact}"


def wires(parts, interface):
    """Each part's wires, in the order of its contacts, for a panel on "spi" or on "i2c"."""
    table = pin_table(replace(parts, display=replace(parts.display, interface=interface)))

    def signals(part, contacts=None):
        found = [wire for wire in table if wire.part == part]
        contacts = contacts or [str(wire.name).split()[-1] for wire in found]
        return [
            Wire(part, str(contact), wire.physical, f"GPIO {wire.bcm}")
            for contact, wire in zip(contacts, found, strict=True)
        ]

    # No setting moves the power, ground or serial wires, so the drivers' table leaves them out.
    return {
        "panel": [
            Wire("display", "VCC", 1, "3.3 V"),
            Wire("display", "GND", 9, "ground"),
            *signals("display"),
        ],
        "keypad": signals("keypad", range(1, 9)),
        "buzzer": [*signals("buzzer", "S"), Wire("buzzer", "\N{MINUS SIGN}", 14, "ground")],
        "buttons": [*signals("buttons"), Wire("buttons", "chain", 20, "ground")],
        "reader": [
            Wire("reader", "TX", PHYSICAL[UART_RX], f"GPIO {UART_RX}"),
            Wire("reader", "GND", 6, "ground"),
        ],
    }


def table(wires):
    # The keypad's contacts are its rows and then its columns.
    keys = [" ".join(line) for line in (*LAYOUT, *zip(*LAYOUT, strict=True))]
    rows = ["| Wire | Pin on the Pi | That pin's name |", "|---|---:|---|"]
    for wire in wires:
        served = f", for the keys `{keys[int(wire.contact) - 1]}`" if wire.part == "keypad" else ""
        rows.append(f"| {wire.name}{served} | **{wire.pin}** | {wire.signal} |")
    return "\n".join(rows) + "\n"


def with_table(page, name, wires):
    """The page, with a new table between the two comments that mark this one's place."""
    start, end = f"<!-- {name} -->", "<!-- end of table -->"
    before, _, rest = page.read_text("utf-8").partition(start)
    _, found, after = rest.partition(end)
    if not found:
        raise ValueError(f"{page.name} has lost the comments around its {name}")
    return f"{before}{start}\n\n{table(wires)}\n{end}{after}"


def files(parts):
    """What each generated file should hold."""
    spi, four_pin_panel = wires(parts, "spi"), wires(parts, "i2c")["panel"]
    recommended = spi["panel"] + spi["keypad"] + spi["buttons"] + spi["buzzer"]
    pages = {
        GUIDE: with_table(GUIDE, "table of every wire", recommended),
        PARTS: with_table(PARTS, "table of the four-pin panel", four_pin_panel),
        READER: with_table(READER, "table of the reader", spi["reader"]),
    }
    drawn = {
        "any-pi": pictures.any_pi(four_pin_panel, spi["keypad"]),
        "cables": pictures.cables(),
        "pin-1": pictures.pin_1(),
        "panel": pictures.panel(spi["panel"]),
        "keypad": pictures.keypad(spi["keypad"]),
        "buzzer": pictures.buzzer(spi["buzzer"]),
        "every-wire": pictures.every_wire(recommended),
        "power": pictures.power(recommended),
        "buttons": pictures.buttons(spi["buttons"]),
    }
    return pages | {IMAGES / f"wiring-{name}.svg": svg for name, svg in drawn.items()}


if __name__ == "__main__":
    for path, content in files(Parts()).items():
        path.write_text(content, "utf-8", newline="\n")
        print(f"Wrote {path.relative_to(PROJECT)}")
