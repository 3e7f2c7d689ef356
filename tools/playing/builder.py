"""A kiosk as it was really wired, and a builder who knows only what its glass shows."""

from hardware.display.oled import RESET
from hardware.keys.wiring import joins, labels
from hardware.mock.circuit import GROUND, Switches
from kiosk.doctor.prompts import SECOND_TAP
from kiosk.doctor.set_up import SetUp
from kiosk.render import render
from kiosk.render.reading import written
from kiosk.settings import check, results
from kiosk.settings.values import as_table
from kiosk.testing import as_image
from tools.playing.table import OpenTable

USUAL = (5, 6, 13, 19, 12, 16, 20, 21)
PANEL_STARTS = 2 * RESET + 0.05


class Build(OpenTable):
    """`plug` is the GPIO of each keypad contact, and `busy` holds GPIOs that are already taken."""

    def __init__(
        self, folder, plug=USUAL, panel=None, upside_down=False, buttons=None, busy=(), **in_file
    ):
        def wire(wires):
            pairs = {key: tuple(joins(key, plug)) for key in labels(len(plug) - 4)}
            wires.keypad = Switches(wires.circuit, pairs)
            if buttons:
                pairs = {str(digit): (bcm, GROUND) for digit, bcm in enumerate(buttons)}
                wires.buttons = Switches(wires.circuit, pairs)
            wires.circuit.busy.update(busy)
            wires.panel = panel or wires.panel
            wires.panel.strict = False
            wires.panel.lose_power()

        self.upside_down = upside_down
        in_file = check(in_file)
        settings = results.applied(in_file, folder)
        super().__init__(folder, before=wire, **as_table(settings))
        SetUp(self.runner, in_file, settings, folder).offer()
        self.runner.step()
        self.wait(PANEL_STARTS)

    @property
    def legible(self):
        glass = self.wires.panel.image().rotate(180 * self.upside_down)
        drawn = render(self.screen, self.banner, self.preferences.language)
        return glass.tobytes() == as_image(drawn).tobytes()

    def read(self):
        assert self.legible, "the picture is wrong"
        return written(self.screen, self.banner, self.preferences.language)

    def leave(self, seconds):
        """Let time pass in leaps, because each look at an unknown keypad reads 28 pairs of pins."""
        end = self.clock.now + seconds
        while self.clock.now < end:
            self.clock.now = min(self.clock.now + 3, end, self.station.deadline)
            self.wait(0.01)

    def answer(self, keys):
        """Press each key after a pause, as someone does who reads the question first."""
        for key in keys:
            self.leave(SECOND_TAP)
            self.press(key)

    def choose(self, label):
        while not (keys := [a.key for a in self.screen.actions if a.label == label and a.shown_on]):
            self.press("#")
        self.press(keys[0])

    def choose_the_picture(self):
        for _ in range(16):
            if self.legible:
                break
            self.answer("5")
            self.wait(PANEL_STARTS)
        self.sees("hold any key")
        self.hold("5")
        self.leave(SECOND_TAP)

    def teach_the_keys(self):
        for key in "159*0#":
            assert self.screen.lines[0].values == {"key": key}
            self.sees("SET-UP: KEYPAD")
            self.press(key)
        if results.wanted(self.folder):
            self.sees("LANGUAGE")
            self.answer("1")
        self.sees("To be sure")
        self.answer("#")

    def reach_the_buttons(self):
        self.choose_the_picture()
        self.teach_the_keys()
        self.sees("SET-UP: BUTTONS")
