"""The round in play: starting it, journalling it, resuming it, and storing it exactly once."""

import logging
from collections.abc import Mapping, Sequence
from random import Random

from hardware.events import Fault
from kiosk.game.ladder import is_earned
from kiosk.game.modes import MODES
from kiosk.game.round import Context, Round
from kiosk.game.rules import Range
from kiosk.game.script import Answer, ReplayError, Script
from kiosk.history.history import History
from kiosk.history.journal import Journal
from kiosk.settings.preferences import Preferences
from kiosk.station.edition import Edition
from kiosk.station.lesson import GuidedLesson

log = logging.getLogger(__name__)


class CurrentRound:
    round: Round
    script: Script
    dice: int  # This was the setting when the round began. A game may use another range.

    def __init__(
        self,
        history: History,
        lesson: GuidedLesson,
        preferences: Preferences,
        faults: Mapping[str, Fault],
        edition: Edition,
        random: Random,
        mode: str | None,
    ) -> None:
        self._history, self._lesson, self._preferences = history, lesson, preferences
        self._faults, self._edition = faults, edition
        # On a laptop this starts off, or a guess that was typed too soon would become the secret.
        self._takes_typed_dice = not edition.own_device
        self._first_and_locked_game = lesson.first_game, lesson.locked_game
        self._random = random
        self._is_in_history = True  # There is no round yet, so nothing is waiting to be stored.
        self._carried: dict[str, str] = {}  # This holds what each mode left for its next round.
        journal = history.journal
        if lesson.progress:
            mode = None  # A lesson that was cut short goes on with its own game.
        elif lesson.has_joined:
            mode = lesson.first_game
        if journal and mode in (None, journal.so_far.mode):
            link_wants_other_dice = edition.pupil and journal.dice != lesson.dice
            if not link_wants_other_dice and self._resume(journal):
                return
        if journal and journal.answers:
            history.finish(journal.so_far)
        self.start_any(mode or lesson.first_game)

    @property
    def under_way(self) -> bool:
        """Whether ending the round now would lose something that children did."""
        return self._has_input_to_lose and not self.round.outcome

    @property
    def stays(self) -> bool:
        """Whether idling keeps the round, because it has ended or a lesson is running."""
        return bool(self.round.outcome or self._lesson.progress)

    @property
    def _has_input_to_lose(self) -> bool:
        return not self._is_in_history and (self.script.answered or bool(self.script.prompt.typed))

    def start(self, mode: str | None = None) -> None:
        """Begin a new round. One that has not been stored is stored as it stands.

        If the new mode crashes before its first prompt, the old round is as it was.
        """
        mode = mode or self._lesson.locked_game or self.round.mode
        unfinished = (
            self.round.record() if not self._is_in_history and self.script.answered else None
        )
        dice = self._lesson.dice
        carried = self._carried.get(mode) or MODES[mode].first_carried(dice, self._context())
        self._begin(mode, dice, carried)
        if unfinished:
            self._history.finish(unfinished)
        self.save()

    def start_any(self, wanted: str) -> None:
        """Begin `wanted`, or if that crashes, the first mode that does not."""
        *others, last = wanted, *MODES
        for mode in others:
            try:
                return self.start(mode)
            except Exception:
                log.exception("The game crashed")
        return self.start(last)

    def start_class(self) -> None:
        self.start()  # This stores the round with the class that played it.
        self._history.start_class()
        self.start(self._lesson.first_game)

    def allow_typed_dice(self) -> None:
        self._takes_typed_dice = True

    def follow_settings(self) -> None:
        """Bring the round into line with whatever the teacher, the lesson or a fault has changed.

        Other dice or another game take the place only of a round that nobody has touched.
        """
        lesson, before = self._lesson, self._first_and_locked_game
        self._first_and_locked_game = lesson.first_game, lesson.locked_game
        # A lesson's step starts its own game, but only once its question has been left.
        chose_a_game = self._first_and_locked_game != before and not lesson.progress
        is_untouched = not (self._has_input_to_lose or self._is_in_history)
        if is_untouched and chose_a_game and self.round.mode != lesson.first_game:
            self.start(lesson.first_game)
        elif is_untouched and self.dice != lesson.dice:
            self.start()
        elif self.round.context != self._context():
            stored, typed = self._is_in_history, self.script.prompt.typed
            self._begin(self.round.mode, self.dice, self._began_with, self.script.answers)
            self._is_in_history, self.script.prompt.typed = stored, typed

    def answer(self, value: int | str) -> None:
        self.script.answer(value)
        self.save()
        self.follow_settings()  # The answer may have won a star, which the next screens show.

    def erase_typed(self) -> None:
        self.script.prompt.typed = ""
        self.save()

    def undo(self) -> None:
        """Play the round again as far as the last answer that can be taken back."""
        answers = self.script.answers[: self.script.undo_to]
        self._begin(self.round.mode, self.dice, self._began_with, answers)
        self.save()

    def save(self) -> None:
        """Journal the round, or store it if it has ended. Call this after each input it hears.

        An ending that can still be undone is stored only when the children move on from it.
        """
        round, script = self.round, self.script
        self._carried[round.mode] = round.carried
        if round.outcome and not self._is_in_history and not script.prompt.undoable:
            self._is_in_history = True
            if is_earned(round):
                self._history.remembered.earn(round.whole.digits)
            self._history.finish(round.record())
        if script.finished:
            self.start()
        elif self._has_input_to_lose:
            journal = Journal(
                so_far=round.record(),
                dice=self.dice,
                answers=tuple(script.answers),
                typed=script.prompt.typed,
                revision=MODES[round.mode].revision,
                carried=self._began_with,
            )
            self._history.keep(journal)
        else:
            self._history.keep(None)

    def _context(self) -> Context:
        return Context(
            names_middle=not self._lesson.hides_middle,
            shows_range=self._preferences.game.show_range,
            one_game=self._preferences.game.one_game,
            earned=self._history.remembered.rungs,
            has_tray=self._edition.browser and "reader" not in self._faults,
            takes_typed_dice=self._takes_typed_dice,
            short_race=self._lesson.has_short_race,
        )

    def _begin(self, mode: str, dice: int, carried: str, answers: Sequence[Answer] = ()) -> None:
        round = Round(mode, Range.of_dice(dice), carried=carried, context=self._context())
        self.script = Script(MODES[mode].play(round), self._random, answers)
        self.round = round
        self.dice = dice
        self._began_with = carried
        self._is_in_history = False

    def _resume(self, journal: Journal) -> bool:
        """Replay the journal, and return whether that led to the round that it describes."""
        mode, typed = journal.so_far.mode, journal.typed
        try:
            if journal.revision != MODES[mode].revision:
                raise ReplayError("it was played by other rules")
            self._begin(mode, journal.dice, journal.carried, journal.answers)
            # A journal may lack the extra counts, so they are left out of the comparison.
            reached = self.round.record().without_extras()
            if self.script.finished or reached != journal.so_far.without_extras():
                raise ReplayError("the answers led to another round")
        except Exception as error:  # An error that got out would come back at every start.
            log.warning("The round in play could not be resumed: %r", error)
            self._is_in_history = True
            return False
        only_digits = all(character in "0123456789" for character in typed)
        if only_digits and len(typed) <= self.script.prompt.longest:
            self.script.prompt.typed = typed
        self.save()
        return True
