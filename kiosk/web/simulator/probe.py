"""Watches the mock wires for the Wires panel: each pin's level, and a log of what happened.

It learns everything from the circuit and the drivers, and nothing from the page. While no panel is
open it is attached to nothing, so it costs nothing.
"""

import threading
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Literal

from msgspec import Struct

from hardware.describe import describe_event, describe_line
from hardware.events import Event
from hardware.mock import MockWires
from hardware.mock.circuit import GROUND
from hardware.pins import PHYSICAL, Wire, pin_table
from hardware.reader.faces import ReaderLine
from hardware.settings import Parts
from kiosk.station.runner import Runner
from kiosk.words import Language, tr

LINES_KEPT = 100
BYTES_SHOWN = 8
GLOW = 0.3  # A pin stays lit for this many seconds after its use, so that a tap can be seen.
BURST = 0.1  # Writes to the screen, or changes of a level, that are this close belong together.

LogKind = Literal["contact", "reader", "event", "screen"]

_POWER = {1: "3.3 V", 17: "3.3 V", 2: "5 V", 4: "5 V"}
_LEVELS = {"high": "3.3 V", "low": "0 V", "floating": tr("floating")}


class HeaderPin(Struct, frozen=True):
    name: str  # This is its name on every Pi, such as GPIO 5.
    use: str = ""
    level: str = ""
    lit: bool = False


class LogLine(Struct):
    at: float
    kind: LogKind
    text: str


class Burst(Struct):
    """Writes to the screen that share one line of the log."""

    line: LogLine
    picture_before: bytes
    sent: bytearray


class Probe:
    """The drivers' threads report to it, and the server's thread looks at it."""

    def __init__(self, parts: Parts, wires: MockWires, runner: Runner) -> None:
        self._parts, self._wires, self._runner = parts, wires, runner
        self._circuit, self._clock = wires.circuit, wires.circuit.clock
        self._used = {wire.bcm: wire for wire in pin_table(parts)}
        self._lock = threading.RLock()
        self._panels_open = 0
        self._forget()

    @contextmanager
    def attached(self) -> Iterator[None]:
        """Watch the wires for as long as anyone is inside this."""
        self._panels_open += 1
        self._circuit.on_scan, self._wires.panel.on_write = self._sample, self._hear_write
        self._runner.on_event, self._runner.board.on_line = self._hear_event, self._hear_line
        try:
            yield
        finally:
            self._panels_open -= 1
            if not self._panels_open:
                self._circuit.on_scan = self._runner.on_event = None
                self._wires.panel.on_write = lambda message: None
                self._runner.board.on_line = lambda line: None
                self._forget()

    def look(self, language: Language) -> dict[str, object]:
        with self._lock:
            return {
                "pins": [self._pin(number, language) for number in range(1, 41)],
                "log": [(f"{line.at:.2f}", line.kind, line.text) for line in self._log],
                "plugged": {
                    "panel": self._wires.panel.plugged,
                    "reader": self._wires.reader.plugged,
                },
            }

    def _forget(self) -> None:
        with self._lock:
            self._log: deque[LogLine] = deque(maxlen=LINES_KEPT)
            self._joined: set[tuple[int, int]] = set()
            self._lit_until = dict.fromkeys(self._used, 0.0)
            # Each pin's last three changes, as times and levels.
            self._changes = {bcm: deque[tuple[float, str]](maxlen=3) for bcm in self._used}
            self._burst: Burst | None = None

    def _pin(self, number: int, language: Language) -> HeaderPin:
        if number not in PHYSICAL:
            return HeaderPin(_POWER.get(number, "GND"))
        bcm = PHYSICAL.index(number)
        if not (wire := self._used.get(bcm)):
            return HeaderPin(f"GPIO {bcm}")
        lit = self._clock() < self._lit_until[bcm] or bool(self._circuit.lines[bcm].hertz)
        level = language.say(self._level(wire, lit))
        return HeaderPin(f"GPIO {bcm}", language.say(wire.name), level, lit)

    def _level(self, wire: Wire, lit: bool) -> str:
        if wire.on_bus:  # The mock carries a bus's bytes, but not its bits.
            return tr("data") if lit else tr("idle")
        if hertz := self._circuit.lines[wire.bcm].hertz:
            return f"{hertz:.0f} Hz"
        changes = self._changes[wire.bcm]
        if len(changes) == changes.maxlen and self._clock() - changes[0][0] < BURST:
            return tr("pulsing")
        return _LEVELS[self._circuit.level(wire.bcm)]

    def _sample(self) -> None:
        joined, now = self._circuit.joined(), self._clock()
        if not (joined or self._joined):
            return
        with self._lock:
            for verb, pairs in ("opens", self._joined - joined), ("closes", joined - self._joined):
                for one, other in pairs:
                    self._note("contact", f"Contact {verb}: {_named(one)} to {_named(other)}")
            self._joined = joined
            for bcm, changes in self._changes.items():
                level = self._circuit.level(bcm)
                if not changes or changes[-1][1] != level:
                    changes.append((now, level))
                if any(bcm in pair for pair in joined):
                    self._lit_until[bcm] = now + GLOW

    def _hear_event(self, event: Event) -> None:
        self._note("event", describe_event(event))

    def _hear_line(self, line: ReaderLine) -> None:
        self._note("reader", describe_line(line, self._parts.reader))

    def _hear_write(self, message: bytes) -> None:
        """The first byte only says whether commands or data follow, and SPI does not send it."""
        with self._lock:
            burst = self._current_burst()
            burst.sent += message[1:] if self._parts.display.interface == "spi" else message
            start = burst.sent[:BYTES_SHOWN].hex(" ").upper()
            more = "..." if len(burst.sent) > BYTES_SHOWN else ""
            burst.line.text = f"{len(burst.sent)} bytes to the screen: {start}{more}"
            for wire in self._used.values():
                if wire.on_bus:
                    self._lit_until[wire.bcm] = self._clock() + GLOW

    def _current_burst(self) -> Burst:
        last = self._burst if self._burst and self._log[-1] is self._burst.line else None
        if last and self._clock() - last.line.at < BURST:
            return last
        picture = self._wires.panel.image().tobytes()
        # The driver sends its picture again every few seconds, which would soon fill the log.
        if last and last.picture_before == picture:
            self._log.pop()
        self._burst = Burst(self._note("screen", ""), picture, bytearray())
        return self._burst

    def _note(self, kind: LogKind, text: str) -> LogLine:
        with self._lock:
            self._log.append(LogLine(self._clock(), kind, text))
            return self._log[-1]


def _named(bcm: int) -> str:
    return "ground" if bcm == GROUND else f"GPIO {bcm}"
