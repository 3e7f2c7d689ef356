"""The settings to try on a panel whose picture is wrong.

Panels cannot say what they are, so the set-up asks a person what they see.
"""

from msgspec.structs import replace

from hardware.settings import Display

# Each kind is a controller and its margin.
_KINDS = (("ssd1306", 2), ("ssd1309", 2), ("sh1106", 2), ("sh1106", 0))


def controllers(display: Display) -> list[Display]:
    """Return these settings and then each other kind of panel, for noise or a missing edge.

    An SSD1309 usually works on the SSD1306's commands, but it has no charge pump, and the command
    for one is not among its own. So its own set-up is tried next, though only on SPI, where each
    try resets the panel. On I2C, an SSD1306 would keep its pump on from the try before. It would
    pass for an SSD1309, and then stay dark after the next power cut.
    """
    own = (display.controller, display.margin if display.controller == "sh1106" else 2)
    others = [
        replace(display, controller=controller, margin=margin)
        for controller, margin in _KINDS
        if (controller, margin) != own and (controller != "ssd1309" or display.interface == "spi")
    ]
    return [display, *others]


def turned(display: Display) -> Display:
    return replace(display, rotate=0 if display.rotate else 180)


def mirrored(display: Display) -> Display:
    return replace(display, mirror=not display.mirror)
