"""The loop of every mode in which children guess. The modes differ in who answers."""

from collections.abc import Callable

from msgspec.structs import replace

from kiosk.game.actions import ANY_DIGIT, DIGITS, ENTER, ERASE, HINT, Action, Actions, tap
from kiosk.game.ask_guess import WANTS_CHANGE, WANTS_HINT, AskGuess
from kiosk.game.middle import middle_words
from kiosk.game.prompts import Sound
from kiosk.game.round import Round
from kiosk.game.rules import Verdict, judge
from kiosk.game.screens import Guessing, Stage
from kiosk.words import tr, trn

TYPE_A_GUESS = tr("Type a guess, then [#]")
NO_HINT = tr("No hint just now")
EDITING = (ENTER, ERASE, DIGITS)
_GO_AGAIN = tap(ANY_DIGIT, tr("go again"))
_MORE_HELP = replace(HINT, label=tr("more help"), purpose=tr("for more help"), in_body=True)
_COSTLY_HELP = replace(HINT, label=tr("more help costs the star"), in_body=True)
SOUNDS: dict[Verdict, Sound] = {
    Verdict.TOO_HIGH: "too high",
    Verdict.TOO_LOW: "too low",
    Verdict.CORRECT: "won",
}
_RULED_OUT_SOUNDS: dict[Verdict, Sound] = {
    Verdict.TOO_HIGH: "still too high",
    Verdict.TOO_LOW: "still too low",
}


def message(
    round: Round, title: str, *lines: str, stage: Stage = "opening", also: Actions = ()
) -> Guessing:
    """A screen of words above the number line. It takes a guess, and `also` any other actions."""
    actions = (*also, DIGITS, *_hint_offer(round))
    return Guessing(stage, title, round.whole, round.range_on_show, lines=lines, actions=actions)


async def take_guesses(
    round: Round, answer: Callable[[int], Verdict], opening: Guessing, limit: int | None = None
) -> None:
    """Take guesses until one is correct, `limit` of them have been counted, or CHANGE is chosen.

    `answer` judges each guess that counts. One that is out of range or already ruled out does not.
    """
    shown = opening
    sound: Sound | None = None
    hinted = False
    while not round.outcome and len(round.turns) != limit:
        guess = await AskGuess(replace(shown, goal=round.goal), _typing(round, limit), sound)
        if guess == WANTS_CHANGE:
            return
        if guess == WANTS_HINT:
            again = shown.stage == "hint"
            hinted = hinted or (again and _middle_is_news(round))
            shown, sound = _hint(round, again), None
        elif guess not in round.whole:
            shown, sound = _refusal(round, guess), "oops"
        elif guess not in round.remaining:
            # The guess is on the same side of every number that remains, so any of them will do.
            verdict = judge(guess, round.remaining.middle)
            round.note_if_wrong_way(guess)
            shown, sound = _ruled_out(round, guess, verdict, limit), _RULED_OUT_SOUNDS[verdict]
        else:
            verdict = answer(guess)
            round.count(guess, verdict, hinted)
            hinted = False
            shown, sound = _counted(round, guess, verdict, limit), SOUNDS[verdict]


def verdict_screen(
    round: Round, guess: int, verdict: Verdict, notes: tuple[str, ...], actions: Actions
) -> Guessing:
    whole, remaining = round.whole, round.range_on_show
    return Guessing("verdict", verdict, whole, remaining, str(guess), notes, actions=actions)


def _hint_offer(round: Round, hint: Action = HINT.unshown) -> Actions:
    return (hint,) if round.context.names_middle else ()


def _typing(round: Round, limit: int | None) -> Guessing:
    number = len(round.turns) + 1
    title = (
        tr("GUESS {number} OF {limit}", number=number, limit=limit)
        if limit
        else tr("GUESS {number}", number=number)
    )
    # `#` enters the guess as it goes down, so holding it cannot ask for a hint as well.
    actions = (*EDITING, *_hint_offer(round, replace(HINT.unshown, key="", held=False)))
    whole, remaining = round.whole, round.range_on_show
    return Guessing("typing", title, whole, remaining, actions=actions, goal=round.goal)


def _counted(round: Round, guess: int, verdict: Verdict, limit: int | None) -> Guessing:
    """After the first guess, one that did not halve also brings the offer of a hint."""
    is_struggling = len(round.turns) > 1 and not round.turns[-1].halved
    actions = (_GO_AGAIN, *_hint_offer(round, HINT if is_struggling else HINT.unshown))
    return verdict_screen(round, guess, verdict, (_progress(round, limit),), actions)


def _ruled_out(round: Round, guess: int, verdict: Verdict, limit: int | None) -> Guessing:
    notes, actions = (_progress(round, limit), tr("Ruled out!")), (_GO_AGAIN, *_hint_offer(round))
    return replace(verdict_screen(round, guess, verdict, notes, actions), stage="ruled out")


def _progress(round: Round, limit: int | None) -> str:
    if limit:
        return trn("{n} try left", "{n} tries left", limit - len(round.turns))
    return tr("{n} so far", n=len(round.turns))


def _refusal(round: Round, guess: int) -> Guessing:
    if round.range_on_show:
        advice = _last_one(round) or tr("Pick from {range}.", range=round.remaining.words)
    else:
        advice = tr("That is too big.") if guess > round.whole.high else tr("That is too small.")
    return message(round, tr("NOT {number}", number=guess), advice, TYPE_A_GUESS, stage="refused")


def _middle_is_news(round: Round) -> bool:
    """With one or two numbers left every guess is the middle, so being told it costs nothing."""
    return round.remaining.size > 2


def _hint(round: Round, again: bool) -> Guessing:
    """The first hint gives the idea. Only a second one in a row gives the number."""
    if not round.context.names_middle:  # The lesson went back a step after the hint was given.
        return message(round, tr("HINT"), NO_HINT, TYPE_A_GUESS, stage="hint")
    last_one = _last_one(round) if round.range_on_show else None
    if again or last_one:
        more = HINT.unshown
    elif round.goal and not round.hinted and _middle_is_news(round):
        more = _COSTLY_HELP
    else:
        more = _MORE_HELP
    hint = message(round, tr("HINT"), last_one or _idea(round, again), stage="hint")
    return replace(hint, actions=(tap(ANY_DIGIT, tr("guess")), more), mark=round.remaining.middle)


def _idea(round: Round, again: bool) -> str:
    middle = middle_words(round.remaining)
    if not round.range_on_show:
        return tr("Try {number}.", number=middle) if again else tr("Try the middle of the rest.")
    if again:
        return tr("The middle is {number}.", number=middle)
    return tr("Try the middle of {range}.", range=round.remaining.words)


def _last_one(round: Round) -> str | None:
    only = round.remaining
    return tr("Only {number} is left!", number=only.low) if only.size == 1 else None
