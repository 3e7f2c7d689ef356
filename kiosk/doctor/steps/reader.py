"""Asks for one roll on the dice reader, and checks it against the face that the person sees."""

from msgspec.structs import replace

from hardware.reader.faces import ReaderLine
from hardware.reader.suggestions import next_to_try, other_speed, with_repeat_gap
from hardware.settings import Reader
from kiosk.doctor.screen_guide import PATIENCE, YES_OR_NO, ScreenGuide
from kiosk.game.actions import SKIP
from kiosk.game.screens import Card
from kiosk.words import tr

LOOK_SECONDS = 3.0  # The set-up looks this often at what the reader has sent.
SILENT_LOOKS = 4  # After this many, a silent reader is tried with the other DTR and RTS levels.
STILL_SECONDS = 10.0  # The die lies still for this long. The screen gives this figure too.

TITLE = tr("SET-UP: READER")


async def on_screen(guide: ScreenGuide) -> None:
    """The set-up can find a reader that the settings do not name, so it always asks."""
    while await guide.agrees(Card(TITLE, (tr("Is there a dice reader?"),), YES_OR_NO)):
        if await _try_settings(guide):
            return
    await guide.keep(replace(guide.settings, reader=guide.in_file.reader))


async def _try_settings(guide: ScreenGuide) -> bool:
    """Try settings until a roll is read or the person skips. Return False on a time-out."""
    board, silent_looks = guide.board, 0
    trial = replace(guide.settings.reader, port=guide.settings.reader.port or "auto")
    for _ in range(int(PATIENCE / LOOK_SECONDS)):
        just_opened = not board.reader or board.reader.settings != trial
        if just_opened:
            board.set_reader(trial)
        assert board.reader
        missing = "reader" in guide.station.faults
        if missing:
            request = tr("No reader found. Switch off. Plug it in, and no other USB board.")
        else:
            request = tr("Keep rolling one die until this screen changes.")
        card = Card(TITLE, (request,), (SKIP,))
        if answer := await guide.listen(card, LOOK_SECONDS, "reader"):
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
        trial = await _allow_for_repeats(guide, trial)
        await guide.keep(replace(guide.settings, reader=trial))
    else:
        advice = tr("The dice reader needs other settings. See its page in the manual.")
        await guide.check_later(advice)


async def _allow_for_repeats(guide: ScreenGuide, trial: Reader) -> Reader:
    """A reader that keeps sending a resting die would turn one 7 into the secret 77."""
    lines: list[ReaderLine] = []
    before, guide.board.on_line = guide.board.on_line, lines.append
    try:
        card = Card(TITLE, (tr("Leave the die lying still for 10 seconds."),), ())
        await guide.listen(card, STILL_SECONDS)
    finally:
        guide.board.on_line = before
    return with_repeat_gap(trial, lines)
