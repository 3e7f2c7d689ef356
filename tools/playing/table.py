"""The package's `Table`, with a view of the kiosk's insides for the project's own tests."""

from hardware.worker import PANEL_FIRST
from kiosk.game.actions import Asked
from kiosk.history.store import read_rounds
from kiosk.render.reading import written
from kiosk.station.edition import Edition
from kiosk.testing import Table


class OpenTable(Table):
    """`before` is handed the mock wires before the start, and may return other wires to run on.

    With `page`, the kiosk is the simulator's. An `edition` makes it any other kind.
    """

    def __init__(
        self,
        folder,
        mode=None,
        seed=0,
        before=lambda wires: None,
        browser=False,
        edition=None,
        **rest,
    ):
        self._before, self._edition = before, edition or Edition(browser=browser)
        self.tones = []
        super().__init__(folder, mode, seed, **rest)

    def _build(self):
        self.wires.circuit.on_tone = self.tones.append
        return self._before(self.wires) or self.wires, self._edition

    folder = property(lambda self: self._folder)
    clock = property(lambda self: self._clock)
    settings = property(lambda self: self._settings)
    runner = property(lambda self: self._runner)
    history = property(lambda self: self._runner.history)
    workers = property(lambda self: self._runner.workers)
    station = property(lambda self: self._station)
    preferences = property(lambda self: self._station.preferences)
    faults = property(lambda self: self._station.faults)
    exit_status = property(lambda self: self._station.exit_status)
    screen = property(lambda self: self._station.snapshot.screen)
    banner = property(lambda self: self._station.snapshot.banner)
    live = property(lambda self: self._station.snapshot.live)
    room = property(lambda self: self._station.snapshot.room)
    current = property(lambda self: self._station._current)
    layers = property(lambda self: self._station._layers)
    round = property(lambda self: self.current.round)
    prompt = property(lambda self: self.layers.prompt)

    def leave(self, seconds):
        """Wait in leaps, since polling the keys through every empty second is slow."""
        end = self.clock.now + seconds
        while self.clock.now < end - 1:
            self.clock.now = min(self.clock.now + 3, end - 1, self.station.deadline)
            self.wait(0.01)
        self.wait(end - self.clock.now)

    def ask(self, name):
        """Press a page's button, such as Hint, and take a moment to see what it did."""
        self.runner.emit(Asked(name))
        self.runner.step()
        self.wait(0.7)

    def menu(self, keys):
        self.hold("*")
        self.press(keys)

    @property
    def words(self):
        """What the station has drawn, even if the panel is unplugged."""
        return written(self.screen, self.banner, self.station.snapshot.language)

    def stored(self):
        self.wait(PANEL_FIRST + 0.01)
        return [row.record for row in read_rounds(self.folder)]
