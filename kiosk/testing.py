"""A whole kiosk for a test to play with. It has mock wires, the real drivers and a fake clock.

with Table() as table:
    table.buttons("42")
    table.press("#50#")
    table.sees("TOO HIGH")
"""

from operator import attrgetter
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import Any, Literal, Self

from PIL import Image

from hardware.board import Wires
from hardware.display.oled import RESET
from hardware.keys.debounce import HOLD
from hardware.media import HEIGHT, WIDTH, Pixels
from hardware.mock import MockWires
from hardware.mock.circuit import Switches
from kiosk.game.screens import Reveal
from kiosk.render import render
from kiosk.render.reading import written
from kiosk.settings import check
from kiosk.station.edition import IN_A_CASE, Edition
from kiosk.station.motion import FRAME_SECONDS
from kiosk.station.presses import DOUBLE_TAP
from kiosk.station.runner import Runner

__all__ = ["Table"]

Part = Literal["panel", "reader"]
PICTURE_SCALE = 4


def as_image(pixels: Pixels | None) -> Image.Image:
    dark = bytes(WIDTH * HEIGHT // 8)
    return Image.frombytes("1", (WIDTH, HEIGHT), pixels.tobytes() if pixels else dark)


class FakeClock:
    def __init__(self) -> None:
        self.now = 1000.0

    def __call__(self) -> float:
        return self.now


class Table:
    """`settings` are sections of the settings file, such as `game={"dice": 4}`.

    The kiosk keeps its history in `folder`, or else in a temporary one. `mode` names the game to
    start in, and `seed` decides the numbers that the kiosk picks for itself.
    """

    def __init__(
        self,
        folder: Path | None = None,
        mode: str | None = None,
        seed: int = 0,
        **settings: dict[str, Any],
    ) -> None:
        self._temporary = None if folder else TemporaryDirectory()
        self._folder = Path(self._temporary.name if self._temporary else str(folder))
        self._clock = FakeClock()
        self._settings = check(settings)
        self.wires = MockWires(self._settings, self._clock)
        wires, edition = self._build()
        self._runner = Runner(
            self._settings, wires, self._folder, mode, self._clock, Random(seed), edition
        )
        self._station = self._runner.station
        self._last_key, self._let_go_at = "", 0.0
        self._runner.board.claim_pins()
        self._runner.step()
        if self._settings.display.interface == "spi":
            self.wait(2 * RESET)  # The panel is held in reset, and then given as long to start.
        self.wait(0.05)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def buttons(self, digits: str) -> None:
        """Press the dice buttons, one for each die."""
        self._tap(self.wires.buttons, "dice button", digits, down=0.03, gap=0.05)

    def press(self, keys: str, down: float = 0.03, gap: float = 0.05) -> None:
        """Press each key for `down` seconds, and then leave `gap`.

        Every press is meant, so none comes soon enough to be a double tap or to cut a win short.
        """
        for key in keys:
            if key == self._last_key:
                self.wait(max(0, self._let_go_at + DOUBLE_TAP + 0.03 - self._clock.now))
            self.tap(key, down, gap)
            while self._is_celebrating:
                self.wait(0.05)

    def tap(self, keys: str, down: float = 0.03, gap: float = 0.05) -> None:
        """Press the keys at exactly this pace, so that two alike make a double tap."""
        self._tap(self.wires.keypad, "key", keys, down, gap)
        self._last_key, self._let_go_at = keys[-1:], self._clock.now - gap

    def hold(self, key: str) -> None:
        self.press(key, down=HOLD + 0.1)

    def roll(self, line: str | bytes) -> None:
        """Have the dice reader send a line. Bytes are sent as they are, with no line end added."""
        self.wires.reader.send(f"{line}\n".encode() if isinstance(line, str) else line)
        self.wait(0.1)

    def unplug(self, part: Part) -> None:
        {"panel": self.wires.panel.unplug, "reader": self.wires.reader.unplug}[part]()
        self.wait(0.1)

    def plug_in(self, part: Part) -> None:
        """Plug a part in again, and wait for the kiosk to find it."""
        {"panel": self.wires.panel.plug_in, "reader": self.wires.reader.plug_in}[part]()
        self.wait(4)

    def wait(self, seconds: float) -> None:
        """Let time pass. Each driver is polled when it falls due, as its thread would do."""
        clock, runner = self._clock, self._runner
        end = clock.now + seconds
        # These change only when the kiosk takes a step, and it is slow to ask at every key scan.
        workers, deadline = runner.workers, self._station.deadline
        while True:
            worker = min(workers, key=attrgetter("due"))
            moment = min(worker.due, deadline)
            if moment > end:
                break
            clock.now = max(clock.now, moment)
            if worker.due <= clock.now:
                worker.step()
            if not runner.quiet or deadline <= clock.now:
                runner.step()
                workers, deadline = runner.workers, self._station.deadline
        clock.now = max(clock.now, end)

    def read(self) -> str:
        """Return the screen's words, after checking that the panel's own pixels show them."""
        __tracebackhide__ = True  # pytest then reports a failure at the test's own line.
        shown = self._station.snapshot
        words = written(shown.screen, shown.banner, shown.language)
        drawn = as_image(render(shown.screen, shown.banner, shown.language))
        if self._glass().tobytes() != drawn.tobytes():
            raise AssertionError(f"The panel does not show what the kiosk drew: {words!r}")
        return words

    def sees(self, *phrases: str) -> None:
        """Fail unless the screen says each of these."""
        __tracebackhide__ = True
        words = self.read()
        for phrase in phrases:
            if phrase not in words:
                raise AssertionError(f"The screen does not say {phrase!r}. It says: {words!r}")

    def save_picture(self, file: Path | str) -> None:
        """Save what the panel shows, in the format that the file's name ends in."""
        size = (WIDTH * PICTURE_SCALE, HEIGHT * PICTURE_SCALE)
        self._glass().resize(size, Image.Resampling.NEAREST).save(file)

    def close(self) -> None:
        self._runner.close()
        if self._temporary:
            self._temporary.cleanup()

    def _build(self) -> tuple[Wires, Edition]:
        """Return what the kiosk runs on. A subclass may wire it in another way."""
        return self.wires, IN_A_CASE

    def _glass(self) -> Image.Image:
        """The panel's pixels, the way up that it is mounted."""
        return self.wires.panel.image().rotate(180 if self._settings.display.rotate else 0)

    @property
    def _is_celebrating(self) -> bool:
        next_frame_is_due = self._station.deadline <= self._clock.now + FRAME_SECONDS
        return next_frame_is_due and isinstance(self._station.snapshot.screen, Reveal)

    def _tap(self, switches: Switches, noun: str, keys: str, down: float, gap: float) -> None:
        for key in keys:
            if key not in switches.ends:
                raise ValueError(f"This kiosk has no {noun} {key!r}.")
            switches.press(key)
            self.wait(down)
            switches.release(key)
            self.wait(gap)
