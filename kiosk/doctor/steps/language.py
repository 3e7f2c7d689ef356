"""Asks which language the rest of the set-up, and then the game, should use."""

from itertools import cycle

from kiosk.doctor.screen_guide import ScreenGuide
from kiosk.game.actions import tap
from kiosk.game.screens import Options
from kiosk.station.menus.dialogs import MORE, PER_PAGE
from kiosk.words import LANGUAGES, tr


async def on_screen(guide: ScreenGuide) -> None:
    """The answer is kept as if it had been chosen on the teacher's page."""
    codes = list(LANGUAGES)
    more = (MORE,) if len(codes) > PER_PAGE else ()
    for first in cycle(range(0, len(codes), PER_PAGE)):
        shown = {str(n): code for n, code in enumerate(codes[first : first + PER_PAGE], 1)}
        entries = tuple(tap(key, LANGUAGES[code], in_body=True) for key, code in shown.items())
        key = await guide.ask(Options(tr("LANGUAGE"), entries + more))
        if key in shown:
            guide.station.preferences.choose("language", shown[key])
            return
