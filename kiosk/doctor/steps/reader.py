"""Asks for one roll on the dice reader, and checks it against the face that the person sees."""

from msgspec.structs import replace

from hardware.reader.suggestions import next_to_try, other_speed
from hardware.settings import Reader
from kiosk.doctor.screen_guide import PATIENCE, YES_OR_NO, ScreenGuide
from kiosk.game.screens import Card
from kiosk.words import tr

LOOK_SECONDS = 3.0  # The set-up looks this often at what the reader has sent.
SILENT_LOOKS = 4  # After this many, a silent reader is tried with the other DTR and RTS levels.

TITLE = tr("SET-UP: READER")


async def on_screen(guide: ScreenGuide) -> None:
    """The set-up can find a reader that the settings do not name, so it always asks."""
    while await guide.agrees(Card(TITLE, (tr("Is there a dice reader?"),), YES_OR_NO)):
        if await _try_settings(guide):
            return
    await guide.keep(replace(guide.settings, reader=guide.in_file.reader))


async def _try_settings(guide: ScreenGuide) -> bool:
    """Change the settings until a roll is read or the person skips. Return False if neither is."""
    board, silent_looks = guide.board, 0
    trial = replace(guide.settings.reader, port=guide.settings.reader.port or "auto")
    for _ in range(int(PATIENCE / LOOK_SECONDS)):
        just_opened = not board.reader or board.reader.settings != trial
        if just_opened:
            board.set_reader(trial)
        assert board.reader
        missing = "reader" in guide.station.router.faults
        if missing:
            request = tr("No reader found. Plug it in, and unplug other USB boards.")
        else:
            request = tr("Keep rolling one die until this screen changes.")
        card = Card(TITLE, (request,), tr("[*] skip"))
        if answer := await guide.listen(card, "*", LOOK_SECONDS, "reader"):
            if answer != "*":
                await _check_face(guide, answer, trial)
            return True
        if just_opened and other_speed(trial, board.reader.received):
            board.reader.received = b""  # Many boards send noise as they start, at any speed.
        received = board.reader.received
        silent_looks = 0 if received or missing else silent_looks + 1
        if received or silent_looks >= SILENT_LOOKS:
            trial, silent_looks = next_to_try(trial, received), 0
    return False


async def _check_face(guide: ScreenGuide, face: str, trial: Reader) -> None:
    question = tr("Does the die show {face}?", face=face)
    note = (tr("A 10 counts as 0."),) if face == "0" else ()
    if await guide.agrees(Card(TITLE, (question, *note), YES_OR_NO)):
        await guide.keep(replace(guide.settings, reader=trial))
    else:
        advice = tr("The dice reader needs other settings. See its page in the manual.")
        await guide.check_later(advice)
