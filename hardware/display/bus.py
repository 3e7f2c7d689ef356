"""Connects to a panel over I2C or SPI, through luma's transports."""

from collections.abc import Callable, Sequence
from typing import Protocol

from luma.core.error import Error as LumaError
from luma.core.interface.serial import spi

from hardware.gpio import Chip, claim
from hardware.pins import panel_wires
from hardware.settings import Display

ADDRESSES = (0x3C, 0x3D)
SPI_DEVICE = "/dev/spidev0.0"
# An SH1106 can go no faster, and the u8g2 library drives an SSD1309 at this speed too.
SPI_HERTZ = 4_000_000
NO_OPERATION = 0xE3  # Every controller accepts this command and does nothing.

# luma wraps a failed command in its own error but lets a failed data write through.
BUS_ERRORS = (LumaError, OSError)


class Transport(Protocol):
    """The shape of luma's `i2c` and `spi`."""

    def command(self, *cmd: int) -> None: ...
    def data(self, data: bytes) -> None: ...
    def cleanup(self) -> None: ...


class SpiDevice(Protocol):
    """The shape of `spidev.SpiDev`."""

    max_speed_hz: int

    def open(self, bus: int, device: int) -> None: ...
    def writebytes(self, data: Sequence[int]) -> None: ...
    def close(self) -> None: ...


def connect_i2c(display: Display, open_panel: Callable[[int, int], Transport]) -> Transport:
    """Connect to the first address that answers, or raise the last one's error."""
    *others, last = [display.address] if display.address else ADDRESSES
    for address in others:
        try:
            return _probe(open_panel(display.bus, address))
        except BUS_ERRORS:
            continue
    return _probe(open_panel(display.bus, last))


def _probe(transport: Transport) -> Transport:
    try:
        transport.command(NO_OPERATION)
    except BUS_ERRORS:
        transport.cleanup()
        raise
    return transport


def connect_spi(display: Display, device: SpiDevice, chip: Chip) -> Transport:
    """SPI has no replies, so this works even with no panel."""
    if refusals := claim(chip, panel_wires(display)):
        raise refusals[0]
    transport: Transport = spi(
        device, _LumaPins(chip), bus_speed_hz=SPI_HERTZ, gpio_DC=display.dc, gpio_RST=display.reset
    )
    return transport


class _LumaPins:
    """Offers our pins to luma as if they were RPi.GPIO's, which does not run on a Pi 5."""

    LOW, HIGH, OUT = 0, 1, "output"

    def __init__(self, chip: Chip) -> None:
        self._chip = chip

    def setup(self, bcm: int, function: str) -> None:
        self._chip.pin(bcm).function = function

    def output(self, bcm: int, level: int) -> None:
        self._chip.pin(bcm).state = level
