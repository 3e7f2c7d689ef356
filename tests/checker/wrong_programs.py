"""Wrong searches, with the slips that beginners make. They are model-written, not pupils' own.

Each has its source, the line to blame, and words that the checker must say.
"""

from tests.checker.right_programs import (
    ASKS_FIRST,
    COUNTING,
    COUNTING_WHILE,
    FLAG,
    HALVING,
    HELPER,
    MATCH,
    MEAN,
    RANDOM,
    RECURSIVE,
    WORKSHEET,
    after_asking,
    edit,
    indented,
    search,
    words,
)

THREE = 'only "too high", "too low" or "correct"'
SAM = edit(ASKS_FIRST, "guess - 1", "guess", "guess + 1", "guess")

WORDS = {
    "random, high and low": (words('"high"', '"low"', '"correct"', RANDOM), 8, '"high"', THREE),
    "random, one wrong word": (edit(RANDOM, '"too low"', '"low"'), 10, THREE),
    "random, in capitals": (edit(RANDOM, "too high", "TOO HIGH"), 8, THREE),
    "letters": (words('"h"', '"l"', '"c"'), 5, 'has "c"', THREE),
    "Spanish": (words('"muy alto"', '"muy bajo"', '"correcto"'), 5, '"correcto"', THREE),
    "French": (words('"trop grand"', '"trop petit"', '"correct"'), 7, '"trop grand"', THREE),
    "German": (words('"zu groß"', '"zu klein"', '"richtig"'), 5, '"richtig"', THREE),
    "higher and lower": (words('"lower"', '"higher"', '"correct"'), 7, '"lower"', THREE),
    "higher, with else": (edit(WORKSHEET, "too high", "higher"), 10, '"higher"', THREE),
    "yes": (edit(COUNTING, "correct", "yes"), 3, '"yes"', THREE),
    "incorrect": (edit(COUNTING_WHILE, '!= "correct"', '== "incorrect"'), 3, THREE),
    "corect": (edit(HALVING, "correct", "corect"), 5, 'has "corect"', THREE),
    "corect, in a while": (edit(ASKS_FIRST, "correct", "corect"), 4, '"corect"', THREE),
    "to high": (edit(WORKSHEET, "too high", "to high"), 10, '"to high"', THREE),
    "capitals": (edit(HALVING, "too high", "Too High"), 7, 'has "Too High"', THREE),
    "a bang": (edit(FLAG, '"correct"', '"Correct!"'), 12, THREE),
    "an underscore": (edit(HALVING, "too low", "too_low"), 9, THREE),
    "a space": (edit(HALVING, "too low", "too low "), 9, THREE),
    "inside the answer": (edit(WORKSHEET, 'answer == "too high"', '"High" in answer'), 10, THREE),
    "in a helper": (edit(HELPER, "too high", "big"), 6, '"big"', THREE),
    "in a match": (edit(MATCH, "too high", "high"), 5, '"high"', THREE),
    "in a list": (edit(WORKSHEET, '== "too high"', 'in ["h", "high"]'), 10, THREE),
    "after lower": (
        edit(WORKSHEET, ' == "too high"', '.lower() == "Too high"'),
        10,
        '"Too high"',
        THREE,
    ),
}

TESTS = {
    "or": (edit(HALVING, '"correct"', '"correct" or "Correct"'), 5, "always true"),
    "or, everywhere": (
        words('"too high" or "h"', '"too low" or "l"', '"correct" or "c"'),
        5,
        "always true",
    ),
    "or, in a while": (edit(ASKS_FIRST, '"correct"', '"correct" or "Correct"'), 4, "always true"),
    "not this or not that": (
        edit(ASKS_FIRST, '"correct"', '"correct" or answer != "Correct"'),
        None,
        "carried on",
    ),
    "is": (edit(HALVING, '== "too high"', 'is "too high"'), 7, "compares words with is"),
    "swapped": (words('"too low"', '"too high"', '"correct"'), 7, "wrong way"),
    "swapped, with else": (edit(WORKSHEET, "too high", "too low"), 10, "wrong way"),
    "swapped, in a match": (
        edit(MATCH, "too high", "@", "too low", "too high", "@", "too low"),
        5,
        "wrong way",
    ),
    "no test for too low": (
        edit(HALVING, '        elif answer == "too low":\n            low = guess + 1\n', ""),
        2,
        "low never changes",
    ),
}

