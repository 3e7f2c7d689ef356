"""The words that the one file adds to the player's page, or says differently."""

from kiosk.web.one_file.class_link import LESSON_NUMBERS
from kiosk.web.one_file.editor_labels import EDITOR_LABELS
from kiosk.web.one_file.storage import NOT_STORED
from kiosk.web.player import labels
from kiosk.words import tr

LABELS = {
    **labels.LABELS,
    **EDITOR_LABELS,
    "real dice": tr("We have real dice"),
    "join lesson": tr("Join lesson 1"),
    "move on": tr("Move on to Luck-proof"),
    "home": tr("Back to the website"),
    "report": tr("Rounds played on this device"),
    "report note": tr("Each device keeps only its own rounds."),
    "link": tr("Link for the pupils"),
    "link note": tr("It opens the game with the settings above, and with no Teacher button."),
    "no link": tr(
        "A copied file has no address to share. For lesson 1, press {button} on each device. "
        "To make a link, open the game from a website.",
        button=tr("Join lesson 1"),
    ),
    "link lesson": tr("Lesson"),
    "no lesson": tr("No lesson"),
    **{f"lesson {number}": tr("Lesson {number}", number=number) for number in LESSON_NUMBERS},
    "copy link": tr("Copy the link"),
    "copied": tr("The link is copied."),
    "show qr": tr("Show the QR code"),
    "not stored": NOT_STORED,
    "kept": tr(
        "Rounds and programs are kept only in this browser. Safari may erase them after a week "
        "without a visit, so save the spreadsheet and any program that you want to keep."
    ),
    "wait": tr("One moment."),
    "licences": tr("Licences"),
}
