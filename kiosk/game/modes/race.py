"""The race: strategies on one roll, then what each needs at worst and as the range grows."""

from collections.abc import Iterable
from functools import cache

from kiosk.game.actions import BACK, NEXT, tap
from kiosk.game.mode import Mode
from kiosk.game.prompts import Choose, Draw, Say, Wait
from kiosk.game.rolling import roll_dice
from kiosk.game.round import Context, Round
from kiosk.game.rules import Range, Turn
from kiosk.game.screens import Card, Cost, Growth, Lane, Race, Screen, Worst
from kiosk.game.strategies import LABELS, MEANINGS, needs, search, strategies
from kiosk.words import tr

STEP_SECONDS = 0.8
# Counting may need 10,000 guesses, so the end of the race is shown in at most this many steps.
HURRIED_STEPS = 8
HURRIED_SECONDS = 0.2
# A full bar stands for this many guesses. If counting had to fit, the others would vanish.
SCALE = 20
# A lesson sets one quick way beside two slow ones. Parity and scopes are only halving in disguise.
SHORT, SHORT_RACE = "short", ("halving", "counting", "random")
_DISGUISES = (
    Card(
        tr("ALWAYS A TIE"),
        (tr("Parity (odd or even) makes the same guesses as halving."),),
        (BACK, NEXT),
    ),
    Card(
        tr("NEARLY A TIE"),
        (tr("Scopes halves too, but keeps each wrong guess as an end."),),
        (BACK, NEXT),
    ),
)


async def play(round: Round) -> None:
    is_short, round.carried = round.carried == SHORT, ""  # The next race is chosen afresh.
    secret = await roll_dice(round, race=True)
    seed = await Draw(Range(0, 9999))
    games = {
        name: list(search(strategy, round.whole, secret))
        for name, strategy in strategies(seed).items()
        if name in SHORT_RACE or not is_short
    }

    def after(step: int) -> Race:
        lanes = (_lane(name, games, step, round.whole) for name in games)
        return Race(round.whole, secret, tuple(lanes))

    last = max(map(len, games.values()))
    slow_steps = min(last, round.whole.guarantee + 2)
    for step, seconds in _steps(slow_steps, last):
        if await Wait(after(step), seconds):
            break
    for turn in games["halving"]:
        round.count(turn.guess, turn.verdict)
    await Say(after(last), "won")
    while await _goes_back(_worst(games, round.whole), *(() if is_short else _DISGUISES)):
        await Say(after(last))
    for name in games:
        if await Choose(_growth(name)) == "*":
            break
    moral = tr("Ten times the numbers, but halving needs only 3 or 4 more guesses.")
    await Say(Card(tr("ONE MORE DIE"), (moral,), (tap("#", tr("new race")),)))


async def _goes_back(*screens: Screen) -> bool:
    for screen in screens:
        if await Choose(screen) == BACK.name:
            return True
    return False


def _first_carried(dice: int, context: Context) -> str:
    return SHORT if context.short_race else ""


def _steps(slow_steps: int, last: int) -> list[tuple[int, float]]:
    """Each step of the race that is shown, with how many seconds it is shown for."""
    stride = (last - slow_steps) // HURRIED_STEPS + 1
    slow = [(step, STEP_SECONDS) for step in range(slow_steps)]
    hurried = [(step, HURRIED_SECONDS) for step in range(slow_steps, last, stride)]
    return slow + hurried


def _lane(name: str, games: dict[str, list[Turn]], step: int, whole: Range) -> Lane:
    made = games[name][:step]
    remaining = made[-1].after if made else whole
    finished = len(made) == len(games[name])
    # No strategy beats halving on average or at worst, so one that wins a race owes it to luck.
    lucky = finished and len(made) < len(games["halving"])
    return Lane(LABELS[name], MEANINGS[name], remaining, len(made), finished, lucky)


def _worst(names: Iterable[str], whole: Range) -> Worst:
    return Worst(whole, tuple((LABELS[name], _cost(name, whole).worst) for name in names))


def _growth(name: str) -> Growth:
    costs = (_cost(name, Range.of_dice(dice)) for dice in (1, 2, 3, 4))
    return Growth(LABELS[name], tuple(costs), SCALE)


@cache
def _cost(name: str, whole: Range) -> Cost:
    return Cost(whole, *needs(name, whole))


MODE = Mode(tr("The race"), tr("Roll for the race!"), play, first_carried=_first_carried)
