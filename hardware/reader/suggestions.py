"""Suggests other settings for a dice reader, from the bytes that it sent.

Each `other_` function returns None if it sees no reason for its change.
"""

import re
from collections.abc import Sequence
from itertools import pairwise

from msgspec.structs import replace

from hardware.events import Rolled
from hardware.reader.faces import FORMATS, FaceParser, ReaderLine
from hardware.settings import Reader


def face(roll: Rolled) -> str | None:
    """Return what the die should be showing, or None for an impossible face."""
    if roll.digit is not None:
        return str(roll.digit)
    return None if roll.as_tens is None else f"{roll.as_tens}0"


def has_roll(settings: Reader, data: bytes) -> bool:
    return any(face(roll) for roll in FaceParser(settings).feed(data, 0))


def other_dtr_and_rts(settings: Reader, data: bytes) -> Reader | None:
    """Switch DTR and RTS, if the reader is silent or is an ESP32 waiting in its boot loader."""
    if data and b"waiting for download" not in data:
        return None
    level = not (settings.dtr or settings.rts)
    return replace(settings, dtr=level, rts=level)


def other_format(settings: Reader, data: bytes) -> Reader | None:
    """Choose a format in which these bytes hold a roll."""
    for name in FORMATS:
        other = replace(settings, format=name, pattern="")
        if other != settings and has_roll(other, data):
            return other
    return None


def other_speed(settings: Reader, data: bytes) -> Reader | None:
    """Choose the other usual baud rate, if over a quarter of the bytes are not text."""
    not_text = re.findall(rb"[^ -~\r\n\t]", data)
    if len(not_text) <= len(data) / 4:
        return None
    return replace(settings, baud=9600 if settings.baud == 115200 else 115200)


def with_repeat_gap(settings: Reader, while_still: Sequence[ReaderLine]) -> Reader:
    """Lengthen `repeat_gap` if these lines, sent while a die lay still, repeat its face."""
    times = [line.at for line in while_still if line.rolls or line.ignored == "resting"]
    if len(times) < 2 or len({line.rolls for line in while_still if line.rolls}) != 1:
        return settings
    longest = max(later - earlier for earlier, later in pairwise(times))
    # The gap is made well over the longest that was seen, in case a line comes late.
    return replace(settings, repeat_gap=max(settings.repeat_gap, round(0.5 + 1.5 * longest, 1)))


def next_to_try(settings: Reader, data: bytes) -> Reader:
    """Return the first suggestion, or the same settings if there is none."""
    for suggest in (other_dtr_and_rts, other_format, other_speed):
        if other := suggest(settings, data):
            return other
    return settings
