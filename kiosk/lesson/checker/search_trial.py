"""A trial of the pupil's `search` on one secret, and a trial of their `mean`."""

import random
import reprlib
from collections.abc import Callable
from itertools import groupby
from typing import Any, NoReturn, SupportsIndex

from kiosk.game.rules import Range, judge
from kiosk.lesson.checker.errors import frames_of
from kiosk.lesson.checker.program import Program
from kiosk.lesson.checker.result import Advice, printable
from kiosk.lesson.checker.trial import Trial, running_lines
from kiosk.words import Message, tr

ANSWERS = ("too high", "too low", "correct")
NO_SEARCH = tr("There is no search yet. Begin it with: def search(low, high, roller):")
MOST_REPEATS = 50  # A few of one guess in a row are fine, since each `elif` may ask again.
MOST_GUESSES_EACH = 30  # Even blind guessing all but never needs this many for each number.
MEANS = ((0, 99), (50, 99), (20, 30), (62, 63), (7, 7))


class SearchTrial(Trial):
    def __init__(self, program: Program, whole: Range, secret: int) -> None:
        super().__init__(program)
        self.whole, self.secret = whole, secret
        self.started = False
        self.guesses: list[int] = []
        self.repeats = 0  # How many guesses were the same as the one before.
        self.returned = False
        self.got_a_half = False  # It guessed a number such as 49.5.

    @classmethod
    def short(cls, program: Program, whole: Range, secret: int) -> "SearchTrial":
        """A trial that gives up soon, for looking into a program that may well be endless."""
        trial = cls(program, whole, secret)
        trial.most_steps = 2_000 + 4 * whole.size
        return trial

    @property
    def left(self) -> Range:
        """The numbers that no answer has ruled out."""
        low = max([self.whole.low, *(n + 1 for n in self.guesses if n < self.secret)])
        high = min([self.whole.high, *(n - 1 for n in self.guesses if n > self.secret)])
        return Range(low, high)

    @property
    def wastes_a_guess(self) -> bool:
        """Whether it guessed a number that was ruled out, other than by asking twice in a row."""
        left = self.whole
        for guess, _ in groupby(self.guesses):
            if guess not in left:
                return True
            left = left.after(guess, judge(guess, self.secret))
        return False

    def run(self) -> bool:
        random.seed(self.secret)  # A search that guesses at random then plays the same each time.
        return super().run()

    def test(self, names: dict[str, Any]) -> Advice | None:
        search = names.get("search")
        if not callable(search):
            return Advice([NO_SEARCH])
        self.started = True
        try:
            value = search(self.whole.low, self.whole.high, self._roller())
        except TypeError as error:
            if frames_of(error):
                raise
            self.started = False
            definition = self.program.function("search")
            return Advice(
                [tr("Your search needs three arguments: def search(low, high, roller):")],
                definition.lineno if definition else None,
            )
        self.returned = True
        fault = self._judge(value)
        return Advice([fault]) if fault else None

    def calls(self) -> list[tuple[int, str]]:
        return [(guess, judge(guess, self.secret).words.lower()) for guess in self.guesses]

    def _roller(self) -> Callable[[Any], str]:
        # Counting through four dice calls the Roller 50 million times, so it uses local names.
        guesses, secret, low, high = self.guesses, self.secret, self.whole.low, self.whole.high
        too_high, too_low, correct = ANSWERS
        most = MOST_REPEATS + MOST_GUESSES_EACH * self.whole.size
        last, in_a_row = None, 0

        def roller(guess: Any) -> str:
            nonlocal last, in_a_row
            if type(guess) is not int or not low <= guess <= high:
                guess = self._allowed(guess)
            guesses.append(guess)
            self.inputs = 0  # The limit on input() starts again with each guess.
            if guess == last:
                in_a_row += 1
                self.repeats += 1
                if in_a_row >= MOST_REPEATS:
                    self._stuck(tr("Your search is stuck on one guess: {guess}.", guess=guess))
            else:
                last, in_a_row = guess, 1
            if len(guesses) >= most:
                self._stuck(tr("Your search is stuck, going round the same guesses."))
            return too_high if guess > secret else too_low if guess < secret else correct

        roller.__qualname__ = "roller"  # Python's errors use this name.
        return roller

    def _stuck(self, why: Message) -> NoReturn:
        self.is_stuck = True
        self.stop(why)

    def _allowed(self, value: object) -> int:
        guess = whole_number(value)
        if guess is None or guess not in self.whole:
            n, text, whole = running_lines()[-1], shown(value), self.whole.words
            if guess is None:
                self.got_a_half = isinstance(value, float)
                why = tr("Line {n} guesses {guess}, which is not a whole number.", n=n, guess=text)
            else:
                why = tr(
                    "Line {n} guessed out of range: {guess} is not from {whole}.",
                    n=n,
                    guess=text,
                    whole=whole,
                )
            self.stop(why, n)
        return guess

    def _judge(self, value: object) -> Message | None:
        """A search must return the secret, and must have asked enough to be sure of it."""
        number, text, secret = whole_number(value), shown(value), self.secret
        is_known = secret in self.guesses or self.left.size == 1
        if is_known and number == secret:
            return None
        if value is None and secret not in self.guesses and self.guesses:
            return tr("Your search returned nothing, and never tried {secret}.", secret=secret)
        if value is None:
            return tr("Your search returned nothing.")
        if number is None:
            return tr("Your search returned {value}, which is not a whole number.", value=text)
        if is_known:
            return tr(
                "Your search returned {value}, but the secret is {secret}.",
                value=text,
                secret=secret,
            )
        return tr(
            "Your search returned {value} without knowing. The secret could be any of {left}.",
            value=text,
            left=self.left.words,
        )


class MeanTrial(Trial):
    """The worksheet has pupils write and check `mean` before they start on `search`."""

    def test(self, names: dict[str, Any]) -> Advice | None:
        definition = self.program.function("mean")
        line = definition.body[-1].lineno if definition else None
        for low, high in MEANS:
            try:
                value = names["mean"](low, high)
            except TypeError as error:
                if frames_of(error):
                    raise
                fault = tr("Your mean needs two arguments: def mean(low, high):")
                return Advice([fault], definition.lineno if definition else None)
            middle = Range(low, high).middle
            if whole_number(value) not in (middle, (low + high + 1) // 2):
                fault = tr(
                    "Your {call} returned {value}, but the middle is {middle}.",
                    call=f"mean({low}, {high})",
                    value=shown(value),
                    middle=middle,
                )
                return Advice([fault], line)
        return None


def whole_number(value: object) -> int | None:
    if isinstance(value, float):
        return int(value) if value.is_integer() else None
    return int(value) if isinstance(value, SupportsIndex) and not isinstance(value, bool) else None


def shown(value: object) -> str:
    """A pupil's value, short enough to quote."""
    # A newer reprlib describes a huge number by its address in memory, where repr refuses it.
    write = repr if isinstance(value, int) else reprlib.repr
    try:
        return printable(getattr(value, "__name__", None) or write(value), 60)
    except ValueError:  # Python refuses to write out thousands of digits.
        return "..."
