"""The Pi's GPIO chip, through gpiozero and lgpio. It never falls back to another backend."""

import importlib
import os
import tempfile
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from types import ModuleType

from gpiozero import Pin

from hardware.errors import SetupError
from hardware.messages import tr
from hardware.patient_lgpio import PatientLgpio


def missing_library(library: str, cause: object) -> SetupError:
    advice = tr(
        "{library} cannot be loaded. Install the kiosk again, or run: {command}",
        library=library,
        command=f"sudo apt install python3-{library}",
    )
    return SetupError(advice, f"{cause}; a venv needs --system-site-packages")


def import_lgpio() -> ModuleType:
    # The import makes a FIFO in the working directory, and fails if it cannot.
    home = os.getcwd()
    with tempfile.TemporaryDirectory() as writable:
        os.chdir(writable)
        try:
            lgpio = importlib.import_module("lgpio")
        except (ImportError, OSError) as error:
            raise missing_library("lgpio", error) from error
        finally:
            with suppress(PermissionError):  # Under `sudo -u`, we may not be allowed back.
                os.chdir(home)
    if not hasattr(lgpio, "gpiochip_open"):
        raise missing_library("lgpio", "the installed one is an empty placeholder")
    return lgpio


class PiChip:
    """gpiozero's lgpio factory, on the chip that a setting names or else on the header's."""

    def __init__(self, number: int | None) -> None:
        self._lgpio = PatientLgpio(import_lgpio())
        # This module imports lgpio, so it can be loaded only on a Pi, after `import_lgpio`.
        from gpiozero.pins import lgpio as backend

        backend.lgpio = self._lgpio  # gpiozero's own claims must wait too.
        # `_find_header` leaves chips open until `close`, since lgpio takes 100 ms to close each.
        self._opened = ExitStack()
        self.header = self._find_header()
        try:
            self._factory = backend.LGPIOFactory(chip=self.header if number is None else number)
        except self._lgpio.error as error:
            self.close()
            advice = tr(
                "The GPIO chip cannot be opened. "
                "Add this user to the gpio group, or check the chip in the settings."
            )
            found = "" if self.header is None else f"; the header is on chip {self.header}"
            raise SetupError(advice, f"{error}{found}") from error
        self._opened.callback(self._factory.close)
        self._handle: int = self._factory._handle
        self.number: int = self._factory.chip

    def pin(self, bcm: int, /) -> Pin:
        return self._factory.pin(bcm)

    def holder(self, bcm: int) -> str:
        try:
            *_, user = self._lgpio.gpio_get_line_info(self._handle, bcm)
            return str(user)
        except self._lgpio.error:
            return ""  # The chip has no such line. Claiming it will report that.

    def inputs(self, bcms: Sequence[int]) -> "LineGroup":
        return LineGroup(self._lgpio, self._handle, bcms)

    def close(self) -> None:
        self._opened.close()

    def _find_header(self) -> int | None:
        """Return the number of the 40-pin header's chip, which varies between Pi 5 kernels."""
        for number in range(100):
            # A chip may be absent or forbidden. If none is found, gpiozero makes its own guess.
            with suppress(self._lgpio.error):
                handle = self._lgpio.gpiochip_open(number)
                self._opened.callback(self._lgpio.gpiochip_close, handle)
                *_, label = self._lgpio.gpio_get_chip_info(handle)
                if label.startswith("pinctrl-"):
                    return number
        return None


class LineGroup:
    """Reads many lines in one system call, where gpiozero makes one for each."""

    def __init__(self, lgpio: PatientLgpio, handle: int, bcms: Sequence[int]) -> None:
        self._lgpio, self._handle, self._bcms = lgpio, handle, list(bcms)
        self._all_high = (1 << len(bcms)) - 1
        for bcm in bcms:
            lgpio.gpio_free(handle, bcm)
        lgpio.group_claim_input(handle, self._bcms, lgpio.SET_PULL_UP)

    def low(self) -> list[int]:
        # lgpio names a group by its first line, and answers with a bit for each line.
        _, levels = self._lgpio.group_read(self._handle, self._bcms[0])
        if levels == self._all_high:
            return []
        return [place for place in range(len(self._bcms)) if not levels & (1 << place)]

    def close(self) -> None:
        self._lgpio.group_free(self._handle, self._bcms[0])
        for bcm in self._bcms:
            self._lgpio.gpio_claim_input(self._handle, bcm, self._lgpio.SET_PULL_UP)
