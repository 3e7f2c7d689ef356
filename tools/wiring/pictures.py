"""The pictures in wiring.md, one for each step.

A wire carries its pin's number at both ends, so the pictures also work in black and white.
"""

from itertools import cycle

from hardware.events import LAYOUT
from tools.wiring import pi
from tools.wiring.svg import GREY, INK, PAPER, RED, circle, note, path, picture, rectangle, text

SIGNAL_COLOURS = ("#0b62b5", "#b35900", "#0a7a4b", "#8a3ba8", "#007c89", "#b5176b")
PART_COLOURS = {
    "display": "#0b62b5",
    "keypad": "#0a7a4b",
    "buttons": "#b35900",
    "buzzer": "#8a3ba8",
}
SUPPLY_COLOURS = {"3.3 V": RED, "ground": INK}
# A part is drawn above this line, and its wires hang from it to the top of the Pi.
CONTACTS, PI_TOP = 230, 420


def wired(title, part, ends, board=pi.zero):
    """A part above a Pi. `ends` gives each wire, by the x at which it leaves the part."""
    signals = cycle(SIGNAL_COLOURS)
    colours = {wire.pin: SUPPLY_COLOURS.get(wire.signal) or next(signals) for wire in ends.values()}
    wires, badges = [], []
    for x, wire in ends.items():
        colour = colours[wire.pin]
        wires.append(path(f"M{x:g} {CONTACTS}v44", colour))
        wires.append(pi.wire(x, CONTACTS + 44, wire.pin, PI_TOP, colour))
        badges.append(pi.badge(x, CONTACTS + 28, wire.pin, colour))
    height = PI_TOP + pi.HEIGHT + 30
    return picture(title, height, *board(PI_TOP), *wires, *part, *badges, *pi.pins(PI_TOP, colours))


def in_a_row(wires, middle, gap):
    return {middle + gap * (n - (len(wires) - 1) / 2): wire for n, wire in enumerate(wires)}


def cables():
    """The plugs that are easy to buy wrongly."""
    rows = [
        ("Male-to-female jumper wire", ("a pin", 30, 4), ("a hole", 0, 0)),
        ("Female-to-female jumper wire", ("a hole", 0, 0), ("a hole", 0, 0)),
        ("HDMI adapter cable", ("mini HDMI plug", 22, 30), ("HDMI socket", 0, 42)),
        ("USB adapter cable (OTG)", ("micro USB plug", 20, 20), ("USB socket", 0, 36)),
    ]
    drawn = []
    for n, (name, *ends) in enumerate(rows):
        y = 56 + 88 * n
        drawn += [text(450, y - 14, name, bold=True), path(f"M270 {y}H630", GREY, 6)]
        for side, (words, prong, width) in zip((-1, 1), ends, strict=True):
            x, body = 450 + 205 * side, width + 16
            drawn.append(rectangle(x - 30, y - body / 2, 60, body, INK, INK))
            if prong:
                drawn.append(rectangle(x - 30 - prong, y - width / 2, prong, width, corner=1))
            else:
                drawn.append(rectangle(x + 24 * side - 5, y - width / 2 - 3, 10, width + 6, PAPER))
            drawn.append(text(x + 68 * side, y + 7, words, anchor="end" if side < 0 else "start"))
    return picture("The two ends of each kind of cable", 370, *drawn)


def pin_1():
    top = 90
    (x, y), (five_volts, _) = pi.pin_at(1, top), pi.pin_at(4, top)
    return picture(
        "How a Pi Zero's pins are numbered",
        top + pi.HEIGHT + 30,
        *pi.zero(top),
        path(f"M{x:g} {y:g}l24 24h130v16", INK, 2),
        text(x + 90, y + 64, "Pin 1: the inner row, at the card's end", 22, INK, "start", True),
        path(f"M{x:g} {top + 14}v-50M{five_volts:g} {top + 14}v-50", RED, 2),
        text(x - 12, top - 46, "Pins 2 and 4 carry 5 V. Put nothing on them.", 22, RED, "start"),
        *pi.pins(top, {1: INK}),
    )


def panel(wires):
    ends = in_a_row(wires, 320, 58)
    part = [
        *_panel(ends),
        note(560, 96, "Go by the letters on your panel.", "Their order may differ from this,"),
        note(560, 148, "and so may the wires' colours."),
    ]
    return wired("The pin for each of the panel's wires", part, ends)


def _panel(ends):
    left, width = min(ends) - 36, max(ends) - min(ends) + 72
    yield rectangle(left, 20, width, CONTACTS - 20, "#dbe8f6")
    yield rectangle(left + 20, 36, width - 40, 152, INK, INK)
    yield text(left + width / 2, 122, "The panel", 28, PAPER)
    yield from (text(x, CONTACTS - 12, wire.contact, bold=True) for x, wire in ends.items())


