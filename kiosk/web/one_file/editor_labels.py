"""The words around the pupil's editor."""

from kiosk.game.rules import Range
from kiosk.words import tr, trn

EDITOR_LABELS = {
    "write": tr("Write your own search"),
    "back": tr("Back to the game"),
    "task": tr(
        "Write a Python function that finds the secret number and returns it. To make a guess, "
        'call roller(guess), which answers "too high", "too low" or "correct". '
        "Begin with this line:"
    ),
    "program": tr("Your program"),
    "editing": tr("Tab indents a line. Esc leaves this box. Ctrl+Enter checks your program."),
    "undo edit": tr("Undo"),
    "redo edit": tr("Redo"),
    "indent": tr("Indent more"),
    "unindent": tr("Indent less"),
    # The lesson's programs, and the pupil's files.
    "load starter": tr("Load the starter"),
    "load sam": tr("Load Sam's search"),
    "loaded": tr("It is below what you wrote. The checker tries the last search."),
    "open file": tr("Open a file"),
    "save file": tr("Save a file"),
    "opened": tr("Your file is open. Undo brings back what was here before."),
    "not python": tr(
        "That is not a Python file. In your editor or notebook, save or download your program "
        "as Python (.py), and open that file."
    ),
    "too big": tr("That file is too big. Choose the Python file that has your search."),
    "not text": tr("That file cannot be read as text. Save it again as UTF-8, and open that."),
    # The check.
    "check": tr("Check"),
    "check dice": tr("Dice"),
    **{
        f"dice {n}": trn("{n} die: {range}", "{n} dice: {range}", n, range=Range.of_dice(n).words)
        for n in (1, 2, 3, 4)
    },
    "no result": tr("Write your search, then press Check. The result will be here."),
    "result": tr("Result"),
    "stop": tr("Stop"),
    "checking": tr("Trying your search…"),
    "check stopped": tr("You stopped the check."),
    "no checker": tr("The checker could not start. Close some other tabs, and try again."),
    "old": tr("This result is old: you have changed your program. Press Check again."),
    "to line": tr("Go to the marked line"),
    "calls": tr("The guesses and their answers, as a list"),
    # The number line.
    "watch": tr("Watch your search play"),
    "watch secret": tr("Secret number"),
    "play": tr("Watch"),
    "pause": tr("Pause"),
    "guess before": tr("Back one guess"),
    "next guess": tr("Next guess"),
}
