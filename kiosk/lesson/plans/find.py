"""Lesson 1: the kiosk wins a bet, and the children work out how.

Its title is shown from the start, so that must not give the method away either.
"""

from kiosk.lesson.plans.plan import Lesson, Step
from kiosk.words import tr

STEPS = (
    Step(
        "bet",
        tr("The bet"),
        tr("Can I find your number in 7 guesses?"),
        minutes=5,
        game="mind",
        names_middle=False,
    ),
    Step(
        "try",
        tr("Try it"),
        tr("What is your plan for finding the number?"),
        minutes=9,
        game="roll",
        names_middle=False,
    ),
    Step(
        "trick",
        tr("The trick"),
        tr("Which guess is sure to rule out the most?"),
        minutes=4,
        replays=True,
    ),
    Step(
        "name",
        tr("Binary search"),
        tr("What are its three steps?"),
        minutes=5,
        slide="method",
        sheet="middle",
    ),
    Step(
        "luck",
        tr("No luck allowed"),
        tr("With no luck, how many guesses do you need?"),
        minutes=11,
        game="luckproof",
    ),
    Step(
        "more",
        tr("More numbers"),
        tr("How many guesses for 0 to 999?"),
        minutes=6,
        game="race",
        dice=3,
    ),
    Step(
        "exit",
        tr("Last question"),
        tr("From 38 to 61, what do you guess, and why?"),
        minutes=5,
        slide="numbers_left",
        sheet="exit",
    ),
)

SHEETS = ("plan", "prepare", "help", "answers", "middle", "exit", "paper", "pictures")

LESSON = Lesson(tr("Find my number"), STEPS, SHEETS)
