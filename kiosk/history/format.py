"""What a store holds. See docs/history.md: later versions must keep reading it."""

import sqlite3
from collections.abc import Callable, Iterator
from typing import Annotated, Any, NamedTuple

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import astuple

from kiosk.game.round import Hints, Record
from kiosk.history.journal import Journal

FILE_NAME = "history.sqlite3"
COMPANIONS = ("-wal", "-shm", "-journal")  # SQLite keeps these files beside the store.
HISTORY_FILES = "history*.sqlite3*"  # This matches all of those, and any store that was set aside.
VERSION = 1
PAGE = 4096  # bytes
MOST = 10**9  # A round's id or a class's number above this is damage.

_SCHEMA = f"""
PRAGMA page_size = {PAGE};
CREATE TABLE rounds (
    id INTEGER PRIMARY KEY,
    class INTEGER NOT NULL,
    mode TEXT NOT NULL,
    low INTEGER NOT NULL,
    high INTEGER NOT NULL,
    secret INTEGER,
    guesses TEXT NOT NULL,
    count INTEGER NOT NULL,
    halved INTEGER NOT NULL,
    outcome TEXT NOT NULL
);
CREATE INDEX rounds_by_class ON rounds (class);
CREATE TABLE state (key TEXT PRIMARY KEY, value TEXT NOT NULL);
PRAGMA user_version = {VERSION};
"""
COLUMNS = "id, class, mode, low, high, secret, guesses, count, halved, outcome"

# This is true of a round that makes sense. SQLite lets any column hold anything, and keeps no
# checksums. The test is SQL because SQLite works without the GIL, so a long check delays no key.
SOUND = f"""(
    typeof(class) = 'integer' AND typeof(low) = 'integer' AND typeof(high) = 'integer'
    AND typeof(halved) = 'integer' AND typeof(secret) IN ('integer', 'null')
    AND typeof(mode) = 'text' AND typeof(guesses) = 'text'
    AND id BETWEEN 1 AND {MOST} AND class BETWEEN 1 AND {MOST} AND low <= high
    AND halved BETWEEN 0 AND count
    AND (outcome = 'abandoned' OR outcome IN ('won', 'lost') AND count > 0)
    -- The guesses are digits and spaces, with nothing hidden behind a NUL character.
    AND guesses NOT GLOB '*[^0-9 ]*' AND length(guesses) = length(CAST(guesses AS BLOB))
    -- There are `count` of them, with one space between each and the next.
    AND count = length(guesses) - length(replace(guesses, ' ', '')) + (guesses != '')
    AND (guesses = '' OR instr(' ' || guesses || ' ', '  ') = 0)
) IS TRUE"""


class Extra(NamedTuple):
    """A table of further counts, with a row for each round in which they were counted.

    The counts are not columns of `rounds`, because an older kiosk would refuse a new column but
    ignores a new table. So an upgrade can be rolled back. A store may lack the table.
    """

    table: str
    columns: tuple[str, ...]  # Salvage tells the tables apart by their numbers of columns.
    possible: str  # This SQL is true of counts that make sense beside their round.
    counts: Callable[[Record], tuple[int, ...] | None]

    @property
    def schema(self) -> str:
        """The check compares this text with the store's own, so even its spaces must stay."""
        columns = "".join(f",\n    {name} INTEGER NOT NULL" for name in self.columns)
        return f"CREATE TABLE {self.table} (\n    id INTEGER PRIMARY KEY{columns}\n)"

    @property
    def sound(self) -> str:
        integers = " AND ".join(f"typeof({name}) = 'integer'" for name in self.columns)
        return f"({integers} AND {self.possible}) IS TRUE"

    def is_in(self, db: sqlite3.Connection) -> bool:
        found = db.execute("SELECT 1 FROM sqlite_master WHERE name = ?", [self.table])
        return bool(found.fetchall())


EXTRAS = (
    Extra(
        "hints",
        ("hinted", "hinted_halved"),
        "hinted_halved BETWEEN 0 AND halved"
        " AND hinted - hinted_halved BETWEEN 0 AND count - halved",
        lambda record: astuple(record.hints) if record.hints else None,
    ),
    Extra(
        "wrong_ways",
        ("wrong_way",),
        # `count` is a column of the round, so it is NULL if there is no such round.
        f"wrong_way BETWEEN 0 AND {MOST} AND count IS NOT NULL",
        lambda record: None if record.wrong_way is None else (record.wrong_way,),
    ),
)
_EXTRA_COLUMNS = ", ".join(name for extra in EXTRAS for name in extra.columns)

# For each setting: the teacher's choice, and what the settings file said when they made it.
Choices = dict[str, tuple[Any, Any]]


class Place(Struct, frozen=True):
    """Where a guided lesson has got to."""

    lesson: str
    step: str
    playing: bool = False  # The step's question has been left, and its game has begun.
    dice: Annotated[int, Meta(ge=1, le=4)] | None = None  # The teacher chose these for this step.
    # Until this step's game begins, the round in play belongs to this other step.
    played: "Place | None" = None


_STATE_TYPES: dict[str, Any] = {
    "class": Annotated[int, Meta(ge=1, le=MOST)],
    "rounds": Annotated[int, Meta(ge=0, le=MOST)],
    "journal": Journal | None,
    "choices": Choices,
    "lesson": Place | None,
    "rungs": frozenset[Annotated[int, Meta(ge=1, le=4)]],
}


