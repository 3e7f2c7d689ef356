"""A screen value as sentences for the ear: the news first, and the keys last.

Everyone in earshot hears them, so they never hold a die, a peek or a private card's words.
"""

import re
from collections.abc import Iterator
from typing import assert_never

from kiosk.game import screens
from kiosk.game.actions import Action
from kiosk.game.coach import went_wrong_way
from kiosk.game.middle import middle_words
from kiosk.game.rules import Range, Verdict
from kiosk.render.lettering import KEY
from kiosk.words import ENGLISH, Language, tr, trn

Phrases = Iterator[str]

_KEY_NAMES = {"#": tr("hash"), "*": tr("star"), "0-9": tr("a number")}
# A voice spells out words in capitals, which is right only for initials such as USB.
_CAPITALS = re.compile(r"\b(?!USB|HDMI|GPIO)[A-ZÀ-Þ'’]{2,}\b")


def spoken(screen: screens.Screen, language: Language = ENGLISH) -> str:
    actions = (action for action in screen.actions if language.keypad in action.shown_on)
    phrases = (*_phrases(screen), *(_how(action, language) for action in actions))
    return " ".join(filter(None, (as_sentence(phrase, language) for phrase in phrases)))


def _how(action: Action, language: Language) -> str:
    """Say how to choose an action, as in "Press hash: next"."""
    tapped = action.tapped_key(language.keypad)
    if not action.label and not action.purpose:
        return ""
    if action.purpose or (language.keypad == "browser" and not tapped):
        return action.words
    if tapped:
        return tr("Press {key}: {what}", key=f"[{tapped}]", what=action.label)
    return tr("Hold {key}: {what}", key=f"[{action.key}]", what=action.label)


def as_sentence(phrase: str, language: Language) -> str:
    """Reword text that was written for the screen."""
    text = _CAPITALS.sub(lambda word: word[0].lower(), language.say(phrase))
    text = KEY.sub(lambda key: language.say(_KEY_NAMES.get(key[1], key[1])), text)
    # A call such as "mean(0, 99)" is said as "mean: 0, 99".
    text = re.sub(r" ?\(", ": ", text).replace(")", "")
    text = " ".join(text.split()).rstrip(",:")
    if text and not text.endswith((".", "!", "?")):
        text += "."
    return text[:1].upper() + text[1:]


def _phrases(screen: screens.Screen) -> Phrases:
    match screen:
        case screens.Dark():
            yield tr("The screen is asleep. Press any key.")
        case screens.Card(private=True):
            yield from screen.aloud or [tr("This is for the teacher to read.")]
        case screens.Card(title, lines):
            yield from (title, *(screen.aloud or lines), *_stars(screen.rungs))
        case screens.Options(title, note=note):
            yield from (title, note)
        case screens.Border(lines):
            yield from lines
        case screens.PartsTest():
            yield tr("Try every key and button.")
        case screens.Dice():
            yield from _dice(screen)
        case screens.Guessing():
            yield from _guessing(screen)
        case screens.Question(guess):
            yield tr("Is it {guess}?", guess=guess)
        case screens.Reveal(title, secret, note):
            yield title.words if isinstance(title, Verdict) else title
            yield tr("{secret} {note}", secret=int(secret), note=note)
        case screens.Replay():
            yield from _replay(screen)
        case screens.Costliest(step, turn, near=True):
            yield tr("Guess {step} was {guess}.", step=step, guess=turn.guess)
            yield from (tr("That was near the middle."), tr("The star needs the exact middle."))
        case screens.Costliest(step, turn):
            yield tr("Guess {step} helped least. It was {guess}.", step=step, guess=turn.guess)
            yield tr("{n} of {all} numbers left", n=turn.after.size, all=turn.before.size)
        case screens.Call():
            yield from _call(screen)
        case screens.Race():
            yield from _race(screen)
        case screens.Worst():
            yield from _worst(screen)
        case screens.Growth():
            yield from _growth(screen)
        case screens.ClassChart():
            yield from _class_chart(screen)
        case _:
            assert_never(screen)


def _dice(screen: screens.Dice) -> Phrases:
    if screen.roll_again:
        yield tr("I could not read that die. Roll it again.")
    elif screen.entered == screen.count:
        yield tr("The dice are in. Press [#] to start.")
    else:
        if screen.race and not screen.entered:
            yield tr("This is the race.")
        yield tr("Roll die {number} of {count}", number=screen.entered + 1, count=screen.count)
        if screen.tray:
            yield tr("Press {button}", button=tr("Roll a die"))


