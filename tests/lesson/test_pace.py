"""Lesson 1 as its first page tells it, on the wires and at a class's pace."""

from random import Random

import pytest

from kiosk.game.rules import Verdict, judge
from kiosk.game.screens import Replay
from kiosk.lesson.plans import LESSONS
from tests.lesson.keys import strokes

STEPS = {step.name: step for step in LESSONS["find"].steps}


class Hands:
    """They think between keys, and lean on them."""

    def __init__(self, table):
        self.table, self.random = table, Random(0)

    def press(self, *keys):
        for key, held in strokes(self.table, keys):
            self.table.leave(self.random.uniform(2, 4))
            seconds = self.random.uniform(2.1, 3) if held else self.random.uniform(0.1, 1.4)
            self.table.tap(key, down=seconds)

    def asks(self, step):
        """The teacher talks for four minutes before the step's game is played."""
        self.table.leave(240)
        self.table.sees(STEPS[step].question)
        self.press("#")

    def find_the_secret(self, pick):
        while not self.table.round.outcome:
            self.table.leave(self.random.choice([5, 40, 135]))  # The last brings ANYONE THERE?
            self.press(f"{pick(self.table.round.remaining)}#")
        self.table.leave(3)

    def answer_for(self, secret):
        while not self.table.round.outcome:
            verdict = judge(self.table.screen.guess, secret)
            self.press(str(list(Verdict).index(verdict) + 1))


@pytest.mark.parametrize("pin", ["2468", ""], ids=["PIN", "no PIN"])
def test_lesson_1_goes_as_page_1_says(set_up, pin):
    table = set_up(teacher={"pin": pin})
    hands = Hands(table)

    hands.press("hold D", "PIN #", "1")
    table.sees("START THE LESSON?")
    hands.press("hold #")
    hands.asks("bet")
    hands.press("#")
    hands.answer_for(99)
    assert (table.round.outcome, len(table.round.turns)) == ("won", 7)

    hands.press("hold D")
    hands.asks("try")
    hands.press("62#")
    hands.find_the_secret(lambda left: min(left.low + 9, left.high))
    played = list(table.round.turns)

    hands.press("hold D")
    hands.asks("trick")
    for turn in played:
        assert isinstance(table.screen, Replay)
        assert table.screen.turn == turn
        table.sees("middle")
        hands.press("#")

    hands.press("hold D")
    table.sees("Binary search", "Look at page 5.")

    hands.press("hold D")
    hands.asks("luck")
    hands.find_the_secret(lambda left: left.middle)
    hands.press("#")
    table.sees("ONLY 7 GUESSES", "You win a star!")
    table.leave(60 * STEPS["luck"].minutes)  # The screen goes dark while the groups play.

    hands.press("hold D")
    hands.asks("more")
    hands.press("#")
    table.leave(30)
    hands.press("#")
    table.sees("worst", "1000", "10")

    hands.press("hold D")
    table.sees(STEPS["exit"].question, "Look at page 6.")
    hands.press("hold *", "#")
    table.sees("End the lesson")
    hands.press("4", "PIN #", "hold #")
    assert table.room.lesson is None
    assert [r.mode for r in table.stored() if r.outcome == "won"] == [
        *("mind", "roll", "luckproof", "race")
    ]
