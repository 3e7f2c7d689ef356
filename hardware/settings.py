"""What is wired where: the hardware's sections of the settings file.

Each setting is described here and nowhere else: its type, its limits, its help and its default.
The rest are in `kiosk.settings.sections`. After a change, run `python -m tools.settings`.
"""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from hardware.messages import Message, tr


class About(Struct, frozen=True):
    """What people are told about a setting."""

    help: str  # This is printed in the settings file and in the manual.
    allowed: Message = tr("true or false")  # A refusal says "It must be ..." with these words.
    example: str = ""  # A setting with no default shows this value in the settings file.


# GPIO 2 and 3 belong to the panel, and the Pi keeps 0 and 1 for add-on boards.
Pin = Annotated[int, Meta(ge=4, le=27)]
PanelPin = Annotated[int, Meta(ge=2, le=27)]
_PANEL_PINS = tr("a BCM pin number from 2 to 27")


class Display(Struct, frozen=True):
    controller: Annotated[
        Literal["ssd1306", "ssd1309", "sh1106"],
        About(
            "The panel's chip. Try another if the picture is dark, noisy or shifted.",
            tr('"ssd1306", "ssd1309" or "sh1106"'),
        ),
    ] = "ssd1306"
    bus: Annotated[
        int,
        Meta(ge=0, le=99),
        About("The bus of an I2C panel.", tr("an I2C bus number from 0 to 99")),
    ] = 1
    address: Annotated[
        Literal[0x3C, 0x3D] | None,
        About(
            "The address of an I2C panel. If it is not set, both are tried.",
            tr("0x3C (a board marked 0x78) or 0x3D (marked 0x7A)"),
            example="0x3D",
        ),
    ] = None
    rotate: Annotated[
        Literal[0, 2, 180],
        About(
            "Which way up the panel is mounted. 2 also means 180.",
            tr("0, or 180 for upside down"),
        ),
    ] = 0
    interface: Annotated[
        Literal["i2c", "spi"],
        About("How the panel is connected.", tr('"i2c" (four wires) or "spi" (seven)')),
    ] = "i2c"
    # These two take I2C's pins, so no other part's wire has to move.
    dc: Annotated[PanelPin, About("The pin for an SPI panel's DC wire.", _PANEL_PINS)] = 2
    reset: Annotated[PanelPin, About("The pin for an SPI panel's RST wire.", _PANEL_PINS)] = 3
    mirror: Annotated[bool, About("true mends a picture that is in mirror writing.")] = False
    # An SH1106's memory is 132 columns wide, with the glass in the middle.
    margin: Annotated[
        int,
        Meta(ge=0, le=4),
        About(
            "How many columns of pixels an sh1106 hides on its left. "
            "Try 0 if the picture is too far to the right.",
            tr("a whole number from 0 to 4"),
        ),
    ] = 2


class Keypad(Struct, frozen=True):
    rows: Annotated[
        tuple[Pin, ...],
        Meta(min_length=4, max_length=4),
        About(
            "The keypad's rows, from the top.", tr("a list of four BCM pin numbers from 4 to 27")
        ),
    ] = (5, 6, 13, 19)
    columns: Annotated[
        tuple[Pin, ...],
        Meta(min_length=3, max_length=4),
        About(
            "The keypad's columns, from the left.",
            tr("a list of three or four BCM pin numbers from 4 to 27"),
        ),
    ] = (12, 16, 20, 21)


class Buttons(Struct, frozen=True):
    pins: Annotated[
        tuple[Pin, ...],
        About(
            "The dice buttons, from 0 to 9.",
            tr("a list of ten BCM pin numbers from 4 to 27, or [] for none"),
        ),
    ] = (4, 17, 27, 22, 23, 26, 7, 8, 24, 25)


class Buzzer(Struct, frozen=True):
    pin: Annotated[
        Pin | Literal[False],
        About("The buzzer's signal wire.", tr("a BCM pin number from 4 to 27, or false for none")),
    ] = 18


class Reader(Struct, frozen=True):
    port: Annotated[
        str,
        About(
            'The dice reader\'s port. "auto" finds it if it is the only USB serial device.',
            tr('a serial port in quotes, "auto", or "" for none'),
        ),
    ] = ""
    baud: Annotated[
        int,
        Meta(ge=300, le=4_000_000),
        About("The reader's speed.", tr("a whole number from 300 to 4000000")),
    ] = 9600
    format: Annotated[
        Literal["plain", "percentile", "pixels"],
        About("How the reader writes a roll.", tr('"plain", "percentile" or "pixels"')),
    ] = "plain"
    pattern: Annotated[
        str,
        About(
            "The lines of a reader that has none of those formats.",
            tr(r"a regular expression with a group for each die, such as 'face (\d+)'"),
        ),
    ] = ""
    repeat_gap: Annotated[
        float,
        Meta(ge=0, le=60),
        About(
            "If the reader keeps repeating a resting die, make this longer than the time "
            "between its repeats.",
            tr("from 0 to 60 seconds"),
        ),
    ] = 0
    dtr: Annotated[
        bool,
        About(
            "false turns off DTR, a signal that resets some boards. "
            "Try it for an ESP32 board that stays silent."
        ),
    ] = True
    rts: Annotated[bool, About("false releases the RTS line. Change it together with dtr.")] = True


class Gpio(Struct, frozen=True):
    chip: Annotated[
        Annotated[int, Meta(ge=0, le=999)] | None,
        About(
            "The kiosk finds the Pi's GPIO chip by itself. Set this only if that fails.",
            tr("the number of a /dev/gpiochip device"),
            example="0",
        ),
    ] = None


class Parts(Struct, frozen=True):
    """Every section that the drivers need. The kiosk's own settings add to these."""

    display: Display = Display()
    keypad: Keypad = Keypad()
    buttons: Buttons = Buttons()
    buzzer: Buzzer = Buzzer()
    reader: Reader = Reader()
    gpio: Gpio = Gpio()
