"""The menu, and the pages that anyone may open from it. The round waits underneath.

The guides name the numbers of its entries, so those do not change.
"""

from collections.abc import Sequence
from itertools import cycle

from msgspec.structs import replace

from hardware.events import Fault
from kiosk.game.actions import BACK, NEXT, TURN_PAGE, Action
from kiosk.game.modes import MODES
from kiosk.game.prompts import Choose
from kiosk.game.screens import Card, ClassChart, Screen
from kiosk.game.tally import Tally
from kiosk.station.edition import Edition
from kiosk.station.lesson import GuidedLesson
from kiosk.station.menus.choices import Choice, Command, Start
from kiosk.station.menus.dialogs import PER_PAGE, Entry, confirm, explain, pick
from kiosk.station.menus.lesson import LESSON_ENTRIES
from kiosk.words import Language, tr

GAME_KEYS = "123456"
GO_ON = Action("go on", tr("go on"), "#", held=True, purpose=tr("to go on"))
_ONLY_BACK = (BACK, NEXT.unshown)  # Children press `#` to get past anything, so that works too.
LATER = Card(tr("NOT YET"), (tr("That comes later in the lesson."),), _ONLY_BACK, "lock")


def games() -> list[Entry[Choice]]:
    """An entry for each game. A seventh reuses the first key, which works only on its page."""
    keys = cycle(GAME_KEYS)
    return [Entry(next(keys), mode.title, Start(name)) for name, mode in MODES.items()]


async def menu(
    under_way: bool, lesson: GuidedLesson, edition: Edition, open_at: Choice = None
) -> Choice:
    """The round is `under_way` if it could be lost."""
    game_entries = games()
    entries: list[Entry[Choice]] = [
        *game_entries[: len(GAME_KEYS)],
        Entry("7", tr("Class chart"), Command.CHART),
        Entry("8", tr("Teacher"), Command.TEACHER),
        Entry("9", tr("What is wrong?"), Command.FAULTS),
        Entry("0", tr("Pause"), Command.PAUSE),
        *game_entries[len(GAME_KEYS) :],
    ]
    if edition.pupil:
        entries = [entry for entry in entries if entry.value is not Command.TEACHER]
    if lesson.progress:
        entries[PER_PAGE:PER_PAGE] = LESSON_ENTRIES
    while True:
        choice = await pick(tr("MENU"), entries, open_at)
        if not isinstance(choice, Start):
            return choice
        is_another_game = choice.mode != lesson.first_game
        if is_another_game and lesson.one_game:
            reason = tr("Your teacher has chosen {game}.", game=MODES[lesson.first_game].title)
            await Choose(Card(tr("ONE GAME TODAY"), (reason,), (BACK,), "lock"), "oops")
        elif is_another_game and lesson.hides_middle:
            await Choose(LATER, "oops")  # Other games would give the method away.
        elif not under_way or await _agrees_to_end_the_round(choice):
            return choice
        open_at = choice


async def _agrees_to_end_the_round(start: Start) -> bool:
    lines = (tr("It is not finished."), tr("Start {game}?", game=MODES[start.mode].title))
    return await confirm(tr("END THIS ROUND?"), *lines)


async def class_chart(class_number: int, chart: Sequence[Tally], hides_middle: bool) -> Choice:
    pages: list[Screen] = [ClassChart(tally) for tally in chart]
    if hides_middle:
        pages = [replace(LATER, for_the_class=True)]
    title = tr("CLASS {number}", number=class_number)
    advice = tr("Finish a round to start the chart.")
    empty = Card(title, (advice,), (BACK.unshown, TURN_PAGE), for_the_class=True)
    for page in pages or [empty]:
        if await Choose(page, stays=True) == BACK.name:
            break
    return Command.MENU


async def what_is_wrong(language: Language, faults: Sequence[Fault]) -> Choice:
    if faults:
        await explain(language, *faults)
    else:
        await Choose(
            Card(tr("ALL IS WELL"), (tr("I can find nothing wrong."),), _ONLY_BACK, "tick")
        )
    return Command.MENU


async def pause() -> None:
    """On the kiosk it ends only when `#` is held, which mashing does not do."""
    lines = (tr("Eyes on the teacher."), tr("Your round is safe."))
    await Choose(Card(tr("PAUSED"), lines, (GO_ON,), "pause"), stays=True)
