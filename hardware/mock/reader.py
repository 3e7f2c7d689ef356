"""A dice reader on the far end of pyserial's `loop://`, which works on Windows too."""

import threading

import serial

from hardware.mock.circuit import WiringError
from hardware.reader.port import open_port

BUFFER = 4096  # pyserial's loopback holds this many bytes, and blocks on more.


class MockReader:
    def __init__(self, is_in_settings: bool) -> None:
        self._is_in_settings = is_in_settings
        self.plugged = True
        self._port: serial.SerialBase | None = None
        self._lock = threading.Lock()

    def open(self, baud: int) -> serial.SerialBase:
        with self._lock:
            if not self.plugged:
                raise serial.SerialException("The reader is unplugged")
            self._port = open_port("loop://", baud)
            return self._port

    def send(self, data: bytes) -> None:
        """As on a real line, bytes are lost if nobody listens or the buffer is full."""
        with self._lock:
            if self._port is None and not self._is_in_settings:
                raise WiringError('This kiosk has no dice reader. Set [reader] port to "loop://".')
            if self._port is not None and self._port.is_open:
                room = BUFFER - self._port.in_waiting  # type: ignore[attr-defined]
                self._port.write(data[:room])

    def unplug(self) -> None:
        with self._lock:
            self.plugged = False
            if self._port is not None:
                self._port.close()

    def plug_in(self) -> None:
        self.plugged = True