BOUNDS = {
    "while <": (edit(HALVING, "<=", "<"), 2, "one short", "low <= high"),
    "while >": (edit(HALVING, "low <= high", "high > low"), 2, "one short", "high >= low"),
    "while !=": (edit(HALVING, "<=", "!="), 2, "one short"),
    "while <, then the guess": (edit(HALVING, "<=", "<") + "    return guess", 2, "one short"),
    "while <, then -1": (edit(HALVING, "<=", "<") + "    return -1", 2, "one short"),
    "while <, and a harmless or": (
        edit(HALVING, "<=", "<", '"too low"', '"too low" or "low"'),
        2,
        "one short",
    ),
    "while <, and a spare branch": (
        edit(after_asking('if answer == "q": return'), "<=", "<"),
        2,
        "one short",
    ),
    "while <, a spare branch and an else": (
        edit(after_asking('if answer == "q": return', WORKSHEET), "True", "low < high"),
        5,
        "one short",
    ),
    "while <, and an age asked": (
        edit(HALVING, "<=", "<") + 'age = int(input("Age?"))',
        2,
        "one short",
    ),
    "while <, and a name asked": (
        edit(after_asking('name = input("Name?")'), "<=", "<"),
        2,
        "one short",
    ),
    "while <, and a mean of halves": (
        edit(
            WORKSHEET,
            "//",
            "/",
            "= mean(low, high)",
            "= int(mean(low, high))",
            "True",
            "low < high",
        ),
        5,
        "one short",
    ),
    "recursion gives up early": (
        edit(RECURSIVE, "    guess =", "    if low >= high: return\n    guess ="),
        2,
        "one short",
    ),
    "range": (edit(COUNTING, "high + 1", "high"), 2, "one short", "Use high + 1"),
    "range from 1": (edit(COUNTING, "(low, high + 1", "(1, high + 1"), 2, "Use low in place of 1"),
    "range from 1 to 100": (edit(COUNTING, "low, high + 1", "1, 101"), 2, "Use low in place of 1"),
    "range from 1 to high": (
        edit(COUNTING, "low, high + 1", "1, high"),
        2,
        "Use low in place of 1",
    ),
    "halves from 1": (
        edit(HALVING, "    while", "    low = 1\n    high = 100\n    while"),
        3,
        "take that line out",
    ),
    "while <, and ends of its own": (
        edit(HALVING, "    while", "    low = 0\n    high = 100\n    while", "<=", "<"),
        4,
        "one short",
    ),
    "random from 1": (edit(RANDOM, "randint(low", "randint(1"), 4, "Use low in place of 1"),
    "random to 100": (
        edit(RANDOM, "randint(low, high", "randint(low, 100"),
        4,
        "Use high in place of 100",
    ),
    "Sam's": (SAM, 8, "stuck on one guess: 98", "ruled out"),
    "low is the guess": (edit(HALVING, "guess + 1", "guess"), 10, "stuck", "Use guess + 1 in"),
    "low is the guess, recursive": (edit(RECURSIVE, "guess + 1", "guess"), 7, "ruled out"),
    "signs swapped": (edit(HALVING, "- 1", "@", "+ 1", "- 1", "@", "+ 1"), 8, "Use guess - 1 in"),
    "== for =": (edit(HALVING, "high = guess", "high == guess"), 8, "Write: high = guess - 1"),
    "a sum that is not kept": (
        edit(COUNTING_WHILE, "guess = guess + 1", "guess + 1"),
        3,
        "guess never changes",
    ),
    "ends reset in the loop": (
        edit(HALVING, "        guess =", "        low = 0\n        guess ="),
        3,
        "take that line out",
    ),
    "moves the guess, not the ends": (
        edit(HALVING, "high = guess", "guess = guess", "low = guess", "guess = guess"),
        2,
        "low and high never change",
    ),
    "guess made once": (
        edit(ASKS_FIRST, "        guess = (low + high) // 2\n", ""),
        4,
        "guess never changes",
    ),
    "asked once": (edit(ASKS_FIRST, "        answer = roller(guess)\n", ""), 4, "only once"),
    "if for while": (edit(HALVING, "while", "if"), None, "needs a loop"),
    "moves the wrong end": (edit(HALVING, "high = guess", "low = guess"), 2, "high never changes"),
    "loop never starts": (edit(HALVING, "<=", ">="), None, "never asked"),
    "out of range": (search("roller(high + 1)"), 2, "out of range: 100 is not from 0 to 99"),
    "far out of range": (search("roller(10 ** 5000)"), 2, "out of range"),
}

