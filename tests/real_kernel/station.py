"""The kiosk in the guest, worked by its wires and watched through the bytes on its panel's bus."""

import base64
import csv
import tomllib

from PIL import ImageOps

from hardware.keys.debounce import HOLD
from hardware.mock.panel import Ssd1306
from kiosk.render import render
from kiosk.station.presses import DOUBLE_TAP
from kiosk.testing import as_image
from kiosk.words import language_at

from .machine import wait_until
from .twin import dice

SETTINGS = "/boot/firmware/d10-kiosk.toml"
DATA = "/var/lib/d10-kiosk"

# The pins are written out and not imported, because a kiosk that is already wired cannot change.
KEYS = ("123A", "456B", "789C", "*0#D")
USUAL = (5, 6, 13, 19, 12, 16, 20, 21)  # This is the GPIO of each row, then of each column.
SHUFFLED = (20, 5, 16, 13, 21, 6, 19, 12)
BUTTONS = (4, 17, 27, 22, 23, 26, 7, 8, 24, 25)
BUZZER = 18

WIRES = "/sys/module/wired_gpio/parameters"
RELEASE = f"echo -1,-1 >{WIRES}/joined"
PANEL_ADDRESS = "/sys/module/recording_i2c/parameters/address"
CAPTURE = "/sys/kernel/debug/recording"


def drawn(screen, banner=""):
    """Return the picture for a 4×4 keypad, whose screens name the letter keys."""
    return as_image(render(screen, banner, language_at("4x4", "en")))


class Station:
    def __init__(self, machine, plug):
        self.machine = machine
        self.run = machine.run
        self.plug = plug
        self._last_key = ""

    def boot(self):
        self.machine.boot()
        self._panel, self._decoded = Ssd1306(), 0

    def key_down(self, key):
        """Return the shell command that presses a key."""
        row, column = divmod("".join(KEYS).index(key), 4)
        return f"echo {self.plug[row]},{self.plug[4 + column]} >{WIRES}/joined"

    def press(self, keys, seconds=0.15):
        """Tap each key, and pause before a repeat so that it is not taken for a double tap."""
        for key in keys:
            pause = DOUBLE_TAP + 0.2 if key == self._last_key else 0.1
            self.run(f"sleep {pause}; {self.key_down(key)}; sleep {seconds}; {RELEASE}; sleep 0.1")
            self._last_key = key

    def hold(self, key):
        self.press(key, seconds=HOLD + 0.6)

    def open_teachers_page(self):
        self.hold("*")
        self.press(f"8{self.pin}#")

    @property
    def pin(self):
        return tomllib.loads(self.run(f"cat {SETTINGS}"))["teacher"]["pin"]

    def push_button(self, digit):
        pull = f"/sys/devices/platform/gpio-sim.1/gpiochip*/sim_gpio{BUTTONS[digit]}/pull"
        self.run(f"echo pull-down >{pull}; sleep 0.15; echo pull-up >{pull}; sleep 0.1")

    def times_driven_high(self, pin):
        return int(self.run(f"cat {WIRES}/highs").split(",")[pin])

    def last_driven_level(self, pin):
        return int(self.run(f"cat {WIRES}/driven").split(",")[pin])

    def panel(self):
        """Return a model of the controller that has been given every write captured so far."""
        read = f"dd if={CAPTURE} bs=1M iflag=skip_bytes skip={self._decoded} status=none"
        captured = base64.b64decode(self.run(f"set -o pipefail; {read} | base64"))
        self._decoded += len(captured)
        while captured:
            end = 2 + int.from_bytes(captured[:2])
            if message := captured[2:end]:
                self._panel.write(message)
            captured = captured[end:]
        return self._panel

    def allow_other_controllers(self):
        """Let the panel ignore commands that it lacks, such as those that the set-up tries."""
        self._panel.strict = False

    def unplug_panel(self):
        self.run(f"echo 0 >{PANEL_ADDRESS}")
        self.panel().lose_power()

    def plug_in_panel(self, address):
        self.run(f"echo {address} >{PANEL_ADDRESS}")

    def see(self, screen, banner="", seconds=120):
        """Wait until the panel shows this screen, pixel for pixel."""
        wanted = drawn(screen, banner)
        self._compare(f"the panel to show {screen} {banner}", wanted, self._glass, seconds)

    def see_one_of(self, screens, seconds):
        wanted = {drawn(screen).tobytes() for screen in screens}
        what = f"the panel to show {screens[0]} or the like"
        wait_until(what, lambda: self._glass().tobytes() in wanted, seconds, seconds / 300)

    def see_on_hdmi(self, screen, banner="", seconds=120):
        """Wait until the whole 1280×720 screen is this picture, nine times the size, on black."""
        picture = drawn(screen, banner).resize((128 * 9, 64 * 9))
        wanted = ImageOps.expand(picture, (64, 72)).convert("RGB")
        self._compare(f"HDMI to show {screen} {banner}", wanted, self.machine.screendump, seconds)

    def _glass(self):
        return self.panel().image()

    def _compare(self, what, wanted, look, seconds):
        pause = seconds / 300  # Each look takes some of the guest's time.
        try:
            wait_until(what, lambda: look().tobytes() == wanted.tobytes(), seconds, pause)
        except AssertionError:
            wanted.save(self.machine.folder / "wanted.png")
            look().save(self.machine.folder / "seen.png")
            raise

    def see_a_new_round(self, banner=""):
        self.see(dice(0), banner)

    def restart_with(self, edit):
        """Change the settings file with a sed script, and restart."""
        self.run(f"sed -i -E '{edit}' {SETTINGS} && systemctl restart d10-kiosk")

    def service(self, name):
        return self.run(f"systemctl show --value --property {name} d10-kiosk")

    def log(self):
        return self.run("journalctl --sync; journalctl --boot --unit d10-kiosk --output cat")

    def rounds(self):
        rows = csv.DictReader(
            self.run("d10-kiosk report --format csv").lstrip("\ufeff").split("\n")
        )
        return [(row["secret"], row["guesses"], row["outcome"]) for row in rows]
