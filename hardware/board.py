"""All the drivers of one kiosk, and the workers that run them."""

import logging
import time
from collections.abc import Callable
from typing import Protocol

from serial import SerialBase

from hardware.buzzer import TunePlayer
from hardware.display.bus import SpiDevice, Transport, connect_i2c, connect_spi
from hardware.display.oled import Oled
from hardware.events import Emit, Fault, Recovered
from hardware.gpio import Chip, PinBusyError, claim
from hardware.keys.buttons import ButtonScanner
from hardware.keys.keypad import KeypadProbe, KeypadScanner
from hardware.keys.sampler import KeySampler
from hardware.media import Pixels, Tune
from hardware.messages import tr
from hardware.pins import pin_table
from hardware.reader.faces import ReaderLine
from hardware.reader.port import ReaderPort
from hardware.settings import Buttons, Display, Keypad, Parts, Reader
from hardware.worker import Clock, Driver, Worker

log = logging.getLogger(__name__)


class Wires(Protocol):
    """Everything that differs between a Pi and a laptop."""

    def open_pins(self) -> Chip: ...
    def open_panel(self, bus: int, address: int) -> Transport: ...
    def spi_device(self) -> SpiDevice: ...
    def open_port(self, name: str, baud: int) -> SerialBase: ...


class Board:
    """Call `claim_pins`, then `start`. A test steps the `workers` itself instead of `start`."""

    def __init__(self, parts: Parts, wires: Wires, emit: Emit, clock: Clock) -> None:
        self.workers: list[Worker] = []
        self.keys: KeySampler | None = None
        self.reader: ReaderPort | None = None
        # The reader's thread calls this with each line, before it reports that line's rolls.
        self.on_line: Callable[[ReaderLine], None] = lambda line: None
        self._parts = parts
        self._wires = wires
        self._emit = emit
        self._clock = clock
        self._started = False
        self._chip: Chip | None = None
        self._player: TunePlayer | None = None
        self._oled = Oled(parts.display, self._connect_panel, self._set_reset_pin, emit)
        self._oled_worker = self.add(self._oled)
        self._reader_worker: Worker | None = None
        self.set_reader(parts.reader)

    def claim_pins(self) -> None:
        """Start reading the keys, and get the buzzer ready.

        A busy pin costs only its own part. If that is the keypad, this raises a `SetupError`, and
        the panel can still be used to explain it.
        """
        parts, chip = self._parts, self._open_chip()
        wires = [wire for wire in pin_table(parts) if wire.part != "display"]
        busy: dict[str, PinBusyError] = {}
        for refusal in claim(chip, wires):
            busy.setdefault(refusal.wire.part, refusal)
        if "keypad" in busy:
            raise busy["keypad"]
        for refusal in busy.values():
            log.warning("%s", refusal)
            self._emit(_busy_fault(refusal))
        if parts.buzzer.pin and "buzzer" not in busy:
            self._player = TunePlayer(chip.pin(parts.buzzer.pin))
            self._player_worker = self.add(self._player)
        keypad = KeypadScanner(chip, parts.keypad)
        buttons = ButtonScanner(chip, Buttons(pins=()) if "buttons" in busy else parts.buttons)
        self.keys = KeySampler(keypad, buttons, self._emit, self._clock())
        self.add(self.keys, wakeable=False)

    def show(self, image: Pixels | None) -> None:
        """Show a picture, or with None turn the panel off. This never waits for the panel."""
        self._oled.show(image)
        self._oled_worker.wake()
        if self.keys:
            self.keys.dozing = image is None

    def draw_now(self) -> None:
        """Draw on the caller's thread, for a program that never calls `start`."""
        delay = self._oled_worker.step()
        while self._oled.resetting:
            time.sleep(delay)
            delay = self._oled_worker.step()

    def play(self, tune: Tune) -> None:
        if self._player:
            self._player.play(tune)
            self._player_worker.wake()

    def set_display(self, display: Display) -> None:
        """Try other settings for the panel, on the same wires."""
        self._oled.display = display
        self._oled_worker.wake()

    def set_keypad(self, keypad: Keypad) -> None:
        """Read the keypad's pins in another order."""
        if self.keys:
            self.keys.replace_keypad(lambda: KeypadScanner(self._open_chip(), keypad))

    def probe_keypad(self) -> None:
        """Until `set_keypad`, name each key by the two GPIOs that it joins."""
        if self.keys:
            self.keys.replace_keypad(lambda: KeypadProbe(self._open_chip(), self._parts.keypad))

    def set_reader(self, settings: Reader) -> None:
        """Close the reader's port, and open the one that these settings name."""
        if self._reader_worker:
            self.workers.remove(self._reader_worker)
            self._reader_worker.stop()
            self._reader_worker = self.reader = None
            # The old reader can no longer withdraw a fault that it reported.
            self._emit(Recovered("reader"))
        if settings.port:
            self.reader = ReaderPort(
                settings, self._wires.open_port, self._emit, lambda line: self.on_line(line)
            )
            self._reader_worker = self.add(self.reader)

    def start(self) -> None:
        """Show the first picture, and give each worker its thread."""
        if self._started:
            return
        self._started = True
        if self.keys:
            # The set-up's way of reading the keys must be in use before its first picture shows.
            self.keys.poll(self._clock())
        self._oled_worker.step()
        for worker in self.workers:
            worker.start()

    def close(self) -> None:
        """Blank the panel, silence the buzzer and give back the pins."""
        while self.workers:
            self.workers.pop().stop()
        if self._chip:
            self._chip.close()

    def add(self, driver: Driver, wakeable: bool = True) -> Worker:
        """Give a driver a worker, which is closed with the board."""
        worker = Worker(driver, self._clock, wakeable=wakeable)
        self.workers.append(worker)
        if self._started:
            worker.start()
        return worker

    def _open_chip(self) -> Chip:
        self._chip = self._chip or self._wires.open_pins()
        return self._chip

    def _connect_panel(self, display: Display) -> Transport:
        if display.interface == "spi":
            return connect_spi(display, self._wires.spi_device(), self._open_chip())
        return connect_i2c(display, self._wires.open_panel)

    def _set_reset_pin(self, high: bool) -> None:
        self._open_chip().pin(self._parts.display.reset).state = high


def _busy_fault(refusal: PinBusyError) -> Fault:
    wire = refusal.wire
    if wire.part == "buzzer":
        brief = tr("No buzzer: GPIO {bcm} busy", bcm=wire.bcm)
    else:
        brief = tr("No buttons: GPIO {bcm} busy", bcm=wire.bcm)
    return Fault(wire.part, brief, refusal.advice)
