"""The screens of a round: the dice, the guesses and the secret.

A panel is sent only what changes, in strips eight rows high. So whatever a key changes is kept
narrow and within few strips.
"""

from hardware.media import WIDTH
from kiosk.game.actions import at_the_foot, footer_of
from kiosk.game.rules import Range, Verdict
from kiosk.game.screens import Dice, Guessing, Reveal
from kiosk.render import layout
from kiosk.render.canvas import Canvas
from kiosk.render.layout import BODY, CENTRE, FOOTER, SMALL, Ruler
from kiosk.render.lettering import BOLD, NUMBER, PLAIN, VERDICT
from kiosk.words import tr

DIGIT = 21  # One large digit takes this many columns.
NOTES = 62  # The notes beside a number start at this column, unless the number is too wide.
NOTE_LINES = (33, 45)  # These are their baselines.


def dice(canvas: Canvas, screen: Dice) -> None:
    title, left, right = _dice_words(screen)
    layout.header(canvas, title)
    for n in range(screen.count):
        x = CENTRE + 16 * (2 * n + 1 - screen.count)
        if n < len(screen.peek):
            canvas.text(x, 48, screen.peek[n], NUMBER, align="centre")
        else:
            _die(canvas, x, entered=n < screen.entered)
    if screen.tray and screen.entered < screen.count and not screen.roll_again:
        canvas.text(CENTRE, 50, _tray_words(screen), *SMALL, align="centre")
    layout.footer(canvas, right, left)


def _tray_words(screen: Dice) -> str:
    """A browser's tray enters its own dice. A child who typed one too would enter it twice."""
    if screen.entered:
        return tr("I have die {number} already.", number=screen.entered)
    return tr("Press {button}", button=tr("Roll a die"))


def _dice_words(screen: Dice) -> tuple[str, str, str]:
    """Return the title and the footer's two ends, worded so that a die changes few pixels."""
    number = screen.entered + 1
    *_, left, right = "", "", *at_the_foot(screen.actions)
    if screen.peek:
        return tr("YOUR ROLL"), left, right
    if screen.roll_again:
        return tr("ROLL IT AGAIN"), right, tr("I missed it.")
    if number > screen.count:
        return tr("RACE? [#]") if screen.race else tr("READY? [#]"), left, right
    if screen.race:
        return tr("RACE: DIE {number}", number=number), left, right
    return tr("ROLL DIE {number}", number=number), left, right


def _die(canvas: Canvas, x: int, entered: bool) -> None:
    """Draw a ten-sided die. Its inside is three strips high, so that filling it is quick."""
    outline = [(x, 16), (x + 12, 25), (x + 12, 31), (x, 40), (x - 12, 31), (x - 12, 25)]
    canvas.polygon(outline, solid=entered)
    canvas.icon(x - 5, 23, "lock" if entered else "what", dark=entered)


def guessing(canvas: Canvas, screen: Guessing) -> None:
    left, right = _columns(screen.whole.digits)
    # Beside a number, the keys are named among the notes. Otherwise they are in the header.
    notes = (*screen.notes, *at_the_foot(screen.actions))
    keys = "" if screen.number else footer_of(screen.actions)
    # A number with one digit too many covers the notes, so the last note moves to the header.
    crowded = left + DIGIT * len(screen.number) > right
    goal = tr("goal: {n} tries", n=screen.goal) if screen.goal and screen.stage != "opening" else ""
    layout.header(canvas, screen.title, keys=notes[-1] if crowded else keys or goal)
    layout.lines(canvas, screen.body, (28, 41))
    if isinstance(screen.title, Verdict):
        under = notes[:-2]  # Two notes fit beside the number, and a third goes under it.
        canvas.text(29, 35 if under else 40, screen.number, VERDICT, align="centre")
        for note in under:
            canvas.text(29, 45, note, *SMALL, align="centre", room=58)
        canvas.text(NOTES, 24, goal, PLAIN)
        _notes(canvas, NOTES, notes[-2:], (35, 46) if goal else NOTE_LINES)
    elif screen.number:
        canvas.digits(left, 47, screen.number)
        _notes(canvas, right, () if crowded else notes)
    if screen.rungs:
        layout.rungs(canvas, screen.rungs, 49)
    elif screen.remaining:
        _number_line(canvas, screen, screen.remaining)
    else:
        whole = tr("from {range}", range=screen.whole.words)
        canvas.text(CENTRE, FOOTER, whole, *SMALL, align="centre")


def reveal(canvas: Canvas, screen: Reveal) -> None:
    layout.header(canvas, screen.title)
    left, notes = _columns(len(screen.secret))
    canvas.digits(left, 49, screen.secret)
    layout.lines(canvas, (screen.note,), (30, 43), notes)
    layout.footer_keys(canvas, screen.actions)


def _columns(digits: int) -> tuple[int, int]:
    """Where a number and its notes start. Digits keep their places as more are typed."""
    left = 8 if digits < 3 else 0
    return left, max(NOTES, DIGIT * digits + 2)


def _notes(
    canvas: Canvas, x: int, notes: tuple[str, ...], baselines: tuple[int, int] = NOTE_LINES
) -> None:
    for baseline, note in zip(baselines, notes, strict=False):
        canvas.text(x, baseline, note, *BODY, room=WIDTH - x)


def _number_line(canvas: Canvas, screen: Guessing, remaining: Range) -> None:
    ruler = Ruler(screen.whole, 7, WIDTH - 7)
    ruler.draw(canvas, remaining, 49)
    start, end = ruler.span(remaining)
    if screen.title is Verdict.TOO_HIGH:
        canvas.polygon([(end + 1, 51), (end + 5, 48), (end + 5, 54)])
    elif screen.title is Verdict.TOO_LOW:
        canvas.polygon([(start - 2, 51), (start - 6, 48), (start - 6, 54)])
    elif screen.mark is not None:
        layout.pointer(canvas, ruler.centre(screen.mark), 47, 44)
    label = remaining.words if remaining.size > 1 else tr("ONLY {number}", number=remaining.low)
    canvas.text(
        layout.within_screen(canvas, (start + end) // 2, label), 63, label, BOLD, align="centre"
    )
