"""Adds "Save to a USB stick" to the teacher's page. Play can go on until the answer is shown."""

import socket
from collections.abc import Callable

from hardware import stick
from hardware.stick import SaveReply, Stick
from kiosk.game.actions import BACK
from kiosk.game.prompts import Choose
from kiosk.game.screens import Card
from kiosk.station.menus.teacher import Tool
from kiosk.station.runner import Runner
from kiosk.words import tr

SAVING = Card(tr("SAVING"), (tr("Leave the stick in."), tr("The game can go on.")), (BACK,))

# Pushing a stick into a running Pi Zero can restart it, so the advice is to switch off first.
_NOT_SAVED = {
    "no stick": (tr("NO STICK"), tr("Switch off, push in a USB stick, and switch on.")),
    "two sticks": (tr("TWO STICKS"), tr("Pull one out, then save again.")),
    "format": (tr("NOT SAVED"), tr("Switch off, and use a stick formatted as FAT32 or exFAT.")),
    "locked": (tr("STICK LOCKED"), tr("Switch off, slide its lock off, and try again.")),
    "full": (tr("STICK FULL"), tr("Switch off, and use a stick with more room.")),
    "pulled": (tr("NOT SAVED"), tr("The stick came out. Switch off, and put it back.")),
    "failed": (tr("NOT SAVED"), tr("Switch off, and try another stick.")),
    "no service": (tr("NOT SAVED"), tr("Saving is not set up. Install the kiosk again.")),
}


def offer_save(runner: Runner, connect: Callable[[], socket.socket] = stick.connect) -> None:
    def answered(answer: SaveReply) -> None:
        runner.emit(lambda: runner.station.interrupt(_tell(answer)))

    driver = Stick(answered, connect)
    wake = runner.add(driver)

    async def save() -> None:
        driver.save(runner.station.preferences.language.code)
        wake()
        await Choose(SAVING, stays=True)

    runner.station.offer([Tool(tr("Save to a USB stick"), save)])


def card_of(answer: SaveReply) -> Card:
    pull = tr("Pull the stick out.")
    if answer.result == "saved":
        where = tr("Open the folder {folder}.", folder=answer.folder)
        return Card(tr("SAVED"), (pull, where), (BACK,), "tick")
    if answer.result == "no report":
        return Card(tr("NO REPORT"), (pull, tr("Its faults.txt says why.")), (BACK,), "warning")
    title, advice = _NOT_SAVED[answer.result]
    return Card(title, (advice,), (BACK,), "warning")


async def _tell(answer: SaveReply) -> None:
    # Only * closes this. A child who is typing would press # before anyone had read it.
    await Choose(card_of(answer), "click" if answer.result == "saved" else "oops", stays=True)
