"""Turns a browser's key-downs and key-ups into contacts that the real debouncer accepts.

A click can be over in a millisecond, and a typist can have three keys down. The debouncer rightly
takes both for noise. So contacts are made one at a time, in the order asked, each long enough
to be seen. A new key lifts the one before it, as it does in the game.
"""

import threading
import time
from collections import deque

from msgspec import Struct

from hardware.keys.debounce import HOLD
from hardware.mock.circuit import Switches
from hardware.worker import Clock

TICK = 0.016  # Windows wakes a sleeping thread no more often than this.
CONTACT = 5 * TICK
GAP = 4 * TICK
LONGEST_QUEUE = 30.0  # Keys that would wait more seconds than this are dropped.
IDS_KEPT = 256  # This is more keys than the queue can hold.


class SteadyClock:
    """Time that stands still while the laptop is too busy to run us.

    On the wall's clock a whole contact could pass between two scans, or a tap stretch into a hold.
    """

    def __init__(self, wall: Clock = time.perf_counter) -> None:
        self._wall = wall
        self._seen = wall()
        self._now = 0.0
        self._lock = threading.Lock()

    def __call__(self) -> float:
        with self._lock:
            before, self._seen = self._seen, self._wall()
            self._now += min(self._seen - before, TICK)
            return self._now


class KeyDown(Struct, frozen=True):
    page: object
    switches: Switches
    key: str
    asked: float
    closes: float


class Contacts:
    """Closes one contact at a time. `page` is any object that tells one open page from another."""

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._down: KeyDown | None = None
        self.free_at = clock()  # By this time the debouncer has seen every released key.
        self._ids: deque[tuple[float, float]] = deque(maxlen=IDS_KEPT)  # Each is a time and an id.

    @property
    def pressed(self) -> tuple[float, ...]:
        """The ids of the last few keys whose contacts have closed. The rest are still queuing."""
        now = self._clock()
        return tuple(key_id for closes, key_id in self._ids if closes <= now)[-8:]

    def press(self, page: object, switches: Switches, key: str, key_id: float = 0) -> None:
        self._lift()
        now = self._clock()
        if self.free_at - now < LONGEST_QUEUE:
            self._down = KeyDown(page, switches, key, now, max(now, self.free_at))
            switches.press(key, self._down.closes)
            self._ids.append((self._down.closes, key_id))

    def release(self, page: object, switches: Switches, key: str) -> None:
        if self._down and (self._down.switches, self._down.key) == (switches, key):
            self.leave(page)

    def leave(self, page: object) -> None:
        if self._down and self._down.page is page:
            self._lift()

    def _lift(self) -> None:
        if contact := self._down:
            now = self._clock()
            # A long press stays long even if it waited in the queue. A tap is cut short.
            length = HOLD + CONTACT if now - contact.asked >= HOLD else CONTACT
            end = max(now, contact.closes + length)
            contact.switches.release(contact.key, end)
            self._down, self.free_at = None, end + GAP
