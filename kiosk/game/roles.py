"""The three roles of Binary Scopes. Each is a function, played by children or by the kiosk.

A role's screens are built from its arguments alone, so they cannot show what it cannot see.
"""

from collections.abc import Container, Sequence

from msgspec.structs import replace

from kiosk.game.actions import ANY_DIGIT, DIGITS, ENTER, ERASE, NEXT, UNDO, Actions, tap
from kiosk.game.guessing import SOUNDS
from kiosk.game.prompts import AskNumber, Choose, Say, Sound
from kiosk.game.rules import Range, Verdict, judge
from kiosk.game.screens import Call, Card, Player
from kiosk.words import tr

ANSWER_KEYS = dict(zip("123", Verdict, strict=True))
LOW, HIGH = tr("low"), tr("high")
_NO_SECRET, _NO_BOUNDS = tr("can't see: secret"), tr("can't see: low, high")


async def kiosk_roller(secret: int, guess: int) -> Verdict:
    verdict = judge(guess, secret)
    screen = Call(_roller(guess), "kiosk", _NO_BOUNDS, value=verdict)
    await Say(screen, None if verdict is Verdict.CORRECT else SOUNDS[verdict])
    return verdict


async def child_roller(guess: int, undoable: bool) -> Verdict:
    """The dice stay under the cup, so not even the kiosk knows the secret."""
    answers = tuple(
        tap(key, tr("{guess} is {verdict}", guess=guess, verdict=verdict.words), in_body=True)
        for key, verdict in ANSWER_KEYS.items()
    )
    screen = Call(_roller(guess), "children", _NO_BOUNDS, actions=answers + _undo(undoable))
    return ANSWER_KEYS[await Choose(screen, undo_point=True)]


async def kiosk_mean(bounds: Range) -> int:
    await Say(Call(_mean(bounds), "kiosk", _NO_SECRET, value=str(bounds.middle)))
    return bounds.middle


async def child_mean(bounds: Range) -> int:
    total, half = bounds.low + bounds.high, bounds.middle
    helps = (
        tr("Try half of {total}.", total=total),
        tr("Half of {total} is about {half}.", total=total, half=half)
        if total % 2
        else tr("Half of {total} is {half}.", total=total, half=half),
    )
    screen = Call(_mean(bounds), "children", _NO_SECRET, (tr("Type the middle."),))
    either_middle = (half, total - half)  # An odd total may be rounded down or up.
    return await _ask_until(either_middle, bounds, screen, helps)


async def call_mean(whole: Range, bounds: Range, by_children: bool) -> None:
    """Search looks at its bounds and hands them to Mean."""
    lines = (_equals(LOW, bounds.low), _equals(HIGH, bounds.high), tr("next: mean(low, high)"))
    actions = (tap("#", tr("call")),)
    await Say(Call(_search(whole), _player(by_children), _NO_SECRET, lines, actions=actions))


async def kiosk_search(whole: Range, guess: int, verdict: Verdict, undoable: bool) -> None:
    lines = (_fact(guess, verdict), _so(*_new_bound(guess, verdict)))
    # The footer has no room for two keys beside what the role cannot see.
    actions = (replace(UNDO, in_body=True), NEXT) if undoable else (NEXT,)
    await Say(Call(_search(whole), "kiosk", _NO_SECRET, lines, actions=actions))


async def child_search(
    whole: Range, bounds: Range, guess: int, verdict: Verdict, undoable: bool
) -> None:
    """Children say which bound moves, and where to."""
    name, value = _new_bound(guess, verdict)
    if verdict is Verdict.TOO_HIGH:
        key, side = "2", tr("It is under {guess}, so...", guess=guess)
        nudge = tr("high is just under {guess}.", guess=guess)
    else:
        key, side = "1", tr("It is over {guess}, so...", guess=guess)
        nudge = tr("low is just over {guess}.", guess=guess)
    fact = _fact(guess, verdict)
    moves = (
        tap("1", tr("move low ({n})", n=bounds.low), in_body=True),
        tap("2", tr("move high ({n})", n=bounds.high), in_body=True),
    )
    screen = Call(_search(whole), "children", _NO_SECRET, (fact,), asks_for_bounds=True)
    screen = replace(screen, actions=moves + _undo(undoable))
    sound: Sound | None = None
    while await Choose(screen, sound) != key:
        screen, sound = replace(screen, lines=(side,)), "oops"

    screen = replace(screen, lines=(fact,), sets=name)
    helps = (nudge, tr("Type {number}.", number=value))
    # Moving the bound onto the guess itself is nearly right, so it is explained and not refused.
    if await _ask_until((value, guess), whole, screen, helps) == guess:
        why = tr("It cannot be {guess}: that was {verdict}.", guess=guess, verdict=verdict.words)
        await Say(Card(tr("NEARLY RIGHT"), (why, _so(name, value))))


async def search_returns(whole: Range, secret: int, by_children: bool, undoable: bool) -> None:
    actions = (*_undo(undoable), NEXT)
    await Say(Call(_search(whole), _player(by_children), "", value=str(secret), actions=actions))


def _undo(undoable: bool) -> Actions:
    """Offer to take back the last answer of children who play Roller."""
    return (UNDO,) if undoable else ()


def _player(by_children: bool) -> Player:
    return "children" if by_children else "kiosk"


def _roller(guess: int) -> str:
    return tr("roller({guess})", guess=guess)


def _mean(bounds: Range) -> str:
    return tr("mean({low}, {high})", low=bounds.low, high=bounds.high)


def _search(whole: Range) -> str:
    return tr("search({low}, {high})", low=whole.low, high=whole.high)


def _fact(guess: int, verdict: Verdict) -> str:
    return tr("{guess} is {verdict}.", guess=guess, verdict=verdict.words)


def _equals(name: str, value: int) -> str:
    return tr("{name} = {value}", name=name, value=value)


def _so(name: str, value: int) -> str:
    return tr("So {name} = {value}.", name=name, value=value)


def _new_bound(guess: int, verdict: Verdict) -> tuple[str, int]:
    return (HIGH, guess - 1) if verdict is Verdict.TOO_HIGH else (LOW, guess + 1)


async def _ask_until(
    right: Container[int], bounds: Range, screen: Call, helps: Sequence[str]
) -> int:
    """Ask until the answer is right. Each wrong one brings the next help, and the last repeats."""

    def view(typed: str) -> Call:
        if typed:
            actions = (ENTER, ERASE.unshown, DIGITS)
            return replace(screen, lines=(), value=typed, actions=actions, typing=True)
        # The new bound may begin with the key that chose which bound to move.
        return replace(screen, value="", actions=(tap(ANY_DIGIT, "", repeatable=True),))

    wrong_answers = 0
    sound: Sound | None = None
    while (number := await AskNumber(bounds, view, sound)) not in right:
        help = helps[min(wrong_answers, len(helps) - 1)]
        screen, sound = replace(screen, lines=(help,)), "oops"
        wrong_answers += 1
    return number
