"""Right searches, in the styles that beginners write. They are model-written, not pupils' own."""

import textwrap

HALVING = """\
def search(low, high, roller):
    while low <= high:
        guess = (low + high) // 2
        answer = roller(guess)
        if answer == "correct":
            return guess
        elif answer == "too high":
            high = guess - 1
        elif answer == "too low":
            low = guess + 1
"""
RECURSIVE = """\
def search(low, high, roller):
    guess = (low + high) // 2
    answer = roller(guess)
    if answer == "too high":
        return search(low, guess - 1, roller)
    if answer == "too low":
        return search(guess + 1, high, roller)
    return guess
"""
MEAN = "def mean(low, high):\n    return (low + high) // 2\n"
WORKSHEET = f"""\
{MEAN}
def search(low, high, roller):
    while True:
        guess = mean(low, high)
        answer = roller(guess)
        if answer == "correct":
            return guess
        if answer == "too high":
            high = guess - 1
        else:
            low = guess + 1
"""
ASKS_FIRST = """\
def search(low, high, roller):
    guess = (low + high) // 2
    answer = roller(guess)
    while answer != "correct":
        if answer == "too high":
            high = guess - 1
        else:
            low = guess + 1
        guess = (low + high) // 2
        answer = roller(guess)
    return guess
"""
HELPER = """\
def look(a, b, roller):
    middle = (a + b) // 2
    answer = roller(middle)
    if answer == "correct":
        return middle
    elif answer == "too high":
        return look(a, middle - 1, roller)
    else:
        return look(middle + 1, b, roller)

def search(low, high, roller):
    return look(low, high, roller)
"""
MATCH = """\
def search(low, high, roller):
    while True:
        guess = (low + high) // 2
        match roller(guess):
            case "too high":
                high = guess - 1
            case "too low":
                low = guess + 1
            case _:
                return guess
"""
DICT = """\
def search(low, high, roller):
    while True:
        guess = (low + high) // 2
        moves = {"too high": (low, guess - 1), "too low": (guess + 1, high), "correct": None}
        move = moves[roller(guess)]
        if move == None:
            return guess
        low, high = move
"""
FLAG = """\
def search(low, high, roller):
    found = False
    tries = 0
    while found == False:
        guess = (low + high) // 2
        answer = roller(guess)
        tries = tries + 1
        if answer == "too high":
            high = guess - 1
        if answer == "too low":
            low = guess + 1
        if answer == "correct":
            found = True
    print("I took", tries, "tries")
    return guess
"""
COUNTING = """\
def search(low, high, roller):
    for guess in range(low, high + 1):
        if roller(guess) == "correct":
            return guess
"""
COUNTING_WHILE = """\
def search(low, high, roller):
    guess = low
    while roller(guess) != "correct":
        guess = guess + 1
    return guess
"""
OWN_GAME = """
secret = int(input("Think of a number: "))
def my_roller(guess):
    if guess > secret:
        return "too high"
    return "too low" if guess < secret else "correct"
print("Found", search(0, 99, my_roller))
"""


def edit(source, *changes):
    """The source with each old text replaced by the new text that follows it."""
    for old, new in zip(changes[::2], changes[1::2], strict=True):
        assert old in source, old
        source = source.replace(old, new)
    return source


def indented(source, spaces=4):
    return textwrap.indent(source, " " * spaces)


def search(*lines):
    return "\n    ".join(["def search(low, high, roller):", *lines]) + "\n"


def words(too_high, too_low, correct, source=HALVING):
    return edit(
        source, '"too high"', "@1", '"too low"', too_low, '"correct"', correct, "@1", too_high
    )


def after_asking(line, source=HALVING):
    return edit(source, "roller(guess)\n", f"roller(guess)\n        {line}\n")


RANDOM = "import random\n" + edit(HALVING, "(low + high) // 2", "random.randint(low, high)")
BLIND = "import random\n" + search(
    "while roller(guess := random.randint(low, high)) != 'correct': pass", "return guess"
)

