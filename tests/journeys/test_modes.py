import itertools
import re
from statistics import mean

import pytest

from kiosk.game.round import Hints, Record
from kiosk.game.rules import judge
from kiosk.game.screens import Race
from kiosk.game.strategies import score, strategies
from kiosk.render import draw

ANSWER_KEYS = {"TOO HIGH": "1", "TOO LOW": "2", "CORRECT": "3"}


@pytest.fixture
def draws(monkeypatch):
    """Fix the number that the kiosk picks."""
    return lambda number: monkeypatch.setattr("random.Random.randint", lambda *_: number)


def test_the_well_known_game_takes_nine_guesses_and_each_halves(set_up, draws):
    draws(357)
    table = set_up(mode="classic")
    table.sees("10 guesses left", "1 to 500")
    verdicts = dict.fromkeys([250, 315, 345, 352, 356], "TOO LOW")
    for n, guess in enumerate([250, 375, 315, 345, 360, 352, 356, 358], 1):
        table.press(f"{guess}#")
        table.sees(f"{verdicts.get(guess, 'TOO HIGH')} {guess}", f"{10 - n} tries left")
    table.press("357#")
    table.sees("CORRECT 357 in 9 guesses")
    table.press("#*")
    table.sees("9 OF 9 HALVED", "9 guesses are enough")


@pytest.mark.parametrize(
    ("secret", "words", "outcome"), [(10, "CORRECT 10", "won"), (357, "GOOD TRY! 357", "lost")]
)
def test_classic_ends_on_the_tenth_counted_guess(set_up, draws, secret, words, outcome):
    draws(secret)
    table = set_up(mode="classic")
    table.press("0#")
    table.sees("Pick from 1 to 500")
    table.press("1#1#501#2#3#4#5#6#7#8#9#10#")
    table.sees(words)
    assert table.stored() == [
        Record("classic", 1, 500, secret, (*range(1, 11),), 0, outcome, Hints(0, 0), 0)
    ]


def test_halving_takes_exactly_seven_against_luckproof_which_then_shows_its_answers(set_up):
    table = set_up(mode="luckproof")
    table.sees("Catch me in")
    table.press("49#")
    while bounds := re.search(r"(?:ONLY (\d+)|(\d+) to (\d+))$", table.read()):
        table.press(f"{bounds[1] or (int(bounds[2]) + int(bounds[3])) // 2}#")
    table.sees("CORRECT", "in 7 guesses")
    (record,) = table.stored()
    proof = ""
    table.press("##")
    for key in "1##":
        table.press(key)
        proof += table.read()
    for guess in record.guesses:
        assert re.search(
            rf"\b{guess} [<>=] {record.secret} {judge(guess, record.secret).words}", proof
        )


def play_role(table, secret):
    """Do what the screen asks, knowing only what it shows (and, as Roller, the secret)."""
    words = table.read()
    if asked := re.match(r"IS IT (\d+)", words):
        table.press(ANSWER_KEYS[judge(int(asked[1]), secret).words])
    elif "by the children" not in words:
        table.press("#")
    elif call := re.match(r"mean\((\d+), (\d+)\)", words):
        table.press(f"{(int(call[1]) + int(call[2])) // 2}#")
    elif call := re.match(r"roller\((\d+)\)", words):
        table.press(ANSWER_KEYS[judge(int(call[1]), secret).words])
    elif fact := re.search(r"(\d+) is TOO (LOW|HIGH)", words):
        table.press(f"1{int(fact[1]) + 1}#" if fact[2] == "LOW" else f"2{int(fact[1]) - 1}#")
    else:
        table.press("#")
    return words


@pytest.mark.parametrize("cast", list(itertools.product(["children", "kiosk"], repeat=3)))
def test_every_mix_of_scopes_finds_the_secret_and_each_role_sees_only_its_own(set_up, draws, cast):
    draws(37)
    table = set_up(mode="scopes")
    players = dict(zip(["roller", "search", "mean"], cast, strict=True))
    for key, (role, player) in enumerate(players.items(), 1):
        if f"{role.title()}: {player}" not in table.read():
            table.press(str(key))
    table.press("#")
    turns = []
    while not table.round.outcome:
        turns.append(play_role(table, 37))
    table.sees("search(0, 99)", " 37 ")
    table.press("##")
    assert table.stored() == [
        Record("scopes", 0, 99, 37, (49, 24, 36, 42, 39, 37), 6, "won", Hints(0, 0), 0)
    ]
    for role, player in players.items():
        own = [words for words in turns if words.startswith(f"{role}(")]
        assert len(own) >= 6
        assert all(f"played by the {player}" in words and "can't see" in words for words in own)
    first_two_guesses = turns[: next(n for n, words in enumerate(turns) if "36" in words)]
    assert not any("37" in words for words in first_two_guesses)
    assert not any(re.search("48|99", words) for words in turns if words.startswith("roller("))


