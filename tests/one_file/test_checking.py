"""What the page hears from the checker's worker, with no browser."""

import json
import re
import subprocess
import sys

import pytest

from kiosk.web.one_file.checking import Checking
from kiosk.web.one_file.watching import MOST_STEPS
from tests.checker.right_programs import COUNTING, HALVING, edit, search
from tests.checker.wrong_programs import SAM


def said_to(**request):
    said = []
    worker = Checking(lambda text: said.append(json.loads(text)))
    worker.step(0, json.dumps({"language": "en", "dice": 2} | request))
    return said


def ask(**request):
    return {name: value for news in said_to(**request) for name, value in news.items()}


def captions(lane):
    return [frame["caption"] for frame in lane["frames"]]


def guesses(lane):
    return [int(guess) for guess in re.findall(r"roller\((\d+)\)", " ".join(captions(lane)))]


def test_it_first_says_what_to_show_if_it_never_ends_and_the_result_waits_for_no_frames():
    said = said_to(source=HALVING)
    assert "too long" in said[0]["timedOut"]["sentences"][0]
    assert [name for news in said for name in news if name in ("result", "watch")] == [
        "result",
        "watch",
    ]


def test_a_wrong_search_comes_with_its_line_and_plays_alone_on_the_secret_that_failed():
    news = ask(source=SAM)
    result, (yours,) = news["result"], news["watch"]["lanes"]
    assert (result["right"], result["line"], result["table"]) == (False, 8, [])
    assert result["failure"][0] == "Not yet. It goes wrong when the secret is 99."
    assert news["watch"]["secret"] == 99
    assert guesses(yours)[:9] == [49, 74, 86, 92, 95, 97, 98, 98, 98]
    assert captions(yours)[1] == 'Guess 1: roller(49) → "too low". 50 numbers are left.'
    assert "--from: 0.5; --share: 0.5" in yours["frames"][1]["html"]
    assert captions(yours)[8] == 'Guess 8: roller(98) → "too low". That was ruled out already.'


def test_a_right_search_plays_its_hardest_secret_beside_halving_and_counting():
    news = ask(source=HALVING, language="de")
    assert news["result"]["table"][1] == ["deine Suche", "7", "5.80"]
    yours, halving, counting = news["watch"]["lanes"]
    assert (len(guesses(yours)), yours["frames"][:-1]) == (7, halving["frames"][:-1])
    assert (counting["name"], guesses(counting)) == ("zählen", [*range(guesses(yours)[-1] + 1)])


@pytest.mark.parametrize(
    ("source", "ending"),
    [
        (HALVING, '"correct". Your search returned 49.'),
        (edit(HALVING, "return guess", "return low"), "returned 0, but the secret is 49."),
        (edit(HALVING, "return guess", "break"), '"correct". Your search returned nothing.'),
        (edit(HALVING, "return guess", "pass"), "stuck on one guess: 49. It never returned."),
        (edit(HALVING, "return guess", "return 1 / 0"), "by zero It never returned."),
        (search("return 5"), "It made no guess. Your search returned 5 without knowing."),
    ],
)
def test_the_last_frame_says_what_the_search_returned(source, ending):
    (yours,) = ask(source=source, secret=49)["watch"]["lanes"]
    assert ending in captions(yours)[-1]
    assert "Found" not in " ".join(captions(yours))


def test_long_games_jump_to_each_ending_together():
    downwards = search(
        "for guess in range(high, low - 1, -1):",
        "    if roller(guess) == 'correct': return guess",
    )
    yours, _, counting = ask(source=downwards, dice=4, secret=7000, right=True)["watch"]["lanes"]
    assert captions(yours)[MOST_STEPS:] == [
        'Guess 3000: roller(7000) → "correct". Your search returned 7000.'
    ]
    assert guesses(counting)[MOST_STEPS - 1 :] == [2999, 7000]


def test_a_slow_search_is_tried_on_a_spread_and_is_not_said_to_find_every_secret(monkeypatch):
    monkeypatch.setattr("kiosk.web.one_file.checking.SECONDS", 0)
    result = ask(source=COUNTING, dice=4)["result"]
    assert result["table"][1][1:] == ["10000", "5000.50"]  # Those are the two ends.
    assert "every secret" not in " ".join(result["sentences"])


def test_a_program_that_cannot_start_has_nothing_to_watch():
    assert ask(source=edit(HALVING, "high:", "high"))["watch"] is None


def test_a_request_with_no_program_gets_no_answer():
    assert said_to(language="fr") == []


def test_the_worker_imports_nothing_heavy():
    script = "import sys, kiosk.web.one_file.checking; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    heavy = {"jinja2", "multiprocessing", "sqlite3", "kiosk.station", "kiosk.render", "PIL"}
    assert heavy & set(loaded) == set()
