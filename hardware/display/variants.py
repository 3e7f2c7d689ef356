"""The settings to try on a panel whose picture is wrong.

Panels cannot say what they are, so the set-up asks a person what they see.
"""

from msgspec.structs import replace

from hardware.settings import Display

# Each kind is a controller and its margin. Only an SH1106 has one, so the others keep the default.
_KINDS = (("ssd1306", 2), ("ssd1309", 2), ("sh1106", 2), ("sh1106", 0))


def worth_trying(display: Display, seen_to_work: bool) -> list[Display]:
    """Return every kind of panel, each way up and then mirrored. The likeliest come first.

    `seen_to_work` means that a person has already had a good picture with these settings.
    """
    unmirrored = []
    for kind in _controllers(display):
        unmirrored += [kind, replace(kind, rotate=0 if kind.rotate else 180)]
    if display.interface == "spi" and display.controller == "ssd1306" and not seen_to_work:
        # The recommended SPI panel is an SSD1309, and the SSD1306's command for its charge pump
        # may upset it. So it goes first. An SSD1306 stays dark meanwhile, so that goes second.
        ssd1306, ssd1306_turned, ssd1309, ssd1309_turned = unmirrored[:4]
        unmirrored[:4] = ssd1309, ssd1306, ssd1309_turned, ssd1306_turned
    return unmirrored + [replace(each, mirror=not each.mirror) for each in unmirrored]


def _controllers(display: Display) -> list[Display]:
    """Return these settings and then each other kind of panel.

    The SSD1309's commands are tried only on SPI, where each try resets the panel. On I2C, an
    SSD1306 would keep its pump on from the try before. It would pass for an SSD1309, and then stay
    dark after the next power cut.
    """
    own = (display.controller, display.margin if display.controller == "sh1106" else 2)
    others = [
        replace(display, controller=controller, margin=margin)
        for controller, margin in _KINDS
        if (controller, margin) != own and (controller != "ssd1309" or display.interface == "spi")
    ]
    return [display, *others]