def test_a_childs_mean_and_bounds_are_checked(set_up, draws):
    draws(37)
    table = set_up(mode="scopes")
    table.press("##40#")
    table.sees("mean(0, 99)", "Try half of 99")
    table.press("50#")  # the upper middle passes
    table.sees("roller(50)", "TOO HIGH")
    table.press("#1")
    table.sees("It is under 50")
    table.press("251#")
    table.sees("high is just under 50")
    table.press("50#")
    table.sees("It cannot be 50", "So high = 49")
    table.press("#")
    table.sees("low = 0 high = 49")


def test_mind_catches_a_wrong_answer_and_shows_which(set_up):
    table = set_up(mode="mind")
    table.press("#11")  # with 37 under the cup, the second is wrong: 24 is too low
    while "NO NUMBER FITS" not in table.read():
        play_role(table, 37)
    table.press("37#")
    table.sees("You said 24 was TOO HIGH, but it was TOO LOW")
    assert [(r.secret, r.outcome) for r in table.stored()] == [(37, "lost")]


def test_the_race_runs_by_itself_and_counting_keeps_nobody_waiting(set_up):
    table = set_up(mode="race", game={"dice": 4, "idle_seconds": 10})
    table.press("9999#")
    table.wait(1)
    assert [lane.guesses for lane in table.screen.lanes] == [1] * 5
    table.wait(15)
    table.sees("halving found in 14", "counting found in 10000", "parity found in 14")
    table.press("####")
    table.sees("Guesses: halving", "1 2.9 4 2 5.8 7 3 9.0 10 4 12.4 14")
    table.press("#")
    table.sees("Guesses: counting", "1 5.5 10 2 50.5 100 3 501 1000 4 5001 10000")


@pytest.mark.parametrize("key", "5#*")
def test_any_key_skips_to_the_end_of_the_race(set_up, key):
    table = set_up(mode="race")
    table.press("99#" + key)
    assert isinstance(table.screen, Race)
    assert all(lane.finished for lane in table.screen.lanes)


def test_a_mean_or_a_bound_that_is_wrong_twice_is_given(set_up, draws):
    draws(37)
    table = set_up(mode="scopes")
    table.press("##40#41#")
    table.sees("Half of 99 is about 49")
    table.press("49##2" + "1#2#")
    table.sees("Type 48")


def test_scopes_keeps_its_cast_between_rounds_and_through_a_restart(set_up):
    table = set_up(mode="scopes")
    table.press("123#" + "###3##")
    table.sees("Roller: children", "Search: kiosk", "Mean: kiosk")
    table.press("##")
    before = table.read()
    table.close()
    assert set_up(table.folder).read() == before


def test_mind_asks_in_a_childs_words_and_star_takes_an_answer_back(set_up):
    table = set_up(mode="mind")
    table.press("#*")
    table.sees("IS IT 49?", "No, 49 is too high")
    table.press("11**2")
    table.sees("IS IT 74?")


def test_the_races_dice_say_that_it_is_the_race(set_up):
    table = set_up(mode="race")
    for key in "30#":
        table.sees("RACE")
        table.press(key)


def test_a_race_that_halving_loses_is_called_luck_and_the_worst_cases_follow(set_up):
    table = set_up(mode="race")
    table.press("01#" + "1")
    table.sees("LUCK WON!", "halving found in 7", "counting lucky! 2")
    assert "Counting took 2 guesses. That was luck." in table.station.snapshot.words
    table.press("#")
    table.sees("Guesses at worst", "halving 7 counting 100 random 100 parity 7 scopes 8")


def test_a_race_that_halving_wins_says_nothing_of_luck(set_up):
    table = set_up(mode="race")
    table.press("49#" + "1")
    table.sees("RACE TO 49", "halving found in 1")
    assert "luck" not in table.read().lower()


def test_the_growth_charts_share_a_scale(set_up):
    def bars():
        rows = draw(table.screen).image.rows
        return [(rows[y] >> 82 & 2**37 - 1).bit_count() - 1 for y in (25, 35, 45, 55)]  # top edges

    table = set_up(mode="race")
    table.press("30#1####")
    halving = bars()
    table.press("#")
    assert (halving, bars()) == ([7, 13, 18, 25], [18, 36, 36, 36])


def test_no_random_lane_can_beat_its_chart(set_up):
    table = set_up(mode="race")
    table.press("30#1######")
    table.sees("Guesses: random")
    cost = table.screen.costs[0]
    scores = [score(strategies(seed)["random"], cost.whole) for seed in range(3000)]
    assert 6 < max(result.worst for result in scores) <= cost.worst == 10
    assert cost.mean == pytest.approx(mean(result.mean for result in scores), abs=0.02)
