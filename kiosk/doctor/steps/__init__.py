"""The set-up's steps, which try each part of a kiosk with a person's help.

This list decides which parts are tried, in what order, and when one is left out. To add a step,
write a file like `buzzer.py` and give it a line in `STEPS`.
"""

from collections.abc import Awaitable, Callable

from msgspec import Struct

from hardware.pins import pin_table
from hardware.settings import Parts
from kiosk.doctor.screen_guide import ScreenGuide
from kiosk.doctor.steps import buttons, buzzer, finish, keypad, picture, reader


class SetUpStep(Struct, frozen=True):
    name: str  # A step that needs pins has its part's name in the pin table.
    on_screen: Callable[[ScreenGuide], Awaitable[None]]
    needs_pins: bool = False


# The picture and the keypad come first, because the set-up asks everything else through them.
STEPS = (
    SetUpStep("picture", picture.on_screen),
    SetUpStep("keypad", keypad.on_screen, needs_pins=True),
    SetUpStep("buttons", buttons.on_screen, needs_pins=True),
    SetUpStep("buzzer", buzzer.on_screen, needs_pins=True),
    SetUpStep("reader", reader.on_screen),
    SetUpStep("finish", finish.on_screen),
)


def steps_for(parts: Parts) -> list[SetUpStep]:
    """Leave out any part that needs pins and has none in the settings."""
    wired = {wire.part for wire in pin_table(parts)}
    return [step for step in STEPS if step.name in wired or not step.needs_pins]
