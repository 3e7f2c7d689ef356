"""`d10-kiosk check`, with its real second process."""

import multiprocessing
import sys

import pytest
from click.testing import CliRunner

from kiosk.cli import main
from kiosk.game.rules import Range
from kiosk.lesson.checker import MOST_CHARACTERS, TIMED_OUT
from kiosk.lesson.checker.command import check_apart
from kiosk.words import ENGLISH
from tests.checker.right_programs import COUNTING, HALVING, edit, search

HUNDRED = Range.of_dice(2)


@pytest.fixture
def run(tmp_path):
    def run(data, *options):
        (tmp_path / "my search.py").write_bytes(data)
        return CliRunner().invoke(main, ["check", str(tmp_path / "my search.py"), *options])

    return run


def test_a_right_search_from_notepad_exits_with_0_and_is_compared(run):
    result = run(("# Zoë\n" + HALVING).replace("\n", "\r\n").encode("utf-8-sig"))
    assert result.exit_code == 0
    assert result.output.splitlines() == [
        "Well done! Your search finds every secret from 0 to 99.",
        "",
        "guesses       at worst   on average",
        "your search          7         5.80",
        "halving              7         5.80",
        "counting           100        50.50",
    ]


@pytest.mark.parametrize(("options", "last"), [(["--dice", "1"], 9), (["--range", "1-500"], 500)])
def test_a_wrong_search_exits_with_1_on_the_range_asked_for(run, options, last):
    result = run(edit(HALVING, " - 1", "", "guess + 1", "guess").encode(), *options)
    assert result.exit_code == 1
    assert f"the secret is {last}." in result.output


@pytest.mark.parametrize(
    ("data", "options", "words"),
    [
        (HALVING.encode("utf-16"), [], "UTF-8"),
        (b"#" * (MOST_CHARACTERS + 1), [], "20,000 characters"),
        (b"", ["--dice", "1", "--range", "0-9"], "either"),
        (b"", ["--range", "9-0"], "backwards"),
    ],
    ids=["UTF-16", "long", "both", "backwards"],
)
def test_what_cannot_be_checked_exits_with_2(run, data, options, words):
    result = run(data, *options)
    assert result.exit_code == 2
    assert words in result.output


def test_a_slow_search_exits_with_0_and_a_wrong_word_with_1(run):
    assert run(COUNTING.encode()).exit_code == 0
    assert run(edit(COUNTING, "correct", "right").encode()).exit_code == 1


def test_a_notebook_is_refused_with_what_to_do():
    result = CliRunner().invoke(main, ["check", "search.ipynb"])
    assert result.exit_code == 2
    assert "as a .py file" in result.output


def test_a_missing_file_is_named():
    result = CliRunner().invoke(main, ["check", "nowhere.py"])
    assert result.exit_code == 2
    assert "nowhere.py: No such file" in result.output


@pytest.mark.parametrize("step", ["10 ** 10 ** 10", "import threading; threading.Event().wait()"])
def test_one_long_step_is_killed(step):
    assert check_apart(search(step), HUNDRED, patience=0.3) == TIMED_OUT
    assert not multiprocessing.active_children()


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux limits the memory")
def test_memory_is_limited():
    assert "Line 2 needs more" in check_apart(search("bytes(2 ** 31)"), HUNDRED).text(ENGLISH)


def test_a_program_that_ends_python_is_wrong_and_prints_nothing(capfd):
    result = check_apart("import os\nos.write(1, b'boo')\nos._exit(0)", HUNDRED)
    assert "made Python itself stop" in result.text(ENGLISH)
    assert capfd.readouterr() == ("", "")
