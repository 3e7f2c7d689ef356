"""The checker, on what pupils write."""

import gc
import random
import re
import sys
import time
import tracemalloc
from itertools import count

import pytest

from kiosk.game.rules import Range
from kiosk.game.strategies import halving, score
from kiosk.lesson.checker import check, replay
from kiosk.lesson.checker.survey import spread
from kiosk.words import ENGLISH
from tests.checker.broken_programs import BROKEN
from tests.checker.right_programs import (
    ASKS_FIRST,
    BLIND,
    COUNTING,
    FORGETFUL,
    HALVING,
    HALVINGS,
    QUICK,
    RANDOM,
    RECURSIVE,
    SLOW,
    WORKSHEET,
    edit,
    search,
)
from tests.checker.wrong_programs import SAM, UNEXPLAINED, WORDS, WRONG
from tests.made_up import MADE_UP

HUNDRED = Range.of_dice(2)
WELL_DONE = "Well done! Your search finds every secret from 0 to 99."


@pytest.mark.parametrize("name", HALVINGS)
def test_halving_however_written_is_praised_and_scores_as_halving(name):
    result = check(HALVINGS[name], HUNDRED)
    assert result.sentences == [WELL_DONE]
    assert [(row.worst, row.mean) for row in result.rows] == [(7, 5.8), (7, 5.8), (100, 50.5)]


@pytest.mark.parametrize("name", QUICK)
def test_a_search_about_as_quick_as_halving_is_praised(name):
    assert check(QUICK[name], HUNDRED).sentences == [WELL_DONE]


@pytest.mark.parametrize("name", SLOW)
def test_a_far_slower_search_is_right_but_is_told_so(name):
    result = check(SLOW[name], HUNDRED)
    assert result.right
    assert result.sentences == [
        "Your search finds every secret from 0 to 99.",
        "But it is far slower than halving.",
        "Halving guesses the middle, so each answer rules out half of what is left.",
    ]


@pytest.mark.parametrize("name", FORGETFUL)
def test_a_search_that_forgets_its_answers_is_told_that_and_not_to_guess_the_middle(name):
    result = check(FORGETFUL[name], HUNDRED)
    assert result.right
    assert re.search("has ruled out|same guess twice", result.sentences[2])
    assert "middle" not in result.text(ENGLISH)


@pytest.mark.parametrize(
    "whole", [Range(5, 5), Range(0, 1), Range(0, 2), Range(1, 500), Range(10**14, 10**14 + 9)]
)
def test_any_range_is_tried_whole(whole):
    yours, best = check(HALVING, whole).rows[0], score(halving, whole)
    assert (yours.worst, yours.mean) == (best.worst, best.mean)
    assert check(COUNTING, whole).rows[0].worst == whole.size


def test_asking_again_is_right_but_counted():
    result = check(edit(HALVING, "if answer", "if roller(guess)"), HUNDRED)
    assert result.rows[0].worst > 14
    assert "the same guess twice" in result.text(ENGLISH)


def test_the_last_number_left_is_known_without_asking():
    result = check(edit(HALVING, "<=", "<") + "    return low", HUNDRED)
    assert result.rows[0].worst == 6
    assert "to save a guess" in result.text(ENGLISH)


def test_a_right_search_is_told_that_it_replaced_another():
    result = check(SAM + HALVING, HUNDRED)
    assert result.right
    assert "Only the last, on line 12, was checked." in result.sentences[-1]


def test_random_guessing_gets_the_same_result_each_time():
    first = check(BLIND, HUNDRED)
    random.random()
    assert first == check(BLIND, HUNDRED)
    assert len(replay(BLIND, HUNDRED, first.hardest)[0]) == first.rows[0].worst


def test_a_check_leaves_python_as_it_was(capsys):
    def state():
        return sys.stdin, sys.stdout, sys.stderr, time.sleep, random.getstate(), gc.isenabled()

    before = state()
    check("import random\n" + search("print(random.random())", "input()", "exit()"), HUNDRED)
    assert state() == before
    assert capsys.readouterr() == ("", "")


@pytest.mark.parametrize("name", [*WRONG, *BROKEN])
def test_a_slip_is_named_with_its_line(name):
    source, line, *phrases = (WRONG | BROKEN)[name]
    result = check(source, HUNDRED)
    text = result.text(ENGLISH)
    assert (result.right, result.line) == (False, line), text
    for phrase in phrases:
        assert phrase in text
    assert len(result.sentences) <= 3
    assert len(text) < 2500
    assert text.count("\n") < 50
    assert not re.search("Well done|kiosk|Trial|Traceback|<step>|<pupil>|0x", text)
    assert all(MADE_UP.say(sentence).startswith("«") for sentence in result.sentences)


@pytest.mark.parametrize("name", UNEXPLAINED)
def test_with_no_proof_it_says_what_happened_and_marks_no_line(name):
    result = check(UNEXPLAINED[name], HUNDRED)
    (happened,) = result.sentences
    assert re.match("Your search (is stuck|returned)", happened)
    assert (result.line, bool(result.calls)) == (None, True)


OWN_CALL = "search(0, 99, lambda guess: 'too high')"


