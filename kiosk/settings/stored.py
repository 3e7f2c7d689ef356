"""The JSON files in the data folder. Trouble with one is logged, and never stops the kiosk."""

import logging
from pathlib import Path
from typing import Any

import msgspec

from kiosk.files import replace_file

log = logging.getLogger(__name__)


def read(file: Path, shape: Any) -> Any:
    """Return {} if there is no such file, and None if it is damaged."""
    try:
        return msgspec.json.decode(file.read_bytes(), type=shape)
    except FileNotFoundError:
        return {}
    except (OSError, ValueError, RecursionError) as error:
        log.warning("%s cannot be read: %s", file, type(error).__name__)
        return None


def write(file: Path, content: object) -> bool:
    """Return whether the file now holds `content`. One that already does is left alone."""
    try:
        if read(file, Any) != as_json(content):
            file.parent.mkdir(parents=True, exist_ok=True)
            replace_file(file, msgspec.json.encode(content))
    except OSError as error:
        log.warning("%s cannot be written: %s", file, error.strerror)
        return False
    return True


def as_json(value: object) -> Any:
    """Return a value as it would come back from being stored, with lists in place of tuples."""
    return msgspec.json.decode(msgspec.json.encode(value))
