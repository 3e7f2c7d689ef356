"""A whole station on mock wires and a fake clock, worked as a child would work it."""

from operator import attrgetter
from random import Random

from PIL import Image

from hardware.mock import MockWires
from hardware.worker import PANEL_FIRST
from kiosk.game.commands import Asked
from kiosk.history.store import read_rounds
from kiosk.render import render
from kiosk.render.reading import written
from kiosk.settings import check
from kiosk.station.presses import DOUBLE_TAP, TAP
from kiosk.station.runner import Runner


def as_image(bitmap):
    return Image.frombytes("1", (128, 64), bitmap.tobytes() if bitmap else bytes(1024))


class FakeClock:
    def __init__(self):
        self.now = 1000.0

    def __call__(self):
        return self.now


class Table:
    """`settings` are sections of the settings file, such as `game={"dice": 4}`.

    `before` is handed the mock wires before the start, and may return other wires to run on.
    With `page`, the kiosk is one in a browser.
    """

    def __init__(
        self, folder, mode=None, seed=0, before=lambda wires: None, page=False, **settings
    ):
        self.folder = folder
        self.clock = FakeClock()
        self.settings = check(settings)
        self.wires = MockWires(self.settings, self.clock)
        self.tones = []
        self.wires.circuit.on_tone = self.tones.append
        wires = before(self.wires) or self.wires
        keypad = "page" if page else None
        self.runner = Runner(self.settings, wires, folder, mode, self.clock, Random(seed), keypad)
        self.station, self.router = self.runner.station, self.runner.station.router
        self._last_key, self._let_go_at = "", 0.0
        self.runner.board.claim_pins()
        self.runner.step()
        self.wait(0.05)

    round = property(lambda self: self.router.current.round)
    history = property(lambda self: self.runner.history)
    preferences = property(lambda self: self.station.preferences)
    faults = property(lambda self: self.router.faults)
    screen = property(lambda self: self.router.screen)
    workers = property(lambda self: self.runner.workers)
    exit_status = property(lambda self: self.station.exit_status)
    live = property(lambda self: self.station.snapshot.live)
    room = property(lambda self: self.station.snapshot.room)

    def wait(self, seconds):
        """Run each worker when it falls due, as its thread would."""
        end = self.clock.now + seconds
        # These change only when the kiosk takes a step, and it is slow to ask at every key scan.
        workers, deadline = self.workers, self.station.deadline
        while True:
            worker = min(workers, key=attrgetter("due"))
            moment = min(worker.due, deadline)
            if moment > end:
                break
            self.clock.now = max(self.clock.now, moment)
            if worker.due <= self.clock.now:
                worker.step()
            if not self.runner.quiet or deadline <= self.clock.now:
                self.runner.step()
                workers, deadline = self.workers, self.station.deadline
        self.clock.now = max(self.clock.now, end)

    def leave(self, seconds):
        """Wait in leaps, since polling the keys through every empty second is slow."""
        end = self.clock.now + seconds
        while self.clock.now < end - 1:
            self.clock.now = min(self.clock.now + 3, end - 1, self.station.deadline)
            self.wait(0.01)
        self.wait(end - self.clock.now)

    def press(self, keys, down=0.03, gap=0.05):
        """Briskly, but each key is meant: one that moved the screen on is not repeated at once.

        The player watches any motion to its end.
        """
        for key in keys:
            prompt = self.router.prompt
            if key == self._last_key:
                self.wait(max(0, self._let_go_at + DOUBLE_TAP + TAP - self.clock.now))
            self.tap(key, down, gap)
            moved_on = self.router.prompt is not prompt
            self._last_key, self._let_go_at = key * moved_on, self.clock.now - gap
            while self.router.motion.frame:
                self.wait(0.05)

    def tap(self, keys, down=0.03, gap=0.05, switches=None):
        """At exactly this pace, so that two alike make a double tap."""
        switches = switches or self.wires.keypad
        for key in keys:
            switches.press(key)
            self.wait(down)
            switches.release(key)
            self.wait(gap)

    def hold(self, key):
        self.press(key, down=1)

    def ask(self, command):
        """Press a page's button, such as Hint, and take a moment to see what it did."""
        self.runner.emit(Asked(command))
        self.runner.step()
        self.wait(0.7)

    def buttons(self, digits):
        self.tap(digits, switches=self.wires.buttons)

    def roll(self, data):
        self.wires.reader.send(data)
        self.wait(0.1)

    def menu(self, keys):
        self.hold("*")
        self.press(keys)

    @property
    def words(self):
        """What the station has drawn, even if the panel is unplugged."""
        shown = self.station.snapshot
        return written(shown.screen, shown.banner, shown.language)

    def read(self):
        """The screen's words, once sure that the panel's own pixels show them."""
        shown = self.screen, self.router.banner, self.preferences.language
        image = as_image(render(*shown))
        if self.settings.display.rotate:
            image = image.rotate(180)
        assert self.wires.panel.image().tobytes() == image.tobytes(), "the panel is out of date"
        return written(*shown)

    def sees(self, *phrases):
        words = self.read()
        for phrase in phrases:
            assert phrase in words

    def stored(self):
        self.wait(PANEL_FIRST + 0.01)
        return [row.record for row in read_rounds(self.folder)]

    def close(self):
        self.runner.close()
