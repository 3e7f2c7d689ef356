"""Turns a dice reader's bytes into rolls. Only a whole line that matches counts."""

import math
import re
from typing import Any, Literal, NamedTuple

from hardware.events import Rolled
from hardware.reader.lines import LineSplitter
from hardware.settings import Reader

MATCH_TIME = 0.05  # A pattern gets this many seconds for a line. A good one needs microseconds.
IMPOSSIBLE = Rolled(None, None, "reader")

# A label may use only words about dice, so that `battery: 7` or `clock div:2` is never a roll.
_FIRST_WORD = r"(?:you|an?|roll|rolled|die|dice|d10|d100|d%|face|result|tens|ones|units)"
_LATER_WORD = rf"(?:{_FIRST_WORD}|is|value|number|shows)"
_SPACE = r"[ \t]"  # \s would also match vertical tab and form feed, which are noise on a wire.
_LABEL_END = rf"(?:{_SPACE}*[:=]{_SPACE}*|{_SPACE}+)"
_LABEL = rf"{_FIRST_WORD}(?:{_SPACE}+{_LATER_WORD}){{0,3}}{_LABEL_END}"
# No label starts with `a` or `an`, because in `a=7` that is the name of a sensor.
_PLAIN = re.compile(rf"(?!an?\b)(?:{_LABEL})?(\d{{1,3}})[.!]?", re.IGNORECASE | re.ASCII)
_PIXELS = re.compile(r"Roll state: ON_FACE value: (\d{1,3})", re.ASCII)
_NUMBER = re.compile(rf"{_SPACE}*\d+{_SPACE}*", re.ASCII)

# Each of these maps the faces of one kind of die to their digits.
_ONES = {face: face % 10 for face in range(11)}
_TENS = {face * 10: digit for face, digit in _ONES.items()}
_COUNTED_FROM_ONE = {digit + 1: digit for digit in range(10)}


class Format(NamedTuple):
    line: re.Pattern[str]
    ordinary_die: dict[int, int]
    tens_die: dict[int, int]


FORMATS = {
    "plain": Format(_PLAIN, _ONES, _ONES),
    "percentile": Format(_PLAIN, _ONES, _TENS),
    "pixels": Format(_PIXELS, _COUNTED_FROM_ONE, _COUNTED_FROM_ONE),
}


class ReaderLine(NamedTuple):
    """One line from the reader, and the dice on it. With no dice, `ignored` says why."""

    text: bytes
    at: float
    rolls: tuple[Rolled, ...] = ()
    ignored: Literal["cut", "slow", "unknown", "resting"] | None = None


class FaceParser:
    def __init__(self, settings: Reader) -> None:
        self._format = FORMATS[settings.format]
        self._pattern = _compile(settings.pattern) if settings.pattern else None
        self._repeat_gap = settings.repeat_gap
        self._last_faces: list[int] = []
        self._last_seen = -math.inf
        self.lines = LineSplitter()

    def feed(self, data: bytes, now: float) -> list[Rolled]:
        return [roll for line in self.read(data, now) for roll in line.rolls]

    def read(self, data: bytes, now: float) -> list[ReaderLine]:
        """Return every line that this data ends, except blank ones."""
        ended = self.lines.feed(data, now)
        return [self._line(candidates, now) for candidates in ended if candidates != [b""]]

    def _line(self, candidates: list[bytes], now: float) -> ReaderLine:
        if not candidates:
            return ReaderLine(b"", now, ignored="cut")
        text = candidates[0]
        try:
            faces = self._first_faces(candidates)
        except TimeoutError:
            return ReaderLine(text, now, ignored="slow")
        if not faces:
            return ReaderLine(text, now, ignored="unknown")
        if not self._is_new(faces, now):
            return ReaderLine(text, now, ignored="resting")
        dice = tuple(self._rolled(face) for face in faces)
        # One impossible face spoils its line, or the next die would take its place.
        return ReaderLine(text, now, (IMPOSSIBLE,) if IMPOSSIBLE in dice else dice)

    def _rolled(self, face: int) -> Rolled:
        digit, as_tens = self._format.ordinary_die.get(face), self._format.tens_die.get(face)
        return Rolled(digit, as_tens, "reader")

    def _first_faces(self, candidates: list[bytes]) -> list[int]:
        for line in candidates:
            if faces := self._faces(line):
                return faces
        return []

    def _faces(self, line: bytes) -> list[int]:
        match = self._match(line.decode(errors="replace").strip(" \t"))
        if not match:
            return []
        # Two groups around the same text are one die, and a group that did not match is no die.
        groups = enumerate(match.groups(), 1)
        texts = {match.span(group): text for group, text in groups if text is not None}
        if not all(_NUMBER.fullmatch(text) for text in texts.values()):
            return []
        return [int(text) for text in texts.values()]

    def _match(self, line: str) -> Any:
        if self._pattern is None:
            return self._format.line.fullmatch(line)
        return self._pattern.fullmatch(line, timeout=MATCH_TIME, concurrent=True)

    def _is_new(self, faces: list[int], now: float) -> bool:
        """A reader may keep repeating a die that is lying still, and that is not a new roll."""
        resting = faces == self._last_faces and now - self._last_seen < self._repeat_gap
        self._last_faces, self._last_seen = faces, now
        return not resting


def _compile(pattern: str) -> Any:
    """Compile the builder's pattern with `regex`, which unlike `re` can be given a time limit."""
    import regex  # It is large, and only a kiosk with a pattern needs it.

    # To `re`, whose syntax the manual promises, the braces in `{die:(\d+)}` are plain text. But
    # `regex` reads a brace before d, e, i or s as a request for a fuzzy match, so it is escaped.
    already_escaped = r"\\N\{.*?\}|\\."
    fuzzy_brace = r"\{(?=[\d<=]*[deis])"
    escaped = re.sub(f"({already_escaped})|{fuzzy_brace}", lambda m: m[1] or r"\{", pattern)
    return regex.compile(escaped)