@pytest.mark.parametrize(
    ("source", "false_hint"),
    [
        (edit(WORKSHEET, "guess + 1", "answer + 1"), "comma"),
        (edit(WORKSHEET, "return guess", "return correct"), "quotes"),
        (edit(WORKSHEET, "return guess", "return secret"), "Ask"),
        (edit(WORKSHEET, "guess - 1", "too high"), "quotes"),
        (edit(WORKSHEET, "guess - 1", "lower"), "Did you mean"),
        (edit(WORKSHEET, "high = guess - 1", "guess - 1 = high"), "=="),
        (edit(WORKSHEET, "high = guess - 1", "exit()"), "Use return"),
        ("def mean(a, b):\n  m = (a + b) / 2\n  return int(m)\n" + search("roller(49.5)"), "has /"),
        (edit(RECURSIVE, "guess - 1, roller", "guess - 1") + OWN_CALL, "take out"),
    ],
)
def test_it_does_not_guess_what_the_pupil_meant(source, false_hint):
    result = check(source, HUNDRED)
    assert not result.right
    assert false_hint not in result.text(ENGLISH)


def test_a_spare_word_does_not_make_a_slow_search_wrong():
    assert check(COUNTING + "        elif roller(guess) == 'wrong': continue", HUNDRED).right


@pytest.mark.parametrize("dice", [1, 3])
@pytest.mark.parametrize("name", ["random, high and low", "corect"])
def test_a_wrong_word_fails_with_any_dice(name, dice):
    source, line, *_ = WORDS[name]
    result = check(source, Range.of_dice(dice))
    assert (result.right, result.line) == (False, line)


def test_a_top_of_the_pupils_own_fails_only_with_more_dice():
    source = edit(HALVING, "    while", "    high = 99\n    while")
    assert check(source, HUNDRED).right
    result = check(source, Range.of_dice(4))
    assert (result.secret, result.line) == (100, 2)


def test_a_mend_is_offered_only_on_the_line_that_was_spoilt():
    """Every program here is a right one with one word or sign changed."""
    swaps = {"low": "high", "high": "guess", "guess": "low", "+": "-", "-": "+", "1": "0"}
    swaps |= {"<=": "<", "//": "/", '"too high"': '"correct"', '"too low"': '"low"', "return": ""}
    offered = 0
    for source in HALVING, ASKS_FIRST, WORKSHEET, RECURSIVE, COUNTING, QUICK["rounds"]:
        for word in re.finditer(r'"[^"]*"|\w+|//|<=|[-+]', source):
            if word[0] in swaps:
                changed = source[: word.start()] + swaps[word[0]] + source[word.end() :]
                result = check(changed, HUNDRED)
                if re.search("in place of|Write:|says only|has /", result.sentences[-1]):
                    assert result.line == source.count("\n", 0, word.start()) + 1, changed
                    offered += 1
    assert offered >= 15


def test_a_failure_shows_the_first_secret_that_fails_with_its_calls_and_printing():
    source = edit(HALVING, "<=", "<", "(guess)\n", "(guess); print(low, high)\n")
    assert check(source, Range(0, 4)).text(ENGLISH).splitlines() == [
        "Not yet. It goes wrong when the secret is 1.",
        '  roller(2) -> "too high"',
        '  roller(0) -> "too low"',
        "",
        "Your search returned nothing, and never tried 1.",
        "Line 2 stops one short, so a number is left out. Use low <= high in place of low < high.",
        "",
        "On one secret, your program printed:",
        "  0 4",
        "  0 1",
    ]


def test_a_pupils_words_cannot_work_the_terminal_or_fill_in_a_message():
    source = search(r"print('\x1b[2J\ud800<b>')", r"raise ValueError('\x07{n} %s')")
    text = check(source, HUNDRED).text(MADE_UP)
    assert "?[2J?<b>" in text
    assert "ValueError: ?{n} %s" in text


def test_a_search_too_slow_for_its_range_is_refused_early():
    readings = count()
    result = check(COUNTING, Range(1, 250_000), clock=readings.__next__)
    assert "too slow" in result.text(ENGLISH)
    assert next(readings) < 10


@pytest.mark.parametrize("size", [1, 2, 3, 4, 10, 100, 1002])
def test_the_spread_has_every_secret_once_and_the_ends_first(size):
    order = list(spread(Range(1, size)))
    assert sorted(order) == list(range(1, size + 1))
    assert set(order[:2]) == {1, size}


@pytest.mark.parametrize("dice", [2, 3, 4])
def test_the_spreads_first_secrets_reach_every_tenth_of_the_range(dice):
    first = list(spread(Range.of_dice(dice)))[:25]
    assert {secret // 10 ** (dice - 1) for secret in first} == set(range(10))
    assert {secret % 2 for secret in first[2:]} == {0, 1}


def test_with_little_time_the_result_says_how_many_secrets_were_tried():
    result = check(COUNTING, Range.of_dice(4), seconds=10, clock=count().__next__)
    text = result.text(ENGLISH)
    assert result.right
    assert "only 9 secrets, spread from 0 to 9999" in text
    assert "far slower" in text
    assert not re.search("every secret|Well done", text)
    yours, _, counting = result.rows
    assert (yours.worst, yours.mean) == (counting.worst, counting.mean)


def test_both_ends_are_tried_even_with_no_time():
    assert check(SAM, HUNDRED, seconds=0).secret == 99
    assert check(edit(RANDOM, "randint(low", "randint(1"), HUNDRED, seconds=0).secret == 0


def test_memory_does_not_grow_with_the_secrets_tried():
    # The inner function refers to itself, so only the collector can free what it holds.
    source = edit(HALVING, "    while", "    big = bytes(100_000)\n    def f(): f(big)\n    while")

    def peak(dice):
        tracemalloc.start()
        try:
            assert check(source, Range.of_dice(dice)).right
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    assert peak(3) < peak(1) + 100_000
