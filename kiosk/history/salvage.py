"""Reads what is left in a damaged store.

SQLite gives up at the first bad page, and reads nothing without its header and schema. So each
page of rows is put alone into a small sound database, and SQLite reads it there. Damage then costs
only the rows that it touches. Page layouts: https://sqlite.org/fileformat2.html
"""

import errno
import sqlite3
from collections.abc import Iterator
from contextlib import closing, suppress
from pathlib import Path

from kiosk.history import format
from kiosk.history.check import beside
from kiosk.history.format import COLUMNS, EXTRAS, PAGE, SOUND, Choices

_LEAF = b"\x0d"  # A page of rows starts with this byte.
_LOG_HEADER, _FRAME_HEADER = 32, 24
_LONGEST_GAP = 64  # An id further than this past all the others is itself damaged.

# A page does not say which table it is from, so these columns can hold a row of any table. SQLite
# stores an id as the rowid and leaves its column NULL, so only a row of `state` has a `key`. Other
# values fill the columns from `class` on, and those that a shorter row does not reach are NULL.
_ANY_ROW = COLUMNS.replace("id", "key", 1)


def salvage(path: Path) -> sqlite3.Connection:
    """Return a sound store in memory, with all that can be read. The file is not changed."""
    db = format.empty_store()
    db.isolation_level = None
    db.executescript(f"""
        PRAGMA temp_store = MEMORY;
        ATTACH ':memory:' AS page;
        PRAGMA page.page_size = {PAGE};
        CREATE TABLE page.alone ({_ANY_ROW});
        ATTACH ':memory:' AS scratch;
        CREATE TABLE scratch.found (id, {_ANY_ROW});
    """)
    schema = db.serialize(name="page")[:PAGE]

    def take(page: bytes) -> bool:
        db.deserialize(schema + page, name="page")
        try:
            db.execute("INSERT INTO found SELECT rowid, * FROM page.alone")
        except sqlite3.DatabaseError:
            return False
        return True

    for page in _pages(path):
        if page.startswith(_LEAF) and not take(page):
            for lone_row in _row_by_row(page):
                take(lone_row)
    _keep_what_is_sound(db)
    db.executescript("DETACH scratch; DETACH page")
    return db


def salvage_choices(path: Path) -> Choices:
    """Return what can be read of the teacher's choices, without writing or locking anything."""
    with suppress(OSError, sqlite3.Error, ValueError), closing(salvage(path)) as db:
        return format.state(db).choices
    return {}


def _keep_what_is_sound(db: sqlite3.Connection) -> None:
    newest_last = "SELECT key, class FROM found WHERE typeof(key) = 'text' ORDER BY rowid"
    for key, value in dict(db.execute(newest_last)).items():
        with suppress(ValueError):
            format.decode(db, key, value)
            db.execute("INSERT INTO state VALUES (?, ?)", (key, value))
    keep = f"INSERT OR IGNORE INTO rounds SELECT {COLUMNS} FROM found AS this WHERE {SOUND}"
    # Rounds whose ids follow on from a neighbour's go in first, so that a round with a damaged id
    # cannot take another's place.
    db.execute(f"""{keep} AND EXISTS (
        SELECT 1 FROM found WHERE rowid IN (this.rowid - 1, this.rowid + 1)
        AND id - this.id = rowid - this.rowid
    )""")
    db.execute(f"{keep} AND id <= ?", [format.state(db).last_id + _LONGEST_GAP])
    for extra in EXTRAS:
        _, *places = _ANY_ROW.split(", ")
        counts = ", ".join(
            f"{place} AS {name}" for place, name in zip(places, extra.columns, strict=False)
        )
        db.execute(f"""
            INSERT OR REPLACE INTO {extra.table} SELECT id, {", ".join(extra.columns)}
            FROM (SELECT id, {counts} FROM found WHERE {places[len(extra.columns)]} IS NULL)
            JOIN rounds USING (id) WHERE {extra.sound}
        """)


def _pages(path: Path) -> Iterator[bytes]:
    """Yield the file's pages, then the newer ones in its log."""
    for page in _blocks(path, 0, PAGE):
        yield page.ljust(PAGE, b"\0")
    current = None
    for frame in _blocks(beside(path, "-wal"), _LOG_HEADER, _FRAME_HEADER + PAGE):
        page = frame[_FRAME_HEADER:].ljust(PAGE, b"\0")
        # SQLite reuses a log from its start, and marks the frames of each use with two new numbers
        # called salts. A frame is old only if both differ, since one may be damaged.
        salts = frame[8:12], frame[12:16]
        current = current or salts
        if salts[0] == current[0] or salts[1] == current[1]:
            yield page


def _blocks(path: Path, start: int, size: int) -> Iterator[bytes]:
    if not path.is_file():
        return
    with path.open("rb", buffering=0) as file:
        for offset in range(start, path.stat().st_size, size):
            try:
                file.seek(offset)
                yield file.read(size)
            except OSError as error:
                if error.errno != errno.EIO:  # EIO is a worn sector, which is skipped.
                    raise


def _row_by_row(page: bytes) -> Iterator[bytes]:
    """Yield the page once for each of its rows, with a header that lists that row alone."""
    row_count = int.from_bytes(page[3:5])
    offsets = page[8 : 8 + 2 * row_count]  # After the header, two bytes say where each row starts.
    no_free_block, one_row, no_fragments = b"\0\0", b"\0\1", b"\0"
    for at in range(0, len(offsets) - 1, 2):
        offset = offsets[at : at + 2]
        if any(offset):
            header = _LEAF + no_free_block + one_row + offset + no_fragments
            yield header + offset + page[10:]
