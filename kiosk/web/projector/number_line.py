"""The number line. Each number owns an equal slice of it, so half the numbers look like half."""

from html import escape

from msgspec import Struct

from kiosk.game.rules import Range, Verdict
from kiosk.words import Language

TONES = {Verdict.TOO_HIGH: "high", Verdict.TOO_LOW: "low", Verdict.CORRECT: "good"}
# Arrows point along the number line, toward what remains.
_PINS = {Verdict.TOO_HIGH: "◀ {}", Verdict.TOO_LOW: "{} ▶", Verdict.CORRECT: "★ {}"}

MOST_CELLS = 100  # A line with no more numbers than this is drawn with a cell for each.

# Labels must not overlap. These distances are shares of the line's width.
ROOM_FOR_TWO = 0.26  # Two bounds that are closer than this share one label.
CLEAR_OF_END = 0.2  # An end of the line loses its label when another is closer than this.


class LineMark(Struct, frozen=True):
    kind: str  # These are its classes in the style sheet.
    at: float
    label: str


class NumberLine(Struct, frozen=True):
    whole: Range
    lit: Range | None
    marks: tuple[LineMark, ...]


def number_line(whole: Range, lit: Range | None, *marks: LineMark) -> NumberLine:
    """Adds the bounds of `lit` and the line's ends, wherever `marks` leave room below the line."""
    lit = lit if lit and lit.size else None
    below = [mark for mark in marks if mark.kind == "middle" and mark.label]
    added = _bounds(whole, lit) if lit and not below else []
    for at, number in ((0, whole.low), (1, whole.high)):
        if all(abs(mark.at - at) > CLEAR_OF_END for mark in below + added):
            added.append(LineMark("end", at, str(number)))
    return NumberLine(whole, lit, (*marks, *added))


def mark_at(whole: Range, number: int, kind: str, label: str) -> LineMark:
    return LineMark(kind, _edge(whole, number + 0.5), label)


def pin(whole: Range, guess: int, verdict: Verdict) -> LineMark:
    return mark_at(whole, guess, f"pin {TONES[verdict]}", _PINS[verdict].format(guess))


def html(line: NumberLine, language: Language) -> str:
    """The line, for any page that has number_line.css. Jinja would slow the one file's start."""
    size = line.whole.size
    cells = " cells" if size <= MOST_CELLS else ""
    lit = band(line.whole, line.lit) if line.lit else ""
    marks = "".join(
        f'<div class="mark {mark.kind}" style="--at: {mark.at}">'
        f"<span>{escape(language.say(mark.label))}</span></div>"
        for mark in line.marks
    )
    track = f'<div class="track">{lit}</div>'
    return f'<div class="number-line{cells}" style="--cells: {size}">{track}{marks}</div>'


def band(whole: Range, lit: Range) -> str:
    """The HTML for the part of a track that is lit."""
    start, share = _edge(whole, lit.low), lit.size / whole.size
    return f'<div class="band" style="--from: {start}; --share: {share}"></div>'


def _edge(whole: Range, number: float) -> float:
    return (number - whole.low) / whole.size


def _bounds(whole: Range, lit: Range) -> list[LineMark]:
    start, end = _edge(whole, lit.low), _edge(whole, lit.high + 1)
    if end - start < ROOM_FOR_TWO:
        return [LineMark("bound", (start + end) / 2, lit.words if lit.size > 1 else str(lit.low))]
    return [LineMark("bound", start, str(lit.low)), LineMark("bound", end, str(lit.high))]
