"""The words that the simulator adds to the player's page."""

from kiosk.web.player import labels
from kiosk.words import tr

LABELS = {
    **labels.LABELS,
    # These notices cover the screen.
    "lost": tr("Looking for the simulator…"),
    "keys lost": tr("Some keys may have been lost. Press #, then type your number again."),
    "stopped": tr("The simulator has stopped. Run d10-kiosk sim to start it again."),
    "shut down": tr("The kiosk has shut down. Run d10-kiosk sim to start it again."),
    "unplugged": tr("The screen is unplugged. Press Wires to plug it in."),
    # These are for the Wires panel.
    "wires": tr("Wires"),
    "wires note": tr("shows the dice"),
    "wires warning": tr("This shows the dice, so close it before anyone guesses."),
    "header": tr("The Pi's 40 pins"),
    "log": tr("What happened on the wires"),
    "plugs": tr("Plugged in"),
    "panel": tr("Screen"),
    "reader": tr("Dice reader"),
    "line": tr("Send a line from the dice reader"),
    "send": tr("Send"),
}
