"""The guided lesson's screens: a step's question, and starting or ending a lesson."""

from msgspec.structs import replace

from kiosk.game.actions import BACK, MENU, NEXT, SKIP, Action, Actions, tap
from kiosk.game.prompts import Choose
from kiosk.game.round import Round
from kiosk.game.screens import Card, Replay
from kiosk.history.history import History
from kiosk.lesson.plans import LESSONS
from kiosk.station.lesson import Progress
from kiosk.station.menus.choices import Choice, Command, Start, StartLesson
from kiosk.station.menus.dialogs import Entry, ask_the_teacher, pick
from kiosk.station.menus.idle import PLAY
from kiosk.words import tr

NEXT_STEP = Action(Command.NEXT_STEP, tr("Next step"), "D", held=True)
END_AND_PLAY = Action("play", tr("end round, play"), "#", held=True)
ROUND_ENDS = tr("The round in play will end.")
_REPLAY = tap("#", tr("replay"))
_NO_ROUND = Card(
    tr("NO ROUND YET"), (tr("Go back a step, and finish a round together."),), (BACK, NEXT.unshown)
)

# These are the menu's second page during a lesson. Their keys work only on that page. Any child
# can open the menu, so moving the lesson takes a hold.
LESSON_ENTRIES: list[Entry[Choice]] = [
    Entry("1", NEXT_STEP.label, Command.NEXT_STEP, held=True),
    Entry("2", tr("Previous step"), Command.STEP_BACK, held=True),
    Entry("3", tr("Show the question"), Command.QUESTION),
    Entry("4", tr("End the lesson"), Command.ASK_TO_END_LESSON),
]


class _Slide(Choose):
    """It stays until the lesson moves on, which is the station's own command."""

    def __init__(self, progress: Progress) -> None:
        self._where_to_look = progress.where_to_look
        lines = (progress.step.question, self._where_to_look)
        super().__init__(Card(progress.heading, lines, _ways_on(progress)), stays=True)

    @property
    def advice(self) -> str:
        return self._where_to_look


async def show_slide(progress: Progress) -> None:
    await _Slide(progress)


async def ask_then_play(progress: Progress, starts: str | None, ends_round: bool) -> Choice:
    """Playing `starts` that game, or else goes on with the round."""
    actions = (END_AND_PLAY,) if ends_round else (*_ways_on(progress), PLAY)
    await Choose(Card(progress.heading, (progress.step.question,), actions), stays=True)
    return Start(starts) if starts else Command.PLAY_STEP


async def ask_then_replay(progress: Progress, history: History) -> None:
    """The round comes from the history, so neither a restart nor a later round has lost it."""
    question = Card(progress.heading, (progress.step.question,), (*_ways_on(progress), _REPLAY))
    while True:
        await Choose(question, stays=True)
        if not history.last_round:
            await Choose(_NO_ROUND, "oops", stays=True)
            continue
        for step, turn in enumerate(Round.of(history.last_round).turns, 1):
            if await Choose(Replay(step, turn), stays=True) == SKIP.name:
                break


def _ways_on(progress: Progress) -> Actions:
    if progress.number == progress.count:
        return (MENU,)
    return replace(MENU, shown_on=("3x4",)), replace(NEXT_STEP, label=tr("next"), shown_on=("4x4",))


async def choose_a_lesson(under_way: bool) -> Choice:
    entries = [
        Entry(str(number), lesson.title, name)
        for number, (name, lesson) in enumerate(LESSONS.items(), 1)
    ]
    name = await pick(tr("LESSONS"), entries)
    return await ask_to_start(name, under_way) if name else None


async def ask_to_start(name: str, under_way: bool, ask: bool = True) -> Choice:
    lines = (LESSONS[name].title, tr("It begins a new class. Old results are kept."))
    if under_way:
        lines = (tr("A new class begins."), ROUND_ENDS)
    agreed = not ask or await ask_the_teacher(tr("START THE LESSON?"), *lines)
    return StartLesson(name) if agreed else None


async def ask_to_end(under_way: bool) -> Choice:
    lines = (tr("The kiosk goes back to your own settings."), *([ROUND_ENDS] if under_way else []))
    return Command.END_LESSON if await ask_the_teacher(tr("END THE LESSON?"), *lines) else None
