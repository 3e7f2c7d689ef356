"""Finds which pin each of the ten dice buttons is on, and which buttons do not work."""

from string import digits

from msgspec.structs import replace

from hardware.pins import PHYSICAL
from kiosk.doctor.screen_guide import YES_OR_NO, ScreenGuide
from kiosk.game.actions import BACK, NEXT
from kiosk.game.screens import Card
from kiosk.words import tr

Pins = tuple[int, ...]  # It holds the GPIO of each button, from 0 to 9.
# This maps each button that was pressed to the digit that it gave, or to None if it was silent.
Heard = dict[str, str | None]

# If this many are silent from the start, the likely fault is the ground wire that they all share.
SILENT_MEANS_NO_GROUND = 3

TITLE = tr("SET-UP: BUTTONS")


def pins_as_wired(pins: Pins, heard: Heard) -> Pins:
    """Return the setting that makes each button give its own digit.

    A silent button keeps its pin, unless another button was heard there. Then it takes a spare.
    """
    found = {int(label): pins[int(digit)] for label, digit in heard.items() if digit}
    silent = [button for button in range(len(pins)) if button not in found]
    found |= {button: pins[button] for button in silent if pins[button] not in found.values()}
    spare = [pin for pin in pins if pin not in found.values()]
    return tuple(found[button] if button in found else spare.pop(0) for button in range(len(pins)))


async def on_screen(guide: ScreenGuide) -> None:
    question = Card(TITLE, (tr("Does this kiosk have the ten big dice buttons?"),), YES_OR_NO)
    while await guide.agrees(question):
        await _warn_if_stuck(guide)
        if heard := await _ask_for_each(guide):
            await _keep_and_advise(guide, heard)
            return


async def _warn_if_stuck(guide: ScreenGuide) -> None:
    """A button on its NC leg is closed at rest. It would pass the test, as it is let go."""
    faults = guide.station.faults
    stuck = [bcm for n, bcm in enumerate(guide.settings.buttons.pins) if f"button {n}" in faults]
    if stuck:
        pin = PHYSICAL[stuck[0]]
        advice = tr("The button on pin {pin} is stuck. Wire its NO leg, not NC.", pin=pin)
        await guide.check_later(advice)


async def _ask_for_each(guide: ScreenGuide) -> Heard | None:
    """Return None if the person goes back to the question."""
    heard: Heard = {}
    for label in digits:
        answer = await _ask_for_button(guide, label, heard)
        if answer == "*":
            return None
        heard[label] = None if answer == "#" else answer
        if len(heard) == SILENT_MEANS_NO_GROUND and not any(heard.values()):
            break
    return heard


async def _ask_for_button(guide: ScreenGuide, label: str, heard: Heard) -> str:
    """Return the digit that it gave, "#" if it does nothing, or "*" to go back."""
    lines = (
        tr("Press dice button {digit}, not the keypad.", digit=int(label)),
        tr("No change? Press [#]."),
    )
    while True:
        answer = await guide.ask(Card(TITLE, lines, (BACK, NEXT.unshown)), "buttons")
        if answer not in heard.values():  # A second tap of an earlier button does not count.
            return answer


async def _keep_and_advise(guide: ScreenGuide, heard: Heard) -> None:
    if not any(heard.values()):
        await guide.check_later(tr("The dice buttons all need a wire to a ground pin."))
        return
    pins = pins_as_wired(guide.settings.buttons.pins, heard)
    await guide.keep(replace(guide.settings, buttons=replace(guide.settings.buttons, pins=pins)))
    for digit in (int(label) for label in heard if not heard[label]):
        pin = PHYSICAL[pins[digit]]
        advice = tr("Button {digit} needs wires to pin {pin} and to ground.", digit=digit, pin=pin)
        await guide.check_later(advice)
