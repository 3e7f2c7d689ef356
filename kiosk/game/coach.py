"""The replay after a round. It praises decisions, never a low count, which may be luck."""

from collections.abc import Sequence

from kiosk.game.actions import MENU, tap
from kiosk.game.prompts import Choose, Say
from kiosk.game.round import Round
from kiosk.game.rules import Range, Turn, Verdict
from kiosk.game.screens import Card, Replay
from kiosk.words import tr, trn

AGAIN = (MENU, tap("#", tr("again")))
LUCK = (tr("WHAT LUCK!"), tr("First guess!"))


async def replay(round: Round) -> None:
    if round.outcome == "won" and len(round.turns) == 1:
        await Say(_luck(round))
    else:
        await step_through(round)
        await name_the_wrong_way(round)
        await Say(_summary(round))


async def step_through(round: Round) -> None:
    for step, turn in enumerate(round.turns, 1):
        screen = Replay(step, turn, round.context.names_middle, needs_exact=bool(round.goal))
        if await Choose(screen) == "*":
            break


async def name_the_wrong_way(round: Round) -> None:
    """Young children often take TOO LOW to mean "go lower", so show them their own first slip."""
    if not round.wrong_ways:
        return
    turn, guess = round.wrong_ways[0]
    verdict = turn.verdict.words
    slip = tr(
        "{before} was {verdict}, but you tried {guess}.",
        before=turn.guess,
        verdict=verdict,
        guess=guess,
    )
    is_low = turn.verdict is Verdict.TOO_LOW
    rule = tr("TOO LOW? Go higher!") if is_low else tr("TOO HIGH? Go lower!")
    title = trn("WRONG WAY {n} TIME", "WRONG WAY {n} TIMES", len(round.wrong_ways))
    await Say(Card(title, (slip, rule)))


def score(turns: Sequence[Turn], whole: Range, wrong_way: int) -> tuple[str, ...]:
    """What the projector says beneath the result of a round in which children chose the guesses."""
    near = trn(
        "{halved} of {n} guess near the middle.",
        "{halved} of {n} guesses near the middle.",
        len(turns) + wrong_way,
        halved=_own_halves(turns),
    )
    if wrong_way:
        return near, went_wrong_way(wrong_way)
    return near, promise(whole)


def _own_halves(turns: Sequence[Turn]) -> int:
    """A guess that followed the second hint is not to the child's credit."""
    return sum(turn.halved and not turn.hinted for turn in turns)


def _luck(round: Round) -> Card:
    title, cheer = LUCK
    if round.context.names_middle and not round.context.one_game:
        challenge = tr("Now win with no luck: try Luck-proof, in the menu.")
    else:
        challenge = tr("Would that work every time?")
    return Card(title, (cheer, challenge), AGAIN, "star")


def _summary(round: Round) -> Card:
    if not round.context.names_middle:
        return Card(took(len(round.turns)), (tr("How did you choose each guess?"),), AGAIN)
    halved, guesses = _own_halves(round.turns), len(round.turns) + len(round.wrong_ways)
    if round.wrong_ways:
        remark = tr("Check which way to go.")
    elif round.hinted:
        remark = tr("Now try with no hints.")
    elif halved == guesses:
        remark = tr("Great thinking!")
    elif 2 * halved >= guesses:
        remark = tr("Good halving!")
    elif round.outcome == "won" and guesses < round.whole.guarantee:
        remark = tr("Luck helped this time.")
    else:
        remark = tr("Next time, try the middle.")
    return Card(
        trn("{halved} OF {n} HALVED", "{halved} OF {n} HALVED", guesses, halved=halved),
        (remark, promise(round.whole)),
        AGAIN,
        "star" if halved == guesses else None,
    )


def took(guesses: int) -> str:
    return trn("YOU TOOK {n} GUESS", "YOU TOOK {n} GUESSES", guesses)


def went_wrong_way(guesses: int) -> str:
    return trn("{n} guess went the wrong way.", "{n} guesses went the wrong way.", guesses)


def promise(whole: Range) -> str:
    """Say "exact", because a guess near the middle counts as halving but has no guarantee."""
    return trn(
        "With the exact middle, {n} guess is enough.",
        "With the exact middle, {n} guesses are enough.",
        whole.guarantee,
    )
