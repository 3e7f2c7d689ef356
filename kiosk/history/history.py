"""The history as the game sees it: calls that return at once and never fail.

The game changes what is in memory. `poll` writes all that has changed in one transaction, so a
round and the clearing of its journal reach the disk together or not at all. All trouble takes one
path: the store is closed, and then checked, repaired if need be, and opened again.
"""

import logging
import math
import sqlite3
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from hardware.errors import KioskError
from hardware.events import Alarm, Emit, Fault
from kiosk.game.modes import is_charted
from kiosk.game.round import Record
from kiosk.game.rules import Range
from kiosk.game.tally import Tally
from kiosk.history import advice
from kiosk.history.check import DamagedStoreError, check
from kiosk.history.format import FILE_NAME, Choices, Row, State
from kiosk.history.journal import Journal
from kiosk.history.lock import FolderInUseError, lock
from kiosk.history.remembered import Remembered
from kiosk.history.salvage import salvage_choices
from kiosk.history.store import Store, finish_repair, repair
from kiosk.words import tr

__all__ = ["Choices", "History"]

log = logging.getLogger(__name__)

RETRY = 5.0  # seconds
_TROUBLE = (OSError, sqlite3.Error, KioskError, ValueError)


class History:
    def __init__(self, folder: Path, emit: Emit) -> None:
        self.folder = folder
        self.wake: Callable[[], None] = lambda: None
        self._emit = emit
        self._alarm = Alarm("history", emit)
        self._lock = threading.Lock()
        self._folder_lock: sqlite3.Connection | None = None
        self._store: Store | None = None
        self._changed = False  # Memory holds something that the store does not.
        self._writing = False
        self._started_blank = False  # The store could not be read, so numbering began at 1.
        self._has_opened = False
        self._closed = False
        try:
            # The rounds are checked later, so that a long history never delays the first picture.
            state = self._check(every_round=False)
        except FolderInUseError:
            raise
        except _TROUBLE:
            # The teacher's choices hold the PIN, so they are wanted even if nothing can be saved.
            state = State(choices=salvage_choices(folder / FILE_NAME))
            self._started_blank = self._changed = True
        self.class_number: int = state.class_number
        self.journal: Journal | None = state.journal
        self.remembered = Remembered(state, self._changing)
        self._last_id = state.last_id
        self._unsaved: list[Row] = []
        # These rows are being written. If the write fails, they may still have reached the disk.
        self._sent: list[Row] = []
        self._retry_at = 0.0
        self._chart: dict[Range, Tally] = {}
        self.last_round: Record | None = None  # This is the latest that the chart counts.

    @property
    def chart(self) -> list[Tally]:
        """This class's tallies, smallest range first."""
        with self._lock:
            return sorted(self._chart.values(), key=lambda tally: tally.whole.size)

    @property
    def saved(self) -> bool:
        """Whether everything is on the disk. It is False while the store cannot be opened."""
        with self._lock:
            return not (self._changed or self._writing)

    def keep(self, journal: Journal | None) -> None:
        if journal != self.journal:
            with self._changing():
                self.journal = journal

    def finish(self, record: Record) -> None:
        with self._changing():
            self._last_id += 1
            self._unsaved.append(Row(self._last_id, self.class_number, record))
            self.journal = None
            if is_charted(record):
                self._add_to_chart([Tally.of(record)])
                self.last_round = record

    def start_class(self) -> None:
        with self._changing():
            self.class_number += 1
            self.remembered.rungs = frozenset()
            self._chart, self.last_round = {}, None

    @contextmanager
    def _changing(self) -> Iterator[None]:
        """Keep the saving thread out while memory is changed, and then wake it."""
        with self._lock:
            yield
            self._changed = True
        self.wake()

    def poll(self, now: float) -> float:
        if self._closed:
            return math.inf
        if now < self._retry_at:
            return self._retry_at - now
        was_open = bool(self._store)
        try:
            self._write(self._store or self._open())
        except _TROUBLE as error:
            self._changed = True
            self._close_store()
            if was_open:
                # Opening it again repairs any damage, so the teacher is warned only if that fails.
                return self.poll(now)
            self._alarm.ring(
                tr("Rounds are not saved"), advice.not_saved(error, self.folder), cause=error
            )
            self._retry_at = now + RETRY
            return RETRY
        self._alarm.clear()
        return math.inf

    def close(self) -> None:
        self._retry_at = 0
        if not self.saved:
            self.poll(0)
        self._closed = True
        self._close_store()
        if self._folder_lock:
            self._folder_lock.close()

    def _check(self, every_round: bool) -> State:
        if not self._folder_lock:
            self.folder.mkdir(parents=True, exist_ok=True)
            self._folder_lock = lock(self.folder)
        finish_repair(self.folder)
        try:
            return check(self.folder / FILE_NAME, every_round) or State()
        except DamagedStoreError as error:
            name, missing = repair(self.folder)
            log.warning("%s. It is kept as %s.", error, name)
        self._emit(Fault("old history", tr("History was damaged"), advice.damaged(name, missing)))
        return check(self.folder / FILE_NAME, every_round=False) or State()

    def _open(self) -> Store:
        self._check(every_round=True)
        store = self._store = Store(self.folder)
        if self._sent and store.holds(self._sent[0]):  # The failed write did reach the disk.
            del self._unsaved[: len(self._sent)]
        self._sent = []
        with self._lock:
            self._continue_from(store.state)
            class_number = self.class_number
        if not self._has_opened:
            earlier, last_round = store.tallies(class_number), store.last_round(class_number)
            with self._lock:
                if class_number == self.class_number:  # A new class may have begun meanwhile.
                    self._add_to_chart(earlier)
                    self.last_round = self.last_round or last_round
            self._has_opened = True
        return store

    def _continue_from(self, stored: State) -> None:
        """Put what waits in memory after what the store holds, as if it had been open all along."""
        rounds = [(row.class_number, row.record) for row in self._unsaved]
        last_id = stored.last_id
        if self._started_blank:
            self._started_blank = False
            earlier_classes = stored.class_number - 1
            rounds = [(earlier_classes + number, record) for number, record in rounds]
            if self.class_number == 1:  # No new class has begun meanwhile.
                self.remembered.rungs |= stored.rungs
                self.remembered.place = stored.place
            self.class_number += earlier_classes
            self.remembered.choices = stored.choices | self.remembered.choices
            if stored.journal and stored.journal.answers:
                # It is too late to resume the stored round, so it is kept as abandoned.
                rounds.insert(0, (stored.class_number, stored.journal.so_far))
        elif self._has_opened:
            # The ids of rounds lost to damage are not used again, so the report can count them.
            last_id = max(last_id, self._last_id - len(rounds))
        self._unsaved = [Row(id, *round) for id, round in enumerate(rounds, last_id + 1)]
        self._last_id = last_id + len(rounds)

    def _write(self, store: Store) -> None:
        with self._lock:
            if not self._changed:
                return
            self._sent = self._unsaved.copy()
            self._changed, self._writing = False, True
            kept = self.remembered
            state = State(
                self.class_number, self._last_id, self.journal, kept.choices, kept.rungs, kept.place
            )
        store.write(self._sent, state.encoded())
        del self._unsaved[: len(self._sent)]
        self._sent, self._writing = [], False

    def _add_to_chart(self, tallies: Iterable[Tally]) -> None:
        for tally in tallies:
            old = self._chart.get(tally.whole)
            self._chart[tally.whole] = old + tally if old else tally

    def _close_store(self) -> None:
        if self._store:
            self._store.close()
        self._store = None
