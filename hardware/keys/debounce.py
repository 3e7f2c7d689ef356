"""Turns samples of bouncing contacts into presses, holds and releases.

A press is accepted quickly and a release slowly. A second key counts while the first is down.
Keys that land together, and any third key, are ignored until released: on a matrix without
diodes, three keys can look like four. A stuck key is reported and no longer counted.
"""

import math
from collections.abc import Set
from enum import Enum, auto

from msgspec import Struct

from hardware.events import Event, Fault, Held, Pressed, Recovered, Released
from hardware.messages import tr

SAMPLES = 3  # A press is this many closed samples in a row, which outlast a 1 ms spike of noise.

# These times are in seconds.
SAMPLE_GAP = 0.0006  # The caller leaves at least this long between samples.
SETTLE = 0.0024  # Chatter usually lasts this long, and may hide a second key until it ends.
BOUNCE = 0.006  # No contact chatters for longer than this.
TOGETHER = 0.015  # A child who presses two keys within this time did not mean to.
RELEASE = 0.020  # A key that is open for this long has been let go.
HOLD = 2.0  # A young child may press a key for more than a second, and mean only a press.
STUCK = 10.0


class Phase(Enum):
    LANDING = auto()  # It has closed, but may yet prove to be noise or one of several keys.
    DOWN = auto()
    HELD = auto()
    IGNORED = auto()


class Contact(Struct):
    phase: Phase
    landed_at: float
    closed_samples: int = 0
    open_since: float = math.inf
    stuck: bool = False


class Debouncer:
    """`noun` is "key" or "button", and names a stuck contact in its fault."""

    def __init__(self, noun: str, closed_at_start: Set[str], now: float) -> None:
        self._noun = noun
        self._last_press = -math.inf
        self.contacts: dict[str, Contact] = {}
        self.ignore(closed_at_start, now)

    def ignore(self, closed: Set[str], now: float) -> None:
        """Treat these keys as already down, so that they count only when pressed again."""
        for key in closed:
            self.contacts.setdefault(key, Contact(Phase.IGNORED, now))

    @property
    def landing(self) -> list[str]:
        return [key for key, contact in self.contacts.items() if contact.phase is Phase.LANDING]

    def sample(self, closed: Set[str], now: float) -> list[Event]:
        for key in closed - self.contacts.keys():
            self.contacts[key] = Contact(Phase.LANDING, now)
        events: list[Event] = []
        for key in list(self.contacts):
            events += self._seen_closed(key, now) if key in closed else self._seen_open(key, now)
        return events + self._accept_press(closed, now)

    def _seen_closed(self, key: str, now: float) -> list[Event]:
        contact = self.contacts[key]
        contact.closed_samples += 1
        contact.open_since = math.inf
        if contact.phase is Phase.DOWN and now - contact.landed_at >= HOLD:
            contact.phase = Phase.HELD
            return [Held(key)]
        if not contact.stuck and now - contact.landed_at >= STUCK:
            contact.stuck = True
            if self._noun == "key":
                brief = tr("Key {key} is stuck", key=key)
                advice = tr("Free it, or look for two wires that touch. The others still work.")
            else:
                brief = tr("Button {key} is stuck", key=key)
                advice = tr(
                    "Free it, or move its wire from the leg marked NC to the one marked NO. "
                    "The others still work."
                )
            return [Fault(f"{self._noun} {key}", brief, advice)]
        return []

    def _seen_open(self, key: str, now: float) -> list[Event]:
        contact = self.contacts[key]
        contact.closed_samples = 0
        contact.open_since = min(contact.open_since, now)
        must_stay_open = BOUNCE if contact.phase is Phase.LANDING else RELEASE
        if now - contact.open_since < must_stay_open:
            return []
        del self.contacts[key]
        events: list[Event] = [Recovered(f"{self._noun} {key}")] if contact.stuck else []
        if contact.phase in (Phase.DOWN, Phase.HELD):
            events.append(Released(key))
        return events

    def _accept_press(self, closed: Set[str], now: float) -> list[Event]:
        """Report a landing key as pressed, once it is steady and has clearly come alone."""
        landing = self.landing
        steady = [key for key in landing if self.contacts[key].closed_samples >= SAMPLES]
        if not steady:
            return []
        first = self.contacts[steady[0]]
        # If another contact is still chattering, wait to learn whether it is a key or noise.
        wait = TOGETHER if len(steady) < len(landing) else SETTLE
        if now - first.landed_at < wait:
            return []
        already_down = [k for k in closed if k not in landing and not self.contacts[k].stuck]
        came_together = len(steady) > 1 or first.landed_at - self._last_press < TOGETHER
        if came_together or len(already_down) > 1:
            for key in steady:
                self.contacts[key].phase = Phase.IGNORED
            return []
        first.phase = Phase.DOWN
        self._last_press = first.landed_at
        return [Pressed(steady[0])]
