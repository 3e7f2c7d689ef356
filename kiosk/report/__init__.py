"""The history as a printable page for each class, or as a spreadsheet.

These functions work in the caller's process. Beside a game, use `kiosk.report.process`.
"""

import re
import sys
from collections.abc import Iterable
from pathlib import Path

from hardware.errors import KioskError
from kiosk.history.full_card import card_is_full
from kiosk.report.output import deliver
from kiosk.report.reading import Reading, has_history
from kiosk.report.spreadsheet import as_csv
from kiosk.words import ENGLISH, Language

XLSX_TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"

_FORMATS = {".html": "html", ".htm": "html", ".xlsx": "xlsx"}
_OTHER_FORMATS = re.compile(r"\.(pdf|xls|docx?|od[st]|rtf|json|xml|png|jpe?g|svg|zip|gz)")


def html_report(folder: Path, language: Language = ENGLISH, device: bool = False) -> str:
    """With `device`, the page lists one laptop's or tablet's rounds, and judges no class."""
    return b"".join(pieces(Reading(folder), "html", language, device)).decode()


def xlsx_report(folder: Path, language: Language = ENGLISH) -> bytes:
    return b"".join(pieces(Reading(folder), "xlsx", language))


def pieces(
    reading: Reading, format: str, language: Language = ENGLISH, device: bool = False
) -> Iterable[bytes]:
    rows = (row for _, row in reading)
    if format == "csv":
        return as_csv(rows)
    # The game imports this package but builds no report, and need not load XlsxWriter or Jinja.
    if format == "xlsx":
        from kiosk.report.workbook import as_xlsx

        return [as_xlsx(rows, language)]
    from kiosk.report.page import as_html

    return as_html(reading, language, device)


def write_report(
    folder: Path, format: str | None, output: Path | None, language: Language = ENGLISH
) -> None:
    """With no format, go by the output's ending. With no output, use standard output."""
    ending = output.suffix.lower() if output else ""
    if not format and _OTHER_FORMATS.fullmatch(ending):
        raise KioskError(
            f"The report cannot be a {ending} file. End the name with .html, .xlsx or .csv. "
            "For a PDF, print the .html file from a browser."
        )
    format = format or _FORMATS.get(ending, "csv")
    if not has_history(folder):
        print(f"There is no history in {folder}, so the report is empty.", file=sys.stderr)
    reading = Reading(folder)
    deliver(pieces(reading, format, language), output)
    if reading.loss:
        print(reading.loss, file=sys.stderr)
    if card_is_full(folder):
        print("The card is full, so the newest rounds may not have been saved.", file=sys.stderr)
