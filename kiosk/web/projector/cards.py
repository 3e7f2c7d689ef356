"""The guesses so far, as a card for each."""

from collections.abc import Sequence
from html import escape

from kiosk.game.rules import Turn
from kiosk.web.projector.number_line import TONES
from kiosk.words import Language

IN_A_ROW = 8
MOST = 2 * IN_A_ROW


def html(turns: Sequence[Turn], language: Language, step: int = 0, coached: bool = False) -> str:
    """The cards, for any page that has cards.css. Jinja would slow the one file's start.

    A replay passes the `step` that it has reached. A long round shows the cards leading up to that.
    """
    skipped = max(0, (step or len(turns)) - MOST)
    cards = "".join(
        _card(turn, language, aside=step not in (0, number), coached=coached)
        for number, turn in enumerate(turns[skipped : skipped + MOST], skipped + 1)
    )
    return f'<ol class="cards{" many" if len(turns) > IN_A_ROW else ""}">{cards}</ol>'


def _card(turn: Turn, language: Language, aside: bool, coached: bool) -> str:
    verdict = language.say(turn.verdict.words)
    badge = "<i>½</i>" if coached and turn.halved and not turn.hinted else ""
    return (
        f'<li class="{TONES[turn.verdict]}{" aside" if aside else ""}"><b>{turn.guess}</b> '
        f'<span style="--letters: {len(verdict)}">{escape(verdict)}</span>{badge}</li>'
    )
