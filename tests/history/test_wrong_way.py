"""Guesses that went the wrong way are counted beside each round, as its hints are.

Never make `wrong-way-counted.sqlite3` again: it stands for the stores that are in classrooms.
"""

from contextlib import closing

import pytest
from msgspec.structs import replace

from kiosk.game.round import Hints, Record
from kiosk.history.format import PAGE
from kiosk.history.history import History
from kiosk.history.store import set_aside
from kiosk.report import html_report
from tests.history.survey import csv_report
from tests.history.test_hints import COUNTED, NOT_COUNTED, copy, records, sql

# The guesses were 49, 10, 20, 30, 40, 74 and 62.
WRONG_WAY = Record("roll", 0, 99, 62, (49, 74, 62), 3, "won", Hints(0, 0), 4)
LOST = Record("classic", 1, 500, 433, (250, *range(251, 260)), 1, "lost", Hints(0, 0), 2)
IN_SAMPLE = [NOT_COUNTED, COUNTED, WRONG_WAY, LOST]


def test_three_of_seven_halved_everywhere(tmp_path):
    with closing(History(tmp_path, print)) as history:
        history.finish(WRONG_WAY)
        as_played = history.chart
    with closing(History(tmp_path, print)) as history:
        history.poll(0)
        assert history.chart == as_played
    assert [(tally.percent_halved, tally.rounds_by_count) for tally in as_played] == [(42, {3: 1})]
    page = html_report(tmp_path)
    for words in ("<b>42%</b> of guesses", "1 round, 42%", ">42%</text>", "4 guesses went the"):
        assert words in page
    assert csv_report(tmp_path).endswith(b",won,1,3,3,7,[49 74 62],0,3,4\r\n")


def test_the_count_outlasts_a_restart_and_reaches_the_class_chart(set_up):
    table = set_up()
    table.press("62#49#10#20#")
    table.close()
    table = set_up(table.folder)
    table.press("30#40#74#62#")
    assert table.stored() == [WRONG_WAY]
    table.menu("7")
    table.sees("42% halved")


def test_a_round_lost_on_the_kiosk_is_charted_as_lost(set_up):
    table = set_up(mode="classic")
    table.press("".join(f"{guess}#" for guess in range(1, 11)))
    table.menu("7")
    table.sees("1 round", "lost")
    assert not any(table.screen.tally.bars)


def test_a_lost_round_is_in_no_bar_but_its_guesses_count(tmp_path):
    with closing(History(tmp_path, print)) as history:
        for record in (LOST, replace(LOST, outcome="won", halved=5), LOST):
            history.finish(record)
        (tally,) = history.chart
    with closing(History(tmp_path, print)) as history:
        history.poll(0)
        assert history.chart == [tally]
    assert (tally.rounds, tally.lost, tally.rounds_by_count) == (3, 2, {10: 1})
    assert tally.percent_halved == 100 * 7 // 36


def test_an_older_store_says_that_it_has_no_count_and_then_gains_one(tmp_path):
    copy("hints-counted", tmp_path)
    assert "Wrong-way guesses were not recorded for 2 rounds" in html_report(tmp_path)
    with closing(History(tmp_path, print)) as history:
        history.finish(WRONG_WAY)
    assert records(tmp_path) == [NOT_COUNTED, COUNTED, WRONG_WAY]


@pytest.mark.parametrize("damaged", [False, True])
def test_a_store_with_the_count_opens_whole_even_through_a_repair(set_up, tmp_path, damaged):
    file = copy("wrong-way-counted", tmp_path)
    if damaged:
        file.write_bytes(bytes(PAGE) + file.read_bytes()[PAGE:])
    assert (set_up(tmp_path).stored(), len(set_aside(tmp_path))) == (IN_SAMPLE, damaged)


@pytest.mark.parametrize(
    "change", ["wrong_way = -1", "wrong_way = 'x'", "wrong_way = 2e9", "id = 9"]
)
def test_a_count_that_makes_no_sense_costs_only_itself(set_up, tmp_path, change):
    sql(copy("wrong-way-counted", tmp_path), f"UPDATE wrong_ways SET {change} WHERE id = 4")
    table = set_up(tmp_path)
    assert table.stored() == [*IN_SAMPLE[:3], replace(LOST, wrong_way=None)]
    assert list(table.faults) == ["old history"]


def test_a_round_left_in_play_with_no_count_resumes_and_is_counted(set_up, tmp_path):
    """The secret is 62, and the guesses so far are 49, 10 and 20. Never make this file again."""
    copy("rounds-in-play/wrong-way", tmp_path)
    table = set_up(tmp_path)
    table.press("30#40#74#62#")
    assert table.stored() == [WRONG_WAY]
