"""Classes that guess at random must not seem to learn, and classes that learn must."""

from collections import Counter
from random import Random
from statistics import mean

import pytest
from msgspec.structs import replace

from kiosk.game.round import Record
from kiosk.game.rules import Range
from kiosk.report.classes import ClassRounds
from kiosk.report.trend import halved_by_chance, percent_halved, share_by_chance
from tests.history.survey import played

CLASSES = 500


def trend(records):
    rounds = ClassRounds()
    for record in records:
        rounds.add(record)
    return rounds.trend


def test_random_classes_rise_no_more_often_than_they_fall():
    random, shown, said, above_chance = Random(0), Counter(), Counter(), []
    for _ in range(CLASSES):
        turns = [played(random, skill=0) for _ in range(8)]
        # The same rounds in reverse order are just as likely, and must show the opposite.
        found, mirror = trend(turns), trend(turns[::-1])
        for each in (found, mirror):
            first, last = map(percent_halved, each.halves)
            shown[(last > first) - (last < first)] += 1
            said[each.change] += 1
        halved, by_chance = zip(
            *((round.halved, round.by_chance) for round in found.rounds), strict=True
        )
        above_chance.append(sum(halved) - sum(by_chance))
    assert shown[1] == shown[-1] > 0.9 * CLASSES
    assert said["rise"] == said["fall"] < 0.03 * said.total()
    assert mean(above_chance) == pytest.approx(0, abs=0.3)  # A class makes about 50 guesses.


def test_a_class_that_learns_is_told_so():
    random, skills = Random(0), (0, 0, 0, 0, 0.5, 1, 1, 1)
    said = Counter(trend(played(random, skill=s) for s in skills).change for _ in range(100))
    assert said["rise"] > 90


def test_no_round_is_left_out_whatever_its_place_game_or_range():
    random = Random(0)
    records = [played(random, dice=3), *(played(random) for _ in range(3))]
    first, last = trend([*records, played(random, "luckproof", dice=1)]).halves
    assert [round.whole.high for round in (*first, *last)] == [999, 99, 99, 99, 9]


def test_a_move_to_a_range_where_chance_does_better_is_seldom_called_a_rise():
    random, dice = Random(0), [4] * 20 + [1] * 20
    classes = [trend(played(random, dice=n, skill=0) for n in dice) for _ in range(100)]
    assert mean(percent_halved(c.halves[1]) - percent_halved(c.halves[0]) for c in classes) > 10
    assert Counter(each.change for each in classes)["rise"] <= 5


def test_a_class_that_stops_going_the_wrong_way_has_risen_and_chance_stays_put():
    direct = Record("roll", 0, 99, 62, (49, 74, 62), 3, "won", wrong_way=0)
    found = trend([replace(direct, wrong_way=4)] * 4 + [direct] * 4)
    assert (*map(percent_halved, found.halves), found.change) == (42, 100, "rise")
    assert len(set(map(share_by_chance, found.halves))) == 1


def test_chance_follows_the_games_own_rule():
    for high in range(300):
        share = mean(map(Range(0, high).halved_by, range(high + 1)))
        assert halved_by_chance(Record("roll", 0, high, 0, (0,), 0, "won")) == pytest.approx(share)
