"""What the projector says about each screen of a round. Menus leave it as it is."""

from msgspec import Struct
from msgspec.structs import replace

from kiosk.game import coach
from kiosk.game.middle import middle_words, middles
from kiosk.game.rules import Turn, Verdict
from kiosk.game.screens import (
    Call,
    Card,
    ClassChart,
    Costliest,
    Growth,
    Guessing,
    Question,
    Race,
    Replay,
    Reveal,
    Rungs,
    Worst,
)
from kiosk.game.tally import Tally
from kiosk.render.sentences import after_a_hint
from kiosk.station.lesson import Progress
from kiosk.station.snapshot import Room
from kiosk.web.projector.number_line import TONES, LineMark, NumberLine, mark_at, number_line, pin
from kiosk.words import tr, trn

_NEEDS_EXACT = tr("The star needs the exact middle.")


class Slide(Struct, frozen=True):
    headline: str
    captions: tuple[str, ...]
    tone: str = ""
    line: NumberLine | None = None
    turns: tuple[Turn, ...] = ()
    step: int = 0  # This is the turn that a replay has reached.
    so_far: Tally | None = None
    chart: Race | Worst | Growth | ClassChart | None = None
    dice: str = ""  # These digits tumble in, for as long as the screen's own dice do.
    rungs: Rungs | None = None
    lessons_own: str | None = None  # This names a slide that the lesson draws from its sheets.


def slide(room: Room) -> Slide:
    if room.paused:
        return Slide(tr("PAUSED"), (tr("Eyes on the teacher."),), "paused")
    if room.asking and room.lesson and room.lesson.step.slide:
        return _from_the_sheets(room.lesson)
    match topic := room.topic:
        case Card(title, lines) if room.asking or topic.for_the_class:
            return Slide(title, lines, "asking")
        case Guessing(stage="ruled out", title=Verdict() as verdict):
            guess = int(topic.number)
            headline = tr("{guess} is ruled out already", guess=guess)
            captions: tuple[str, ...] = (tr("It does not count as a guess."),)
            return _on_the_line(room, headline, captions, "quiet", pin(room.whole, guess, verdict))
        case Guessing(stage="refused", title=str(title)):
            return _on_the_line(room, title, topic.lines, "quiet")
        case Guessing(stage="hint", title=str(title), mark=int(middle)):
            marks = [mark_at(room.whole, middle, "middle", "")] if topic.remaining else []
            return _on_the_line(room, title, topic.lines, "", *marks)
        case Guessing(rungs=Rungs() as rungs):
            return replace(_round(room), so_far=None, rungs=rungs)
        case Reveal(secret=digits) if isinstance(room.screen, Reveal) and room.screen.tumble:
            return replace(_round(room), dice=digits)
        case Question(guess):
            mark = mark_at(room.whole, guess, "pin quiet", f"{guess} ?")
            return _on_the_line(room, tr("Is it {guess}?", guess=guess), _progress(room), "", mark)
        case Call():
            return _call(room, topic)
        case Card(title, lines, rungs=Rungs() as rungs):
            return Slide(title, lines, "wordy", rungs=rungs)
        case Card(title, lines) if room.outcome == "won":
            return Slide(title, lines, "wordy", turns=room.turns if room.mode.charted else ())
        case Card(title):
            return replace(_round(room), headline=title, captions=topic.body, tone="", so_far=None)
        case Replay(step, turn, coached=False):
            line = number_line(turn.before, turn.after, pin(turn.before, turn.guess, turn.verdict))
            headline = tr("Guess {step} was {guess}.", step=step, guess=turn.guess)
            return Slide(headline, (_left_by(turn),), "", line, room.turns, step)
        case Replay():
            return _replay(room, topic)
        case Costliest():
            return _costliest(room, topic)
        case Race(secret=secret, luck_won=True):
            caption = tr("Would it win every time? What if it had bad luck?")
            headline = tr("A lucky guess found {secret} first", secret=secret)
            return Slide(headline, (caption,), chart=topic)
        case Worst(whole):
            caption = tr("The most guesses that each way can need, from {range}", range=whole.words)
            return Slide(tr("Guesses at worst"), (caption,), chart=topic)
        case Race(whole, secret):
            caption = tr("What is left of {range}, and the guesses used", range=whole.words)
            return Slide(tr("Race to find {secret}", secret=secret), (caption,), chart=topic)
        case Growth(strategy):
            caption = tr("Each die makes ten times as many numbers.")
            return Slide(tr("Guesses needed: {way}", way=strategy), (caption,), chart=topic)
        case ClassChart(tally):
            headline = tr(
                "{percent}% of guesses were near the middle", percent=tally.percent_halved
            )
            remark = after_a_hint(tally.hinted) if tally.hinted else coach.promise(tally.whole)
            captions = (tr("That is called halving."), remark)
            if tally.wrong_way:
                captions += (coach.went_wrong_way(tally.wrong_way),)
            return Slide(headline, captions, chart=topic)
    return _round(room)


