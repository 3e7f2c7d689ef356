"""The two charts, as SVG. Each has a bounded number of bars, so that a class fits its page.

The markup is built here because a template is several times slower, and a long history has
hundreds of thousands of bars. Sizes are in CSS pixels.
"""

import math
from collections.abc import Iterator, Sequence
from html import escape
from typing import NamedTuple

from kiosk.game.tally import Tally
from kiosk.report.trend import ChartedRound, Trend, percent_halved, share_by_chance

MOST_STAGES = 16
FEWEST_STAGES = 7  # A shorter chart leaves the other places empty, so that its bars stay slim.
LINE_HEIGHT = 16
DIGIT_WIDTH = 6
AXIS_WIDTH = 36
LOST_MARGIN = 14


class Bar(NamedTuple):
    name: str  # This label goes under the bar.
    value: str  # This label goes over it. A bar with no value is not drawn.
    share: float  # A share of 1 is the tallest bar that fits.
    kind: str = ""  # This is its CSS class. A bar with none is solid.


def count_chart(tally: Tally, width: int, height: int, caption: str, lost: str) -> str:
    """Draw how many rounds were won in each number of guesses, and apart from those, the lost."""
    counts, guarantee = tally.bars, tally.whole.guarantee
    tallest = max(*counts, tally.lost, 3)  # A single round must not fill the chart's height.
    bars = [
        Bar(
            f"{guesses}+" if guesses == len(counts) else str(guesses),
            str(rounds) if rounds else "",
            rounds / tallest,
            "hollow" if guesses > guarantee else "",
        )
        for guesses, rounds in enumerate(counts, 1)
    ]
    if tally.lost:
        bars += [Bar("", "", 0), Bar(escape(lost), str(tally.lost), tally.lost / tallest, "lost")]
    # The word under the bar of lost rounds is wider than the bar, so it needs room at the edge.
    step, floor = (width - (LOST_MARGIN if tally.lost else 0)) // len(bars), height - LINE_HEIGHT
    x = step * guarantee
    return (
        "".join(_draw(bars, left=0, step=step, top=LINE_HEIGHT, floor=floor))
        + f'<path d="M0 {floor}H{width}"/>'
        + f'<path class="guarantee" d="M{x} {LINE_HEIGHT - 2}V{floor}"/>'
        + f'<text x="{x}" y="10">{escape(caption)}</text>'
    )


def rounds_per_stage(rounds: Sequence[ChartedRound]) -> int:
    return math.ceil(len(rounds) / MOST_STAGES)


def stage_chart(trend: Trend, width: int, height: int) -> str:
    """Draw the share of guesses that halved in each stage of the lesson: one round, or a few."""
    rounds = trend.rounds
    size, bars, chances = rounds_per_stage(rounds), [], []
    for start in range(0, len(rounds), size):
        stage = rounds[start : start + size]
        first, last, percent = start + 1, start + len(stage), percent_halved(stage)
        # Past two digits there is room for only one of the numbers.
        name = f"{first}–{last}" if first < last and len(rounds) < 100 else str(last)
        bars.append(Bar(name, f"{percent}%", percent / 100))
        chances.append(share_by_chance(stage))
    step, floor = (width - AXIS_WIDTH) // max(len(bars), FEWEST_STAGES), height - LINE_HEIGHT
    grid = (
        f'<path class="grid" d="M{AXIS_WIDTH} {y}H{width}"/>'
        f'<text class="end" x="{AXIS_WIDTH - 5}" y="{y + 3}">{label}</text>'
        for label, y in (("100%", LINE_HEIGHT), ("50%", (LINE_HEIGHT + floor) // 2), ("0%", floor))
    )
    # Chance scores differently in each game and range, so each bar has its own piece of the line.
    pieces = (
        f"M{AXIS_WIDTH + step * n} {floor - round(share * (floor - LINE_HEIGHT))}h{step}"
        for n, share in enumerate(chances)
    )
    chance = f'<path class="chance" d="{"".join(pieces)}"/>'
    return "".join((*grid, chance, *_draw(bars, left=AXIS_WIDTH, step=step, top=0, floor=floor)))


def _draw(bars: list[Bar], left: int, step: int, top: int, floor: int) -> Iterator[str]:
    """Values too wide for their bars are turned to read upward."""
    longest = DIGIT_WIDTH * max(len(bar.value) for bar in bars)
    turned = longest > step
    room_for_value = longest + 4 if turned else LINE_HEIGHT
    tallest = floor - top - room_for_value
    half = step * 3 // 8  # A bar is three quarters of a step wide, and this is half of that.
    for n, (name, value, share, kind) in enumerate(bars):
        x = left + step * n + step // 2
        yield f'<text x="{x}" y="{floor + LINE_HEIGHT - 3}">{name}</text>'
        if value:
            y = floor - max(round(share * tallest), 1)
            style = f' class="{kind}"' if kind else ""
            yield f'<rect{style} x="{x - half}" y="{y}" width="{2 * half}" height="{floor - y}"/>'
            place = (
                f'class="value start" transform="translate({x + 4} {y - 3})rotate(-90)"'
                if turned
                else f'class="value" x="{x}" y="{y - 4}"'
            )
            yield f"<text {place}>{value}</text>"
