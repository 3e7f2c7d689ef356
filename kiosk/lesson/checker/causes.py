"""Finds the cause of a failure.

A hint that may be false is worse than none. So a slip is named only when mending it makes the
search sound. Otherwise the pupil is told only facts about their program and its run.
"""

import ast
from collections.abc import Callable, Iterator

from kiosk.lesson.checker.answers import wrong_words
from kiosk.lesson.checker.layout import gaps, never_changed, never_run
from kiosk.lesson.checker.mends import Mend, mended, proven
from kiosk.lesson.checker.program import Program, calls_of, find, loops_in, parameters
from kiosk.lesson.checker.result import Advice
from kiosk.lesson.checker.search_trial import NO_SEARCH, MeanTrial, SearchTrial
from kiosk.lesson.checker.slips import halves, slips, wrong_middles
from kiosk.lesson.checker.trial import nobody_types
from kiosk.words import tr


def cause_of(trial: SearchTrial, has_time: Callable[[], bool]) -> Advice:
    """What went wrong in a failed trial, followed by its cause if one can be found."""
    assert trial.problem
    program, problem = trial.program, trial.problem
    if not trial.loaded:
        return _while_loading(program, problem)
    if not trial.started:
        return _with_mean(program, problem)
    if trial.error and issubclass(trial.error, NameError | MemoryError):
        return problem
    try:
        cause = next(_causes(trial, has_time), None)
    except RecursionError:  # A line with hundreds of sums in it is too deep to look into.
        cause = None
    if cause and cause != problem:
        problem = Advice([*problem.sentences, *cause.sentences], cause.line or problem.line)
    search_is_a_stub = trial.returned and not calls_of("roller", program.tree)
    return _with_mean(program, problem) if search_is_a_stub else problem


def unfinished(program: Program) -> Advice | None:
    """The first gap. A gap in search does not keep the pupil from hearing about their mean."""
    if not (gap := min(gaps(program), key=lambda advice: advice.line or 0, default=None)):
        return None
    mean = program.function("mean")
    is_in_mean = mean and mean.lineno <= (gap.line or 0) <= (mean.end_lineno or 0)
    return gap if is_in_mean else _with_mean(program, gap)


def misread_answers(slowest: SearchTrial, has_time: Callable[[], bool]) -> Advice | None:
    """Blind guessing finds every secret, so a search that misreads the answers can still pass."""
    slowest.run()
    mend = proven(wrong_words(slowest.program.tree), slowest, has_time)
    return Advice([mend.message], mend.line) if mend else None


def _with_mean(program: Program, problem: Advice) -> Advice:
    """Pupils write mean first. So say that it works, or else give its fault and not search's."""
    if not (definition := program.function("mean")):
        return problem
    trial = MeanTrial(program)
    trial.run()
    if not trial.problem:
        return Advice([tr("Your mean works."), *problem.sentences], problem.line)
    for mend in *halves(definition), *wrong_middles(definition):
        if (changed := mended(program, [mend])) and MeanTrial(changed).run():
            return Advice([*trial.problem.sentences, mend.message], mend.line)
    return trial.problem


def _while_loading(program: Program, problem: Advice) -> Advice:
    """A pupil's own call of search, below it, may fail before the checker makes its own."""
    if calls_of("roller", program.tree) and not find(program.tree, ast.FunctionDef):
        return Advice([NO_SEARCH])
    for line in program.tree.body:
        is_simple = isinstance(line, ast.Expr | ast.Assign)
        if is_simple and line.lineno == problem.line and calls_of("search", line):
            n = line.lineno
            hint = tr("The checker calls search for you, so you can take out line {n}.", n=n)
            return Advice([*problem.sentences, hint], n)
    return problem


def _causes(trial: SearchTrial, has_time: Callable[[], bool]) -> Iterator[Advice]:
    """The surest come first."""
    program = trial.program
    search = program.function("search")
    if search and (parameters(search)[:2] == ["high", "low"] or "roller" in parameters(search)[:2]):
        n = search.lineno
        yield Advice([tr("Line {n} needs its arguments in this order: low, high, roller.", n=n)], n)
    divisions = halves(program.tree) if trial.got_a_half else []
    suspects = [*divisions, *wrong_words(program.tree), *slips(program), *_faulty_mean(program)]
    if mend := proven(suspects, trial, has_time):
        yield Advice([mend.message], mend.line)
    yield from never_run(program)
    if trial.input_line:
        yield Advice([nobody_types(trial.input_line)], trial.input_line)
    if search:
        yield from _from_the_run(search, trial)


def _faulty_mean(program: Program) -> Iterator[Mend]:
    trial = MeanTrial(program)
    if (mean := program.function("mean")) and not trial.run() and (fault := trial.problem):
        right = "def mean(low, high): return (low + high) // 2"
        yield Mend(fault.line or mean.lineno, fault.sentences[0], [(mean, right)])


def _from_the_run(search: ast.FunctionDef, trial: SearchTrial) -> Iterator[Advice]:
    program, was_told = trial.program, trial.secret in trial.guesses
    if trial.returned and not trial.guesses:
        yield Advice([tr("It never asked the Roller.")])
    if trial.returned and was_told and not find(search, ast.Return):
        yield Advice([tr("Use return to hand back the secret.")])
    if was_told and trial.stopped_in:
        yield Advice([tr('The Roller said "correct", but your search carried on.')])
    if trial.returned and trial.guesses and not was_told and not _can_repeat(program.tree):
        yield Advice([tr("It needs a loop, such as while, to keep on guessing.")])
    if trial.is_stuck and (loop := program.loop_around(trial.stopped_in)):
        if len(trial.guesses) == 1 and not calls_of("roller", loop):
            yield Advice([tr("It asked the Roller only once.")], loop.lineno)
        yield from never_changed(program, loop)


def _can_repeat(tree: ast.AST) -> bool:
    recurses = any(calls_of(function.name, function) for function in find(tree, ast.FunctionDef))
    return recurses or bool(loops_in(tree) or find(tree, ast.comprehension))
