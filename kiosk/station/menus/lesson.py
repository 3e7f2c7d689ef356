"""The guided lesson's screens: a step's question, and starting or ending a lesson."""

from msgspec.structs import replace

from kiosk.game.actions import MENU, Action, Actions
from kiosk.game.prompts import Choose
from kiosk.game.screens import Card
from kiosk.lesson.plans import LESSONS
from kiosk.station.lesson import Progress
from kiosk.station.menus.choices import Choice, Command, StartLesson
from kiosk.station.menus.dialogs import Entry, confirm, pick
from kiosk.station.menus.idle import PLAY
from kiosk.words import tr

NEXT_STEP = Action(Command.NEXT_STEP, tr("Next step"), "D", held=True)

# These are the menu's second page during a lesson. Their keys work only on that page. Any child
# can open the menu, so moving the lesson takes a hold.
LESSON_ENTRIES: list[Entry[Choice]] = [
    Entry("1", NEXT_STEP.label, Command.NEXT_STEP, held=True),
    Entry("2", tr("Previous step"), Command.STEP_BACK, held=True),
    Entry("3", tr("Show the question"), Command.QUESTION),
    Entry("4", tr("End the lesson"), Command.ASK_TO_END_LESSON),
]


async def question(progress: Progress, held: bool) -> Choice:
    """Playing takes a hold if it is `held`, because it would end the round that is under way."""
    actions: Actions
    if held:
        actions = (replace(PLAY, name="play", held=True),)
    elif progress.number == progress.count:
        actions = (MENU, PLAY)
    else:
        with_letters = replace(NEXT_STEP, label=tr("next"), shown_on=("4x4",))
        actions = (replace(MENU, shown_on=("3x4",)), with_letters, PLAY)
    card = Card(progress.heading, (progress.step.question,), actions, for_the_class=True)
    await Choose(card, stays=True)
    return Command.PLAY_STEP


async def choose_a_lesson() -> Choice:
    entries = [
        Entry(str(number), lesson.title, name)
        for number, (name, lesson) in enumerate(LESSONS.items(), 1)
    ]
    name = await pick(tr("LESSONS"), entries)
    return await ask_to_start(name) if name else None


async def ask_to_start(name: str, ask: bool = True) -> Choice:
    lines = (LESSONS[name].title, tr("It begins a new class. Old results are kept."))
    agreed = not ask or await confirm(tr("START THE LESSON?"), *lines)
    return StartLesson(name) if agreed else None


async def ask_to_end() -> Choice:
    agreed = await confirm(tr("END THE LESSON?"), tr("The kiosk goes back to your own settings."))
    return Command.END_LESSON if agreed else None
