"""The pieces that screens share: the header, the footer and the number line."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import product

from msgspec import Struct

from hardware.media import WIDTH
from kiosk.game.actions import Actions, at_the_foot
from kiosk.game.rules import Range, Verdict
from kiosk.game.screens import RUNGS, Rungs
from kiosk.render.canvas import Canvas
from kiosk.render.lettering import BOLD, NARROW, PLAIN, TINY, TITLE, VERDICT, width, wrap
from kiosk.words import Language

CENTRE = WIDTH // 2
# These are the baselines of the header, the three lines of a card, and the footer.
HEADER = 12
LINES = (26, 38, 50)
FOOTER = 62
TINY_PITCH = 9  # Lines of the tiny font can be this few rows apart.

# The fonts in each list are tried in turn until the text fits.
HEADINGS = (TITLE, BOLD, PLAIN, TINY)
BODY = (BOLD, PLAIN, TINY)
SMALL = (PLAIN, TINY)


def header(canvas: Canvas, title: str | Verdict, icon: str | None = None, keys: str = "") -> None:
    if isinstance(title, Verdict):
        verdict(canvas, title, 16)
    elif icon:
        canvas.text(0, HEADER, title, *HEADINGS, room=WIDTH - 13)
        canvas.icon(WIDTH - 11, 2, icon)
    else:
        pair(canvas, HEADER, title, keys, HEADINGS)


def verdict(canvas: Canvas, verdict: Verdict, baseline: int) -> None:
    """Draw the verdict, with an arrow that points along the number line towards the secret."""
    top, middle, bottom = baseline - 15, baseline - 8, baseline - 1
    fonts, room = (VERDICT, NARROW, TITLE, BOLD), WIDTH - 12
    if verdict is Verdict.TOO_HIGH:
        canvas.polygon([(0, middle), (11, top), (11, bottom)])
        canvas.text(WIDTH, baseline, verdict.words, *fonts, align="right", room=room)
        return
    canvas.text(0, baseline, verdict.words, *fonts, room=room)
    if verdict is Verdict.TOO_LOW:
        canvas.polygon([(WIDTH - 1, middle), (WIDTH - 12, top), (WIDTH - 12, bottom)])
    else:
        canvas.icon(WIDTH - 11, baseline - 13, "tick")


def footer(canvas: Canvas, keys: str, left: str = "") -> None:
    pair(canvas, FOOTER, left, keys, SMALL)


def footer_keys(canvas: Canvas, actions: Actions) -> None:
    """The last key stands apart, so that "[*] no" and "hold [#] yes" are not read as one phrase."""
    *others, last = "", *filter(None, map(canvas.translate, at_the_foot(actions)))
    footer(canvas, last, "  ".join(others).strip())


def pair(canvas: Canvas, baseline: int, left: str, right: str, fonts: tuple[str, ...]) -> None:
    """Write at each end of a line. The left text shrinks first, since the right names a key."""
    gap = 2 if left and right else 0
    for right_font, font in product(SMALL, fonts):
        if canvas.width(left, font) + gap + canvas.width(right, right_font) <= WIDTH:
            break
    canvas.text(0, baseline, left, font)
    canvas.text(WIDTH, baseline, right, right_font, align="right")


def lines(
    canvas: Canvas, texts: tuple[str, ...], baselines: Sequence[int] = LINES, x: int = 0
) -> None:
    """Wrap each text from `x` on, as large as lets them all fit."""
    rows = _fit(tuple(map(canvas.translate, texts)), len(baselines), WIDTH - x)
    if len(rows) > len(baselines):
        # Even the tiny font needs more lines, so close them up. The tests catch any that spill.
        first = max(23, baselines[0] - 5)
        baselines = [first + TINY_PITCH * n for n in range(len(rows))]
    for baseline, (row, font) in zip(baselines, rows, strict=False):
        canvas.text(x, baseline, row, font)


@lru_cache(maxsize=64)
def _fit(texts: tuple[str, ...], most: int, room: int) -> list[tuple[str, str]]:
    """Return each row with its font, in the largest fonts that need no more than `most` rows."""
    for sizes in sorted(product(range(len(BODY)), repeat=len(texts)), key=_smallness):
        rows = [
            (row, BODY[size])
            for text, size in zip(texts, sizes, strict=True)
            for row in wrap(text, BODY[size], room)
        ]
        no_word_is_split = " ".join(row for row, _ in rows).split() == " ".join(texts).split()
        if len(rows) <= most and no_word_is_split:
            break
    return rows


def _smallness(sizes: tuple[int, ...]) -> int:
    """Score a choice of fonts. Cubing makes one tiny text worse than several plain ones."""
    return sum(size**3 for size in sizes)


def pages(text: str, language: Language) -> list[tuple[str, ...]]:
    """Translate and wrap a long message, and return the lines for each card that it needs."""
    rows = wrap(language.say(text), BOLD, WIDTH)
    return [rows[n : n + len(LINES)] for n in range(0, len(rows), len(LINES))]


def rungs(canvas: Canvas, ladder: Rungs, top: int) -> None:
    """Each rung shows its range, or a star once it is earned. The one being played has a frame."""
    left = 0
    for rung in RUNGS:
        label = f"0-{Range.of_dice(rung).high}"
        right = left + width(label, PLAIN) + 6
        if rung in ladder.earned:
            canvas.icon((left + right) // 2 - 5, top + 1, "star")
        else:
            canvas.text((left + right) // 2, top + 10, label, PLAIN, align="centre")
        if rung == ladder.playing:
            canvas.outline((left, top, right, top + 12))
        left = right + 2


def pointer(canvas: Canvas, x: int, tip: int, base: int) -> None:
    canvas.polygon([(x, tip), (x - 3, base), (x + 3, base)])


def within_screen(canvas: Canvas, x: int, label: str) -> int:
    """The nearest column to `x` on which the label can be centred without being cut off."""
    half = canvas.width(label, BOLD) // 2 + 1
    return max(half, min(x, WIDTH - half))


class Ruler(Struct, frozen=True):
    """Places the numbers of a range between two columns."""

    whole: Range
    left: int
    right: int

    def span(self, part: Range) -> tuple[int, int]:
        """Where `part` starts and ends. It is at least two pixels wide, so that it can be seen."""
        start = min(self._edge(part.low), self.right - 2)
        return start, max(self._edge(part.high + 1), start + 2)

    def centre(self, number: int) -> int:
        return sum(self.span(Range(number, number))) // 2

    def draw(self, canvas: Canvas, remaining: Range, top: int) -> None:
        """Draw the line dotted where numbers are ruled out, and solid where they remain."""
        start, end = self.span(remaining)
        canvas.dots(self.left, self.right, top + 2)
        canvas.fill((start, top, end, top + 5))

    def _edge(self, number: int) -> int:
        return self.left + (number - self.whole.low) * (self.right - self.left) // self.whole.size
