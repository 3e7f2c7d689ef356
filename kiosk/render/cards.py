"""The screens that are mostly words: messages, menus, the roles' calls and the hardware test."""

from hardware.events import LAYOUT
from hardware.media import HEIGHT, WIDTH
from kiosk.game.actions import body_of, footer_of
from kiosk.game.rules import Verdict
from kiosk.game.screens import Border, Call, Card, Options, PartsTest, Question
from kiosk.render import layout
from kiosk.render.canvas import Canvas
from kiosk.render.layout import BODY, CENTRE, FOOTER, HEADER, LINES, SMALL
from kiosk.render.lettering import BOLD, NUMBER, PLAIN, TITLE, VERDICT
from kiosk.words import tr


def card(canvas: Canvas, screen: Card) -> None:
    layout.header(canvas, screen.title, screen.icon)
    if screen.rungs:
        layout.lines(canvas, screen.body, (25, 37))
        layout.rungs(canvas, screen.rungs, 40)
    else:
        layout.lines(canvas, screen.body)
    layout.footer_keys(canvas, screen.actions)


def options(canvas: Canvas, screen: Options) -> None:
    layout.header(canvas, screen.title, keys=footer_of(screen.actions))
    for baseline, entry in zip((*LINES, FOOTER), body_of(screen.actions), strict=False):
        canvas.text(0, baseline, entry, *BODY)
    layout.footer(canvas, screen.note)


def question(canvas: Canvas, screen: Question) -> None:
    layout.header(canvas, tr("IS IT {guess}?", guess=screen.guess), "kiosk")
    layout.lines(canvas, body_of(screen.actions))
    layout.footer_keys(canvas, screen.actions)


def call(canvas: Canvas, screen: Call) -> None:
    layout.header(canvas, screen.call, screen.player)
    layout.lines(canvas, screen.body, LINES if screen.value is None else LINES[:1])
    if isinstance(screen.value, Verdict):
        canvas.text(0, LINES[0], tr("returns"), BOLD)
        layout.verdict(canvas, screen.value, 47)
    elif screen.value is not None:
        _value(canvas, screen.value, screen.sets, 40 if screen.lines else 34)
    layout.footer(canvas, footer_of(screen.actions), screen.hidden)


def _value(canvas: Canvas, value: str, variable: str, y: int) -> None:
    """Draw `variable = value`, or an arrow and the value if it is returned."""
    if variable:
        x = canvas.text(0, y + 4, f"{canvas.translate(variable)} =", TITLE) + 3
    else:
        x = 22
        canvas.fill((0, y - 1, 12, y + 2))
        canvas.polygon([(18, y), (12, y - 6), (12, y + 6)])
    canvas.text(x, 49, value, NUMBER, VERDICT, room=WIDTH - x)
    if not value:
        canvas.icon(x + 2, y - 5, "what")


def border(canvas: Canvas, screen: Border) -> None:
    canvas.outline((0, 0, WIDTH, HEIGHT))
    canvas.text(CENTRE, HEADER + 1, tr("TOP"), TITLE, align="centre")
    if screen.countdown:
        canvas.text(WIDTH - 4, HEADER + 1, f"{screen.countdown} s", PLAIN, align="right")
    lines = (*screen.lines, footer_of(screen.actions))
    for baseline, text in zip((29, 42, 56), lines, strict=False):
        canvas.text(CENTRE, baseline, text, *BODY, align="centre", room=WIDTH - 6)


def parts_test(canvas: Canvas, screen: PartsTest) -> None:
    """Each key and button turns solid once it has been heard."""

    def key(x: int, baseline: int, label: str, heard: bool) -> None:
        canvas.text(x, baseline, f"[{label}]" if heard else label, PLAIN, align="centre")

    layout.pair(canvas, HEADER, tr("TRY ALL"), footer_of(screen.actions), BODY)
    for baseline, row in zip((*LINES, FOOTER), LAYOUT, strict=True):
        for column, label in enumerate(row if canvas.keypad == "4x4" else row[:3]):
            key(6 + 13 * column, baseline, label, label in screen.keys)
    canvas.text(64, LINES[0], tr("buttons"), *SMALL, room=64)
    for digit in range(10):
        key(68 + 13 * (digit % 5), LINES[1 + digit // 5], str(digit), digit in screen.buttons)
    canvas.text(64, FOOTER, tr("reader: {face}", face=screen.roll), *SMALL, room=64)
