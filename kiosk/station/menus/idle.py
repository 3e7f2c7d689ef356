"""What the kiosk does when left alone. The station ends these at the next key."""

from collections.abc import Iterator

from kiosk.game.actions import tap
from kiosk.game.guessing import message, verdict_screen
from kiosk.game.prompts import Draw, Wait
from kiosk.game.round import Round
from kiosk.game.rules import Range
from kiosk.game.screens import Card, Dark, Screen
from kiosk.game.strategies import halving, search
from kiosk.station.menus.choices import Command
from kiosk.words import tr

WARNING_SECONDS = 30
DEMONSTRATIONS = 8
STEP_SECONDS = 2.5

PLAY = tap("#", tr("play"))
WARNING = Card(
    tr("ANYONE THERE?"), (tr("Press a key to keep your round."),), (tap("#", tr("we are here")),)
)


async def warn() -> Command:
    await Wait(WARNING, WARNING_SECONDS)
    return Command.GIVE_UP


async def demonstrate() -> None:
    whole = Range.of_dice(2)
    for _ in range(DEMONSTRATIONS):
        for screen in _demonstration(whole, await Draw(whole)):
            await Wait(screen, STEP_SECONDS)
    await sleep()


async def sleep() -> None:
    await Wait(Dark())


def _demonstration(whole: Range, secret: int) -> Iterator[Screen]:
    round = Round("demonstration", whole)
    yield message(round, tr("WATCH ME HALVE"), tr("Or press [#] to play."))
    for turn in search(halving, whole, secret):
        round.count(turn.guess, turn.verdict)
        yield verdict_screen(round, turn.guess, turn.verdict, (tr("Your turn?"),), (PLAY,))
