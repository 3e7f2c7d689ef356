"""A walk through everything that the projector can show, at its widest."""

from contextlib import contextmanager

from kiosk.lesson.plans import LESSONS
from kiosk.settings import Projector
from kiosk.web.projector.server import serving
from tools.playing.players import free_port


@contextmanager
def projecting(table, address="127.0.0.1"):
    """Yields the address of this table's projector server."""
    port = free_port()
    with serving(table.runner, Projector(True, address, port)):
        yield f"http://127.0.0.1:{port}"


def tour(table):
    """On a four-dice table, yields each stop's name and some words that the view must show."""
    yield "start", "Roll the dice! 10000 numbers, from 0 to 9999"
    table.press("9990#")
    yield "hand-over", "Guessers, your turn!"
    table.press("4999#")
    yield "too-low", "4999 is TOO LOW 1 guess so far. 5000 numbers are left."
    table.press("12#")
    yield "ruled-out", "12 is ruled out already It does not count as a guess. 12 ▶"
    table.press("12345#")
    yield "refused", "NOT 12345 Pick from 5000 to 9999."
    table.hold("#")
    yield "hint", "HINT Try the middle of 5000 to 9999."
    table.leave(121)
    yield "warning", "ANYONE THERE? Press a key to keep your round."
    table.press("9999#")
    yield "too-high", "9999 is TOO HIGH 2 guesses so far. 4999 numbers are left."
    table.press("".join(f"{guess}#" for guess in range(9970, 9986)))
    yield "long-round", "9986 to 9998"
    table.press("9990#")
    yield "correct", "9990 is CORRECT 1 of 20 guesses near the middle. 1 guess went the wrong way."
    table.press("#")
    yield "replay-exact", "4999 was the exact middle Guess 1 had 4999 numbers below it and 5000"
    table.press("#")
    yield "replay-off-centre", "middle: 7499"
    table.press("*")
    yield "wrong-way", "4999 was TOO LOW, but you tried 12."
    table.press("#")
    yield "summary", "1 OF 20 HALVED Check which way to go."
    table.press("#0007#5100#7##")
    yield "replay-near", "5100 was near the middle"
    table.press("*#")
    yield "between-rounds", "2 rounds so far"
    table.menu("7")
    yield "chart", "9% of guesses were near the middle That is called halving."
    table.menu("0")
    yield "paused", "PAUSED"
    table.hold("#")
    table.menu("84*")
    table.press("0007#1234#")
    yield "range-hidden", "1234 is TOO HIGH 1 guess so far."
    table.menu("84*")
    table.menu("4")
    table.hold("#")
    yield "under-the-cup", "ROLLERS Roll 4 dice under the cup."
    table.press("#")
    yield "question", "Is it 4999?"
    table.press("1" * 13)
    yield "nothing-fits", "Lift the cup"
    table.press("6000#")
    yield "slip", "EASY TO MIX UP You said 4999 was TOO HIGH, but it was TOO LOW."
    table.menu("2")
    yield "classic", "Find my number! 500 numbers, from 1 to 500"
    table.press("".join(f"{guess}#" for guess in range(1, 11)))
    yield "lost", "It was"
    table.menu("7")
    yield "chart-lost", "14+ 1 lost"
    table.menu("3")
    yield "cast", "WHO PLAYS? 1 Roller: kiosk"
    table.press("1###")
    yield "mean", "mean(0, 9999) Type the middle. returns ?"
    table.press("4999#")
    yield "roller", "roller(4999) 1 4999 is TOO HIGH"
    table.press("1")
    yield "search", "search(0, 9999) 4999 is TOO HIGH. 1 move low"
    table.menu("6")
    table.hold("#")
    table.press("9876#")
    table.wait(2)
    yield "race", "Race to find 9876"
    table.press("#")
    yield "race-over", "★ 9877"
    table.press("#")
    yield "worst", "Guesses at worst"
    table.press("#")
    yield "tie", "ALWAYS A TIE Parity (odd or even)"
    table.press("#")
    yield "near-tie", "Scopes halves too"
    table.press("#")
    yield "growth-halving", "0 to 9999 12.4 14"
    table.press("#")
    yield "growth-counting", "0 to 9999 5001 10000"
    table.press("*")
    yield "moral", "ONE MORE DIE Ten times the numbers"
    yield from _ladder(table)
    yield from _lessons(table)


def _ladder(table):
    table.menu("5")
    yield "ladder-start", "14 guesses"
    table.press("0#1#")
    yield "ladder-guess", "1 is TOO LOW 2 guesses so far."
    _halve(table)
    yield "ladder-caught", "is CORRECT"
    table.press("#")
    yield "ladder-missed", "It can be done in 14"
    table.press("#")
    yield "ladder-costliest", "9999"
    table.press("#")
    yield "ladder-again", "TRY AGAIN?"
    table.press("1")
    yield "ladder-proof", "0 <"
    table.press("**#")
    _halve(table)
    table.press("#")
    yield "ladder-star", "You win the top star!"
    table.press("#")
    yield "ladder-top", "FROM THE START?"


def _lessons(table):
    for number, (name, lesson) in enumerate(LESSONS.items(), 1):
        table.menu(f"800{number}")
        table.hold("#")
        for step in lesson.steps:
            yield f"{name}-{step.name}", step.question
            if step.name == "try":
                table.press("#62#10#90#20#80#62#")
                yield "try-played", "Found in 5 guesses."
            elif step.replays:
                table.press("##")
                yield "trick-replay", "90 was not the middle"
            elif step.game == "race":
                table.press("#987##")
                yield f"{name}-race", "Tries each number in turn."
                table.press("#")
                yield f"{name}-worst", "halving 10 counting 1000 random 1000"
            table.hold("D")


def _halve(table):
    while not table.round.outcome:
        table.press(f"{table.round.remaining.middle}#")