MIDDLES = {
    "a half": (edit(HALVING, "//", "/"), 3, "guesses 49.5", "Line 3 has /"),
    "a half, twice": (edit(ASKS_FIRST, "//", "/"), 2, "Line 2 has /"),
    "a half in mean": (edit(WORKSHEET, "//", "/"), 2, "Line 2 has /"),
    "a half, and one short": (edit(HALVING, "//", "/", "<=", "<"), 3, "has /"),
    "no brackets": (edit(HALVING, "(low + high)", "low + high"), 3, "the middle"),
    "half the gap": (edit(HALVING, "(low + high)", "(high - low)"), 3, "the middle"),
    "half of high": (edit(HALVING, "(low + high)", "high"), 3, "the middle"),
    "words for a guess": (search("roller('50')"), 2, "guesses '50'"),
    "mean prints": (
        edit(WORKSHEET, "return (low + high) // 2", "print(low)"),
        2,
        "mean(0, 99) returned None",
    ),
    "only mean": (MEAN, None, "Your mean works.", "no search yet"),
    "mean, then a stub": (MEAN + search("pass"), None, "Your mean works.", "nothing"),
    "only mean, no brackets": (
        edit(MEAN, "(low + high) //", "low + high //"),
        2,
        "mean(50, 99) returned 99",
        "brackets",
    ),
    "only mean, a half": (edit(MEAN, "//", "/"), 2, "returned 49.5", "has /"),
    "only mean, one argument": ("def mean(numbers):\n    return 1", 1, "two arguments"),
}

RETURNS = {
    "pass": (search("pass"), None, "returned nothing"),
    "print": (edit(HALVING, "return guess", "print(guess); break"), None, "Use return"),
    "print, and goes on": (edit(HALVING, "return guess", "print('Got it')"), None, "carried on"),
    "break": (edit(HALVING, "return guess", "break"), None, "Use return"),
    "lost by search": (edit(RECURSIVE, "return search", "search"), 5, "Put return in front"),
    "lost once": (edit(RECURSIVE, "return search(guess", "search(guess"), 7, "Put return in front"),
    "lost by a helper": (
        edit(HELPER, "        return look", "        look"),
        7,
        "Put return in front",
    ),
    "lost everywhere": (edit(HELPER, "return look", "look"), None, "Use return"),
    "lost on the way out": (edit(HELPER, "return look(low", "look(low"), 12, "Put return in front"),
    "a secret of its own": (search("secret = 42", "return secret"), None, "never asked"),
    "lucky": (search("return low"), None, "returned 0 without knowing", "any of 0 to 99"),
    "in the loop": (
        edit(ASKS_FIRST, "    return", "        return"),
        11,
        "without knowing",
        "inside the loop",
        "lines up with line 4",
    ),
    "exit": (edit(HALVING, "return guess", "exit()"), 6, "ends the whole program"),
}

# This takes a random first guess, and then goes half way to an end that it never moves.
HALF_WAY = """\
from random import randrange

def search(low, high, roller):
    n = randrange(low, high + 1)
    while True:
        reply = roller(n)
        if reply == "correct":
            return n
        n = (n + (low if reply == "too high" else high)) // 2
"""
# Python rounds a half to the even number, so this reaches 0 but never 99.
ROUNDED = """\
def search(low, high, roller):
    n = round(high / 2)
    while (reply := roller(n)) != "correct":
        if reply == "too low":
            low = n
            n = round(n + (high - n) / 2)
        else:
            high = n
            n = round(low + (n - low) / 2)
    return n
"""
_TOP, _REST = WORKSHEET.split("return guess\n")

