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
from kiosk.words import tr


class Progress(Struct, frozen=True):
    """The class is at `step`, which is the lesson's `number` of `count`."""

    step: Step
    number: int
    count: int

    @property
    def heading(self) -> str:
        return tr("{number}. {title}", number=self.number, title=self.step.title)

    @property
    def words(self) -> str:
        return tr("Step {number} of {count}", number=self.number, count=self.count)


class GuidedLesson:
    """The place is kept only in the history, which may open late and bring one with it."""

    def __init__(self, history: History, preferences: Preferences) -> None:
        self._history = history
        self._preferences = preferences

    @property
    def progress(self) -> Progress | None:
        """It is None outside a lesson, or if the stored step is from another release."""
        place = self._history.remembered.place
        if place and place.lesson in LESSONS:
            steps = LESSONS[place.lesson].steps
            for number, step in enumerate(steps, 1):
                if step.name == place.step:
                    return Progress(step, number, len(steps))
        return None

    @property
    def hides_middle(self) -> bool:
        return self.progress is not None and not self.progress.step.names_middle

    @property
    def game_is_due(self) -> bool:
        """Whether the step's question has yet to be left for its game."""
        return self.progress is not None and not self._place.playing

    @property
    def first_game(self) -> str:
        return self.progress.step.game if self.progress else self._preferences.first_game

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

    def begin(self, lesson: str, number: int = 1) -> None:
        self._history.remembered.keep_place(Place(lesson, LESSONS[lesson].steps[number - 1].name))

    def move(self, by: int) -> bool:
        """Go forwards or back, and return whether there was such a step."""
        progress = self.progress
        if not progress or not 1 <= progress.number + by <= progress.count:
            return False
        self.begin(self._place.lesson, progress.number + by)
        return True

    def play(self) -> None:
        if self.game_is_due:
            self._history.remembered.keep_place(replace(self._place, playing=True))

    def end(self) -> None:
        self._history.remembered.keep_place(None)

    @property
    def _place(self) -> Place:
        assert self._history.remembered.place
        return self._history.remembered.place
