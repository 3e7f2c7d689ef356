"""Decides whether a store is sound. The kiosk, the report and the doctor all use this one check.

An error met anywhere else is not taken for damage, since a full card or a bug may have caused it.
"""

import errno
import os
import sqlite3
from contextlib import closing
from pathlib import Path

from hardware.errors import KioskError
from kiosk.history import format
from kiosk.history.format import COMPANIONS, EXTRAS, FILE_NAME, PAGE, SOUND, VERSION, State

_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_TOOBIG)
_TABLES = "SELECT type, name, tbl_name, sql FROM sqlite_master"
_HEADER_SIZE = 100
_WRITE_VERSION = 18  # This byte of the header is 1 or 2 in any file that SQLite can write to.
_HIGHEST_VERSION = 999  # A format number above this is damage, and not a newer release's.


class DamagedStoreError(KioskError):
    def __init__(self, cause: object) -> None:
        super().__init__(f"{FILE_NAME} is damaged: {cause}")


class NewerStoreError(KioskError):
    def __init__(self, version: int) -> None:
        super().__init__(
            f"{FILE_NAME} was made by a newer d10-kiosk (format {version}) and is left untouched. "
            "Upgrade to use it"
        )


def beside(path: Path, suffix: str) -> Path:
    """Return the path of one of SQLite's own files for a store, such as its `-wal`."""
    return path.with_name(path.name + suffix)


def read_only(path: Path) -> sqlite3.Connection:
    """Open a store for reading. This needs no room on the card and no right to write there.

    SQLite keeps recent changes in a log, `-wal`, and an index of that log in `-shm`.
    """
    uri, log = path.resolve().as_uri(), beside(path, "-wal")
    if not (log.exists() and (log.stat().st_size or beside(path, "-shm").exists())):
        # No kiosk has the store open, and no change waits in the log. Calling the store immutable
        # stops SQLite from making either file.
        return format.connect(f"{uri}?immutable=1")
    db = format.connect(f"{uri}?mode=ro")
    try:
        db.execute("PRAGMA user_version")  # The first read writes the index.
    except sqlite3.Error:
        # The card may have no room for the index, so SQLite is told to build it in memory.
        # Any other trouble comes back at the caller's first read.
        db.close()
        return format.connect(f"{uri}?mode=ro&readonly_shm=1")
    return db


def check(path: Path, every_round: bool = True) -> State | None:
    """Return the store's state, or None if no store has been made. The store is never changed.

    Raises DamagedStoreError or NewerStoreError, and OSError or sqlite3.Error if it cannot tell.
    Close your own connection first. This opens and closes the file, and on POSIX closing a file
    drops every lock that the process holds on it.
    """
    if not _has_contents(path):
        return None
    with closing(read_only(path)) as db:
        try:
            if not _has_tables(db):
                return None
            _check_structure(db, every_round)
            if every_round:
                _check_rounds(db)
            return format.state(db)
        except ValueError as error:  # Python raises one too if SQLite's message is not UTF-8.
            raise DamagedStoreError(error) from error
        except sqlite3.Error as error:
            if sqlite_code(error) not in _DAMAGE:
                raise
            # SQLite quotes the damaged text in brackets, and that text may hold the teacher's PIN.
            raise DamagedStoreError(str(error).partition(" (")[0]) from None


def sqlite_code(error: sqlite3.Error) -> int:
    """Return the kind of error, such as SQLITE_IOERR, without the detail in its upper bytes."""
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


def _check_structure(db: sqlite3.Connection, every_table: bool) -> None:
    # The pragma takes either the most findings to return or the one table to check.
    pragma = "PRAGMA integrity_check(1)" if every_table else "PRAGMA integrity_check(state)"
    (finding,) = db.execute(pragma).fetchone()
    if finding != "ok":
        raise ValueError(finding.splitlines()[-1])


def _check_rounds(db: sqlite3.Connection) -> None:
    if row := db.execute(f"SELECT id FROM rounds WHERE NOT {SOUND} LIMIT 1").fetchone():
        raise ValueError(f"round {row[0]} makes no sense")
    for extra in EXTRAS:
        unsound = (
            f"SELECT id FROM {extra.table} LEFT JOIN rounds USING (id) WHERE NOT {extra.sound}"
        )
        if extra.is_in(db) and (row := db.execute(f"{unsound} LIMIT 1").fetchone()):
            raise ValueError(f"the {extra.table} of round {row[0]} make no sense")


def _has_contents(path: Path) -> bool:
    """Look at the files themselves, for the kinds of damage that SQLite would not report."""
    for file in (path, *(beside(path, suffix) for suffix in COMPANIONS)):
        if os.path.lexists(file) and not file.is_file():
            raise DamagedStoreError(f"{file.name} is not a file")
    try:
        with path.open("rb") as opened:
            header = opened.read(_HEADER_SIZE)
    except FileNotFoundError:
        if beside(path, "-wal").exists():
            raise DamagedStoreError("only its log is left") from None
        return False
    except OSError as error:
        if error.errno != errno.EIO:
            raise
        raise DamagedStoreError("the card cannot read it") from error
    # A `-journal` file is an unfinished change, which a read-only connection cannot undo.
    if (journal := beside(path, "-journal")).exists():
        if path.stat().st_size <= PAGE and not beside(path, "-wal").exists():
            return False  # The power was cut while the store was first being made.
        if journal.stat().st_size:
            raise DamagedStoreError("a change to it was cut short")
    if len(header) < _HEADER_SIZE:
        raise DamagedStoreError("it is empty")
    if header[_WRITE_VERSION] > 2:  # SQLite would treat the store as read-only for ever.
        raise DamagedStoreError("its header makes no sense")
    return True


def _has_tables(db: sqlite3.Connection) -> bool:
    """Return False for a blank database. Raise if its tables are not this format's."""
    version = db.execute("PRAGMA user_version").fetchone()[0]
    newer = VERSION < version <= _HIGHEST_VERSION
    # One flipped bit in our own version's number must not pass for a newer format, so such a
    # number is believed only if the tables differ too.
    one_bit_off = (version ^ VERSION).bit_count() == 1
    if newer and not one_bit_off:
        raise NewerStoreError(version)
    try:
        found = set(db.execute(_TABLES))
    except sqlite3.Error as error:
        if sqlite_code(error) == sqlite3.SQLITE_ERROR:
            raise ValueError("its file format is unknown") from None
        raise
    with closing(format.empty_store()) as model:
        for extra in EXTRAS:
            if not extra.is_in(db):
                model.execute(f"DROP TABLE {extra.table}")
        ours = set(model.execute(_TABLES))
    if newer and found != ours:
        raise NewerStoreError(version)
    if not (version or found):
        return False
    if version != VERSION or not ours.issubset(found):
        raise ValueError("its tables are not a history's")
    return True
