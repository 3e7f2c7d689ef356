"""The history as an .xlsx workbook for a teacher, with a row for each round."""

import io
import os
import sys
from collections.abc import Iterator
from contextlib import nullcontext
from itertools import chain, islice
from tempfile import TemporaryDirectory

from xlsxwriter import Workbook
from xlsxwriter.exceptions import FileCreateError

from hardware.errors import KioskError
from kiosk.game.modes import MODES, is_charted
from kiosk.game.rules import Range
from kiosk.game.tally import Tally
from kiosk.history.format import Row
from kiosk.report.classes import OUTCOMES
from kiosk.report.spreadsheet import as_text
from kiosk.words import Language, tr

# Up to this many rounds are put together in memory, which works even when the card is full. More
# go through temporary files, since 100,000 rounds would take most of a small Pi's memory.
MOST_IN_MEMORY = 10_000
MOST_ROUNDS = 1_048_575  # A sheet has room for this many below its headings.

_TEXT, _NUMBER, _PERCENT = "@", "0", "0%"
# Each column has a heading, a width in characters and a format.
_COLUMNS = (
    (tr("Round"), 10, _NUMBER),
    (tr("Class"), 10, _NUMBER),
    (tr("Game"), 22, _TEXT),
    (tr("Lowest number"), 12, _NUMBER),
    (tr("Highest number"), 12, _NUMBER),
    (tr("Secret number"), 16, _NUMBER),
    (tr("Result"), 16, _TEXT),
    (tr("Guesses"), 46, _TEXT),
    (tr("Counted guesses"), 14, _NUMBER),
    (tr("Exact middle needs at most"), 17, _NUMBER),
    (tr("Wrong-way guesses"), 15, _NUMBER),
    (tr("Guesses after the second hint"), 17, _NUMBER),
    (tr("Halved without that hint"), 17, _NUMBER),
    (tr("Share that halved"), 14, _PERCENT),
)


def as_xlsx(rows: Iterator[Row], language: Language) -> bytes:
    first = list(islice(rows, MOST_IN_MEMORY + 1))
    file, is_short = io.BytesIO(), len(first) <= MOST_IN_MEMORY
    try:
        # The library leaves its files behind when it fails, so they get a folder that is removed.
        with nullcontext() if is_short else TemporaryDirectory(dir=_disk()) as scratch:
            options = {"in_memory": is_short, "constant_memory": not is_short, "tmpdir": scratch}
            with Workbook(file, options) as book:
                _fill(book, chain(first, rows), language)
    except (OSError, FileCreateError) as error:
        raise KioskError(
            f"So long a workbook needs room for temporary files: {error}. "
            "Make room on the card, or ask for CSV."
        ) from error
    return file.getvalue()


def _disk() -> str | None:
    """A Pi may keep /tmp in memory, but /var/tmp is on its card."""
    return os.environ.get("TMPDIR", "/var/tmp") if sys.platform == "linux" else None


def _fill(book: Workbook, rows: Iterator[Row], language: Language) -> None:
    sheet = book.add_worksheet(language.say(tr("Rounds")))
    as_heading = {"bold": True, "text_wrap": True, "valign": "top", "bottom": 1}
    sheet.set_row(0, 64)  # Four lines of a heading fit in this many points.
    for column, (heading, width, format) in enumerate(_COLUMNS):
        style = {"num_format": format, "align": "left" if format == _TEXT else "right", "indent": 1}
        sheet.set_column(column, column, width, book.add_format(style))
        sheet.write_string(0, column, language.say(heading), book.add_format(style | as_heading))
    line = 0
    for line, row in enumerate(rows, 1):
        if line > MOST_ROUNDS:
            raise KioskError(f"A workbook holds at most {MOST_ROUNDS:,} rounds. Ask for CSV.")
        for column, cell in enumerate(_cells(row, language)):
            # The library's own `write` would take some text for a formula or a link.
            if isinstance(cell, str):
                sheet.write_string(line, column, cell)
            elif cell is not None:
                sheet.write_number(line, column, cell)
    sheet.freeze_panes(1, 0)
    sheet.autofilter(0, 0, line, len(_COLUMNS) - 1)
    # Excel would otherwise offer to turn a round's only guess into a number.
    sheet.ignore_errors({"number_stored_as_text": "A:XFD"})


def _cells(row: Row, language: Language) -> tuple[float | str | None, ...]:
    record = row.record
    mode = MODES.get(record.mode)
    return (
        row.id,
        row.class_number,
        language.say(mode.title) if mode else as_text(record.mode),
        record.low,
        record.high,
        record.secret,
        language.say(OUTCOMES[record.outcome]),
        # With only a space between them, a French reader would take 5 and 250 for one number.
        ", ".join(map(str, record.guesses)) or None,
        len(record.guesses),
        Range(record.low, record.high).guarantee,
        record.wrong_way,
        record.hinted if record.hints else None,
        record.own_halved,
        Tally.of(record).percent_halved / 100 if is_charted(record) else None,
    )
