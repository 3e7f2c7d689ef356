"""The win, which every game shares. It never names the middle."""

from msgspec.structs import replace

from kiosk.game.actions import NEXT, Actions, tap
from kiosk.game.prompts import Say
from kiosk.game.round import Round
from kiosk.game.rules import Verdict
from kiosk.game.screens import Reveal, Tumble
from kiosk.words import tr, trn

SEE_YOUR_GUESSES = tap("#", tr("see your guesses"))
TUMBLING_FRAMES = Tumble.LANDED + 3  # The dice lie still for a moment, so that they can be read.
# The motion ends on the result. A key that was meant to skip it, but came late, then loses nothing.
STILL_FRAMES = 2


async def celebrate(round: Round, dice: bool = True, actions: Actions | None = None) -> None:
    """Show the secret, with leading zeros if there are `dice` to check it against."""
    secret = str(round.secret).zfill(round.whole.digits if dice else 0)
    note = trn("in {n} guess", "in {n} guesses", len(round.turns))
    # The coach cheers a lucky hit, and has no guesses to show.
    to_the_coach = NEXT if len(round.turns) == 1 else SEE_YOUR_GUESSES
    result = Reveal(Verdict.CORRECT, secret, note, actions or (to_the_coach,))
    tumbling = [replace(result, tumble=Tumble(round.whole, n)) for n in range(TUMBLING_FRAMES)]
    prompt = Say(result, "won")
    prompt.frames = (*tumbling, *[result] * STILL_FRAMES)
    await prompt
