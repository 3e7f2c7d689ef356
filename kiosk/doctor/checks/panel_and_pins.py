"""Checks that touch the hardware, lightly enough to run beside the game.

An I2C panel is sent one command that does nothing. Pins are claimed only when the kernel says that
nobody has any of them.
"""

from collections.abc import Iterator
from contextlib import closing

from luma.core.error import DevicePermissionError
from msgspec.structs import replace

from hardware.board import Wires
from hardware.display.bus import ADDRESSES, BUS_ERRORS, connect_i2c
from hardware.errors import SetupError
from hardware.gpio import LGPIO, PinBusyError, claim
from hardware.lgpio_chip import PiChip
from hardware.pins import pin_table
from hardware.settings import Display, Parts
from kiosk.doctor.checks.machine import Machine
from kiosk.doctor.findings import Finding, fault, listed, ok, skipped


def i2c_panel(display: Display, wires: Wires) -> Finding:
    # The address in the settings is tried first.
    for address in sorted(ADDRESSES, key=lambda address: address != display.address):
        try:
            connect_i2c(replace(display, address=address), wires.open_panel).cleanup()
        except DevicePermissionError:
            return fault("Panel", "This user may not use I2C. Run:", "sudo d10-kiosk doctor")
        except BUS_ERRORS:
            continue
        if display.address in (None, address):
            return ok("Panel", f"It answers at 0x{address:X}.")
        text = f"It answers at 0x{address:X}, not 0x{display.address:X}. Set:"
        return fault("Panel", text, "[display]", f"address = 0x{address:X}")
    text = (
        "Nothing answers at 0x3C or 0x3D. Check that VCC goes to pin 1, GND to pin 9, SDA to pin 3 "
        "and SCL to pin 5. The four-pin board marked 2.42OLED-IIC VER:1.1 often never answers "
        "until its diode D2 is bridged. For a board with seven pins, see wiring.md and set:"
    )
    return fault("Panel", text, "[display]", 'interface = "spi"')


def spi_panel(wires: Wires) -> Finding:
    try:
        wires.spi_device()
    except SetupError as error:
        return fault("Panel", str(error))
    return skipped("Panel", "An SPI panel sends nothing back, so you must look at it.")


def gpio(machine: Machine, parts: Parts) -> Iterator[Finding]:
    try:
        chip = PiChip(parts.gpio.chip)
    except SetupError as error:
        yield fault("GPIO chip", str(error))
        return
    with closing(chip):
        if chip.header in (None, chip.number):
            yield ok("GPIO chip", f"The header is on /dev/gpiochip{chip.number}.")
            yield from _pins(chip, parts, machine.kiosk_running)
        else:
            text = f"[gpio] chip is {chip.number}, but the header is on chip {chip.header}."
            yield fault("GPIO chip", f"{text} Delete that line.")


def _pins(chip: PiChip, parts: Parts, game_running: bool) -> list[Finding]:
    holders = {wire: chip.holder(wire.bcm) for wire in pin_table(parts) if not wire.on_bus}
    # The kernel gives every lgpio program the same name, so these may or may not be the game's.
    with_lgpio = [wire for wire, holder in holders.items() if holder == LGPIO]
    busy = [PinBusyError(wire, name) for wire, name in holders.items() if name not in ("", LGPIO)]
    if not (busy or with_lgpio or game_running):
        busy = claim(chip, holders)
    findings = [fault("Pins", str(error)) for error in busy]
    if with_lgpio and not game_running:
        noun = "pin" if len(with_lgpio) == 1 else "pins"
        text = (
            f"Another program, perhaps d10-kiosk run, has header {noun} "
            f"{listed(sorted(wire.physical for wire in with_lgpio))}. Stop it. To find it:"
        )
        findings.append(fault("Pins", text, f"sudo fuser -v /dev/gpiochip{chip.number}"))
    if findings:
        return findings
    if game_running:
        return [ok("Pins", "Nothing but the game is using them.")]
    return [ok("Pins", f"All {len(holders)} are free.")]
