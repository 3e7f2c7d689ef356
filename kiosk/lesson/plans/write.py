"""Lesson 2: pupils turn the method into Python."""

from kiosk.lesson.plans.plan import Lesson, Step
from kiosk.words import tr

STEPS = (
    Step(
        "act",
        tr("Act it out"),
        tr("What is each role given? What does it give back?"),
        minutes=5,
        slide="roles",
        sheet="functions",
    ),
    Step(
        "mean",
        tr("Write mean"),
        tr("How can a program find the middle?"),
        minutes=5,
        slide="mean",
        sheet="write",
    ),
    Step(
        "search",
        tr("Write search"),
        tr("What must change after each answer?"),
        minutes=11,
        slide="skeleton",
        sheet="write",
    ),
    Step(
        "mend",
        tr("Mend it"),
        tr("Why does Sam's search never find 99?"),
        minutes=8,
        slide="sams_search",
        sheet="mend",
    ),
    Step(
        "more",
        tr("One more die"),
        tr("How many guesses for 0 to 999?"),
        minutes=5,
        game="race",
        dice=3,
    ),
    Step(
        "why",
        tr("Why it matters"),
        tr("Why must the cards be in order?"),
        minutes=7,
        slide="decks",
        sheet="why",
    ),
    Step(
        "exit",
        tr("Last question"),
        tr("49 is too low. What must your search change?"),
        minutes=4,
        slide="after_a_guess",
        sheet="second-exit",
    ),
)

SHEETS = (
    *("second-plan", "second-prepare", "second-answers"),
    *("functions", "write", "mend", "why", "second-exit"),
)

LESSON = Lesson(tr("Search in Python"), STEPS, SHEETS)
