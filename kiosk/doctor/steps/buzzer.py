"""Plays a tune, and asks whether the person heard it."""

from hardware.pins import PHYSICAL
from kiosk.doctor.screen_guide import YES_OR_NO, ScreenGuide
from kiosk.game.screens import Card
from kiosk.words import tr


async def on_screen(guide: ScreenGuide) -> None:
    lines = (tr("Did you hear a tune?"), tr("[1] play it again"))
    answer = "1"
    while answer == "1":
        answer = await guide.ask(Card(tr("SET-UP: SOUND"), lines, YES_OR_NO), "1*#", sound="test")
    if answer == "*":
        pin = PHYSICAL[guide.settings.buzzer.pin]
        advice = tr("A buzzer is optional. It needs wires to pin {pin} and to ground.", pin=pin)
        await guide.ask(Card(tr("NO SOUND"), (advice,)), "#")