# Each of these makes exactly halving's guesses.
HALVINGS = {
    "plain": HALVING,
    "the worksheet's": WORKSHEET,
    "asks before the loop": ASKS_FIRST,
    "recursive": RECURSIVE,
    "a recursive helper": HELPER,
    "a helper named search": search(
        indented(edit(RECURSIVE, ", roller", "")).strip(), "return search(low, high)"
    ),
    "an unfinished mean that it does not use": "def mean(a, b):\n    return ___\n" + HALVING,
    "match": MATCH,
    "match with choices": edit(MATCH, '"too high"', '"too high" | "h" | "high"'),
    "a dict": DICT,
    "a flag": FLAG,
    "Notepad": "\ufeff" + edit(HALVING, "\n", "\r\n"),
    "tabs": edit(HALVING, "    ", "\t"),
    "two spaces": edit(HALVING, "    ", "  "),
    "int of a half": edit(HALVING, "(low + high) // 2", "int((low + high) / 2)"),
    "floor": "import math\n" + edit(HALVING, "(low + high) // 2", "math.floor((low + high) / 2)"),
    "half the gap": edit(HALVING, "(low + high) // 2", "low + (high - low) // 2"),
    "whole floats": edit(HALVING, "// 2", "// 2.0"),
    "a mean with halves": edit(WORKSHEET, "//", "/", "= mean(low, high)", "= int(mean(low, high))"),
    "a mean of a list": "def mean(numbers):\n    return sum(numbers) // len(numbers)\n"
    + edit(HALVING, "(low + high) // 2", "mean([low, high])"),
    "other names": edit(
        HALVING,
        "roller",
        "ask",
        "(low, high,",
        "(low, top,",
        "high)",
        "top)",
        "high:",
        "top:",
        "high =",
        "top =",
    ),
    "Spanish names": edit(HALVING, "guess", "número", "answer", "respuesta"),
    "a keyword": edit(HALVING, "roller(guess)", "roller(guess=guess)"),
    "type hints": edit(
        HALVING, "low, high, roller):", 'low: int, high: int, roller) -> int:\n    "Hi"'
    ),
    "lower": edit(HALVING, "if answer", "if answer.lower()"),
    "lower and strip": edit(HALVING, "roller(guess)", "roller(guess).strip().lower()"),
    "upper": words('"TOO HIGH"', '"TOO LOW"', '"CORRECT"', HALVING).replace("r ==", "r.upper() =="),
    "title": edit(WORKSHEET, 'answer == "too high"', 'answer.title() == "Too High"'),
    "in": edit(
        HALVING,
        'answer == "too high"',
        '"high" in answer',
        'answer == "too low"',
        '"low" in answer',
    ),
    "endswith": edit(WORKSHEET, 'answer == "too high"', 'answer.endswith("high")'),
    "startswith": edit(WORKSHEET, 'answer == "correct"', 'answer.startswith("c")'),
    "first letter": edit(WORKSHEET, 'answer == "correct"', 'answer[0] == "c"'),
    "last word": words('"high"', '"low"', '"correct"').replace("r(guess)", "r(guess).split()[-1]"),
    "replace": words('"high"', '"low"', '"correct"').replace(
        "r(guess)", 'r(guess).replace("too ", "")'
    ),
    "str": edit(HALVING, "roller(guess)", "str(roller(guess))"),
    "length": edit(WORKSHEET, 'answer == "too high"', "len(answer) == 8"),
    "a list of spellings": edit(WORKSHEET, '== "too high"', 'in ["h", "high", "too high"]'),
    "a set of spellings": edit(WORKSHEET, '== "too high"', 'in {"h", "too high"}'),
    "two spellings": edit(WORKSHEET, '"correct"', '"Correct" or answer == "correct"'),
    "two spellings on two lines": edit(
        WORKSHEET,
        'answer == "correct"',
        '(answer == "Correct" or\n            answer == "correct")',
    ),
    "a harmless or": edit(HALVING, '"too low"', '"too low" or "Too low"'),
    "a spare branch": after_asking('if answer == "quit": return'),
    "a spare branch and an else": after_asking('if answer == "error": print("Oh no")', WORKSHEET),
    "checks the answer": after_asking('if answer == "" or answer is None: continue', WORKSHEET),
    "its own letters": edit(
        words('"h"', '"l"', '"c"'),
        *("roller(guess)", '{"too high": "h", "too low": "l", "correct": "c"}[roller(guess)]'),
    ),
    "named words": 'HIGH = "too high"\n' + edit(HALVING, '"too high"', "HIGH"),
    "other words": after_asking('if "Sam" == "teacher": print("Hello")', WORKSHEET),
    "a log": "log = []\n"
    + after_asking("if guess not in log: log.extend([guess, answer])", WORKSHEET),
    "the last answer": edit(
        after_asking('if answer == last: print("again")\n        last = answer', WORKSHEET),
        *("    while", '    last = "none"\n    while'),
    ),
    "a global": "tries = []\n"
    + edit(HALVING, "return guess", "tries.append(1); return guess * len(tries)"),
    "a global counter": "tries = 0\n"
    + edit(after_asking("tries += 1"), "    while", "    global tries\n    while"),
    "prints": after_asking('print("I guess " + str(guess) + f" and it is {answer}")'),
    "sleeps": "import time\n" + after_asking("time.sleep(0.05)"),
    "sleeps for long": "from time import sleep\nsleep(60)\n" + after_asking("sleep(60)"),
    "asks a name": 'name = input("Name? ")\n'
    + edit(HALVING, "return guess", "print(name); return guess"),
    "waits for Enter": after_asking('input("Press Enter")'),
    "waits at the end": HALVING + 'input("Press Enter to close")',
    "exits at the end": HALVING + "exit()",
    "its own trial": HALVING + "print(search(0, 9, lambda guess: 'correct'))",
    "its own game": HALVING + OWN_GAME,
    "a person as Roller": HALVING + 'search(0, 99, lambda guess: input(f"Is it {guess}? "))',
    "play again": HALVING + 'while input("Again? ") != "no":\n    print("Good")',
    "a main guard": HALVING + "if __name__ == '__main__':\n    input()",
    "try": edit(
        HALVING, "answer = roller(guess)", "try: answer = roller(guess)\n        except: pass"
    ),
    "enough turns": edit(HALVING, "while low <= high", "for turn in range(20)"),
    "a list of what is left": search(
        "left = list(range(low, high + 1))",
        "while True:",
        "    guess = left[(len(left) - 1) // 2]",
        "    answer = roller(guess)",
        "    if answer == 'correct': return guess",
        "    left = [n for n in left if (n < guess if answer == 'too high' else n > guess)]",
    ),
    "a class": "class Range:\n    def __init__(self, a, b): self.middle = (a + b) // 2\n"
    + edit(HALVING, "(low + high) // 2", "Range(low, high).middle"),
}

