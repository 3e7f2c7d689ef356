"""Rounds whose dice stay under the cup, where the children's answers are all there is to go on."""

from msgspec.structs import replace

from kiosk.game.actions import DIGITS, UNDO, tap
from kiosk.game.guessing import EDITING
from kiosk.game.prompts import AskNumber, Say
from kiosk.game.rolling import RollUnseen
from kiosk.game.round import Round
from kiosk.game.rules import judge
from kiosk.game.screens import Card, Guessing
from kiosk.words import tr, trn

NEW_ROUND = tap("#", tr("new round"))
# Only the children's word says that such a round is won, so they may still take it back.
UNDO_OR_ACCEPT = (UNDO, NEW_ROUND)


async def roll_under_the_cup(round: Round) -> None:
    task = trn(
        "Roll {n} die under the cup. Do not tell me!",
        "Roll {n} dice under the cup. Do not tell me!",
        round.whole.digits,
    )
    card = Card(tr("ROLLERS"), (task, _bounds(round)), (tap("#", tr("ready")),), "children")
    answer = await RollUnseen(card, round.whole.digits)
    round.dice = answer.removesuffix("#")


async def find_the_slip(round: Round) -> None:
    """No number fits all the answers. Ask for the secret, and show the answer that was wrong."""
    lines: tuple[str, ...] = (tr("Lift the cup and type your number, then [#]"), _bounds(round))
    asking = Card(tr("NO NUMBER FITS!"), lines, (UNDO, DIGITS))
    typing = Guessing("typing", tr("YOUR NUMBER"), round.whole, None, actions=EDITING)

    def ask(blank: Card) -> AskNumber:
        return AskNumber(
            round.whole, lambda typed: replace(typing, number=typed) if typed else blank
        )

    while (secret := await ask(asking)) not in round.whole:
        lines = (_bounds(round), tr("Type it, then [#]"))
        asking = replace(asking, title=tr("NOT {number}", number=secret), lines=lines)
    round.lose(secret)
    slip = next(turn for turn in round.turns if turn.verdict != judge(turn.guess, secret))
    explanation = tr(
        "You said {guess} was {heard}, but it was {truth}.",
        guess=slip.guess,
        heard=slip.verdict.words,
        truth=judge(slip.guess, secret).words,
    )
    await Say(Card(tr("EASY TO MIX UP"), (explanation,), (tap("#", tr("try again")),)))


def _bounds(round: Round) -> str:
    return tr("It is from {range}.", range=round.whole.words)