def _guessing(screen: screens.Guessing) -> Phrases:
    if screen.stage == "typing":
        yield screen.number
        return
    if isinstance(screen.title, Verdict):
        yield _judged(screen.number, screen.title)
    else:
        yield screen.title
    if screen.remaining and screen.stage == "opening":
        yield tr("The number is from {range}.", range=screen.remaining.words)
    elif screen.remaining and not screen.lines:
        yield _remain(screen.remaining)
    yield from _stars(screen.rungs)
    if screen.goal and screen.stage != "opening":
        yield tr("goal: {n} tries", n=screen.goal)
    yield from (*screen.lines, *screen.notes)


def _stars(rungs: screens.Rungs | None) -> Phrases:
    if rungs and rungs.earned:
        yield tr("Stars won: {n} of {all}.", n=len(rungs.earned), all=len(screens.RUNGS))


def _judged(guess: int | str, verdict: Verdict) -> str:
    if verdict is Verdict.TOO_HIGH:
        return tr("{guess} is too high.", guess=guess)
    if verdict is Verdict.TOO_LOW:
        return tr("{guess} is too low.", guess=guess)
    return tr("{guess} is correct.", guess=guess)


def _remain(numbers: Range) -> str:
    if numbers.size == 1:
        return tr("Only {number} remains.", number=numbers.low)
    return tr("{range} remain.", range=numbers.words)


def _replay(screen: screens.Replay) -> Phrases:
    turn = screen.turn
    yield tr("Guess {step} was {guess}.", step=screen.step, guess=turn.guess)
    if turn.before.size == 1:
        yield tr("{guess} was the only number left.", guess=turn.guess)
    elif screen.coached:
        middle = middle_words(turn.before)
        yield tr("The middle of {range} is {middle}.", range=turn.before.words, middle=middle)
        if turn.hinted:
            yield tr("That came after a hint.")
        elif screen.only_near:
            yield tr("That was near the middle.")
        else:
            yield tr("You halved!") if turn.halved else tr("That was not the middle.")
    if turn.verdict is Verdict.CORRECT:
        yield tr("You found it.")
    else:
        yield trn("{n} number was left.", "{n} numbers were left.", turn.after.size)


def _call(screen: screens.Call) -> Phrases:
    if screen.typing:
        yield str(screen.value)
        return
    yield screen.call
    yield tr("The children play this.") if screen.player == "children" else tr("I play this.")
    yield from screen.lines
    if screen.value == "":
        if screen.sets:
            yield tr("What is {name} now?", name=screen.sets)
        yield tr("Type the number, then press [#].")
        return
    if screen.value:
        value = screen.value.words if isinstance(screen.value, Verdict) else screen.value
        yield tr("It returns {value}.", value=value)
    yield screen.hidden


def _race(screen: screens.Race) -> Phrases:
    if not screen.over:
        # The race's steps are too quick to be said one by one.
        yield tr("The race is on.")
        return
    yield tr("The race is over.")
    for lane in screen.lanes:
        yield trn(
            "{way} took {n} guess.", "{way} took {n} guesses.", lane.guesses, way=lane.strategy
        )
        if lane.lucky:
            yield tr("That was luck.")


def _worst(screen: screens.Worst) -> Phrases:
    for way, most in screen.strategies:
        yield tr("At worst, {way} needs {n} guesses.", way=way, n=most)


def _growth(screen: screens.Growth) -> Phrases:
    yield tr("How many guesses does {way} need?", way=screen.strategy)
    for cost in screen.costs:
        yield trn(
            "With {n} die, about {mean}, and {worst} at worst.",
            "With {n} dice, about {mean}, and {worst} at worst.",
            cost.whole.digits,
            mean=int(cost.mean + 0.5),
            worst=cost.worst,
        )


def _class_chart(screen: screens.ClassChart) -> Phrases:
    tally = screen.tally
    whole = tally.whole.words
    yield trn("{n} round from {range}.", "{n} rounds from {range}.", tally.rounds, range=whole)
    for count, rounds in sorted(tally.rounds_by_count.items()):
        guesses = trn("{n} guess", "{n} guesses", count)
        yield trn(
            "{n} round took {guesses}.", "{n} rounds took {guesses}.", rounds, guesses=guesses
        )
    if tally.lost:
        yield trn("{n} round was lost.", "{n} rounds were lost.", tally.lost)
    yield tr("{percent}% of the guesses halved.", percent=tally.percent_halved)
    if tally.wrong_way:
        yield went_wrong_way(tally.wrong_way)
    if tally.hinted:
        yield after_a_hint(tally.hinted)


def after_a_hint(guesses: int) -> str:
    return trn(
        "{n} guess came after a hint, and does not count.",
        "{n} guesses came after a hint, and do not count.",
        guesses,
    )
