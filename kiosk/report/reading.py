"""Every round that can be read in a data folder, and what is known to be missing."""

import itertools
import sqlite3
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from hardware.errors import KioskError
from kiosk.history import format
from kiosk.history.check import DamagedStoreError, check, read_only
from kiosk.history.format import FILE_NAME, HISTORY_FILES, Row
from kiosk.history.full_card import caused_by_full_card
from kiosk.history.salvage import salvage
from kiosk.history.store import set_aside
from kiosk.words import tr, trn

# A class is known by its store's name and its number, since a store that was set aside may use the
# same numbers as a later one. The current store's name is "".
ClassKey = tuple[str, int]


class Reading:
    """Iterate over it once, for each round's store and row, oldest first. Then ask for losses."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.damaged = False
        self.missing = 0
        # For each class, this counts the missing rounds that may have been its own.
        self.gaps: Counter[ClassKey] = Counter()

    @property
    def loss(self) -> str:
        if self.missing:
            return trn(
                "The history was damaged, and {n} round could not be read. The rest are here.",
                "The history was damaged, and {n} rounds could not be read. The rest are here.",
                self.missing,
            )
        if self.damaged:
            return tr("The history was damaged. All that could be read is here.")
        return ""

    def __iter__(self) -> Iterator[tuple[str, Row]]:
        if not has_history(self.folder):
            return
        try:
            older = set_aside(self.folder)
            self.damaged = bool(older)
            with closing(self._current()) as current:
                yield from self._left_behind(older, current)
                yield from (("", row) for row in format.rows(current))
                if self.damaged:
                    self._count_missing("", current)
        except (OSError, sqlite3.Error) as error:
            raise _unreadable(self.folder, error) from error

    def _current(self) -> sqlite3.Connection:
        path = self.folder / FILE_NAME
        try:
            return read_only(path) if check(path) else format.empty_store()
        except DamagedStoreError:
            self.damaged = True
            return salvage(path)

    def _left_behind(
        self, older: list[Path], current: sqlite3.Connection
    ) -> Iterator[tuple[str, Row]]:
        """Yield the rounds of stores that were set aside, unless a repair has carried them over."""
        seen: set[int] = set()  # Hashes take far less memory than the rows would.
        for path in older:
            before = len(seen)
            with closing(salvage(path)) as db:
                for row in _only_in(format.rows(db), format.rows(current)):
                    if (key := hash(_without_extras(row))) not in seen:
                        seen.add(key)
                        yield path.name, row
                if len(seen) > before:
                    self._count_missing(path.name, db)

    def _count_missing(self, name: str, db: sqlite3.Connection) -> None:
        self.missing += format.missing(db)
        end = format.state(db)
        last_id, last_class = 0, 1
        for id, number in itertools.chain(
            db.execute("SELECT id, class FROM rounds ORDER BY id"),
            [(end.last_id + 1, end.class_number)],
        ):
            if gap := id - last_id - 1:
                # The missing rounds may belong to the class before the gap or the one after it.
                for each in {last_class, number}:
                    self.gaps[name, each] += gap
            last_id, last_class = id, number


def _only_in(these: Iterator[Row], those: Iterator[Row]) -> Iterator[Row]:
    """Yield the rows of `these` that `those` lacks. Both must be in order of id."""
    other = next(those, None)
    for row in these:
        while other and other.id < row.id:
            other = next(those, None)
        if not other or _without_extras(row) != _without_extras(other):
            yield row


def _without_extras(row: Row) -> Row:
    """An older kiosk's repair carries a round over without its extra counts."""
    return row._replace(record=row.record.without_extras())


def has_history(folder: Path) -> bool:
    try:
        return any(file.match(HISTORY_FILES) for file in folder.iterdir())
    except FileNotFoundError:
        return False
    except NotADirectoryError as error:
        raise KioskError(
            f"{folder} is not a folder. Give --data-dir the folder that holds {FILE_NAME}."
        ) from error
    except OSError as error:
        raise _unreadable(folder, error) from error


def _unreadable(folder: Path, error: OSError | sqlite3.Error) -> KioskError:
    if caused_by_full_card(error, folder):
        cause, remedy = "the card is full", "Make room on it"
    else:
        cause, remedy = getattr(error, "strerror", str(error)), "Use sudo"
    return KioskError(
        f"Cannot read {folder / FILE_NAME}: {cause}. {remedy}, or "
        "copy the folder to a place of your own and give that as --data-dir."
    )
