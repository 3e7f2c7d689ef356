"""Classic 500: the kiosk picks from 1 to 500, and there are ten guesses."""

from kiosk.game import coach
from kiosk.game.guessing import TYPE_A_GUESS, message, take_guesses
from kiosk.game.mode import Mode
from kiosk.game.prompts import Draw, Say
from kiosk.game.round import Round
from kiosk.game.rules import Range, judge
from kiosk.game.screens import Reveal
from kiosk.game.win import SEE_YOUR_GUESSES, celebrate
from kiosk.words import tr, trn

GUESSES = 10


async def play(round: Round) -> None:
    round.whole = Range(1, 500)
    round.secret = secret = await Draw(round.whole)
    allowed = trn("{n} guess left.", "{n} guesses left.", GUESSES)
    opening = message(round, tr("FIND MY NUMBER"), allowed, TYPE_A_GUESS)
    await take_guesses(round, lambda guess: judge(guess, secret), opening, GUESSES)
    if round.outcome == "won":
        await celebrate(round, dice=False)
    else:
        round.lose(secret)
        await Say(Reveal(tr("GOOD TRY!"), str(secret), tr("was my number"), (SEE_YOUR_GUESSES,)))
    await coach.replay(round)


MODE = Mode(tr("Classic 500"), tr("Find my number!"), play, charted=True)