class Row(NamedTuple):
    id: int  # Ids give the order of play, since a Pi has no clock to trust.
    class_number: int
    record: Record


class State(Struct, frozen=True):
    class_number: int = 1
    last_id: int = 0  # It is stored apart from the rounds, so that lost ones can be counted.
    journal: Journal | None = None
    choices: Choices = {}
    rungs: frozenset[int] = frozenset()  # The class has won Luck-proof with these numbers of dice.
    place: Place | None = None

    def encoded(self) -> dict[str, str]:
        values = {
            "class": self.class_number,
            "rounds": self.last_id,
            "journal": self.journal,
            "choices": self.choices,
            "rungs": sorted(self.rungs),
            "lesson": self.place,
        }
        return {key: msgspec.json.encode(value).decode() for key, value in values.items()}


def connect(name: str) -> sqlite3.Connection:
    """Open a connection on which no stored bytes can exhaust memory or fail to decode."""
    db = sqlite3.connect(name, uri=True, timeout=1, check_same_thread=False)
    db.setlimit(sqlite3.SQLITE_LIMIT_LENGTH, 1_000_000)
    db.text_factory = lambda stored: stored.decode(errors="replace")
    return db


def empty_store() -> sqlite3.Connection:
    db = connect(":memory:")
    db.executescript(_SCHEMA + ";".join(extra.schema for extra in EXTRAS))
    return db


def rounds_with_extras(db: sqlite3.Connection) -> str:
    """Return SQL for the rounds with their extra counts, which are NULL where not known."""
    joins = [f"LEFT JOIN {extra.table} USING (id)" for extra in EXTRAS if extra.is_in(db)]
    nulls = [
        f", NULL AS {name}" for extra in EXTRAS if not extra.is_in(db) for name in extra.columns
    ]
    return f"(SELECT *{''.join(nulls)} FROM rounds {' '.join(joins)})"


def columns(row: Row) -> tuple[int | str | None, ...]:
    record = row.record
    return (
        row.id,
        row.class_number,
        record.mode,
        record.low,
        record.high,
        record.secret,
        " ".join(map(str, record.guesses)),
        len(record.guesses),
        record.halved,
        record.outcome,
    )


def rows(db: sqlite3.Connection, after: int = 0) -> Iterator[Row]:
    every = f"SELECT {COLUMNS}, {_EXTRA_COLUMNS} FROM {rounds_with_extras(db)}"
    found = db.execute(f"{every} WHERE id > ? ORDER BY id", [after])
    for id, class_number, mode, low, high, secret, text, _, halved, outcome, *counts in found:
        guesses = tuple(map(int, text.split()))
        hinted, hinted_halved, wrong_way = counts
        hints = None if hinted is None else Hints(hinted, hinted_halved)
        record = Record(mode, low, high, secret, guesses, halved, outcome, hints, wrong_way)
        yield Row(id, class_number, record)


def state(db: sqlite3.Connection) -> State:
    """Read the state. Raises ValueError if any of it makes no sense."""
    stored = db.execute("SELECT key, value FROM state").fetchall()
    found = {key: decode(db, key, text) for key, text in stored}
    newest = f"SELECT id, class, {SOUND} FROM rounds ORDER BY id DESC LIMIT 1"
    id, class_number, sound = db.execute(newest).fetchone() or (0, 1, True)
    if not sound:
        raise ValueError("the newest round makes no sense")
    return State(
        max(found.get("class", 1), class_number),
        max(found.get("rounds", 0), id),
        found.get("journal"),
        found.get("choices", {}),
        found.get("rungs", frozenset()),
        found.get("lesson"),
    )


def decode(db: sqlite3.Connection, key: str, text: Any) -> Any:
    """Decode one value of the state. Raises ValueError, which never quotes the value."""
    try:
        value = msgspec.json.decode(text, type=_STATE_TYPES.get(key, Any))
        if isinstance(value, Journal) and not _is_playable(db, value):
            raise ValueError("its round is impossible")
    except (msgspec.DecodeError, ValueError, TypeError, OverflowError, RecursionError) as error:
        raise ValueError(f"the stored {key} makes no sense") from error
    return value


def _is_playable(db: sqlite3.Connection, journal: Journal) -> bool:
    """A journal may be replayed or stored as a round, so it must pass the same test as a round."""
    values = list(columns(Row(1, 1, journal.so_far)))
    for extra in EXTRAS:
        values += extra.counts(journal.so_far) or [0] * len(extra.columns)
    placeholders = ", ".join("?" for _ in values)
    query = (
        f"WITH one ({COLUMNS}, {_EXTRA_COLUMNS}) AS (VALUES ({placeholders}))"
        f" SELECT ({SOUND}) AND {' AND '.join(extra.sound for extra in EXTRAS)} FROM one"
    )
    (sound,) = db.execute(query, values).fetchone()
    return bool(sound) and 1 <= journal.dice <= 4


def missing(db: sqlite3.Connection) -> int:
    """Count the rounds that are known to have been stored, and are no longer there."""
    there: int = db.execute("SELECT count(*) FROM rounds").fetchone()[0]
    return state(db).last_id - there
