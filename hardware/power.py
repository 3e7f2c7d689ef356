"""Asks the Pi whether its power supply is too weak, which makes every other part unreliable."""

import logging
import math
from contextlib import suppress
from pathlib import Path

log = logging.getLogger(__name__)

WEAK = "The power supply is too weak. Use the official one for this Pi, with its own cable."
LOOK = 1.5  # The kernel's alarm may last for only two seconds, so it is read more often.


class PowerSupply:
    """Logs a weak supply once. Paths are looked up under `root`."""

    def __init__(self, root: Path = Path("/")) -> None:
        names = root.glob("sys/class/hwmon/*/name")
        self._alarms = [n.with_name("in0_lcrit_alarm") for n in names if _read(n) == "rpi_volt"]

    def is_weak(self) -> bool:
        return any(_read(alarm) == "1" for alarm in self._alarms)

    def poll(self, now: float) -> float:
        if self.is_weak():
            log.warning(WEAK)
            return math.inf
        return LOOK if self._alarms else math.inf

    def close(self) -> None:
        """Nothing is kept open."""


def _read(file: Path) -> str:
    with suppress(OSError):
        return file.read_text().strip()
    return ""
