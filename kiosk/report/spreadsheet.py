"""The history as CSV for programs, with a row for each round. docs/history.md has the columns.

It is ASCII. Excel reads UTF-8 only with a byte-order mark, which other programs would take for
part of the first heading.
"""

import csv
import io
from collections.abc import Iterable, Iterator
from itertools import chain, islice

from kiosk.game.rules import Range
from kiosk.history.format import Row

COLUMNS = (
    "class",
    "mode",
    "low",
    "high",
    "secret",
    "guesses",
    "outcome",
    "round",
    "guess_count",
    "halved",
    "guarantee",
    "guess_list",
    "hinted",
    "own_halved",
    "wrong_way",
)


def as_csv(rows: Iterable[Row]) -> Iterator[bytes]:
    lines = chain([COLUMNS], map(_cells, rows))
    while batch := list(islice(lines, 1000)):
        text = io.StringIO()
        csv.writer(text, dialect="excel").writerows(batch)
        yield text.getvalue().encode("ascii", "backslashreplace")


def _cells(row: Row) -> tuple[int | str | None, ...]:
    record = row.record
    guesses = " ".join(map(str, record.guesses))
    return (
        row.class_number,
        as_text(record.mode),
        record.low,
        record.high,
        record.secret,
        guesses,
        record.outcome,
        row.id,
        len(record.guesses),
        record.halved,
        Range(record.low, record.high).guarantee,
        # Where a space groups thousands, "5 250" is read as 5250. In brackets it stays text.
        f"[{guesses}]",
        record.hinted if record.hints else None,
        record.own_halved if record.hints else None,
        record.wrong_way,
    )


def as_text(text: str) -> str:
    """A spreadsheet runs a cell that starts like a formula, even inside quotes."""
    return text if text[:1].isalpha() else f"'{text}"
