"""Programs that Python cannot read, start or finish. They are model-written, not pupils' own.

Each has its source, the line to blame, and words that the checker must say.
"""

from kiosk.lesson import programs
from kiosk.lesson.checker import MOST_CHARACTERS
from tests.checker.right_programs import (
    COUNTING_WHILE,
    HALVING,
    MEAN,
    RANDOM,
    RECURSIVE,
    WORKSHEET,
    after_asking,
    edit,
    indented,
    search,
)
from tests.checker.wrong_programs import SAM

INNER = search(
    "tries = 0",
    "def ask(guess):",
    "    tries += 1",
    "    return roller(guess)",
    "while ask(low) != 'correct': low += 1",
    "return low",
)

NAMES = {
    "a counter outside": (
        "tries = 0\n" + after_asking("tries += 1"),
        6,
        "made outside",
        "global tries",
    ),
    "a counter in the outer function": (INNER, 4, "before it has a value"),
    "a counter made nowhere": (after_asking("tries = tries + 1"), 5, "before it has a value"),
    "answer too soon": (
        edit(HALVING, "low <= high", 'answer != "correct"'),
        2,
        "answer before it has",
    ),
    "mean = mean": (edit(WORKSHEET, "guess", "mean"), 6, "both a function and a variable"),
    "roller = roller": (edit(HALVING, "answer", "roller"), 4, "is not callable"),
    "gess": (edit(HALVING, "return guess", "return gess"), 6, "gess, but nothing here has"),
    "Roller": (edit(HALVING, "= roller", "= Roller"), 4, "Did you mean roller?"),
    "true": (edit(WORKSHEET, "True", "true"), 5, "Did you mean True?"),
    "secret": (edit(HALVING, "return guess", "return secret"), 6, "only the Roller knows"),
    "no quotes": (edit(HALVING, '"correct"', "correct"), 5, "correct, but nothing here has"),
    "no import": (edit(RANDOM, "import random\n", ""), 3, "import random"),
    "no mean": (edit(WORKSHEET, MEAN, ""), 4, "mean, but nothing here has that name"),
    "words plus a number": (after_asking('print("I guess " + guess)'), 5, "cannot mix the two"),
    "roller with no guess": (search("roller()"), 2, "one number"),
    "in a library": ("import random\n" + search("random.randint(9, 0)"), 3, "ValueError"),
    "recursion": (search("return search(low, high, roller)"), 2, "called itself"),
}

DEFINITIONS = {
    "empty": ("", None, "no search yet"),
    "no function": ("guess = 50\nanswer = roller(guess)", None, "no search yet"),
    "Search": (edit(HALVING, "def search", "def Search"), None, "def search(low, high, roller):"),
    "two arguments": (edit(HALVING, ", roller)", ")"), 1, "three arguments"),
    "roller first": (edit(HALVING, "low, high, roller", "roller, low, high"), 1, "in this order"),
    "high first": (edit(HALVING, "low, high, roller", "high, low, roller"), 1, "in this order"),
    "inside mean": (MEAN + indented(HALVING), 3, "inside the function on line 1"),
    "inside a right search": (
        HALVING + indented(SAM, 12),
        11,
        "The search on line 11 is inside the function on line 1, so it was not checked.",
    ),
    "inside a search that calls itself": (RECURSIVE + indented(SAM), 9, "was not checked"),
    "twice, the last wrong": (HALVING + SAM, 18, "ruled out", "Only the last, on line 11"),
    "twice, the first worse": (
        edit(HALVING, '"correct"', '"correct" or "c"') + edit(HALVING, "<=", "<"),
        12,
        "one short",
        "line 11",
    ),
    "called below": (HALVING + "search(0, 99, roller)", 11, "calls search for you"),
    "a slip below": (HALVING + "Print('Done')", 11, "Did you mean print?"),
    "input for the answer": (
        edit(HALVING, "roller(guess)", "input('Well?')"),
        4,
        "waits for typing",
    ),
    "input for the guess": (
        edit(HALVING, "(low + high) // 2", "int(input())"),
        3,
        "waits for typing",
    ),
    "input, retried": (
        "while True:\n  try: n = input()[9]\n  except: print('again')",
        2,
        "waits for typing",
    ),
}