# These make other guesses, and about as few.
QUICK = {
    "rounds": edit(HALVING, "(low + high) // 2", "round((low + high) / 2)"),
    "rounds up": edit(HALVING, "(low + high) // 2", "(low + high + 1) // 2"),
    "thirds": edit(HALVING, "(low + high) // 2", "low + (high - low) // 3"),
    "random among those left": RANDOM,
    "keeps its high guess": edit(WORKSHEET, "guess - 1", "guess"),
}

SLOW = {
    "counts": COUNTING,
    "counts with while": COUNTING_WHILE,
    "counts down": edit(COUNTING, "low, high + 1", "high, low - 1, -1"),
    "counts from the middle": edit(
        ASKS_FIRST,
        "high = guess - 1",
        "guess -= 1",
        "low = guess + 1",
        "guess += 1",
        "        guess = (low + high) // 2\n",
        "",
    ),
    "tens, then ones": search(
        "guess = low + 9",
        "while roller(guess) == 'too low': guess += 10",
        "while roller(guess) != 'correct': guess -= 1",
        "return guess",
    ),
    "chooses counting": edit(COUNTING, "search", "count")
    + edit(HALVING, "search", "halve")
    + search("way = 'count'", "return (count if way == 'count' else halve)(low, high, roller)"),
}

# These are slow because they forget what they were told. The first already guesses its middle.
FORGETFUL = {
    "moves an end by one": edit(
        HALVING, "high = guess - 1", "high -= 1", "low = guess + 1", "low += 1"
    ),
    "blind": BLIND,
    "random, and tests the guess": edit(RANDOM, 'answer == "too', 'guess == "too'),
}
