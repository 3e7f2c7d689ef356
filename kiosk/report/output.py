"""Writing a command's result. A write that fails leaves the earlier file as it was."""

import errno
import os
import sys
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from hardware.errors import KioskError
from kiosk.files import replace_file
from kiosk.history.format import HISTORY_FILES


def deliver(report: Iterable[bytes], output: Path | None = None) -> None:
    """Write bytes, so that neither the terminal's encoding nor Windows' line ends alter them."""
    if output is None or output == Path("-"):
        return _print(report)
    try:
        if output.exists() and not output.is_file():  # A pipe or a device must not be replaced.
            with output.open("wb") as device:
                device.writelines(report)
        else:
            _replace(Path(os.path.realpath(output)), report)
    except BrokenPipeError:
        raise  # A reader such as `head` has seen enough, and click will exit quietly.
    except OSError as error:
        if error.errno == errno.ENOSPC:
            raise KioskError(
                f"Cannot write to {output}: the card is full. "
                "Make room on it, or give -o a file on another disk."
            ) from error
        raise KioskError(
            f"Cannot write to {output}: {error.strerror}. Give -o a file that "
            "no program has open, in a folder that you may write to."
        ) from error


def _print(report: Iterable[bytes]) -> None:
    try:
        for piece in report:
            sys.stdout.buffer.write(piece)
        sys.stdout.buffer.flush()
    except BrokenPipeError:
        raise
    except OSError as error:
        with suppress(OSError):
            sys.stdout.close()  # Otherwise Python tries again as it exits, and prints a traceback.
        raise KioskError(f"Cannot write to standard output: {error.strerror}.") from error


def _replace(file: Path, report: Iterable[bytes]) -> None:
    if Path(file.name.lower()).match(HISTORY_FILES):
        raise KioskError(f"{file} is a kiosk's history. Give -o another name, such as report.csv.")
    if file.exists() and not os.access(file, os.W_OK):  # Renaming over it would ignore this.
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
    replace_file(file, report)
