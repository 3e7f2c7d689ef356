"""The ladder: Luck-proof has a rung for each number of dice, and reaching its goal wins a star."""

from kiosk.game import coach
from kiosk.game.actions import BACK, tap
from kiosk.game.prompts import Choose, Say
from kiosk.game.round import Round
from kiosk.game.rules import Range, Turn
from kiosk.game.screens import RUNGS, Card, Costliest, Options, Rungs
from kiosk.words import tr

PLAY, STAY, LOOK_BACK = "#", "*", "1"


def next_to_win(lowest: int, earned: frozenset[int]) -> int:
    """The first rung from `lowest` up that has no star yet, or `lowest` if they all have one."""
    return next((rung for rung in RUNGS if rung >= lowest and rung not in earned), lowest)


async def choose_rung(playing: int) -> int:
    entries = (tap(str(rung), _challenge(rung), in_body=True) for rung in RUNGS)
    prompt = Choose(Options(tr("WHICH STAR?"), (*entries, BACK)))
    prompt.before_play = True
    key = await prompt
    return playing if key == BACK.name else int(key)


def _challenge(rung: int) -> str:
    whole = Range.of_dice(rung)
    return tr("{range} in {goal} guesses", range=whole.words, goal=whole.guarantee)


def is_earned(round: Round) -> bool:
    """Whether a finished round earns its rung. One with no goal never does."""
    return len(round.turns) <= round.goal and not round.hinted


def next_rung(round: Round) -> int:
    """The rung that is offered after this round. After the top one comes the bottom one."""
    rung = round.whole.digits
    return next_to_win(rung % len(RUNGS) + 1, round.context.earned) if is_earned(round) else rung


def costliest(turns: list[Turn], names_middle: bool = True) -> Costliest:
    """The wasted guess that left the largest share of its numbers. The earliest wins a tie."""
    step, turn = max(enumerate(turns, 1), key=lambda numbered: _cost(numbered[1]))
    return Costliest(step, turn, near=names_middle and turn.halved)


def _cost(turn: Turn) -> tuple[bool, float]:
    """A guess was wasted if what it left can need as many guesses as what it began with."""
    wasted = turn.before.size > 1 and turn.after.guarantee == turn.before.guarantee
    return wasted, turn.after.size / turn.before.size


async def show_result(round: Round) -> None:
    took, rungs = len(round.turns), Rungs(round.whole.digits, round.context.earned)
    title = coach.took(took)
    if is_earned(round):
        prize = tr("You win the top star!") if rungs.playing == RUNGS[-1] else tr("You win a star!")
        lines = (tr("Nobody can beat that."), prize)
        await Say(Card(tr("ONLY {n} GUESSES!", n=took), lines, icon="star", rungs=rungs), "star")
    elif took <= round.goal:
        await Say(Card(title, (tr("To win the star, do it with no hints."),), rungs=rungs))
    else:
        await Say(Card(title, (tr("It can be done in {n} guesses.", n=round.goal),), rungs=rungs))
        await Say(costliest(round.turns, round.context.names_middle))
    await coach.name_the_wrong_way(round)


def offer(round: Round) -> Choose:
    """Offer the next round. The answer is PLAY, STAY or LOOK_BACK."""
    rung = next_rung(round)
    look_back = tap(LOOK_BACK, tr("see your guesses"), in_body=True)
    if is_earned(round):
        title = tr("FROM THE START?") if rung == RUNGS[0] else tr("NEXT STAR?")
        actions = (look_back, tap(STAY, tr("no, stay")), tap(PLAY, tr("yes")))
    else:
        title, actions = tr("TRY AGAIN?"), (look_back, *coach.AGAIN)
    return Choose(
        Card(title, (_challenge(rung),), actions, rungs=Rungs(rung, round.context.earned))
    )
