"""Asks the stick service to save, and listens for how it went. Nothing here ever blocks.

The request is one line, the code of the report's language. The answer is one `SaveReply` as JSON,
and the service hangs up only when it has let go of the stick.
"""

import logging
import math
import socket
from collections.abc import Callable
from typing import Literal

import msgspec

log = logging.getLogger(__name__)

SERVICE = "/run/d10-kiosk-stick.socket"
LISTEN = 0.1  # The answer is looked for this often, in seconds.
PATIENCE = 330  # systemd stops the service after 300 seconds, so no answer comes later than this.

SaveResult = Literal[
    "saved", "no report", "no stick", "two sticks", "format", "locked", "full", "pulled", "failed",
    "no service",
]  # fmt: skip


class SaveReply(msgspec.Struct, frozen=True):
    result: SaveResult
    folder: str = ""
    cause: str = ""  # This goes to the log, and never on the screen.


def connect(path: str = SERVICE) -> socket.socket:
    connection = socket.socket(socket.AF_UNIX)
    try:
        connection.setblocking(False)
        connection.connect(path)
    except OSError:
        connection.close()
        raise
    return connection


class Stick:
    def __init__(
        self, answered: Callable[[SaveReply], None], connect: Callable[[], socket.socket] = connect
    ) -> None:
        self._request = ""
        self._answered = answered
        self._connect = connect
        self._connection: socket.socket | None = None
        self._heard = b""
        self._give_up_at = 0.0

    def save(self, language: str) -> None:
        """Any thread may call this. Asking again before the answer changes nothing."""
        self._request = f"{language}\n"

    def poll(self, now: float) -> float:
        if not self._request:
            return math.inf
        try:
            if not self._connection:
                self._connection = self._connect()
                self._heard = b""
                self._give_up_at = now + PATIENCE
                self._connection.sendall(self._request.encode())
            while more := self._connection.recv(4096):
                self._heard += more
            answer = msgspec.json.decode(self._heard, type=SaveReply)
        except (OSError, msgspec.DecodeError) as error:
            if isinstance(error, BlockingIOError) and now < self._give_up_at:
                return LISTEN
            result: SaveResult = "failed" if self._connection else "no service"
            answer = SaveReply(result, cause=f"no answer: {error}")
        if answer.cause:
            log.warning("Saving to a stick ended in '%s': %s", answer.result, answer.cause)
        self.close()
        self._answered(answer)
        return math.inf

    def close(self) -> None:
        if self._connection:
            self._connection.close()
        self._connection = None
        self._give_up_at = 0.0
        self._request = ""
