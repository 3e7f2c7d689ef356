"""The round in play: starting it, journalling it, resuming it, and storing it exactly once."""

import logging
from collections.abc import Sequence
from random import Random

from kiosk.game.ladder import is_earned
from kiosk.game.modes import MODES
from kiosk.game.round import Round
from kiosk.game.rules import Range
from kiosk.game.script import Answer, ReplayError, Script
from kiosk.history.history import History
from kiosk.history.journal import Journal
from kiosk.station.lesson import GuidedLesson

log = logging.getLogger(__name__)


class CurrentRound:
    round: Round
    script: Script
    dice: int  # This was the setting when the round began. A game may use another range.

    def __init__(
        self, history: History, lesson: GuidedLesson, random: Random, mode: str | None
    ) -> None:
        self._history = history
        self._lesson = lesson
        self._random = random
        self._stored = True  # There is no round yet, so nothing is waiting to be stored.
        self._carried: dict[str, str] = {}  # This holds what each mode left for its next round.
        journal = history.journal
        if lesson.progress:
            mode = None  # A lesson that was cut short goes on with its own game.
        if journal and mode in (None, journal.so_far.mode) and self._resume(journal):
            return
        if journal and journal.answers:
            history.finish(journal.so_far)
        self.start_any(mode or lesson.first_game)

    @property
    def under_way(self) -> bool:
        """Whether ending the round now would lose something that children did."""
        return self._unstored and not self.round.outcome

    @property
    def _unstored(self) -> bool:
        return not self._stored and (self.script.answered or bool(self.script.prompt.typed))

    def start(self, mode: str | None = None) -> None:
        """Begin a new round. One that has not been stored is stored as it stands.

        If the new mode crashes before its first prompt, the old round is as it was.
        """
        mode = mode or self.round.mode
        is_unfinished = not self._stored and self.script.answered
        unfinished = self.round.record() if is_unfinished else None
        self._begin(mode, self._lesson.dice, self._carried.get(mode, ""))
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

    def apply_dice_setting(self) -> None:
        """Restart a round that nobody has touched, if the teacher has changed the dice."""
        if self.dice != self._lesson.dice and not (self._unstored or self._stored):
            self.start()

    def answer(self, value: int | str) -> None:
        self.script.answer(value)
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
        if round.outcome and not self._stored and not script.prompt.undoable:
            self._stored = True
            if is_earned(round):
                self._history.remembered.earn(round.whole.digits)
            self._history.finish(round.record())
        if script.finished:
            self.start()
        elif self._unstored:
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

    def _begin(self, mode: str, dice: int, carried: str, answers: Sequence[Answer] = ()) -> None:
        round = Round(mode, Range.of_dice(dice), carried=carried)
        self.script = Script(MODES[mode].play(round), self._random, answers)
        self.round = round
        self.dice = dice
        self._began_with = carried
        self._stored = False

    def _resume(self, journal: Journal) -> bool:
        """Replay the journal, and return whether that led to the round that it describes."""
        mode, typed = journal.so_far.mode, journal.typed
        try:
            if journal.revision != MODES[mode].revision:
                raise ReplayError("it was played by other rules")
            self._begin(mode, journal.dice, journal.carried, journal.answers)
            # An older kiosk's journal lacks the extra counts. The replay has just made them.
            reached = self.round.record().without_extras()
            if self.script.finished or reached != journal.so_far.without_extras():
                raise ReplayError("the answers led to another round")
        except Exception as error:  # An error that got out would come back at every start.
            log.warning("The round in play could not be resumed: %r", error)
            self._stored = True
            return False
        only_digits = all(character in "0123456789" for character in typed)
        if only_digits and len(typed) <= self.script.prompt.longest:
            self.script.prompt.typed = typed
        self.save()
        return True
