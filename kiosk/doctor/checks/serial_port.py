"""Checks of the dice reader's port, and of the programs that fight over one.

The port is never opened here: that resets many readers, and would take rolls from the game.
"""

import os
import re
from collections.abc import Iterator

from hardware.pins import pin_table
from hardware.reader.port import debug_port_warning
from hardware.settings import Parts
from kiosk.doctor.checks.machine import BOOT_CONFIG, Machine
from kiosk.doctor.findings import Finding, fault, listed, ok, skipped, warning

_ON_HEADER = re.compile(r"/dev/(serial\d|ttyAMA\d+|ttyS\d+)")
_UART_PINS = (14, 15)
_SERIAL_MENU = "In sudo raspi-config, choose Interface Options, then Serial Port."


def reader_port(machine: Machine, port: str) -> Finding:
    subject, usb = "Reader port", _usb_ports(machine)
    if not port:
        if usb:
            text = f"No reader is set. If {usb[0]} is a dice reader, set:"
            return skipped(subject, text, "[reader]", f'port = "{_lasting_name(machine, usb[0])}"')
        return skipped(subject, "No reader is set in [reader] port.")
    if "://" in port:
        return skipped(subject, f"{port} is not a device, so roll a die to try it.")
    if name := _device(machine, port):
        if advice := debug_port_warning(str(machine.path(name))):
            return fault(subject, advice)
        return ok(subject, f"{name} is there.")
    if port == "/dev/ttyAMA0" and str(machine.model).startswith("5"):
        text = f"There is no {port}. Add this to the end of {BOOT_CONFIG}, and reboot:"
        return fault(subject, text, "dtoverlay=uart0-pi5")
    if _ON_HEADER.fullmatch(port):
        return fault(
            subject,
            f"There is no {port}. {_SERIAL_MENU} Answer No to the login shell and Yes to the "
            "hardware, and reboot.",
        )
    trouble = (
        '"auto" needs exactly one USB serial device' if port == "auto" else f"There is no {port}"
    )
    if usb:
        choices = (f'port = "{_lasting_name(machine, name)}"' for name in usb)
        text = f"{trouble}, and the Pi has {listed(usb)}. Under [reader], set the reader's own:"
        return fault(subject, text, *choices)
    return fault(
        subject,
        f"{trouble}, and no USB serial device is plugged in. Try another cable, since some carry "
        'only power. With no reader, set [reader] port = "".',
    )


def rivals(machine: Machine, parts: Parts) -> Iterator[Finding]:
    """Check each program that is known to take a serial port for itself."""
    port = parts.reader.port
    yield _console(machine, parts)
    if not port or "://" in port or _ON_HEADER.fullmatch(port):
        return  # The others take only USB ports.
    if machine.state("ModemManager") == "active":
        text = "It probes USB readers as if they were modems, and rolls are lost meanwhile. Run:"
        yield warning("ModemManager", text, "sudo systemctl mask --now ModemManager")
    if machine.has("/usr/bin/brltty"):
        text = "It takes some USB readers for braille displays. Unless someone needs it, run:"
        yield warning("brltty", text, "sudo apt remove brltty")


def _console(machine: Machine, parts: Parts) -> Finding:
    subject = "Serial console"
    named = re.findall(r"\bconsole=([^,\s]+)", machine.text("/proc/cmdline"))
    consoles = {_kernel_name(machine, f"/dev/{name}") for name in named}
    turn_off = f"{_SERIAL_MENU} Answer No to the login shell"
    if name := _device(machine, parts.reader.port):
        tty = _kernel_name(machine, name)
        if tty in consoles:
            text = f"It uses {tty}, and takes the reader's lines. {turn_off} and Yes to the"
            return fault(subject, f"{text} hardware, and reboot.")
        if machine.state(f"serial-getty@{tty}") == "active":
            text = f"A login prompt on {tty} takes the reader's lines. Run:"
            return fault(subject, text, f"sudo systemctl mask --now serial-getty@{tty}")
    wires = [wire for wire in pin_table(parts) if wire.bcm in _UART_PINS]
    if wires and consoles & {"ttyS0", "ttyAMA0"}:
        text = f"It shares {listed(wires)}. {turn_off} and No to the hardware, and reboot."
        return fault(subject, text)
    return ok(subject, "It uses none of the kiosk's pins.")


def _device(machine: Machine, port: str) -> str | None:
    """Return the device file that the `port` setting stands for, if there is one."""
    if port == "auto":
        found = _usb_ports(machine)
        return found[0] if len(found) == 1 else None
    return port if port and machine.has(port) else None


def _usb_ports(machine: Machine) -> list[str]:
    return machine.find("/dev/ttyACM*") + machine.find("/dev/ttyUSB*")


def _lasting_name(machine: Machine, name: str) -> str:
    """Prefer the name under by-id, which stays the same whatever else is plugged in."""
    links = machine.find("/dev/serial/by-id/*")
    tty = _kernel_name(machine, name)
    return next((link for link in links if _kernel_name(machine, link) == tty), name)


def _kernel_name(machine: Machine, name: str) -> str:
    return os.path.basename(os.path.realpath(machine.path(name)))
