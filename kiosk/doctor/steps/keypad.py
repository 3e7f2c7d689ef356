"""Finds the order of the keypad's wires, from what happens as the person presses named keys."""

from itertools import combinations

from msgspec.structs import replace

from hardware.keys.wiring import Plug, as_settings, plugs, probed
from hardware.pins import PHYSICAL
from kiosk.doctor.prompts import LET_GO, SECOND_TAP, Listen, TapOrHold, probe_name
from kiosk.doctor.screen_guide import ScreenGuide
from kiosk.doctor.steps import language, picture
from kiosk.game.actions import remark
from kiosk.game.screens import Card
from kiosk.words import tr

KEY_SECONDS = 20.0  # The screen that asks for a key gives this figure too.

# The first six keys show which pin each of the four rows and three of the columns is on, and a
# fourth column must be on the pin that is left. If a finger slips on one of the six, no order of
# the wires fits, so a slip cannot give a wrong result. The other keys stand in for a dead one.
KEYS = "159*0#234678"
ENOUGH_KEYS = 6
WIRES_IN_USE = 7  # Those keys are on four rows and three columns.

Joined = dict[str, frozenset[int]]  # This maps each key that was heard to the two GPIOs it joins.


async def on_screen(guide: ScreenGuide) -> None:
    # Presses that fit no wiring may mean that the picture cannot be read, so it is chosen again.
    while not (plug := await _learn_plug(guide)):
        await picture.on_screen(guide)
    guide.know_keys(plug, last_pressed=KEYS[ENOUGH_KEYS - 1])
    if guide.first_time:  # Later, the teacher's page is the place to change the language.
        await language.on_screen(guide)
    await picture.confirm_on_screen(guide)
    keypad = as_settings(plug)
    await guide.keep(replace(guide.settings, display=guide.chosen_display, keypad=keypad))


async def _learn_plug(guide: ScreenGuide) -> Plug | None:
    """Return the order of the wires, or None if the presses do not settle it."""
    keypad = guide.settings.keypad
    pins = sorted(keypad.rows + keypad.columns)
    joined: Joined = {}
    silent: list[str] = []
    await Listen(LET_GO, {}, SECOND_TAP)
    for key in KEYS:
        if not await _ask_for_key(key, pins, joined):
            silent.append(key)
            if len(silent) > 1 and not joined:  # Nobody is there, or nobody can read the screen.
                return None
            continue
        if len(joined) < (ENOUGH_KEYS + 1 if silent else ENOUGH_KEYS):
            continue
        fitting = plugs(pins, len(keypad.columns), joined)
        if not fitting:
            await _try_again(tr("A wrong key was pressed. Let's start again."))
            return None
        # The order can be worked out with a wire off, or with * or # dead, but nobody could play.
        every_wire_works = len(_pins_heard(joined)) == WIRES_IN_USE
        if len(fitting) == 1 and every_wire_works and {"*", "#"} <= joined.keys():
            return fitting[0]
    if len(_pins_heard(joined)) == WIRES_IN_USE - 1:
        await _name_the_silent_pin(pins, joined, guide.patience)
    else:
        keys = " ".join(silent)
        await _try_again(tr("Unplug the power. Check the wires. Dead keys: {keys}", keys=keys))
    return None


async def _ask_for_key(key: str, pins: list[int], joined: Joined) -> bool:
    """Add the pins that this key joins to `joined`. Return False if no key is heard."""
    # Each pair of pins is heard only once, so a double tap is not taken for the next key.
    pairs = map(frozenset, combinations(pins, 2))
    unheard = [probe_name(pair) for pair in pairs if pair not in joined.values()]
    lines = (tr("Press [{key}] on the keypad.", key=key),)
    card = Card(tr("SET-UP: KEYPAD"), lines, (remark(tr("Nothing? Wait 20 seconds.")),))
    if name := await Listen(card, {name: name for name in unheard}, KEY_SECONDS):
        joined[key] = probed(name)
    return bool(name)


def _pins_heard(joined: Joined) -> set[int]:
    return {bcm for pair in joined.values() for bcm in pair}


async def _name_the_silent_pin(pins: list[int], joined: Joined, seconds: float) -> None:
    if len(pins) > WIRES_IN_USE:
        # Two pins have not been heard: the loose one, and the one for the column of letters.
        # Pressing a letter on a row that works shows which is which.
        top_row_works = not joined.keys().isdisjoint("123")
        await _ask_for_key("A" if top_row_works else "B", pins, joined)
    pin, *others = sorted(PHYSICAL[bcm] for bcm in set(pins) - _pins_heard(joined))
    if others:  # This keypad has no letters, so one of the two pins is spare.
        advice = tr(
            "Unplug the power. Check the keypad's wire to pin {pin} or {other}.",
            pin=pin,
            other=others[0],
        )
    else:
        advice = tr("Unplug the power. Check the keypad's wire to pin {pin} of the Pi.", pin=pin)
    await TapOrHold(
        Card(tr("LOOSE WIRE"), (advice,), (remark(tr("Any key tests it again")),), "warning"),
        seconds,
    )


async def _try_again(why: str) -> None:
    await TapOrHold(
        Card(tr("TRY AGAIN"), (why,), (remark(tr("Press any key")),), "warning"), KEY_SECONDS
    )