SYNTAX = {
    "colon": (edit(HALVING, "high:", "high"), 2, "needs a colon"),
    "colon, before a comment": (edit(WORKSHEET, "else:", "else  # too low"), 12, "needs a colon"),
    "semicolon": (edit(HALVING, "high:", "high;"), 2, "needs a colon"),
    "else if": (edit(HALVING, "elif", "else if"), 7, "needs elif"),
    "elseif": (edit(HALVING, "elif", "elseif"), 7, "needs elif"),
    "else with a test": (
        edit(HALVING, 'elif answer == "too low"', 'else answer == "too low"'),
        9,
        "Use elif",
    ),
    "If": (edit(HALVING, " if", " If"), 5, "capital"),
    "Return": (edit(HALVING, "return", "Return"), 6, "capital"),
    "one equals": (edit(HALVING, '== "correct"', '= "correct"'), 5, "use two: =="),
    "words with no quotes": (edit(HALVING, '"too high"', "too high"), 7, "needs quotes"),
    "too low with no quotes": (edit(HALVING, '"too low"', "too low"), 9, '== "too low":'),
    "curly quotes": (edit(HALVING, '"correct"', "“correct”"), 5, "curly quote"),
    "one curly quote, last": (edit(HALVING, '"correct"', '"correct”'), 5, "curly quote"),
    "one curly quote, first": (edit(HALVING, '"correct"', '“correct"'), 5, "curly quote"),
    "an open quote": (edit(HALVING, '"correct"', '"correct'), 5, "does not close"),
    "an open bracket": (edit(HALVING, "roller(guess)", "roller(guess"), 4, "bracket"),
    "a spare bracket": (edit(HALVING, "(low + high)", "low + high)"), 3, "bracket"),
    "pasted space": (edit(HALVING, "    while", "\xa0   while"), 2, "invisible"),
    "tab and spaces": (edit(HALVING, "        answer =", "\tanswer ="), 4, "tabs"),
    "no indent": (edit(HALVING, "    return", "return"), 5, "four spaces"),
    "a line half out": (edit(HALVING, "        answer =", "      answer ="), 4, "line up"),
    "a stray space": (edit(HALVING, "answer = ", " answer = "), 4, "line up"),
    "elif out of line": (
        edit(HALVING, '        elif answer == "too low"', '            elif answer == "too low"'),
        9,
        "line up",
    ),
    "return outside": (HALVING + "return 5", 11, "outside your function"),
    "from the shell": (">>> " + HALVING, 1, "cannot read line 1"),
    "plus plus": (edit(COUNTING_WHILE, "guess = guess + 1", "guess++"), 4, "cannot read line 4"),
    "null": ("d\0e\0f\0", None, "plain text"),
    "too deep": ("x = " + "-" * 15000 + "1", None, "lines is too long"),
    "too long": (HALVING + "#" * MOST_CHARACTERS, None, "too long"),
}

STARTER = programs.MEAN.gapped + programs.SEARCH.gapped

UNFINISHED = {
    "a def alone": ("def mean(low, high):", 1, "nothing under it yet"),
    "a def and a comment": ("def mean(a, b):\n    # Later\n\n" + HALVING, 1, "nothing under it"),
    "a def with no colon or body": ("def mean(low, high)", 1, "needs a colon"),
    "an empty if": (edit(HALVING, "high = guess - 1", ""), 7, "nothing under it yet"),
    "an empty else": (edit(WORKSHEET, "low = guess + 1", ""), 12, "nothing under it yet"),
    "nothing after =": (edit(HALVING, "guess - 1", ""), 8, "Write what comes after high ="),
    "nothing after -": (edit(HALVING, "- 1", "-  # how much?"), 8, "after high = guess -"),
    "nothing after ==": (edit(HALVING, '"correct":', ""), 5, "not finished"),
    "nothing after while": (edit(HALVING, "low <= high", ""), 2, "not finished"),
    "nothing after return": (edit(WORKSHEET, "return guess", "return"), 9, "nothing after return"),
    "a mean that returns nothing": (edit(MEAN, "(low + high) // 2", ""), 2, "nothing after"),
    "the starter": (STARTER, 2, "still has a gap"),
    "the starter, with mean done": (MEAN + programs.SEARCH.gapped, 5, "mean works", "has a gap"),
    "the last gap": (edit(WORKSHEET, "guess + 1", programs.GAP), 13, "still has a gap"),
}

RUNAWAYS = {
    "endless": (search("x = 0", "while True:", "    x += 1"), 3, "round and round at line 3"),
    "endless, outside": ("while True: pass", 1, "round and round"),
    "endless, with a helper": (MEAN + search("while 1:", "    mean(1, 2)"), 4, "at line 4"),
    "endless list": (search("[0 for _ in iter(int, 1)]"), 2, "round and round"),
    "catches all": (
        search("while True:", "  try:", "    while True: pass", "  except: pass"),
        2,
        "round and round",
    ),
    "catches the Roller": (
        edit(HALVING, "    while", "    try: roller(-1)\n    except: pass\n    while"),
        2,
        "out of range",
    ),
    "a very deep line": (edit(HALVING, "guess + 1", "guess" + " + 0" * 400), None, "stuck"),
    "flood": (search("while True: print('ha' * 500)"), 2, "prints far too much"),
    "flood of lines": (search("while True: print('ha\\n' * 50)"), 2, "far too much"),
}

BROKEN = NAMES | DEFINITIONS | SYNTAX | UNFINISHED | RUNAWAYS
