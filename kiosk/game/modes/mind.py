"""Read my mind: the dice stay under the cup, and the kiosk halves its way to them."""

from kiosk.game.actions import UNDO, tap
from kiosk.game.hidden_roll import UNDO_OR_ACCEPT, find_the_slip, roll_under_the_cup
from kiosk.game.mode import Mode
from kiosk.game.prompts import Choose
from kiosk.game.roles import ANSWER_KEYS
from kiosk.game.round import Round
from kiosk.game.screens import Question
from kiosk.game.win import celebrate
from kiosk.words import tr


async def play(round: Round) -> None:
    await roll_under_the_cup(round)
    while round.remaining.size and not round.outcome:
        guess = round.remaining.middle
        answers = (
            tap("1", tr("No, {guess} is too high", guess=guess), in_body=True),
            tap("2", tr("No, {guess} is too low", guess=guess), in_body=True),
            tap("3", tr("Yes, that is it!"), in_body=True),
        )
        question = Question(guess, (*answers, UNDO) if round.turns else answers)
        key = await Choose(question, undo_point=True)
        round.count(guess, ANSWER_KEYS[key])
    if round.outcome:
        await celebrate(round, actions=UNDO_OR_ACCEPT)
    else:
        await find_the_slip(round)


MODE = Mode(tr("Read my mind"), tr("I will read your mind"), play)
