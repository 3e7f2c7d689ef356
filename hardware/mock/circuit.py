"""A simulation of the GPIO lines and the switches between them.

Contacts chatter. Current runs through any chain of closed switches, so three keys can look
like four. Driving a keypad line high or reading a floating line raises `WiringError`.
"""

import math
import threading
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from typing import Literal

from msgspec import Struct

from hardware.worker import Clock

GROUND = -1
_FLUTTER = 0.0003  # A chattering contact may open or close this often, in seconds.

Level = Literal["high", "low", "floating"]


class WiringError(AssertionError):
    """The code did something that would harm or misread real hardware."""


class LineState(Struct):
    output: bool = False
    high: bool = False
    pull: str = "floating"
    hertz: float = 0


class Touch(Struct, eq=False):
    """One press of the switch between two lines. It chatters after its start and its end."""

    ends: tuple[int, int]
    start: float
    end: float
    chatter: float

    def closed(self, now: float) -> bool:
        if not self.start <= now < self.end + self.chatter:
            return False
        if self.start + self.chatter <= now < self.end:
            return True
        beat = int((now - self.start) / _FLUTTER)
        # One bit of a hash is a coin toss that comes out the same in every run.
        coin_toss = bool(hash((beat, self.start, self.ends)) & 0x100)
        return beat == 0 or coin_toss


class Circuit:
    def __init__(self, clock: Clock, never_high: frozenset[int]) -> None:
        self.clock = clock
        self.never_high = never_high
        self.lines: defaultdict[int, LineState] = defaultdict(LineState)
        self.lines[GROUND].output = True
        self.busy: set[int] = set()  # Something else has claimed these lines.
        self.holders: dict[int, str] = {}  # These are busy too, and the kernel names the holder.
        self.cut: set[int] = set()  # The wires have come off these lines.
        self.on_tone: Callable[[float], None] = lambda hertz: None
        self.on_low: dict[int, Callable[[], None]] = {}
        self.on_scan: Callable[[], None] | None = None  # It is called as a driver reads its inputs.
        self.touches: list[Touch] = []
        self._touched: set[int] = set()  # Only the lines of those touches can be joined to others.
        self._lock = threading.Lock()

    def touch(self, touch: Touch) -> None:
        with self._lock:
            self._keep([*self.touches, touch])

    def drive(self, number: int, high: bool) -> None:
        if high and number in self.never_high:
            raise WiringError(f"keypad line GPIO {number} was driven high")
        line = self.lines[number]
        line.output, line.high = True, high
        if not high and number in self.on_low:
            self.on_low[number]()

    def taken(self, number: int) -> bool:
        return number in self.busy or number in self.holders

    def sound(self, number: int, hertz: float) -> None:
        if self.lines[number].hertz != hertz:
            self.lines[number].hertz = hertz
            self.on_tone(hertz)

    def read(self, number: int) -> bool:
        line = self.lines[number]
        if line.output:
            return line.high
        if number in self._touched:
            net = [self.lines[n] for n in self._net(number)]
            levels = {other.high for other in net if other.output}
            if len(levels) > 1:
                raise WiringError(f"a high and a low output are shorted at GPIO {number}")
            if levels:
                return levels.pop()
        if line.pull == "floating":
            raise WiringError(f"GPIO {number} was read while floating")
        return line.pull == "up"

    def low(self, numbers: Sequence[int]) -> list[int]:
        """Return the places of those of these pulled-up inputs that are low."""
        if self.on_scan:
            self.on_scan()
        if self._touched.isdisjoint(numbers):
            return []
        return [place for place, number in enumerate(numbers) if not self.read(number)]

    def level(self, number: int) -> Level:
        """What a meter would find on a line. Unlike `read`, this is never a mistake."""
        net = [self.lines[n] for n in self._net(number)]
        if driven := [line.high for line in net if line.output]:
            return "high" if all(driven) else "low"
        pulls = {line.pull for line in net}
        return "high" if "up" in pulls else "low" if "down" in pulls else "floating"

    def joined(self) -> set[tuple[int, int]]:
        """The pairs of lines that pressed switches join, leaving out their chatter."""
        now = self.clock()
        return {t.ends for t in self.touches if t.start <= now < t.end and self._is_wired(t)}

    def _is_wired(self, touch: Touch) -> bool:
        return self.cut.isdisjoint(touch.ends)

    def _net(self, number: int) -> list[int]:
        """Return this line and every line that closed switches join it to."""
        now = self.clock()
        with self._lock:
            touches = [t for t in self.touches if now < t.end + t.chatter]
            if len(touches) < len(self.touches):
                self._keep(touches)
        joins = [t.ends for t in touches if t.closed(now) and self._is_wired(t)]
        net = [number]
        for line in net:  # The loop also visits the lines that it adds.
            net += [n for ends in joins if line in ends for n in ends if n not in net]
        return net

    def _keep(self, touches: list[Touch]) -> None:
        self.touches = touches
        self._touched = {line for touch in touches for line in touch.ends}


class Switches:
    """A keypad or a row of buttons. Times are on the circuit's clock, and default to now."""

    def __init__(self, circuit: Circuit, ends: Mapping[str, tuple[int, int]]) -> None:
        self.chatter = 0.0024
        self.ends = dict(ends)
        self._circuit = circuit
        self._down: dict[str, Touch] = {}

    def press(self, key: str, at: float | None = None) -> None:
        if key not in self._down:
            start = self._circuit.clock() if at is None else at
            self._down[key] = Touch(self.ends[key], start, math.inf, self.chatter)
            self._circuit.touch(self._down[key])

    def release(self, key: str, at: float | None = None) -> None:
        if touch := self._down.pop(key, None):
            touch.end = self._circuit.clock() if at is None else at
