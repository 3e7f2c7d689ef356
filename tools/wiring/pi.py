"""Draws a Raspberry Pi to scale, face up, with its 40 pins along the top and its card on the left.

The Zero's outline, holes and header follow Raspberry Pi's uHAT mechanical specification.
"""

from tools.wiring.svg import GREY, INK, PAPER, RED, circle, note, path, rectangle, text

SCALE = 12  # There are this many pixels to a millimetre.
LEFT = 70
PITCH = 2.54 * SCALE
HEIGHT = 30 * SCALE
BOARD = "#cfe8cf"
FIVE_VOLTS = (2, 4)
# Each socket has its distance from the card's end and its width, in millimetres.
SOCKETS = {"mini HDMI": (12.4, 11), "USB": (41.4, 8), "PWR IN": (54, 8)}


def across(millimetres):
    return LEFT + millimetres * SCALE


def pin_at(pin, top):
    """Where a pin is drawn. The even pins are the row at the board's edge."""
    x = across(32.5) + ((pin - 1) // 2 - 9.5) * PITCH
    return x, top + 3.5 * SCALE + (PITCH / 2 if pin % 2 else -PITCH / 2)


def zero(top, card=True):
    yield rectangle(LEFT, top, 65 * SCALE, HEIGHT, BOARD, GREY, 3 * SCALE)
    for x in (3.5, 61.5):
        for y in (3.5, 26.5):
            yield circle(across(x), top + y * SCALE, 1.4 * SCALE, PAPER)
    if card:
        yield rectangle(across(-2.5), top + 7.8 * SCALE, 15 * SCALE, 11 * SCALE)
        yield text(across(5), top + 13.8 * SCALE, "memory card")
    for name, (middle, width) in SOCKETS.items():
        yield rectangle(across(middle - width / 2), top + 25 * SCALE, width * SCALE, 6 * SCALE)
        yield text(across(middle), top + 28.6 * SCALE, name)
    yield text(across(33), top + 23 * SCALE, "Raspberry Pi Zero 2 W", 20, GREY)


def any_model(top):
    """The board under the header. A small Pi 3, 4 or 5 on it shows which way round that lies."""
    yield rectangle(LEFT, top, 65 * SCALE, HEIGHT, BOARD, GREY, 3 * SCALE)
    yield text(across(32.5), top + 116, "Pins 2 and 4 carry 5 V. Put nothing on them.", 22, RED)
    yield note(
        100,
        top + 190,
        "Lay the Pi face up, with its",
        "pins along the top. Pin 1 is",
        "at the left of the inner row.",
    )
    yield note(100, top + 282, "A Zero's memory card is", "then on the left.")
    x, y = 420, top + 150
    yield rectangle(x, y, 280, 184, PAPER, GREY, 10)
    for n in range(3):
        yield rectangle(x + 226, y + 10 + 58 * n, 62, 48)
    for pin in range(40):
        yield circle(x + 28 + 8.4 * (pin // 2), y + 18 - 8.4 * (pin % 2), 2.4, INK, INK)
    yield circle(x + 28, y + 18, 5, RED, RED)
    yield text(x + 14, y + 46, "Pin 1", 20, RED, "start", bold=True)
    yield text(x + 115, y + 110, "A Pi 3, 4 or 5", 20, GREY)
    yield note(x + 300, y + 86, "USB", "sockets")


def pins(top, colours):
    """The 40 pins. `colours` gives the colour of each pin that has a wire on it."""
    for pin in range(1, 41):
        x, y = pin_at(pin, top)
        if pin in colours:
            yield badge(x, y, pin, colours[pin])
        else:
            colour = RED if pin in FIVE_VOLTS else GREY
            yield circle(x, y, 11, PAPER, colour)
            yield text(x, y + 5, pin, 14, colour)


def badge(x, y, pin, colour):
    """A pin's number on a coloured disc. A wire has the same one at each end."""
    return circle(x, y, 14, colour, PAPER) + text(x, y + 6, pin, 17, PAPER, bold=True)


def wire(x, y, pin, top, colour):
    """A wire from a point above the Pi down to a pin.

    A wire to the inner row passes between two pins of the outer row, so that it covers neither.
    """
    pin_x, pin_y = pin_at(pin, top)
    entry = pin_x - PITCH / 2 if pin % 2 else pin_x
    bend = (y + top) / 2
    steps = f"M{x:g} {y:g}C{x:g} {bend:g} {entry:g} {bend:g} {entry:g} {top - 4:g}"
    steps += f"V{pin_y - PITCH / 2:g}L{pin_x:g} {pin_y:g}"
    # The white edge shows which of two crossing wires lies on top.
    return path(steps, PAPER, 8) + path(steps, colour)
