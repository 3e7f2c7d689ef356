import json
import re

import pytest
from click.testing import CliRunner

from kiosk.cli import main


def compare(*arguments):
    return CliRunner().invoke(main, ["compare", *arguments])


def test_json_has_a_count_for_each_secret():
    result = json.loads(compare("--dice", "1", "--json").output)
    strategies = result.pop("strategies")
    assert result == {"low": 0, "high": 9}
    assert list(strategies) == ["halving", "counting", "random", "parity", "scopes"]
    assert strategies["counting"] == {"worst": 10, "mean": 5.5, "guesses": list(range(1, 11))}
    assert strategies["scopes"]["passes"] == [4, 3, 2, 3, 1, 2, 2, 3, 4, 5]


def test_the_table_has_a_row_and_a_bar_for_each_strategy():
    rows = {
        line.split()[0]: line.split()[1:]
        for line in compare("--range", "1-500").output.splitlines()
        if line
    }
    assert rows["halving"][:2] == ["9", "8.00"]
    assert rows["counting"][:2] == ["500", "250.50"]
    assert len(rows["halving"][2]) < len(rows["(one"][3]) < len(rows["counting"][2])


def test_the_table_says_what_each_strategy_is():
    table = compare("--dice", "1").output
    for name in json.loads(compare("--dice", "1", "--json").output)["strategies"]:
        assert re.search(rf"^{name}: +\w.+\.$", table, re.MULTILINE)


def test_the_table_tells_one_run_of_random_from_its_true_figures():
    rows = [line.split()[:-1] for line in compare("--dice", "2").output.splitlines()]
    assert ["random", "100", "7.48"] in rows
    assert ["(one", "run)", "13", "7.09"] in rows
    stored = json.loads(compare("--dice", "2", "--json").output)["strategies"]["random"]
    assert (stored["worst"], stored["mean"]) == (13, 7.09)


@pytest.mark.parametrize(("text", "worst"), [("7-7", 1), (" 1 – 500 ", 9), ("0-100000", 17)])
def test_ranges_that_work(text, worst):
    result = json.loads(compare("--range", text, "--json").output)
    assert result["strategies"]["halving"]["worst"] == worst


@pytest.mark.parametrize(
    ("arguments", "phrase"),
    [
        (["--range", "500-1"], "1-500"),
        (["--range", "1..500"], "not a range"),
        (["--range", "-5-5"], "not a range"),
        (["--range", "1-" + "9" * 5000], "not a range"),
        (["--range", "0-250000"], "limit is 250,000"),
        (["--dice", "5"], "1<=x<=4"),
        (["--dice", "2", "--range", "1-5"], "either"),
        ([], "either"),
    ],
)
def test_refusals(arguments, phrase):
    result = compare(*arguments)
    assert result.exit_code == 2
    assert phrase in result.output
