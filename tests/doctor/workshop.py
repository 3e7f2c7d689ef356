"""A Pi made of a folder, a pretend systemd and mock wires, with a volunteer at its terminal."""

import re
import sys
from pathlib import Path

import click
from PIL import Image
from PIL.ImageOps import flip, mirror

from hardware.mock import MockWires
from hardware.pi import PiWires
from kiosk.doctor.checks.machine import Machine
from kiosk.doctor.command import Doctor
from kiosk.doctor.steps.picture import BORDER
from kiosk.render import render
from kiosk.settings import read_file
from kiosk.testing import FakeClock

DATA = Path("/var/lib/d10-kiosk")


class Workshop:
    def __init__(self, folder, pi, settings, chips=None):
        self.root = folder.resolve()
        self.model, self.uid, self.gids = "4B", 0, {0}
        self.units, self.refused, self.commands = {"d10-kiosk": "inactive"}, set(), []
        self.settings_file = self.write("/boot/firmware/d10-kiosk.toml", settings)
        self.clock = FakeClock()
        self.wires = MockWires(read_file(self.settings_file), self.clock)
        self.wires.panel.strict = False
        self.volunteer = Volunteer(self.wires, self.clock)
        pi(self.wires, chips)
        self.lgpio = sys.modules["lgpio"]
        self.write("/dev/spidev0.0")
        self.write("/boot/firmware/config.txt", "core_freq_fixed=1\n")
        self.write("/dev/i2c-1")
        self.write("/dev/gpiochip0")
        self.write("/sys/bus/i2c/devices/i2c-1/of_node/clock-frequency", (400_000).to_bytes(4))
        self.write("/sys/module/pinctrl_bcm2835/parameters/persist_gpio_outputs", "N\n")
        self.write("/proc/cmdline", "console=ttyS0,115200 console=tty1 rootwait\n")
        self.write("/proc/mounts", "/dev/mmcblk0p2 / ext4 rw,noatime 0 0\n")
        self.write("/etc/passwd", "root:x:0:0::/root:/bin/sh\n")
        self.write("/etc/systemd/system/d10-kiosk.service")
        self.path(DATA).mkdir(parents=True)

    def path(self, name):
        return self.root / str(name).lstrip("/")

    def write(self, name, content=""):
        path = self.path(name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    def accounts(self, name):
        """The rows of /etc/passwd or /etc/group."""
        text = self.path(name).read_text() if self.path(name).exists() else ""
        return [line.split(":") for line in text.splitlines()]

    def link(self, name, target):
        self.path(name).parent.mkdir(parents=True, exist_ok=True)
        self.path(name).symlink_to(self.write(target))

    def systemctl(self, verb, unit):
        if verb == "is-active":
            state = self.units.get(unit, "inactive")
            return state == "active", state
        self.commands.append(verb)
        if verb in self.refused:
            return False, "Access denied"
        assert not self.lgpio.claimed, "the doctor still has the pins"
        self.units[unit] = "active" if verb == "start" else "inactive"
        return True, ""

    def wire_up(self, gpio):
        wires = PiWires(gpio)
        wires.open_port, wires.spi_device = self.wires.open_port, self.wires.spi_device
        return wires

    def check(self, guided=False, data=DATA):
        """Run the doctor, and return its exit status."""
        self.volunteer.screen = ""
        machine = Machine(self.model, self.root, self.uid, frozenset(self.gids), self.systemctl)
        doctor = Doctor(machine, self.wire_up, self.volunteer, self.clock)
        return doctor.run(self.settings_file, data, guided)

    def guide(self):
        return self.check(guided=True)

    @property
    def output(self):
        """What was printed, unwrapped."""
        return " ".join(self.volunteer.screen.split())

    def says(self, *phrases):
        for phrase in phrases:
            assert phrase in self.output, self.volunteer.screen

    def follow_advice(self):
        """Put the settings that the doctor printed in the settings file."""
        findings = re.split(r"\n\d+ faults?", self.volunteer.screen)[0]
        lines = re.findall(r"^ {26}(\[\w+\]|\w+ = .*)$", findings, re.MULTILINE)
        self.settings_file.write_text("\n".join(lines))


class Volunteer:
    """Does as the last line of the terminal asks, and answers from what the mock parts do.

    `answers` overrides that for any question that holds one of its keys.
    """

    def __init__(self, wires, clock):
        self.screen = ""
        self.answers = {}
        self.sends, self.die = b"7\n", "7"
        self.tones = []
        self._wires, self._clock = wires, clock
        self._asked_at, self._acted = clock.now, False
        wires.circuit.on_tone = self.tones.append

    def write(self, text):
        self.screen += click.unstyle(text)
        self._asked_at, self._acted = self._clock.now, False

    def typed(self, seconds):
        self._clock.now += seconds
        waited = self._clock.now - self._asked_at
        assert waited < 60, f"the doctor is waiting without saying why:\n{self.screen}"
        question = self.screen.rstrip("\n").rpartition("\n")[2]
        if waited > 0.2 and not self._acted:
            self._acted = True
            self._act(question)
        line = self._answer(question) if waited > 1 else None
        if line is not None:
            self.write(f"{line}\n")
        return line

    def _act(self, question):
        if asked := re.fullmatch(r"  Press (key|button) (.): ", question):
            switches = self._wires.keypad if asked[1] == "key" else self._wires.buttons
            if asked[2] in switches.ends:
                switches.press(asked[2])
                switches.release(asked[2], at=self._clock.now + 0.1)
        elif "Roll one die" in question:
            self._wires.reader.send(self.sends)

    def _answer(self, question):
        for phrase, answer in self.answers.items():
            if phrase in question:
                return answer() if callable(answer) else answer
        if "What does it show?" in question:
            return self._look()
        if "A, B, C and D" in question:
            return "y" if "A" in self._wires.keypad.ends else "n"
        if "Did you hear" in question:
            return "y" if len(set(self.tones) - {0}) == 4 else "n"
        if "Does the die show" in question:
            return "y" if re.search(rf"show {self.die}\b", question) else "n"
        if question.endswith("[yes/no] "):
            return "y"
        return "" if question.startswith("  Press") or "Roll one die" in question else None

    def glass(self):
        return self._wires.panel.image()

    def _look(self):
        seen, meant = self.glass(), render(BORDER)
        meant = Image.frombytes("1", seen.size, meant.tobytes())
        sights = {"1": [meant], "2": [meant.rotate(180), flip(meant)], "3": [mirror(meant)]}
        return next((answer for answer, images in sights.items() if seen in images), "4")
