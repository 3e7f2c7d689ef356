"""One run of the doctor: the checks, then watching the parts, then the verdict."""

import signal
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from pathlib import Path

import click

from hardware.board import Wires
from hardware.pi import PiWires, pi_model
from hardware.settings import Gpio
from hardware.worker import Clock
from kiosk.doctor.checks import panel_and_pins, serial_port, storage, system
from kiosk.doctor.checks.machine import SERVICE, Machine, this_machine
from kiosk.doctor.findings import Finding, fault, listed, ok, say, tell
from kiosk.doctor.watch import Sleep, watch
from kiosk.settings import Loaded, Settings, load, results


def examine(settings_file: Path | None, data_dir: Path, watching: bool) -> int:
    """Run the doctor on this computer, and return the exit status."""
    machine = this_machine(pi_model())
    watching = watching and bool(machine.model)
    attended = sys.stdin is not None and sys.stdin.isatty()
    if watching and attended:
        # A dropped SSH link or a kill must unwind as Ctrl-C does, or the game would stay stopped.
        _on_stop_signals(_interrupt_once)
    doctor = Doctor(machine, PiWires, time.monotonic, time.sleep)
    status = doctor.run(settings_file, data_dir, watching and attended)
    if watching and not attended:
        say("Only the checks were run. Watching the keys needs a terminal.")
    return status


def _interrupt_once(*_: object) -> None:
    _on_stop_signals(lambda *_: None)  # A second signal must not stop the game's restart.
    raise KeyboardInterrupt


def _on_stop_signals(handler: Callable[..., None]) -> None:
    if sys.platform != "win32":
        for number in (signal.SIGHUP, signal.SIGTERM, signal.SIGINT):
            signal.signal(number, handler)


class Doctor:
    def __init__(
        self, machine: Machine, wire_up: Callable[[Gpio], Wires], clock: Clock, sleep: Sleep
    ) -> None:
        self._machine, self._wire_up, self._clock, self._sleep = machine, wire_up, clock, sleep
        self._findings: list[Finding] = []

    def run(self, settings_file: Path | None, data_dir: Path, watching: bool) -> int:
        """Return the exit status, which is 1 if there is a fault."""
        loaded = self._load(settings_file, self._machine.path(data_dir))
        settings = loaded.settings
        if not self._machine.model:
            text = "This is not a Raspberry Pi, so there are no parts to check. To play here, run:"
            self._note([fault("Computer", text, "d10-kiosk sim")])
            return self._verdict(settings_file, repeat=False)
        self._note([ok("Computer", f"Raspberry Pi {self._machine.model}.")])
        self._note(self._checks(settings, data_dir))
        # With a broken file, the doctor might watch the wrong pins and mislead.
        if not watching or not loaded.file_is_sound:
            return self._verdict(settings_file, repeat=False)
        if not self._machine.kiosk_running:
            self._watch(settings)
        elif click.confirm("\nStop the game while you try its keys? Its round is kept.", True):
            self._borrow_parts(settings)
        return self._verdict(settings_file, repeat=True)

    def _load(self, path: Path | None, data_dir: Path) -> Loaded:
        """Report on the settings that the game would start with."""
        loaded = load(path, data_dir)
        text = f"{path} has no mistakes." if path else "There is no file, so the defaults are used."
        mistake = loaded.mistake
        self._note([fault("Settings", mistake.advice) if mistake else ok("Settings", text)])
        if lines := results.differences(loaded.in_file, loaded.settings):
            text = "These are in use until the next set-up, or until the file changes them:"
            self._note([Finding("ok", "Set-up", text, tuple(lines))])
        return loaded

    def _checks(self, parts: Settings, data_dir: Path) -> Iterator[Finding]:
        machine, wires = self._machine, self._wire_up(parts.gpio)
        yield system.power(machine)
        yield system.service(machine)
        on_spi = parts.display.interface == "spi"
        bus = system.spi(machine) if on_spi else system.i2c(machine, parts.display)
        yield bus
        if bus.level == "ok" and on_spi:
            yield panel_and_pins.spi_panel(wires)
        elif bus.level == "ok":
            yield system.i2c_speed(machine, parts.display)
            yield panel_and_pins.i2c_panel(parts.display, wires)
        yield from panel_and_pins.gpio(machine, parts)
        if parts.buzzer.pin:
            yield system.strict_gpiod(machine)
        yield serial_port.reader_port(machine, parts.reader.port)
        yield from serial_port.rivals(machine, parts)
        yield storage.history(machine, data_dir)

    def _watch(self, settings: Settings) -> None:
        wires = self._wire_up(settings.gpio)
        with closing(watch(settings, wires, self._clock, self._sleep)) as findings:
            self._note(findings)

    def _borrow_parts(self, settings: Settings) -> None:
        """Stop the game, and watch its parts. However that ends, the game starts again."""
        refused = False
        try:
            stopped, _ = self._machine.systemctl("stop", SERVICE)
            refused = not stopped
            if refused:
                text = "They were not tried, because the game could not be stopped. Run:"
                self._note([fault("Parts", text, "sudo d10-kiosk doctor")])
            else:
                self._watch(settings)
        finally:
            if not (refused and self._machine.kiosk_running):
                self._note([system.start_game(self._machine)])

    def _note(self, findings: Iterable[Finding]) -> None:
        for finding in findings:
            self._findings.append(finding)
            tell(finding)

    def _verdict(self, settings_file: Path | None, repeat: bool) -> int:
        """Sum up. `repeat` lists the faults again, for when they have scrolled out of sight."""
        faults = [finding for finding in self._findings if finding.level == "FAULT"]
        warnings = [finding for finding in self._findings if finding.level == "warning"]
        counts = [_counted(len(faults), "fault")]
        if warnings:
            counts.append(_counted(len(warnings), "warning"))
        say(f"{listed(counts)}.")
        if repeat:
            for finding in faults + warnings:
                tell(finding)
        if any(finding.names_a_setting for finding in faults):
            where = settings_file or "a file that you name with --config"
            text = f"Settings go in {where}, each under its [heading] and with no # before it."
            say(f"{text} The game reads them when it next starts.")
        return 1 if faults else 0


def _counted(number: int, noun: str) -> str:
    if number == 0:
        return f"No {noun}s"
    return f"1 {noun}" if number == 1 else f"{number} {noun}s"
