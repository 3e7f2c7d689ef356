"""Copies the kiosk's picture to an HDMI screen, white on black and enlarged by a whole number.

Having no screen is no fault. One that is plugged in later is found at the next refresh.
"""

import logging
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple, Protocol

from hardware.media import HEIGHT, WIDTH, Pixels

log = logging.getLogger(__name__)

# The console may draw over the picture without warning, so it is all redrawn this often (seconds).
REFRESH = 2.0
SAFE_AREA = 0.95  # Televisions and some projectors cut off the edges.

_ROW_BYTES = WIDTH // 8
_DARK = bytes(_ROW_BYTES * HEIGHT)

Strip = tuple[int, bytes]  # A strip is an offset in the screen's memory, and the bytes for it.


class Geometry(NamedTuple):
    width: int
    height: int
    pixel_bytes: int
    stride: int  # Each line starts this many bytes after the one above.


class _Shown(NamedTuple):
    geometry: Geometry
    picture: bytes


class Monitor(Protocol):
    def take(self) -> Geometry | None:
        """Move the login console aside. Return None if there is no screen, or someone is on it."""

    def write(self, strips: Iterable[Strip]) -> None: ...
    def give_back(self) -> None: ...


class Hdmi:
    def __init__(self, screen: Monitor) -> None:
        self._screen = screen
        self._draw: Callable[[], Pixels | None] = lambda: None
        self._shown: _Shown | None = None
        self._refresh_at = 0.0
        self._last_error = ""

    def show(self, draw: Callable[[], Pixels | None]) -> None:
        """Any thread may call this. The driver calls `draw` later, if there is a screen."""
        self._draw = draw

    def poll(self, now: float) -> float:
        if now >= self._refresh_at:
            self._refresh_at = now + REFRESH
            self._shown = None
        try:
            self._paint()
        except Exception as error:  # No trouble with a projector may stop the game.
            if repr(error) != self._last_error:
                self._last_error = repr(error)
                log.warning("The HDMI screen cannot be used: %s", error)
        return self._refresh_at - now

    def close(self) -> None:
        self._screen.give_back()

    def _paint(self) -> None:
        # If this fails half way, nobody knows what is on the screen, so it is forgotten for now.
        shown, self._shown = self._shown, None
        if geometry := self._screen.take():
            image = self._draw()
            picture = image.tobytes() if image else _DARK
            before = shown.picture if shown and shown.geometry == geometry else None
            self._screen.write(strips(geometry, picture, before))
            self._shown = _Shown(geometry, picture)


def strips(geometry: Geometry, picture: bytes, before: bytes | None) -> Iterator[Strip]:
    """Yield the rows that differ from `before`, or the whole screen if that is None.

    White is all ones and black all zeros in every RGB format, so only a pixel's size matters.
    """
    width, height, pixel_bytes, stride = geometry
    scale = int(SAFE_AREA * min(width / WIDTH, height / HEIGHT))
    left, top = (width - WIDTH * scale) // 2, (height - HEIGHT * scale) // 2
    if before is None:
        bottom = top + HEIGHT * scale
        yield 0, bytes(top * stride)
        yield bottom * stride, bytes((height - bottom) * stride)
    margin = bytes(left * pixel_bytes)
    enlarged = _enlarged(scale * pixel_bytes)
    for y in range(HEIGHT):
        row = slice(y * _ROW_BYTES, (y + 1) * _ROW_BYTES)
        if before is None or picture[row] != before[row]:
            line = margin + b"".join([enlarged[byte] for byte in picture[row]])
            yield (top + y * scale) * stride, line.ljust(stride, b"\0") * scale


@lru_cache(maxsize=1)
def _enlarged(size: int) -> list[bytes]:
    """Return a table from a byte of the picture to its eight pixels, each of `size` bytes."""
    shades = {"0": b"\0" * size, "1": b"\xff" * size}
    return [b"".join(shades[bit] for bit in f"{byte:08b}") for byte in range(256)]
