"""The screens that look back at one guess. The numbers that it began with fill the line."""

from hardware.media import WIDTH
from kiosk.game.actions import at_the_foot, joined
from kiosk.game.middle import middle_words, middles
from kiosk.game.rules import Turn, Verdict
from kiosk.game.screens import Costliest, Replay
from kiosk.render import layout
from kiosk.render.canvas import Canvas
from kiosk.render.layout import BODY, CENTRE, Ruler
from kiosk.render.lettering import BOLD, PLAIN
from kiosk.words import tr, trn


def replay(canvas: Canvas, screen: Replay) -> None:
    turn, step = screen.turn, screen.step
    if turn.before.size == 1:
        layout.header(canvas, tr("{step}: LAST ONE", step=step), "tick")
        only = tr("{guess} was the only number left.", guess=turn.guess)
        layout.lines(canvas, (only,))
    elif not screen.coached:
        layout.header(canvas, tr("GUESS {number}", number=step))
        _guess_on_its_line(canvas, turn)
    else:
        _judgement(canvas, screen)
        ruler = _guess_on_its_line(canvas, turn)
        layout.pointer(canvas, sum(ruler.span(middles(turn.before))) // 2, 39, 42)
        middle = tr("middle: {number}", number=middle_words(turn.before))
        canvas.text(CENTRE, 52, middle, *BODY, align="centre")
    found = turn.verdict is Verdict.CORRECT
    left = tr("found it") if found else trn("{n} left", "{n} left", turn.after.size)
    layout.footer(canvas, joined(at_the_foot(screen.actions), " "), left)


def costliest(canvas: Canvas, screen: Costliest) -> None:
    turn = screen.turn
    if screen.near:
        layout.header(canvas, tr("{step}: NEAR THE MIDDLE", step=screen.step), "tick")
        remark = tr("Be exact to win the star.")
    else:
        layout.header(canvas, tr("GUESS {step} HELPED LEAST", step=screen.step))
        remark = tr("{n} of {all} numbers left", n=turn.after.size, all=turn.before.size)
    _guess_on_its_line(canvas, turn)
    canvas.text(CENTRE, 51, remark, *BODY, align="centre")
    layout.footer_keys(canvas, screen.actions)


def _judgement(canvas: Canvas, screen: Replay) -> None:
    if screen.turn.hinted:
        layout.header(canvas, tr("{step}: FROM A HINT", step=screen.step))
    elif not screen.turn.halved:
        layout.header(canvas, tr("{step}: NOT THE MIDDLE", step=screen.step))
    elif screen.only_near:
        layout.header(canvas, tr("{step}: NEAR THE MIDDLE", step=screen.step), "tick")
    else:
        layout.header(canvas, tr("{step}: HALVED", step=screen.step), "star")


def _guess_on_its_line(canvas: Canvas, turn: Turn) -> Ruler:
    low, high = str(turn.before.low), str(turn.before.high)
    margin = max(canvas.width(low, PLAIN), canvas.width(high, PLAIN)) + 5
    ruler = Ruler(turn.before, margin, WIDTH - margin)
    label, x = tr("you said {guess}", guess=turn.guess), ruler.centre(turn.guess)
    canvas.text(layout.within_screen(canvas, x, label), 25, label, BOLD, align="centre")
    layout.pointer(canvas, x, 31, 28)
    canvas.text(ruler.left - 4, 39, low, PLAIN, align="right")
    ruler.draw(canvas, turn.after, 33)
    canvas.text(WIDTH, 39, high, PLAIN, align="right")
    return ruler
