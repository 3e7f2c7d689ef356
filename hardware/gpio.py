"""What the drivers need of a GPIO chip, and claiming its pins with errors that say who has them."""

from collections.abc import Iterable, Sequence
from typing import Protocol

from gpiozero import Pin

from hardware.errors import SetupError
from hardware.messages import tr
from hardware.pins import Wire

LGPIO = "lg"  # The kernel gives this name to any program that holds a pin through lgpio.

# The kernel may name no holder for a pin that a peripheral has. These are the likely ones.
_USUAL_HOLDERS = {4: "onewire", **dict.fromkeys(range(7, 12), "spi"), 14: "uart", 15: "uart"}


class InputGroup(Protocol):
    """Pulled-up lines that are read together."""

    def low(self) -> list[int]:
        """Return the places in the group, from 0, of the lines that are low."""

    def close(self) -> None:
        """Make them single pins again."""


class Chip(Protocol):
    """A gpiozero pin factory, and two things that gpiozero does not offer."""

    def pin(self, bcm: int, /) -> Pin: ...
    def close(self) -> None: ...

    def holder(self, bcm: int) -> str:
        """Return the kernel's name for whatever holds a line, or ""."""

    def inputs(self, bcms: Sequence[int]) -> InputGroup:
        """Group lines that have been claimed."""


class PinBusyError(SetupError):
    def __init__(self, wire: Wire, holder: str, cause: object = None) -> None:
        self.wire = wire
        advice = tr(
            "{wire} is in use. {remedy} Or choose another pin under {section} in the settings.",
            wire=wire.label,
            remedy=_remedy(holder or _USUAL_HOLDERS.get(wire.bcm, LGPIO)),
            section=f"[{wire.part}]",
        )
        super().__init__(advice, f'held by "{holder}"' if holder else cause)


def _remedy(holder: str) -> str:
    if holder.startswith(("onewire", "w1")):
        return tr("Turn 1-Wire off in raspi-config.")
    if holder.startswith("spi"):
        return tr("Turn SPI off in raspi-config.")
    if holder == "uart":
        return tr("Turn the serial port off in raspi-config.")
    if holder == LGPIO:
        return tr("Stop the program that has it.")
    return tr("Stop {holder}, or take its dtoverlay line out of config.txt.", holder=holder)


def claim(chip: Chip, wires: Iterable[Wire]) -> list[PinBusyError]:
    """Take every pin that can be had, and return the refusals.

    A pin starts as a floating input, whatever a dead program left on it.
    """
    refusals = []
    # The buzzer is claimed first, because a killed program may have left it on.
    for wire in sorted(wires, key=lambda wire: wire.part != "buzzer"):
        try:
            if not wire.on_bus:
                chip.pin(wire.bcm)
        except Exception as error:  # Each gpiozero backend raises its own kind of exception.
            refusals.append(PinBusyError(wire, chip.holder(wire.bcm), error))
    return refusals
