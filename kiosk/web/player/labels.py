"""The words on the player's page. They travel in each state, so the language can change live."""

from kiosk import __version__
from kiosk.lesson.plans import LESSONS
from kiosk.web.player.form import IN_THE_FORM
from kiosk.words import tr

LABELS = {
    "tagline": tr("Can you find the secret number?"),
    "version": tr("Version {number}", number=__version__),
    "screen": tr("The screen"),
    "keypad": tr("Keypad"),
    "*": tr("Star"),
    "#": tr("Hash"),
    "answers": tr("Choices"),
    "guesses": tr("The guesses so far"),
    "tray": tr("Dice tray"),
    "dice": tr("Dice"),
    "roll": tr("Roll a die"),
    "lift": tr("Lift the cup"),
    "cover": tr("Cover the dice"),
    "speech": tr("Read aloud"),
    "no voice": tr("This browser has no offline voice for this language, so it cannot speak."),
    "next step": tr("Next step"),
    "step back": tr("Previous step"),
    "teacher": tr("Teacher"),
    # These are behind the Teacher button.
    "for the teacher": tr("For the teacher"),
    "close": tr("Close"),
    "start lesson 1": tr("Start lesson {number}", number=1),
    "start lesson 2": tr("Start lesson {number}", number=2),
    "end lesson": tr("End the lesson"),
    **{
        f"start lesson {number} note": tr(
            "{title}. It guides you step by step, as a new class. Old results are kept.",
            title=lesson.title,
        )
        for number, lesson in enumerate(LESSONS.values(), 1)
    },
    "end lesson note": tr("The kiosk goes back to your own settings."),
    "settings": tr("Settings"),
    **{f"setting {name}": control.label for name, control in IN_THE_FORM.items()},
    **{
        f"setting {name} {control.text(value)}": words
        for name, control in IN_THE_FORM.items()
        if control.heading
        for value, words in control.values.items()
    },
    "new class": tr("Start a new class"),
    "projector": tr("Projector"),
    "projector note": tr("Show the round to the whole class."),
    "lesson": tr("Lesson pack"),
    "lesson note": tr("Print the lesson plans, worksheets and answers."),
    "report": tr("Report"),
    "report note": tr("See how the class is getting on."),
    "spreadsheet": tr("Spreadsheet"),
    "spreadsheet note": tr("Download every round that was played."),
    "keyboard": tr("On a keyboard: 0 to 9 are the keypad, Enter is # and Backspace is ✱."),
    "keyboard tray": tr("Space rolls a die, and L lifts the cup."),
    "keyboard lesson": tr(
        "In a lesson, Page Down and Page Up change the step, and so does a clicker."
    ),
    # This notice covers the screen.
    "asleep": tr("The screen is asleep. Press any key."),
}
