"""Plays a tune, and asks whether the person heard it."""

from hardware.pins import PHYSICAL
from kiosk.doctor.screen_guide import YES_OR_NO, ScreenGuide
from kiosk.game.actions import tap
from kiosk.game.screens import Card
from kiosk.words import tr


async def on_screen(guide: ScreenGuide) -> None:
    actions = (tap("1", tr("play it again"), in_body=True), *YES_OR_NO)
    question = Card(tr("SET-UP: SOUND"), (tr("Did you hear a tune?"),), actions)
    answer = "1"
    while answer == "1":
        answer = await guide.ask(question, sound="test")
    if answer == "*":
        pin = PHYSICAL[guide.settings.buzzer.pin]
        advice = tr("A buzzer is optional. It needs wires to pin {pin} and to ground.", pin=pin)
        await guide.ask(Card(tr("NO SOUND"), (advice,)))
