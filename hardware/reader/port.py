"""Keeps the dice reader's serial port open, and reconnects for ever.

The port stays open between rounds, because opening it resets many readers.
"""

import errno
import os
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import serial
from serial.tools import list_ports

from hardware.events import Alarm, Emit, Fault
from hardware.messages import tr
from hardware.reader.faces import FaceParser, ReaderLine
from hardware.reader.lines import LineSplitter
from hardware.settings import Reader

LISTEN = 0.05  # The port is read this often, in seconds.
RETRY = 1.0  # A missing reader is looked for this often.
QUIET_POLLS = 5  # A newly opened port that is silent for this many reads is not in mid-line.
KEPT_BYTES = 4096
BY_ID = Path("/dev/serial/by-id")

OpenPort = Callable[[str, int], serial.SerialBase]  # It takes a name and a baud rate.


class SeveralPortsError(serial.SerialException):
    pass


def open_port(name: str, baud: int) -> serial.SerialBase:
    """Open a port whose `read` never waits."""
    return serial.serial_for_url(_only_usb_port() if name == "auto" else name, baud, timeout=0)


def _only_usb_port() -> str:
    ports = sorted(port.device for port in list_ports.comports() if port.vid is not None)
    if len(ports) != 1:
        found = ", ".join(ports) or "none"
        kind = SeveralPortsError if ports else serial.SerialException
        raise kind(f'"auto" needs one USB serial device and found {found}')
    return ports[0]


def debug_port_warning(name: str) -> str | None:
    if os.path.basename(os.path.realpath(name)) != "ttyAMA10":
        return None
    return tr(
        '{port} is the Pi 5 debug connector. For the header pins, use port = "/dev/ttyAMA0".',
        port=name,
    )


def _set_dtr_and_rts(port: serial.SerialBase, settings: Reader) -> None:
    """Linux turns both on. RTS is turned off first, since RTS without DTR resets an ESP32."""
    try:
        if not settings.rts:
            port.rts = False
        if not settings.dtr:
            port.dtr = False
    except OSError as error:
        if error.errno not in (errno.EINVAL, errno.ENOTTY):  # Some ports have no DTR or RTS.
            raise


def _stable_name(name: str) -> str | None:
    """Return the port's name in /dev/serial/by-id, if it has one."""
    device = os.path.realpath(name)
    return next((str(link) for link in BY_ID.glob("*") if os.path.realpath(link) == device), None)


class ReaderPort:
    def __init__(
        self,
        settings: Reader,
        open_port: OpenPort,
        emit: Emit,
        on_line: Callable[[ReaderLine], None] = lambda line: None,
    ) -> None:
        self.settings = settings
        self.received = b""  # These are the latest bytes, whether or not they were rolls.
        self._open_port = open_port
        self._emit = emit
        self._on_line = on_line
        self._alarm = Alarm("reader", emit)
        self._parser = FaceParser(settings)
        self._port: serial.SerialBase | None = None
        self._alias: str | None = None
        self._quiet_polls_needed = 0
        if warning := debug_port_warning(settings.port):
            emit(Fault("reader port", tr("Wrong reader port?"), warning))

    def poll(self, now: float) -> float:
        try:
            if self._port is None:
                self._port = self._connect()
                _set_dtr_and_rts(self._port, self.settings)
                # pyserial's loop:// has no device behind it that could be in mid-line.
                self._quiet_polls_needed = 0 if self._port.port == "loop://" else QUIET_POLLS
            data = self._port.read(4096)
        except Exception as error:  # pyserial also raises OSError, ValueError and termios.error.
            self.close()
            self._alarm.ring(tr("No dice reader"), self._advice(error), cause=error)
            return RETRY
        self._alarm.clear()
        self.received = (self.received + data)[-KEPT_BYTES:]
        if self._quiet_polls_needed and data:
            # The port may have opened in mid-line, and a 7 may be only the end of `battery: 87`.
            self._parser.lines.skip()
            self._quiet_polls_needed = 0
        elif self._quiet_polls_needed:
            self._quiet_polls_needed -= 1
        for line in self._parser.read(data, now):
            self._on_line(line)
            for roll in line.rolls:
                self._emit(roll)
        return LISTEN

    def close(self) -> None:
        # A failed port is closed at once. While it is open, a replugged reader gets a new number.
        if self._port is not None:
            with suppress(OSError):
                self._port.close()
        self._port = None
        self._parser.lines = LineSplitter()

    def _advice(self, error: Exception) -> str:
        if isinstance(error, SeveralPortsError):
            return tr(
                "Several USB serial devices are plugged in. Unplug the others, or name the reader "
                "in [reader] port. The keys still work."
            )
        if getattr(error, "errno", None) == errno.EACCES:
            return tr(
                "The kiosk is not allowed to open the reader's port. Install the kiosk again. "
                "The keys still work."
            )
        if self.settings.port == "auto":
            return tr("No USB reader answers. Check its cable. The keys still work.")
        return tr(
            "Nothing answers on {port}. Check its cable and [reader] port. The keys still work.",
            port=self.settings.port,
        )

    def _connect(self) -> serial.SerialBase:
        # A reader set up as ttyACM0 may return as ttyACM1, but its by-id name follows it.
        name = self._alias if self._alias and os.path.exists(self._alias) else self.settings.port
        self._alias = _stable_name(name) or self._alias
        return self._open_port(name, self.settings.baud)
