"""Ends the set-up. On a new kiosk it also shows the teacher's PIN, once."""

from kiosk.doctor.screen_guide import ScreenGuide
from kiosk.game.actions import tap
from kiosk.game.screens import Card
from kiosk.settings import results
from kiosk.words import tr

PIN_SECONDS = 300.0


async def on_screen(guide: ScreenGuide) -> None:
    pin = guide.station.preferences.pin
    show_pin = guide.first_time and pin.isdigit()
    if show_pin:
        lines = (tr("The teacher's PIN comes next. Fetch a pen, and let no child see."),)
        await guide.ask(Card(tr("SET-UP: PIN"), lines, (tap("#", tr("show it")),), "lock"))
    # The set-up is marked as done before the PIN appears. Otherwise a power cut could start it
    # again, and show the PIN to a class.
    guide.first_time = False
    marked_done = results.finish(guide.data_dir)
    if show_pin and marked_done:
        lines = (tr("Write it down, and keep it from the children."),)
        card = Card(tr("PIN: {pin}", pin=pin), lines, (tap("*", tr("done")),), "lock", private=True)
        # A different key hides the PIN, so a double tap cannot hide it unread.
        await guide.listen(card, PIN_SECONDS)
    lines = (tr("In a game, hold [*] for the menu."),)
    await guide.ask(Card(tr("ALL SET"), lines, icon="tick"))
