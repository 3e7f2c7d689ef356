"""The words that the simulator adds to the player's page."""

from kiosk.web.player import labels
from kiosk.words import tr

LABELS = {
    **labels.LABELS,
    "buttons": tr("Dice buttons"),
    **{f"button {digit}": tr("Button {digit}", digit=digit) for digit in range(10)},
    "dice buttons note": tr("Real dice? Press the number on each one."),
    "keyboard buttons": tr("The top row of letters works the dice buttons."),
    "hardware test": tr("Hardware test"),
    "change pin": tr("Change the PIN"),
    "shut down": tr("Shut down"),
    "pin": tr("PIN"),
    "unlock": tr("Unlock"),
    # These notices cover the screen.
    "lost": tr("Looking for the simulator…"),
    "keys lost": tr("Some keys may have been lost. Press #, then type your number again."),
    "stopped": tr("The simulator has stopped. Run d10-kiosk sim to start it again."),
    "off": tr("The kiosk has shut down. Run d10-kiosk sim to start it again."),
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
