"""One process under measurement: the kiosk or the usual script, on the same simulated wires.

It reads a job as JSON on standard input, and prints what happened on the wires as JSON.
"""

import json
import os
import re
import sys
import threading
import time
from functools import partial
from pathlib import Path
from types import SimpleNamespace

import gpiozero.pins.local
import smbus2

from hardware.display import framebuffer
from hardware.display.bus import SPI_HERTZ as SPI
from hardware.display.bus import connect_spi
from hardware.events import LAYOUT
from hardware.keys import sampler
from hardware.mock import MockWires
from hardware.settings import Display, Parts
from tools.playing.fake_pi import FakeLgpio, fake_smbus
from tools.playing.hdmi_screen import MockScreen


def seconds(count, hertz):
    """The time that bytes take on the wire. On I2C each has a ninth bit."""
    return count * (8 if hertz == SPI else 9) / hertz


class Bus:
    """Stands in for the panel: it takes the wire's time, and leaves the decoding for later."""

    plugged = True
    FASTEST_SPI = SPI

    def __init__(self, hertz):
        self.hertz = hertz
        self.writes = []

    def transfer(self, address, message):
        """I2C sends an address before the message."""
        self._send(message, len(message) + 1)

    def write(self, message):
        """SPI does not send the message's control byte."""
        self._send(message, len(message) - 1)

    def _send(self, message, count):
        self.writes.append((time.monotonic(), message.hex()))
        time.sleep(seconds(count, self.hertz))

    def lose_power(self):
        pass


def display(job):
    return Display(interface="spi" if job["hertz"] == SPI else "i2c")


def kiosk(job, wires):
    # This comes before the kiosk is imported, so that it never draws on this machine's own screen.
    root = Path(job["folder"], "root")
    framebuffer.Framebuffer = partial(framebuffer.Framebuffer, root)
    import kiosk.station.menus.idle
    from kiosk.cli import main

    # These two reach the sleeping panel and the keypad's resting rate without the wait.
    kiosk.station.menus.idle.DEMONSTRATIONS = 0
    if job["rested"]:
        sampler.THINKING = sampler.TYPING
    if job["projector"]:
        MockScreen(root).plug_in(1920, 1080)
    settings = Path(job["folder"], "settings.toml")
    settings.write_text(
        f"[game]\nidle_seconds = {1 if job['asleep'] else 3600}\n"
        f"[display]\ninterface = '{display(job).interface}'\n"
    )
    main(["run", "--config", settings, "--data-dir", job["folder"]])


def usual(job, wires):
    """It is handed each picture ready-made, and has no game, buttons, sound or disk."""
    from gpiozero import Device, InputDevice, OutputDevice
    from gpiozero.pins.lgpio import LGPIOFactory
    from luma.core.interface.serial import i2c
    from luma.core.render import canvas
    from luma.oled.device import ssd1306
    from PIL import Image

    wires.circuit.never_high = frozenset()
    Device.pin_factory = LGPIOFactory()
    rows = [OutputDevice(pin) for pin in Parts().keypad.rows]
    columns = [InputDevice(pin) for pin in Parts().keypad.columns]
    on_spi = job["hertz"] == SPI
    bus = connect_spi(display(job), wires.spi, Device.pin_factory) if on_spi else i2c(port=1)
    device = ssd1306(bus)
    pictures = (Image.frombytes("1", (128, 64), bytes.fromhex(hex)) for hex in job["pictures"])

    def redraw():
        with canvas(device) as draw:
            draw.bitmap((0, 0), next(pictures), fill="white")

    redraw()
    last = None
    while True:
        key = None
        for row, labels in zip(rows, LAYOUT, strict=True):
            row.on()
            for column, label in zip(columns, labels, strict=True):
                if column.is_active:
                    key = label
            row.off()
        if key and key != last:
            redraw()
        last = key
        time.sleep(0.01)


def hands(job, wires, bus):
    """Press the job's keys, print the results, and end the process."""
    at, contacts, wires.keypad.chatter = job["start"], [], job["chatter"]
    time.sleep(at - time.monotonic())
    for key, wait in zip(job["keys"], job["waits"], strict=True):
        contacts.append(at := at + wait)
        time.sleep(max(0, at - 0.02 - time.monotonic()))  # This thread is asleep again by `at`.
        wires.keypad.press(key, at)
        wires.keypad.release(key, at + job["press"])
    time.sleep(sampler.TYPING + 0.1 if contacts else 0)
    busy = time.process_time()
    time.sleep(job["idle"])
    peak = re.search(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())[1]
    seen = {"contacts": contacts, "cpu": (time.process_time() - busy) / job["idle"]}
    print(
        json.dumps(seen | {"writes": bus.writes, "megabytes": int(peak) * 1024 / 1e6}), flush=True
    )
    os._exit(0)


if __name__ == "__main__":
    job = json.load(sys.stdin)
    wires = MockWires(Parts(display(job)))
    bus = wires.panel = Bus(job["hertz"])
    sys.modules["spidev"] = SimpleNamespace(SpiDev=wires.spi_device)
    sys.modules["lgpio"] = FakeLgpio(wires.circuit)
    smbus2.SMBus = fake_smbus(bus)
    gpiozero.pins.local.get_pi_revision = lambda: 0xC03114
    threading.Thread(target=hands, args=(job, wires, bus), daemon=True).start()
    {"kiosk": kiosk, "usual": usual}[job["who"]](job, wires)
