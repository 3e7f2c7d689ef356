"""Tries a pupil's `search(low, high, roller)` on every secret, and says what it finds.

`check` needs no thread, signal or process, so it runs in a browser too. It ends any loop of the
pupil's, but cannot interrupt one long step such as `10**10**10`. So run it where it can be killed:
after `PATIENCE` seconds with no call of `on_progress`, kill it and show `TIMED_OUT`.

It guards against mistakes and is no sandbox: the program can do whatever its user can.
"""

import math
import time
from collections.abc import Callable

from kiosk.game.rules import Range
from kiosk.lesson.checker.causes import cause_of, misread_answers, unfinished
from kiosk.lesson.checker.layout import defined_twice, hidden_search
from kiosk.lesson.checker.program import Program
from kiosk.lesson.checker.reading import MOST_CHARACTERS, Unreadable, read_program
from kiosk.lesson.checker.result import Result
from kiosk.lesson.checker.search_trial import SearchTrial
from kiosk.lesson.checker.survey import Survey, spread
from kiosk.lesson.checker.trial import trial_conditions
from kiosk.words import Message, tr

__all__ = ["CRASHED", "MOST_CHARACTERS", "PATIENCE", "TIMED_OUT", "Result", "check", "replay"]

MOST_STEPS_IN_ALL = 300_000_000  # This leaves room for counting through four dice.
MOST_STEPS_FOR_LOWEST = 2_000_000
PATIENCE = 5.0

TIMED_OUT = Result(
    [
        tr("Your program took too long, so the checker stopped it."),
        tr("Look for a huge number, or a loop that never ends. Or try fewer dice."),
    ]
)
CRASHED = Result([tr("Your program made Python itself stop.")])
TOO_SLOW = tr("Your search is too slow to try on so many secrets. Try a smaller range.")


def check(
    source: str,
    whole: Range,
    on_progress: Callable[[], object] = lambda: None,
    seconds: float = math.inf,
    clock: Callable[[], float] = time.monotonic,
) -> Result:
    """With `seconds`, a slow search is tried on only as many secrets as there is time for."""
    deadline = clock() + seconds
    reported = -math.inf

    def has_time() -> bool:
        nonlocal reported
        if (now := clock()) - reported > PATIENCE / 20:
            reported = now
            on_progress()
        return now < deadline

    with trial_conditions():
        try:
            program = read_program(source)
        except Unreadable as error:
            return Result(error.advice.sentences, error.advice.line)
        if advice := hidden_search(program):
            return Result(advice.sentences, advice.line)
        result = _try_secrets(program, whole, has_time, has_deadline=seconds < math.inf)
    result.sentences.extend(defined_twice(program))
    return result


def replay(source: str, whole: Range, secret: int) -> tuple[list[int], list[Message]]:
    """The guesses that a program made in its check for one secret, and how that run ended."""
    with trial_conditions():
        trial = SearchTrial(read_program(source), whole, secret)
        trial.run()
    if not trial.problem:
        return trial.guesses, [tr("Your search returned {value}.", value=secret)]
    ending = trial.problem.sentences[:1]
    return trial.guesses, ending if trial.returned else [*ending, tr("It never returned.")]


def _try_secrets(
    program: Program, whole: Range, has_time: Callable[[], bool], has_deadline: bool
) -> Result:
    survey = Survey(whole)
    for secret in spread(whole):
        if not has_time() and survey.tried >= 2:  # The first two are the ends of the range.
            break
        trial = SearchTrial(program, whole, secret)
        if not trial.run():
            if advice := unfinished(program):
                return Result(advice.sentences, advice.line)
            return _failure(_lowest_failure(trial, has_time), has_time)
        survey.add(trial)
        if not has_deadline and survey.steps / survey.tried * whole.size > MOST_STEPS_IN_ALL:
            return Result([TOO_SLOW])
    slowest = SearchTrial(program, whole, survey.hardest)
    if survey.is_slow() and (advice := misread_answers(slowest, has_time)):
        return Result(advice.sentences, advice.line, output=survey.output)
    return survey.result()


def _lowest_failure(failed: SearchTrial, has_time: Callable[[], bool]) -> SearchTrial:
    """The secrets are not tried in order, but the worksheet promises the first that goes wrong."""
    steps = 0
    for secret in range(failed.whole.low, failed.secret):
        if not has_time() or steps > MOST_STEPS_FOR_LOWEST:
            break
        trial = SearchTrial(failed.program, failed.whole, secret)
        if not trial.run():
            return trial
        steps += trial.steps
    return failed


def _failure(trial: SearchTrial, has_time: Callable[[], bool]) -> Result:
    advice = cause_of(trial, has_time)
    secret = trial.secret if trial.started else None
    return Result(advice.sentences, advice.line, secret, trial.calls(), output=trial.output)
