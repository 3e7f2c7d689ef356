"""Luck-proof: there is no secret. Each answer keeps the larger side, so only halving is quick."""

from msgspec.structs import replace

from kiosk.game import coach, ladder
from kiosk.game.actions import NEXT, SKIP, TURN_PAGE
from kiosk.game.ask_guess import CHANGE
from kiosk.game.guessing import TYPE_A_GUESS, message, take_guesses
from kiosk.game.mode import Mode
from kiosk.game.prompts import Choose
from kiosk.game.round import Context, Round
from kiosk.game.rules import Range, Turn, Verdict
from kiosk.game.screens import RUNGS, Card, Rungs
from kiosk.game.win import celebrate
from kiosk.words import tr

TURNS_PER_CARD = 3
_SIGNS = {Verdict.TOO_HIGH: ">", Verdict.TOO_LOW: "<", Verdict.CORRECT: "="}


async def play(round: Round) -> None:
    teachers_dice = round.whole.digits
    rung = _take_chosen_rung(round)
    round.whole = Range.of_dice(rung)
    round.goal = round.whole.guarantee
    challenge = tr("Catch me in {n} guesses!", n=round.goal)
    opening = message(round, tr("LUCK-PROOF"), challenge, TYPE_A_GUESS, also=(CHANGE,))
    opening = replace(opening, rungs=Rungs(rung, round.context.earned))
    await take_guesses(round, lambda guess: dodge(guess, round.remaining), opening)
    rung = await _after_the_round(round) if round.outcome else await ladder.choose_rung(rung)
    round.carried = _choice(teachers_dice, rung)


async def _after_the_round(round: Round) -> int:
    """Show how it went, and return the rung to play next."""
    await celebrate(round, dice=False, actions=(NEXT,))
    await ladder.show_result(round)
    while (key := await ladder.offer(round)) == ladder.LOOK_BACK:
        await _prove_every_answer(round)
        await coach.step_through(round)
    return round.whole.digits if key == ladder.STAY else ladder.next_rung(round)


def _take_chosen_rung(round: Round) -> int:
    """The rung that was chosen for this round, unless the teacher has changed the dice since.

    The choice is then cleared, so that a round which is abandoned leads to the next rung to win.
    """
    dice, carried = round.whole.digits, round.carried
    round.carried = ""
    return next((rung for rung in RUNGS if carried == _choice(dice, rung)), dice)


def _first_choice(teachers_dice: int, context: Context) -> str:
    return _choice(teachers_dice, ladder.next_to_win(teachers_dice, context.earned))


def _choice(teachers_dice: int, rung: int) -> str:
    """This is stored in the journal, so its form must not change."""
    return f"{teachers_dice} {rung}"


def dodge(guess: int, remaining: Range) -> Verdict:
    below, above = guess - remaining.low, remaining.high - guess
    if below == above == 0:
        return Verdict.CORRECT
    # Ties go either way, or halving would always end on the same end of the line.
    keep_below = below > above or (below == above and guess % 2 == 0)
    return Verdict.TOO_HIGH if keep_below else Verdict.TOO_LOW


async def _prove_every_answer(round: Round) -> None:
    """Show that each answer is true of the one number that was left at the end."""
    secret = round.remaining.low
    for start in range(0, len(round.turns), TURNS_PER_CARD):
        turns = round.turns[start : start + TURNS_PER_CARD]
        lines = tuple(_written_proof(turn, secret) for turn in turns)
        aloud = tuple(_spoken_proof(turn, secret) for turn in turns)
        page = Card(tr("I TOLD THE TRUTH"), lines, (SKIP, TURN_PAGE), "tick", aloud=aloud)
        if await Choose(page) == "*":
            return


def _written_proof(turn: Turn, secret: int) -> str:
    comparison = f"{turn.guess} {_SIGNS[turn.verdict]} {secret}"
    return tr("{sum} {verdict}", sum=comparison, verdict=turn.verdict.words)


def _spoken_proof(turn: Turn, secret: int) -> str:
    guess, verdict = turn.guess, turn.verdict.words
    return tr("For {secret}, {guess} is {verdict}.", secret=secret, guess=guess, verdict=verdict)


MODE = Mode(
    tr("Luck-proof"),
    tr("My number moves. Catch it!"),
    play,
    charted=True,
    first_carried=_first_choice,
)
