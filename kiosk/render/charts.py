"""The race, the charts that follow it, and the class chart."""

from hardware.media import WIDTH
from kiosk.game.actions import footer_of
from kiosk.game.screens import ClassChart, Growth, Race, Worst
from kiosk.render import layout
from kiosk.render.canvas import Canvas
from kiosk.render.layout import BODY, FOOTER, SMALL, Ruler
from kiosk.render.lettering import BOLD, PLAIN, TINY
from kiosk.words import tr, trn

_FULL_BAR = 36  # pixels
_LANES = {3: (28, 43, 58), 5: (24, 34, 44, 53, 62)}  # These are the baselines for so many runners.
_LEGEND = 23  # This is the baseline of the line that says what solid and hollow bars mean.


def race(canvas: Canvas, screen: Race) -> None:
    title = tr("LUCK WON!") if screen.luck_won else tr("RACE TO {secret}", secret=screen.secret)
    layout.header(canvas, title, keys=footer_of(screen.actions))
    ruler = Ruler(screen.whole, 44, 94)
    for baseline, lane in zip(_LANES[len(screen.lanes)], screen.lanes, strict=True):
        canvas.text(0, baseline, lane.strategy, *SMALL, room=ruler.left - 1)
        if lane.lucky:
            canvas.text(ruler.right, baseline, tr("lucky!"), BOLD, align="right")
        elif lane.finished:
            canvas.text(ruler.right, baseline, tr("found in"), TINY, align="right")
        else:
            ruler.draw(canvas, lane.remaining, baseline - 6)
        canvas.text(
            WIDTH, baseline, str(lane.guesses), BOLD if lane.finished else PLAIN, align="right"
        )


def worst(canvas: Canvas, screen: Worst) -> None:
    layout.header(canvas, tr("Guesses at worst"), keys=footer_of(screen.actions))
    left, longest = 44, max(most for _, most in screen.strategies)
    room = WIDTH - left - canvas.width(str(longest), BOLD) - 3
    baselines = _LANES[len(screen.strategies)]
    for baseline, (strategy, most) in zip(baselines, screen.strategies, strict=True):
        canvas.text(0, baseline, strategy, *SMALL, room=left - 1)
        canvas.fill((left, baseline - 7, left + max(1, round(room * most / longest)), baseline))
        canvas.text(WIDTH, baseline, str(most), BOLD, align="right")


def growth(canvas: Canvas, screen: Growth) -> None:
    layout.header(canvas, tr("Guesses: {way}", way=screen.strategy), keys=footer_of(screen.actions))
    left, averages = 9, 93
    right = left + _FULL_BAR
    canvas.text(0, _LEGEND, tr("dice"), TINY)
    canvas.text(right - 1, _LEGEND, str(screen.scale), TINY, align="right")
    canvas.fill((right, 17, right + 1, 25))
    _legend(canvas, averages, tr("average"), solid=True)
    _legend(canvas, WIDTH, tr("worst"), solid=False)
    for baseline, cost in zip((32, 42, 52, 62), screen.costs, strict=True):
        canvas.text(0, baseline, str(cost.whole.digits), BOLD)
        _bar(canvas, left, baseline, cost.worst / screen.scale, cost.mean / screen.scale)
        canvas.text(averages, baseline, cost.mean_words, PLAIN, align="right")
        canvas.text(WIDTH, baseline, str(cost.worst), BOLD, align="right")


def _bar(canvas: Canvas, left: int, baseline: int, worst: float, mean: float) -> None:
    """Draw a bar that is solid up to the mean and hollow up to the worst.

    Both are shares of a full bar. A bar that is too long to fit ends in arrows.
    """
    top = baseline - 7
    canvas.outline((left, top, left + round(_FULL_BAR * min(1, worst)) + 1, baseline))
    canvas.fill((left, top, left + round(_FULL_BAR * min(1, mean)) + 1, baseline))
    if worst > 1:
        for x in (left + _FULL_BAR + 2, left + _FULL_BAR + 8):
            canvas.polygon([(x + 4, top + 3), (x, top), (x, top + 6)])


def _legend(canvas: Canvas, right: int, meaning: str, solid: bool) -> int:
    """Draw a small square and its meaning, ending at `right`. Return where the square starts."""
    left = right - canvas.width(meaning, TINY) - 7
    draw = canvas.fill if solid else canvas.outline
    draw((left, _LEGEND - 5, left + 5, _LEGEND))
    canvas.text(right, _LEGEND, meaning, TINY, align="right")
    return left


def class_chart(canvas: Canvas, screen: ClassChart) -> None:
    """Each bar counts the rounds that were won in so many guesses.

    A bar is hollow if that is more guesses than the exact middle ever needs. Lost rounds have a
    dotted bar of their own.
    """
    tally, bars, guarantee = screen.tally, screen.tally.bars, screen.tally.whole.guarantee
    layout.header(canvas, tally.whole.words, keys=trn("{n} round", "{n} rounds", tally.rounds))
    if tally.hinted:
        canvas.text(0, _LEGEND, trn("{n} hint", "{n} hints", tally.hinted), TINY)
    left = _legend(canvas, WIDTH, tr("more"), solid=False)
    _legend(canvas, left - 5, tr("up to {n}", n=guarantee), solid=True)
    right, tallest = WIDTH, max(*bars, tally.lost)
    if tally.lost:
        right -= canvas.width(tr("lost"), TINY) + 1
        centre = (right + WIDTH) // 2
        for y in range(42, 40 - 15 * tally.lost // tallest, -2):
            canvas.dots(centre - 5, centre + 5, y)
        canvas.text(WIDTH, 50, tr("lost"), TINY, align="right")
    pitch = (right - 8) // len(bars)
    canvas.fill((0, 42, pitch * len(bars), 43))
    for count, height in enumerate(bars, 1):
        left = pitch * (count - 1)
        if height:
            box = (left + 1, 41 - 15 * height // tallest, left + pitch - 1, 43)
            if count <= guarantee:
                canvas.fill(box)
            else:
                canvas.outline(box)
    for count, label in ((1, "1"), (guarantee, str(guarantee)), (len(bars), f"{len(bars)}+")):
        canvas.text(pitch * count - pitch // 2, 52, label, PLAIN, align="centre")
    # The unit goes in the wider of the two gaps between those labels.
    gap = (1, guarantee) if 2 * guarantee > len(bars) else (guarantee, len(bars))
    canvas.text(pitch * (sum(gap) - 1) // 2, 50, tr("guesses"), TINY, align="centre")
    layout.pair(
        canvas,
        FOOTER,
        tr("{percent}% halved", percent=tally.percent_halved),
        footer_of(screen.actions),
        BODY,
    )