def _from_the_sheets(lesson: Progress) -> Slide:
    captions = (lesson.step.question, lesson.where_to_look)
    return Slide(lesson.heading, captions, "heading", lessons_own=lesson.step.slide)


def _round(room: Room) -> Slide:
    if not room.turns:
        headline = tr("Guessers, your turn!") if room.started else room.mode.opening
        so_far = next((tally for tally in room.chart if tally.whole == room.whole), None)
        return replace(_on_the_line(room, headline, _progress(room)), so_far=so_far)
    if room.outcome == "lost" and room.secret is not None:
        mark = pin(room.whole, room.secret, Verdict.CORRECT)
        return _on_the_line(room, tr("It was {secret}", secret=room.secret), _score(room), "", mark)
    last = room.turns[-1]
    captions = _score(room) if room.outcome else _progress(room)
    headline, mark = _judged(last.guess, last.verdict), pin(room.whole, last.guess, last.verdict)
    return _on_the_line(room, headline, captions, TONES[last.verdict], mark)


def _call(room: Room, call: Call) -> Slide:
    value = call.value.words if isinstance(call.value, Verdict) else call.value
    captions = call.body
    if value is not None and call.sets:
        captions += (tr("{name} = {value}", name=call.sets, value=value or "?"),)
    elif value is not None:
        captions += (tr("returns {value}", value=value or "?"),)
    return _on_the_line(room, call.call, captions, "code")


def _replay(room: Room, replay: Replay) -> Slide:
    step, turn = replay.step, replay.turn
    guess, before = turn.guess, turn.before
    below, above = guess - before.low, before.high - guess
    if before.size == 1:
        headline = tr("{guess} was the only number left", guess=guess)
        return Slide(headline, (), "good", _round(room).line, room.turns, step)
    if turn.hinted:
        headline = tr("{guess} came after a hint", guess=guess)
    elif guess in middles(before):
        headline = tr("{guess} was the exact middle", guess=guess)
    elif turn.halved:
        headline = tr("{guess} was near the middle", guess=guess)
    else:
        headline = tr("{guess} was not the middle", guess=guess)
    caption = trn(
        "Guess {step} had {n} number below it and {above} above.",
        "Guess {step} had {n} numbers below it and {above} above.",
        below,
        step=step,
        above=above,
    )
    label = tr("middle: {number}", number=middle_words(before))
    middle = LineMark("middle", 0.5, label)
    line = number_line(before, before, pin(before, guess, turn.verdict), middle)
    if replay.only_near:
        return Slide(headline, (caption, _NEEDS_EXACT), "", line, room.turns, step)
    tone = "good" if turn.halved and not turn.hinted else "quiet"
    return Slide(headline, (caption,), tone, line, room.turns, step)


def _costliest(room: Room, costliest: Costliest) -> Slide:
    step, turn = costliest.step, costliest.turn
    headline, caption = tr("Guess {step} helped least", step=step), _left_by(turn)
    if costliest.near:
        headline, caption = tr("{guess} was near the middle", guess=turn.guess), _NEEDS_EXACT
    line = number_line(turn.before, turn.after, pin(turn.before, turn.guess, turn.verdict))
    return Slide(headline, (caption,), "", line, room.turns, step)


def _left_by(turn: Turn) -> str:
    if turn.verdict is Verdict.CORRECT:
        return tr("You found it.")
    return tr("{n} of {all} numbers left", n=turn.after.size, all=turn.before.size)


def _on_the_line(
    room: Room, headline: str, captions: tuple[str, ...], tone: str = "", *marks: LineMark
) -> Slide:
    line = number_line(room.whole, room.remaining, *marks)
    return Slide(headline, captions, tone, line, room.turns)


def _judged(guess: int, verdict: Verdict) -> str:
    return tr("{guess} is {verdict}", guess=guess, verdict=verdict.words)


def _progress(room: Room) -> tuple[str, ...]:
    goal = room.topic.goal if isinstance(room.topic, Guessing) else 0
    return (*_so_far(room), tr("Goal: {n} guesses.", n=goal)) if goal else _so_far(room)


def _so_far(room: Room) -> tuple[str, ...]:
    if not room.turns:
        size, span = room.whole.size, room.whole.words
        return (trn("{n} number, from {range}", "{n} numbers, from {range}", size, range=span),)
    if room.turns[-1].after.size == 0:
        return (tr("No number fits. Lift the cup!"),)
    so_far = trn("{n} guess so far.", "{n} guesses so far.", len(room.turns))
    if room.remaining is None:
        return (so_far,)
    return so_far, trn("{n} number is left.", "{n} numbers are left.", room.remaining.size)


def _score(room: Room) -> tuple[str, ...]:
    guesses = len(room.turns)
    if room.mode.charted and guesses == 1:
        return coach.LUCK
    found = trn("Found in {n} guess.", "Found in {n} guesses.", guesses)
    if room.hides_middle:
        return (found,)
    if room.mode.charted:
        return coach.score(room.turns, room.whole, room.wrong_way)
    return found, coach.promise(room.whole)
