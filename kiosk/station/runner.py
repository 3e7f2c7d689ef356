"""Runs a station on real drivers: a thread for each worker, and one queue into the game."""

import time
from collections.abc import Callable
from pathlib import Path
from queue import Empty, SimpleQueue
from random import Random

from hardware.board import Board, Wires
from hardware.events import Event
from hardware.worker import PANEL_FIRST, Clock, Driver, Worker
from kiosk.game.actions import Asked
from kiosk.history.history import History
from kiosk.settings import Settings
from kiosk.station.edition import IN_A_CASE, Edition
from kiosk.station.loop import Station

HEARTBEAT = 2.0  # This many seconds pass between heartbeats.

Job = Callable[[], None]


class Runner:
    """Call `board.claim_pins` and then `run`. A test calls `step` and each worker's `step`."""

    def __init__(
        self,
        settings: Settings,
        wires: Wires,
        data_dir: Path,
        mode: str | None = None,
        clock: Clock | None = None,
        random: Random | None = None,
        edition: Edition = IN_A_CASE,
    ) -> None:
        self._clock = clock or time.monotonic  # A Pi's wall clock jumps when it finds a network.
        self._queue: SimpleQueue[Event | Asked | Job] = SimpleQueue()
        # Any thread may emit an event, or a job that must run on the game's thread.
        self.emit = self._queue.put
        # If this is set, the game's thread tells it of each event that a driver has reported.
        self.on_event: Callable[[Event], None] | None = None
        self._own_workers: list[Worker] = []
        self._stopped = False
        self.history = History(data_dir, self.emit)
        self.board = Board(settings, wires, self.emit, self._clock)
        self.history.wake = self.add(self.history, PANEL_FIRST)
        self.station = Station(
            settings, self.board, self.history, self._clock(), mode, random, edition
        )

    @property
    def workers(self) -> list[Worker]:
        return [*self.board.workers, *self._own_workers]

    @property
    def quiet(self) -> bool:
        """Whether no event is waiting."""
        return self._queue.empty()

    def add(self, driver: Driver, lag: float = 0) -> Callable[[], None]:
        """Before `run`, give a driver a worker, and return the call that wakes it."""
        self._own_workers.append(Worker(driver, self._clock, lag))
        return self._own_workers[-1].wake

    def step(self, timeout: float = 0) -> None:
        """Wait up to `timeout` for an event or a job, and act on what has come."""
        events, job = self._take_from_queue(timeout)
        if on_event := self.on_event:
            for event in events:
                if not isinstance(event, Asked):
                    on_event(event)
        self.station.step(self._clock(), *events)
        if job:
            job()
            self.station.step(self._clock())

    def _take_from_queue(self, timeout: float) -> tuple[list[Event | Asked], Job | None]:
        """Take events until the queue is empty or a job comes, so that both keep their order."""
        events: list[Event | Asked] = []
        try:
            item = self._queue.get(timeout=timeout)
            while not callable(item):
                events.append(item)
                item = self._queue.get_nowait()
        except Empty:
            return events, None
        return events, item

    def start_board(self) -> None:
        """Show the first picture, and queue keys from now on. `run` calls this too."""
        self.step()
        self.board.start()

    def run(self, heartbeat: Callable[[], None] = lambda: None) -> int:
        """Play until stopped, and return an exit status.

        `heartbeat` is called every two seconds, but only while every worker makes progress.
        """
        try:
            self.start_board()
            for worker in self._own_workers:
                worker.start()
            beat_at = self._clock()
            while self.station.exit_status is None and not self._stopped:
                if (now := self._clock()) >= beat_at:
                    if any(worker.crashed for worker in self.workers):
                        return 1
                    if not any(worker.stalled for worker in self.workers):
                        heartbeat()
                    beat_at = now + HEARTBEAT
                self.step(max(0, min(self.station.deadline, beat_at) - now))
            return self.station.exit_status or 0
        finally:
            self.close()

    def stop(self) -> None:
        """End `run`. This is safe to call from any thread or a signal handler."""
        self._stopped = True
        self.emit(lambda: None)  # An empty job wakes the loop.

    def close(self) -> None:
        self.board.close()
        while self._own_workers:
            self._own_workers.pop().stop()