def keypad(wires):
    ends = in_a_row(wires, 680, 44)
    part = [
        *_keypad(ends),
        note(70, 96, "Lay the keypad with its keys up", "and its ribbon towards you."),
        note(70, 148, "Count the plug's holes from the left."),
    ]
    return wired("The pin for each of the keypad's wires", part, ends)


def _keypad(ends):
    yield rectangle(598, 12, 164, 160)
    for row, keys in enumerate(LAYOUT):
        for column, key in enumerate(keys):
            x, y = 605 + 38 * column, 18 + 38 * row
            yield from (rectangle(x, y, 35, 34, PAPER), text(x + 17.5, y + 24, key))
    yield from (path(f"M{652 + 8 * n} 172v8L{x:g} 204", GREY, 2) for n, x in enumerate(ends))
    yield rectangle(504, 204, 352, 26, INK, INK)
    yield from (text(x, 223, n, 17, PAPER) for n, x in enumerate(ends, 1))


def any_pi(panel_wires, keypad_wires):
    """The least that plays a game: a four-pin panel and a keypad."""
    panel_ends, keypad_ends = in_a_row(panel_wires, 190, 62), in_a_row(keypad_wires, 680, 44)
    advice = note(
        336,
        76,
        "Go by the letters on",
        "your panel. Many have",
        "GND and VCC the",
        "other way round.",
    )
    part = [*_panel(panel_ends), *_keypad(keypad_ends), advice]
    title = "A four-pin panel and a keypad on any Pi"
    return wired(title, part, panel_ends | keypad_ends, pi.any_model)


def buzzer(wires):
    signal, ground = wires
    part = [
        rectangle(240, 14, 160, 120, "#efe2f5"),
        circle(320, 60, 38, INK, INK),
        circle(320, 60, 5, PAPER),
        text(270, 126, "S", bold=True),
        text(370, 126, "\N{MINUS SIGN}", bold=True),
        path("M320 134v22", GREY),
        path(f"M270 134V{CONTACTS}", SIGNAL_COLOURS[0]),
        path(f"M370 134V{CONTACTS}", INK),
        rectangle(259, 164, 22, 48, "#e8d3a8", INK, 8),
        text(248, 195, "330 Ω resistor", anchor="end"),
        note(
            440, 70, "The buzzer's middle pin has no wire.", "The resistor works either way round."
        ),
    ]
    return wired("The pins for the buzzer's two wires", part, {270: signal, 370: ground})


def buttons(wires):
    *signals, ground = wires
    ends = in_a_row(wires, 440, 68)
    *places, ground_x = ends
    part = [path(f"M{places[0]:g} 110H{ground_x:g}V{CONTACTS}", INK)]
    for x, wire in zip(places, signals, strict=True):
        part += [path(f"M{x:g} 110V{CONTACTS}", GREY), circle(x, 176, 28, "#f7d9b0")]
        part.append(text(x, 186, wire.contact, 28, bold=True))
    words = f"One leg of every button joins a chain that ends at pin {ground.pin}."
    part.append(note(440, 50, words, "The other leg has a pin of its own.", anchor="middle"))
    return wired("The pin for each dice button", part, ends)


def every_wire(wires):
    """The header with the name of each wire beside its pin, for checking the work."""
    top = 170
    colours = {wire.pin: PART_COLOURS[wire.part] for wire in wires}
    names = []
    for wire in wires:
        x, y = pi.pin_at(wire.pin, top)
        start, anchor = (y + 20, "end") if wire.pin % 2 else (top - 8, "start")
        names.append(text(x + 6, start, wire.name, 19, colours[wire.pin], anchor, True, True))
    board = pi.zero(top, card=False)
    height = top + pi.HEIGHT + 30
    return picture("Every wire of the kiosk", height, *board, *names, *pi.pins(top, colours))


def power(wires):
    top = 20
    bottom = top + pi.HEIGHT + pi.SCALE
    uses = {
        "mini HDMI": ("HDMI adapter cable,", "for a projector"),
        "USB": ("USB adapter cable,", "for a stick"),
        "PWR IN": ("Power supply.", "Plug this in last."),
    }
    plugs = []
    for name, (middle, width) in pi.SOCKETS.items():
        x, half = pi.across(middle), (width + 2) * pi.SCALE / 2
        plugs += [rectangle(x - half, bottom, 2 * half, 70, INK, INK, 8)]
        plugs += [path(f"M{x:g} {bottom + 70}v30", INK, 22)]
        side = {"USB": "end", "PWR IN": "start"}.get(name, "middle")
        nudge = {"end": 50, "start": -50, "middle": 0}[side]
        plugs += [note(x + nudge, bottom + 128, *uses[name], anchor=side)]
    title = "Where the card and the three cables go"
    pins = pi.pins(top, {wire.pin: PART_COLOURS[wire.part] for wire in wires})
    return picture(title, bottom + 176, *pi.zero(top), *pins, *plugs)