LAYOUTS = {
    "left under return": (
        f"{_TOP}return guess\n{indented(_REST)}",
        10,
        "Line 10 can never run, because it comes straight after the return on line 9.",
    ),
    "left under break": (
        edit(COUNTING_WHILE, "guess = guess + 1", "break\n        guess += 1"),
        5,
        "after the break",
    ),
    "ends that never move": (HALF_WAY, 5, "low and high never change"),
    "ends moved by a helper": (
        "def move(low, high): low += 1\n"
        + edit(HALVING, "high = guess - 1", "move(low, high)", "low = guess + 1", "pass"),
        3,
        "low and high never change",
    ),
    "tests left outside the loop": (
        edit(HALVING, "        if", "    if", "        elif", "    elif"),
        2,
        "low and high never change",
    ),
}

WRONG = LAYOUTS | WORDS | TESTS | BOUNDS | MIDDLES | RETURNS

# No cause can be proven for these, so the pupil must be shown only what happened.
UNEXPLAINED = {
    "rounds half the gap": ROUNDED,
    "rounds half the gap, from a random start": "import random\n"
    + edit(ROUNDED, "round(high / 2)", "random.randint(low, high)"),
    "one more turn is enough only for two dice": edit(
        after_asking("turns += 1"),
        "while low <= high",
        "turns, most = 0, 6\n    while turns < most",
    ),
    "a step that shrinks to nothing": search(
        "guess, step = 50, 25",
        "while (answer := roller(guess)) != 'correct':",
        "    guess += step if answer == 'too low' else -step",
        "    step //= 2",
        "return guess",
    ),
    "a step that shrinks, between ends that need not move": search(
        "guess, step = 50, 25",
        "while (answer := roller(guess)) != 'correct':",
        "    guess = max(low, min(high, guess + (step if answer == 'too low' else -step)))",
        "    step = step // 2",
        "return guess",
    ),
    "a harmless line under return": edit(
        HALVING, "return guess", "return guess\n            print('Found')", "+ 1", "+ 2"
    ),
    "a spare word": edit(
        after_asking('if answer == "quit": return 0', WORKSHEET), "guess + 1", "low"
    ),
    "ends kept in a list": search(
        "ends = [low, high]",
        "while (answer := roller(guess := (ends[0] + ends[1]) // 2)) != 'correct':",
        "    ends[answer == 'too high'] = guess",
        "return guess",
    ),
    "a spare word, and tests with in": edit(
        after_asking('if answer == "quit": break', WORKSHEET),
        'answer == "correct"',
        '"rect" in answer',
        'answer == "too high"',
        '"high" in answer',
        "guess + 1",
        "low",
    ),
    "numbers for answers": words("1", "-1", "0"),
    "after upper": edit(HALVING, "r(guess)", "r(guess).upper()"),
    "a wrong word beside a check": after_asking(
        'assert answer in ("too high", "too low", "correct")', words('"h"', '"l"', '"c"')
    ),
    "or, and other slips": edit(
        HALVING, '"correct"', '"correct" or "yes" or "y"', "<=", "<", "+ 1", ""
    ),
    "no comparison": edit(COUNTING, ' == "correct"', ""),
    "lower with no brackets": edit(HALVING, "if answer", "if answer.lower"),
    "the same word twice": edit(HALVING, "too low", "too high"),
    "range, down": edit(COUNTING, "low, high + 1", "high, low, -1"),
    "five turns": edit(HALVING, "while low <= high", "for turn in range(5)"),
    "steps by two": edit(HALVING, "guess + 1", "guess + 2"),
    "gives up after one": COUNTING + "        else:\n            return -1",
    "tests the guess": edit(HALVING, 'answer == "too high"', 'guess == "too high"'),
    "two guesses in turn": search("while 1: roller(5); roller(4)"),
    "percent": edit(HALVING, "//", "%"),
    "one too many": edit(HALVING, "return guess", "return guess + 1"),
    "counts on past it": search(
        "answer = ''",
        "while answer != 'correct':",
        "    answer = roller(low)",
        "    low += 1",
        "return low",
    ),
    "the tries": edit(FLAG, "return guess", "return tries"),
    "low": edit(HALVING, "return guess", "return low"),
    "the answer": edit(HALVING, "return guess", "return answer"),
    "a sentence": edit(HALVING, "return guess", 'return f"It is {guess}"'),
    "a pair": edit(FLAG, "return guess", "return guess, tries"),
    "False": edit(HALVING, "return guess", "return False"),
}
