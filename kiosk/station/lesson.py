"""The guided lesson: which step the class is at, and the game and dice that follow from that.

A step's game and dice are laid over the teacher's own, which are never changed. So ending the
lesson has nothing to put back, and a power cut cannot leave it half undone.
"""

from msgspec import Struct
from msgspec.structs import replace

from kiosk.history.format import Place
from kiosk.history.history import History
from kiosk.lesson.plans import LESSONS
from kiosk.lesson.plans.plan import Step
from kiosk.settings.preferences import Preferences
from kiosk.station.edition import Edition
from kiosk.words import tr

# A group's own device is not led through lesson 1. It plays one game, and then moves on to another.
JOINED = Place("group", "finding the method")
GROUPS_FIRST_GAME, GROUPS_NEXT_GAME = "roll", "luckproof"


class Progress(Struct, frozen=True):
    """The class is at `step`, which is the lesson's `number` of `count`."""

    step: Step
    number: int
    count: int
    page: int | None  # The children have the step's slide on this page of the printed lesson.

    @property
    def heading(self) -> str:
        return tr("{number}. {title}", number=self.number, title=self.step.title)

    @property
    def words(self) -> str:
        return tr("Step {number} of {count}", number=self.number, count=self.count)

    @property
    def where_to_look(self) -> str:
        return tr("Look at page {n}.", n=self.page) if self.page else ""


class GuidedLesson:
    """The step is always read from the history, which may open some time after the start."""

    def __init__(self, history: History, preferences: Preferences, edition: Edition) -> None:
        self._history = history
        self._preferences = preferences
        self._opened_from_link = edition.pupil  # The class's link wins over a stored lesson.
        self._joined_by_link = edition.joins_lesson
        self._moved_on_from: str | None = None  # This was the teacher's game as the group moved on.

    @property
    def progress(self) -> Progress | None:
        """It is None outside a lesson, or if the stored step is from another release."""
        place = self._stored_place
        if place and place.lesson in LESSONS:
            lesson = LESSONS[place.lesson]
            for number, step in enumerate(lesson.steps, 1):
                if step.name == place.step:
                    page = lesson.pages[step.sheet] if step.sheet else None
                    return Progress(step, number, len(lesson.steps), page)
        return None

    @property
    def hides_middle(self) -> bool:
        progress = self.progress
        return not progress.step.names_middle if progress else self.has_joined

    @property
    def has_joined(self) -> bool:
        """Whether this is a group's device, and the group has still to find the method."""
        return self._joined_by_link or self._stored_place == JOINED

    @property
    def game_is_due(self) -> bool:
        """Whether the step's question has yet to be left for its game."""
        return self.progress is not None and not self._place.playing

    @property
    def first_game(self) -> str:
        if progress := self.progress:
            return progress.step.game or self._preferences.first_game
        if self.has_joined:
            return GROUPS_FIRST_GAME
        teachers_game = self._preferences.first_game
        return GROUPS_NEXT_GAME if self._moved_on_from == teachers_game else teachers_game

    @property
    def has_short_race(self) -> bool:
        return self.progress is not None and self.progress.step.game == "race"

    @property
    def one_game(self) -> bool:
        return self._preferences.game.one_game

    @property
    def locked_game(self) -> str | None:
        """The game that "This game only" keeps to. A lesson's steps choose their own."""
        return self.first_game if self.one_game and not self.progress else None

    @property
    def dice(self) -> int:
        if self.progress:
            return self._place.dice or self.progress.step.dice
        return self._preferences.game.dice

    def choose_dice(self, dice: int) -> None:
        """During a lesson, the choice lasts until the next step."""
        if self.progress:
            self._history.remembered.keep_place(replace(self._place, dice=dice))
        else:
            self._preferences.choose("dice", dice)

    def join(self) -> None:
        self._history.remembered.keep_place(JOINED)

    def move_on(self) -> None:
        self.end()
        self._moved_on_from = self._preferences.first_game

    def begin(self, lesson: str) -> None:
        self._joined_by_link = False
        self._history.remembered.keep_place(Place(lesson, LESSONS[lesson].steps[0].name))

    def move(self, by: int) -> bool:
        """Go forwards or back, and return whether there was such a step.

        The step that was last played is found as it was left, whatever game and dice it then had.
        """
        progress = self.progress
        if not progress or not 1 <= progress.number + by <= progress.count:
            return False
        here = self._place
        step = LESSONS[here.lesson].steps[progress.number + by - 1].name
        played = here if here.playing else here.played
        there = (
            played if played and played.step == step else Place(here.lesson, step, played=played)
        )
        self._history.remembered.keep_place(there)
        return True

    def forget_rounds(self) -> None:
        """No step's round is there to go back to any more."""
        if self.progress:
            self._history.remembered.keep_place(replace(self._place, playing=False, played=None))

    def play(self) -> None:
        if self.game_is_due:
            self._history.remembered.keep_place(replace(self._place, playing=True, played=None))

    def end(self) -> None:
        self._joined_by_link, self._moved_on_from = False, None
        if self._stored_place:
            self._history.remembered.keep_place(None)

    @property
    def _stored_place(self) -> Place | None:
        return None if self._opened_from_link else self._history.remembered.place

    @property
    def _place(self) -> Place:
        assert self._history.remembered.place
        return self._history.remembered.place
