"""What a game says about itself."""

from collections.abc import Callable

from msgspec import Struct

from kiosk.game.round import Context, Round
from kiosk.game.script import Story


class Mode(Struct, frozen=True):
    title: str
    opening: str  # The projector shows this before the first guess.
    play: Callable[[Round], Story]
    charted: bool = False  # Set this if children choose the guesses, to count it in the chart.
    revision: int = 1  # Raise this when a change would make the same answers play another round.
    # This gives `Round.carried` from the dice and the context, if no round has left anything there.
    first_carried: Callable[[int, Context], str] = lambda dice, context: ""
