"""Roll & Guess: one group rolls the secret and another finds it."""

from kiosk.game import coach
from kiosk.game.actions import UNDO
from kiosk.game.guessing import TYPE_A_GUESS, message, take_guesses
from kiosk.game.mode import Mode
from kiosk.game.rolling import roll_dice
from kiosk.game.round import Round
from kiosk.game.rules import judge
from kiosk.game.win import celebrate
from kiosk.words import tr


async def play(round: Round) -> None:
    secret = await roll_dice(round)
    lines = (tr("Guessers, your turn!"), TYPE_A_GUESS)
    if round.dice:
        opening = message(round, tr("HAND OVER"), *lines)
    else:
        opening = message(round, tr("I ROLLED IT"), *lines, also=(UNDO,))
    await take_guesses(round, lambda guess: judge(guess, secret), opening)
    await celebrate(round)
    await coach.replay(round)


MODE = Mode(tr("Roll & Guess"), tr("Roll the dice!"), play, charted=True)
