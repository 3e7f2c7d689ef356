"""A Pi made of a folder, a pretend systemd and mock wires."""

import io
import re
import sys
from contextlib import redirect_stdout
from pathlib import Path

from hardware.mock import MockWires
from hardware.pi import PiWires
from kiosk.doctor.checks.machine import Machine
from kiosk.doctor.command import Doctor
from kiosk.settings import read_file
from kiosk.testing import FakeClock

DATA = Path("/var/lib/d10-kiosk")


class Workshop:
    def __init__(self, folder, pi, settings, chips=None):
        self.root = folder.resolve()
        self.model, self.kernel_log = "4B", ""
        self.units, self.refused, self.commands = {"d10-kiosk": "inactive"}, set(), []
        self.settings_file = self.write("/boot/firmware/d10-kiosk.toml", settings)
        self.clock = FakeClock()
        self.wires = MockWires(read_file(self.settings_file), self.clock)
        self.wires.panel.strict = False
        self.printed = ""
        pi(self.wires, chips)
        self.lgpio = sys.modules["lgpio"]
        self.write("/dev/spidev0.0")
        self.write("/boot/firmware/config.txt", "core_freq_fixed=1\n")
        self.write("/dev/i2c-1")
        self.write("/sys/bus/i2c/devices/i2c-1/of_node/clock-frequency", (400_000).to_bytes(4))
        self.write("/sys/module/pinctrl_bcm2835/parameters/persist_gpio_outputs", "N\n")
        self.write("/proc/cmdline", "console=ttyS0,115200 console=tty1 rootwait\n")
        self.write("/proc/mounts", "/dev/mmcblk0p2 / ext4 rw,noatime 0 0\n")
        self.write("/etc/systemd/system/d10-kiosk.service")
        self.path(DATA).mkdir(parents=True)

    def path(self, name):
        return self.root / str(name).lstrip("/")

    def write(self, name, content=""):
        path = self.path(name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    def link(self, name, target):
        self.path(name).parent.mkdir(parents=True, exist_ok=True)
        self.path(name).symlink_to(self.write(target))

    def run(self, program, *arguments):
        if program == "dmesg":
            return self.kernel_log is not None, self.kernel_log or "Operation not permitted"
        option, verb, unit = arguments
        assert (program, option) == ("systemctl", "--no-ask-password")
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

    def check(self, data=DATA, sleep=None):
        """Run the doctor, and return its exit status."""
        machine = Machine(self.model, self.root, self.run)
        doctor = Doctor(machine, self.wire_up, self.clock, sleep)
        with redirect_stdout(io.StringIO()) as terminal:
            status = doctor.run(self.settings_file, data, watching=bool(sleep))
        self.printed = terminal.getvalue()
        return status

    def watch(self, *deeds, seconds=0.5):
        """Run the doctor on a terminal. Do a deed every so many seconds, then press Ctrl-C."""
        waiting, due = list(deeds), self.clock.now + seconds

        def sleep(delay):
            nonlocal due
            self.clock.now += delay
            if self.clock.now >= due:
                due += seconds
                if not waiting:
                    raise KeyboardInterrupt
                waiting.pop(0)()

        return self.check(sleep=sleep)

    def tap(self, switches, name):
        """Return the deed of tapping a key or a button."""

        def deed():
            switches.press(name)
            switches.release(name, at=self.clock.now + 0.1)

        return deed

    @property
    def output(self):
        """What was printed, unwrapped."""
        return " ".join(self.printed.split())

    def says(self, *phrases):
        for phrase in phrases:
            assert phrase in self.output, self.printed

    def follow_advice(self):
        """Put the settings that the doctor printed in the settings file."""
        findings = re.split(r"\n\d+ faults?", self.printed)[0]
        lines = re.findall(r"^ {26}(\[\w+\]|\w+ = .*)$", findings, re.MULTILINE)
        self.settings_file.write_text("\n".join(lines))
