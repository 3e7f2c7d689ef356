"""Cuts a reader's bytes into lines.

A silence in the middle of a line may mean two things. The reader may be slow, or it may have sent a
greeting with no line end as it started. So each line comes with several candidates to try: the
whole line first, and then what followed each long silence in it.
"""

import re

LONGEST_LINE = 256

# A new line may have begun after this many seconds of silence, depending on what came before.
AFTER_NOISE = 0.2
AFTER_TEXT = 2.0
AFTER_LABEL = 10.0  # A label such as `battery: ` may be waiting for a slow measurement.

_ENDS_IN_NOISE = re.compile(rb"[^\t -~]\Z")
_ENDS_IN_LABEL = re.compile(rb"[:=][\t\d .-]*\Z")


class LineSplitter:
    def __init__(self) -> None:
        self.fragments = [b""]  # These are the candidates for the line that is arriving.
        self._tail = b""  # These are the last few bytes of the line so far.
        self._heard_at = 0.0

    def feed(self, data: bytes, now: float) -> list[list[bytes]]:
        """Return the candidates for each line that this data ends, longest first."""
        if not data:
            return []
        if self._tail and now - self._heard_at >= _long_silence(self._tail):
            self.fragments.append(b"")
        self._heard_at = now
        *ended, rest = re.split(rb"[\r\n]", data)
        lines = []
        for piece in ended:
            self._extend(piece)
            lines.append(self.fragments)
            self.fragments, self._tail = [b""], b""
        self._extend(rest)
        return lines

    def skip(self) -> None:
        """Drop the line that is arriving, because its start was missed."""
        self.fragments = []

    def _extend(self, piece: bytes) -> None:
        self.fragments = [f + piece for f in self.fragments if len(f) + len(piece) <= LONGEST_LINE]
        self._tail = (self._tail + piece)[-16:]


def _long_silence(tail: bytes) -> float:
    if _ENDS_IN_NOISE.search(tail):
        return AFTER_NOISE
    return AFTER_LABEL if _ENDS_IN_LABEL.search(tail) else AFTER_TEXT
