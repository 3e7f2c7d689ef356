"""The words on the player's page. They travel in each state, so the language can change live."""

from kiosk import __version__
from kiosk.game import commands
from kiosk.lesson.plans import LESSONS
from kiosk.words import tr

LABELS = {
    "tagline": tr("Can you find the secret number?"),
    "version": tr("Version {number}", number=__version__),
    "screen": tr("The screen"),
    "keypad": tr("Keypad"),
    "*": tr("Star"),
    "#": tr("Hash"),
    "buttons": tr("Dice buttons"),
    **{f"button {digit}": tr("Button {digit}", digit=digit) for digit in range(10)},
    "real dice": tr("Real dice? Press the number on each one."),
    "tray": tr("Dice tray"),
    "dice": tr("Dice"),
    "roll": tr("Roll a die"),
    "lift": tr("Lift the cup"),
    "cover": tr("Cover the dice"),
    "sound": tr("Sound"),
    "speech": tr("Read aloud"),
    "language": tr("Language"),
    "no voice": tr("This browser has no offline voice for this language, so it cannot speak."),
    # These are behind the Teacher button.
    "teacher": tr("Teacher"),
    "for the teacher": tr("For the teacher"),
    "close": tr("Close"),
    **{name: commands.LABELS[name] for name in (*commands.STARTING, *commands.STEPPING)},
    **{
        f"start lesson {number} note": tr(
            "{title}. It guides you step by step, as a new class. Old results are kept.",
            title=lesson.title,
        )
        for number, lesson in enumerate(LESSONS.values(), 1)
    },
    "end lesson note": tr("The kiosk goes back to your own settings."),
    "teachers page": tr("Teacher's page"),
    "teachers page note": tr("Choose the game and the dice, or start a new class."),
    "projector": tr("Projector"),
    "projector note": tr("Show the round to the whole class."),
    "lesson": tr("Lesson pack"),
    "lesson note": tr("Print the lesson plans, worksheets and answers."),
    "report": tr("Report"),
    "report note": tr("See how the class is getting on."),
    "csv": tr("Spreadsheet"),
    "csv note": tr("Download every round that was played."),
    "keyboard": tr("On a keyboard: 0 to 9 are the keypad, Enter is # and Backspace is ✱."),
    "keyboard tray": tr("Space rolls a die, and L lifts the cup."),
    "keyboard buttons": tr("The top row of letters works the dice buttons."),
    "keyboard lesson": tr(
        "In a lesson, Page Down and Page Up change the step, and so does a clicker."
    ),
    # This notice covers the screen.
    "asleep": tr("The screen is asleep. Press any key."),
}
