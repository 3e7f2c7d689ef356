"""Binary Scopes: Search keeps the bounds, asks Mean for a guess and asks Roller about it."""

from typing import NamedTuple

from kiosk.game import roles
from kiosk.game.actions import tap
from kiosk.game.hidden_roll import NEW_ROUND, UNDO_OR_ACCEPT, find_the_slip, roll_under_the_cup
from kiosk.game.mode import Mode
from kiosk.game.prompts import Choose, Draw
from kiosk.game.round import Round
from kiosk.game.screens import Card
from kiosk.game.win import celebrate
from kiosk.words import tr

ROLES_BY_KEY = {"1": tr("Roller"), "2": tr("Search"), "3": tr("Mean")}


class Cast(NamedTuple):
    """Each field is true if children play that role, and false if the kiosk does."""

    roller: bool
    search: bool
    mean: bool


async def play(round: Round) -> None:
    cast = await _choose_cast(round)
    if cast.roller:
        await roll_under_the_cup(round)
    else:
        round.secret = await Draw(round.whole)
    while True:
        bounds = round.remaining
        await roles.call_mean(round.whole, bounds, cast.search)
        if cast.mean:
            guess = await roles.child_mean(bounds)
        else:
            guess = await roles.kiosk_mean(bounds)
        if round.secret is None:
            verdict = await roles.child_roller(guess, undoable=bool(round.turns))
        else:
            verdict = await roles.kiosk_roller(round.secret, guess)
        round.count(guess, verdict)
        if round.outcome:
            break
        if round.remaining.size == 0:
            return await find_the_slip(round)
        if cast.search:
            await roles.child_search(round.whole, bounds, guess, verdict, undoable=cast.roller)
        else:
            await roles.kiosk_search(round.whole, guess, verdict, undoable=cast.roller)
    await roles.search_returns(round.whole, guess, cast.search, undoable=cast.roller)
    return await celebrate(round, actions=UNDO_OR_ACCEPT if cast.roller else (NEW_ROUND,))


async def _choose_cast(round: Round) -> Cast:
    """Each key hands its role over. At first the kiosk is Roller, and children are the others.

    `round.carried` holds the keys of the roles that have been handed over, for the next round.
    """
    while True:
        swapped = set(round.carried)
        cast = Cast(roller="1" in swapped, search="2" not in swapped, mean="3" not in swapped)
        swaps = (
            tap(key, _played_by(role, by_children), in_body=True)
            for (key, role), by_children in zip(ROLES_BY_KEY.items(), cast, strict=True)
        )
        key = await Choose(Card(tr("WHO PLAYS?"), (), (*swaps, tap("#", tr("start")))))
        if key == "#":
            return cast
        if key in swapped:
            swapped.remove(key)
        else:
            swapped.add(key)
        round.carried = "".join(sorted(swapped))


def _played_by(role: str, by_children: bool) -> str:
    return tr("{role}: children", role=role) if by_children else tr("{role}: kiosk", role=role)


MODE = Mode(tr("Binary Scopes"), tr("Roller, Search, Mean"), play)
