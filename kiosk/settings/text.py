"""Reads the settings file and parses it as TOML.

A line that cannot be parsed may hold a PIN, so a message gives its number and never quotes it.
"""

import filecmp
import re
import tomllib
from contextlib import suppress
from pathlib import Path
from typing import Any

from kiosk.settings.sections import SECTIONS, SettingsError
from kiosk.words import Message, tr

LARGEST = 1_000_000  # bytes

# What a line with a common slip looks like, and the advice for it. The first that matches is given.
_SLIPS = (
    (r"[“”„‘’«»]", tr('Type plain quotes ("), not curly ones.')),  # noqa: RUF001
    (r"[^ -~\t]", tr("It has a hidden or special character. Type the line again.")),
    (r"\\", tr("Put text with a backslash in 'single quotes'.")),
    (r"(?i)^pin\s*=\s*\d[\d ]{3}", tr('Put the four digits in "quotes", alone on their line.')),
    (r"=\s*\d+,\d+$", tr("Write a number with no comma, such as 115200 or 1.5.")),
    (
        r"=\s*(\[|\(?\d+[ ,;]+\d)",
        tr("Write a list in square brackets with commas, such as [5, 6, 13, 19]."),
    ),
    (r"=\s*0\d", tr("Write a number with no 0 in front.")),
    (r"""^[^"']*["'][^"']*$""", tr("A quote is missing. Text needs one at each end.")),
    (r"^\[", tr("Write a heading such as [game] on a line of its own.")),
    # This is a comment that has lost its #, or a stray mark that came with pasted text.
    (
        r"""^([^=\s]+\s+){2}[^=]+$|^[^\w"']""",
        tr("That is not a setting. Delete the line, or start it with #."),
    ),
)


def read_text(path: Path) -> str:
    try:
        if path.stat().st_size > LARGEST:
            raise SettingsError(tr("{file} is too large. It must be under 1 MB.", file=path.name))
        return path.read_text(encoding="utf-8-sig")
    except OSError as error:
        raise SettingsError(_explain_unreadable(path, error)) from error
    except UnicodeDecodeError:
        message = tr(
            "{file} is not UTF-8 text. In Notepad, use Save As and set Encoding to UTF-8.",
            file=path.name,
        )
        raise SettingsError(message) from None  # The decoder's error holds the file's bytes.


def parse(text: str, file_name: str) -> dict[str, Any]:
    try:
        return tomllib.loads(text)
    except ValueError as error:  # It may quote the PIN, so it is not passed on.
        raise SettingsError(_explain_syntax(file_name, text, str(error))) from None


def misnamed_copy(path: Path) -> Path | None:
    """Find other settings under an ending that an editor added, which Windows and macOS hide."""
    for name in (f"{path.name}.txt", f"{path.name}.rtf", f"{path.name}.toml", f"{path.stem}.txt"):
        copy = path.parent / name
        with suppress(OSError):
            if copy.is_file() and not (path.exists() and filecmp.cmp(path, copy, shallow=False)):
                return copy
    return None


def explain_misnamed(path: Path, found: Path) -> Message:
    return tr(
        "The settings were saved as {found}, which is not read. Rename it to {file}. "
        "Your computer may be hiding the end of its name.",
        found=found.name,
        file=path.name,
    )


def _explain_unreadable(path: Path, error: OSError) -> Message:
    if isinstance(error, FileNotFoundError):
        if found := misnamed_copy(path):
            return explain_misnamed(path, found)
        return tr("{file} cannot be read: there is no such file.", file=str(path))
    if isinstance(error, IsADirectoryError):
        return tr("{file} cannot be read: it is a folder.", file=str(path))
    if isinstance(error, PermissionError):
        return tr("{file} cannot be read: this user has no permission.", file=str(path))
    return tr("{file} cannot be read. The card may be damaged.", file=str(path))


def _explain_syntax(file: str, text: str, parser_error: str) -> Message:
    if text.startswith("{\\rtf"):
        return tr("{file} was saved as rich text. Save it as plain text.", file=file)
    lines = text.rstrip().split("\n")
    # The parser names no line when the mistake shows only at the end of the file.
    place = re.search(r"\(at line (\d+), column \d+\)$", parser_error)
    number = min(int(place[1]), len(lines)) if place else len(lines)
    line = lines[number - 1][:200].partition("#")[0].strip(" \t")
    advice = _advice(line, parser_error)
    first_word = re.split(r"\W", line.lower())[0]
    if any(first_word in keys for keys in SECTIONS.values()):
        return tr(
            "{file} has a mistake in line {number}, at {name}. {advice}",
            file=file,
            number=number,
            name=first_word,
            advice=advice,
        )
    return tr(
        "{file} has a mistake in line {number}. {advice}", file=file, number=number, advice=advice
    )


def _advice(line: str, parser_error: str) -> Message:
    if "overwrite" in parser_error or "twice" in parser_error:
        return tr("It is there twice. Keep one.")
    if "Unclosed array" in parser_error:  # The parser may notice this some lines after the list.
        return tr("Write a list in square brackets with commas, such as [5, 6, 13, 19].")
    for pattern, advice in _SLIPS:
        if re.search(pattern, line):
            return advice
    return tr('Write name = value, with text in "quotes", and true or false in small letters.')
