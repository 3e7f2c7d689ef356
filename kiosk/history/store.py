"""The SQLite file: making it, writing to it, and replacing it when it is damaged."""

import itertools
import os
import sqlite3
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, suppress
from pathlib import Path

from kiosk.files import sync_folder
from kiosk.game.modes import CHARTED_MODES
from kiosk.game.round import Record
from kiosk.game.rules import Range
from kiosk.game.tally import Tally
from kiosk.history import format
from kiosk.history.check import DamagedStoreError, beside, check, read_only
from kiosk.history.format import COMPANIONS, EXTRAS, FILE_NAME, Extra, Row
from kiosk.history.salvage import salvage

__all__ = ["FILE_NAME", "Row", "Store", "finish_repair", "read_rounds", "repair", "set_aside"]

_DRAFT = "history-draft.sqlite3"
_CHARTED_NAMES = ", ".join(f"'{mode}'" for mode in CHARTED_MODES)
_CHARTED = f"class = ? AND outcome != 'abandoned' AND mode IN ({_CHARTED_NAMES})"


class Store:
    """Opens a store that `check` has passed, or makes one if there is none."""

    def __init__(self, folder: Path) -> None:
        path = folder / FILE_NAME
        if not check(path, every_round=False):
            with closing(format.empty_store()) as empty:
                _write_draft(empty, folder)
            _put_in_place(folder)
        self._db = format.connect(path.resolve().as_uri())
        self._in_main_file: dict[str, str] | None = None
        try:
            self._db.execute("PRAGMA journal_mode = WAL")
            # With the usual setting, NORMAL, a power cut can undo a commit.
            self._db.execute("PRAGMA synchronous = FULL")
            self.state = format.state(self._db)
        except sqlite3.Error:
            self._db.close()
            raise

    def write(self, rows: Sequence[Row], state: Mapping[str, str]) -> None:
        """Add the rows and replace the state, in one transaction."""
        with self._db:
            self._db.executemany(
                "INSERT INTO rounds VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                map(format.columns, rows),
            )
            for extra in EXTRAS:
                self._write_extra(extra, rows)
            self._db.executemany("INSERT OR REPLACE INTO state VALUES (?, ?)", state.items())
        # SQLite silently drops a damaged log. So any change but one to the round in play is moved
        # from the log into the main file at once.
        lasting = {key: value for key, value in state.items() if key != "journal"}
        if lasting != self._in_main_file:
            busy, *_ = self._db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
            self._in_main_file = None if busy else lasting

    def _write_extra(self, extra: Extra, rows: Sequence[Row]) -> None:
        """A store that lacks the table gains it here, in the same transaction as its round."""
        values = [(id, *counts) for id, _, record in rows if (counts := extra.counts(record))]
        if values:
            if not extra.is_in(self._db):
                self._db.execute(extra.schema)
            placeholders = ", ?" * len(extra.columns)
            self._db.executemany(f"INSERT INTO {extra.table} VALUES (?{placeholders})", values)

    def holds(self, row: Row) -> bool:
        return row == next(format.rows(self._db, after=row.id - 1), None)

    def last_round(self, class_number: int) -> Record | None:
        """Return the latest of the class's rounds that its chart counts."""
        (id,) = self._db.execute(
            f"SELECT max(id) FROM rounds WHERE {_CHARTED}", [class_number]
        ).fetchone()
        return next(format.rows(self._db, after=id - 1)).record if id else None

    def tallies(self, class_number: int) -> list[Tally]:
        found = self._db.execute(
            "SELECT low, high, outcome, count, count(*), sum(halved - ifnull(hinted_halved, 0)),"
            " sum(ifnull(hinted, 0)), sum(ifnull(wrong_way, 0))"
            f" FROM {format.rounds_with_extras(self._db)}"
            f" WHERE {_CHARTED} GROUP BY low, high, outcome, count",
            [class_number],
        )
        return [Tally.of_alike(Range(low, high), *figures) for low, high, *figures in found]

    def close(self) -> None:
        self._db.close()


def read_rounds(folder: Path) -> Iterator[Row]:
    """Yield the rounds of a sound store, oldest first. This is safe while a kiosk runs."""
    if (folder / FILE_NAME).exists():
        with closing(read_only(folder / FILE_NAME)) as db:
            yield from format.rows(db)


def set_aside(folder: Path) -> list[Path]:
    """List the damaged stores that were kept, oldest first."""
    found = folder.glob("history-damaged-*.sqlite3")
    # Sorting by length first puts number 10 after number 9.
    return sorted(found, key=lambda path: (len(path.name), path.name))


def repair(folder: Path) -> tuple[str, int]:
    """Set the store aside, and put what can be read of it in its place.

    Returns the old one's new name, and how many rounds are known to be missing.
    """
    path = folder / FILE_NAME
    with closing(salvage(path)) as rest:
        missing = format.missing(rest)
        _write_draft(rest, folder)
    names = (folder / f"history-damaged-{n}.sqlite3" for n in itertools.count(1))
    kept = next(name for name in names if not os.path.lexists(name))
    if not os.path.lexists(path):
        path.touch()  # Only the log was left, and `set_aside` finds a store by its main file.
    for suffix in ("", *COMPANIONS):
        with suppress(FileNotFoundError):
            beside(path, suffix).replace(beside(kept, suffix))
    _put_in_place(folder)
    return kept.name, missing


def finish_repair(folder: Path) -> None:
    """Put the new store in place, if the power was cut just after the old one was set aside."""
    with suppress(DamagedStoreError):
        if not os.path.lexists(folder / FILE_NAME) and check(folder / _DRAFT):
            _put_in_place(folder)


def _write_draft(db: sqlite3.Connection, folder: Path) -> None:
    """Write `db` under a temporary name, so that a power cut cannot leave half a store."""
    draft = folder / _DRAFT
    _remove(draft, "", *COMPANIONS)
    try:
        with closing(sqlite3.connect(draft)) as copy:
            db.backup(copy)
            copy.execute("PRAGMA journal_mode = WAL")
        check(draft)  # If the copy is not sound, the old store stays where it is.
    except Exception:
        _remove(draft, "", *COMPANIONS)
        raise


def _put_in_place(folder: Path) -> None:
    _remove(folder / FILE_NAME, *COMPANIONS)
    (folder / _DRAFT).replace(folder / FILE_NAME)
    sync_folder(folder)


def _remove(path: Path, *suffixes: str) -> None:
    for suffix in suffixes:
        beside(path, suffix).unlink(missing_ok=True)
