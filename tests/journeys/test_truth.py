"""The kiosk tells the truth about a round."""

import pytest

from kiosk.station.edition import Edition

READER = {"port": "loop://"}


def test_the_coach_names_guesses_that_went_the_wrong_way_though_they_cost_no_try(table):
    table.press("62#49#10#20#30#40#74#62#")
    table.sees("CORRECT 62 in 3 guesses")
    table.press("#*")
    table.sees("WRONG WAY 4 TIMES", "49 was TOO LOW, but you tried 10.", "Go higher!")
    table.press("#")
    table.sees("3 OF 7 HALVED", "Check which way to go")
    assert [record.wrong_way for record in table.stored()] == [4]
    assert table.history.chart[0].percent_halved == 42


@pytest.mark.parametrize(
    ("guesses", "wrong_way"),
    [("74#90#", 1), ("49#49#", 0), ("49#74#30#", 0), ("49#100#", 0), ("49#74#80#", 1)],
    ids=[
        "up after too high",
        "the same again",
        "too far the right way",
        "too big",
        "the last answer",
    ],
)
def test_only_a_guess_on_the_wrong_side_of_the_last_answer_counts(set_up, guesses, wrong_way):
    table = set_up()
    table.press("62#" + guesses)
    table.wait(1)
    table.close()
    assert set_up(table.folder).round.record().wrong_way == wrong_way


def test_a_guess_near_the_middle_that_missed_the_goal_gets_one_story(set_up):
    table = set_up(mode="luckproof")
    table.press("40#65#80#88#92#96#94#93###")
    table.sees("2: NEAR THE MIDDLE", "Be exact to win the star.")
    table.press("#1*#")
    table.sees("2: NEAR THE MIDDLE", "middle: 70")


def test_the_price_of_the_second_hint_is_said_first_and_only_where_there_is_one(set_up):
    table = set_up(mode="luckproof")
    table.press("B")
    table.sees("[B] more help costs the star")
    table.press("B49#B")
    table.sees("Press [B] for more help")


def test_a_hint_that_tells_nothing_is_free(set_up):
    table = set_up(mode="luckproof", game={"dice": 1})
    while not table.round.outcome:
        if table.round.remaining.size <= 2:
            table.press("B")
            assert "star" not in table.read()
            table.press("B")
        table.press(f"{table.round.remaining.middle}#")
    table.press("#")
    table.sees("You win a star!")


@pytest.mark.parametrize("away", ["restart", "another game"])
def test_the_ladder_opens_on_the_next_rung_to_win(set_up, away):
    table = set_up(mode="luckproof")
    for _ in range(2):
        while not table.round.outcome:
            table.press(f"{table.round.remaining.middle}#")
        table.press("###")
    if away == "restart":
        table.close()
        table = set_up(table.folder, mode="luckproof")
    else:
        table.press("A1A5")
    table.sees("Catch me in 14 guesses")


@pytest.mark.parametrize(("key", "goal"), [("1", 4), ("2", 7), ("3", 10), ("4", 14), ("*", 7)])
def test_any_rung_can_be_chosen_and_is_resumed(set_up, key, goal):
    table = set_up(mode="luckproof")
    table.press("*" + key)
    table.sees(f"Catch me in {goal} guesses")
    table.press("5#")
    assert table.stored() == []
    table.close()
    set_up(table.folder).sees(f"goal: {goal}")


def test_leaving_the_choice_of_rung_loses_no_round(set_up):
    table = set_up(mode="luckproof")
    table.press("*A1")
    table.sees("ROLL DIE 1")
    assert table.stored() == []


def test_this_game_only_keeps_to_the_start_game_and_names_it(table):
    table.press("A86201")
    table.sees("Only: Classic 500")
    table.press("**")
    table.sees("FIND MY NUMBER")
    table.press("A1")
    table.sees("ONE GAME TODAY", "Classic 500")


def test_a_round_under_way_is_finished_before_the_lock_takes_over(table):
    table.press("30#A86201**30#")
    table.sees("CORRECT 30")
    table.press("##")
    table.sees("FIND MY NUMBER")


def test_with_the_simulators_reader_unplugged_the_screen_names_keys_that_work(set_up):
    table = set_up(browser=True, reader=READER)
    table.sees("Press Roll a die")
    table.press("4")
    table.unplug("reader")
    assert "Roll a die" not in table.station.snapshot.words
    table.press("*")
    assert "Roll a die" not in table.read()
    table.sees("[0-9] type it")
    table.plug_in("reader")
    table.sees("Press Roll a die")


def test_on_a_laptop_digits_set_no_secret_until_real_dice_are_chosen(set_up):
    table = set_up(edition=Edition(browser=True, own_device=True))
    table.press("50")
    table.sees("0 of 2 in")
    table.ask("real dice")
    table.press("50")
    table.sees("READY?")


def test_a_groups_device_keeps_the_secret_of_lesson_1_until_it_moves_on(set_up):
    laptop = Edition(browser=True, own_device=True)
    table = set_up(edition=laptop)
    table.ask("join lesson")
    table.close()
    table = set_up(table.folder, edition=laptop)
    table.buttons("30")
    table.press("#90#80#")
    table.ask("hint")
    table.sees("No hint just now")
    table.press("30#")
    for _ in range(4):
        table.press("#")
        assert not any(word in table.read().lower() for word in ("middle", "halv"))
    table.ask("move on")
    table.ask("hint")
    table.sees("Try the middle", "[0-9] guess")
    table.preferences.choose("mode", "classic")
    table.preferences.choose("one_game", True)
    table.ask("menu")
    table.press("1")
    table.sees("has chosen Classic 500")


def test_a_groups_link_leaves_a_lesson_that_the_browser_had_stored(set_up):
    laptop = Edition(browser=True, own_device=True)
    table = set_up(edition=laptop)
    table.ask("start lesson 2")
    table.close()
    visit = set_up(table.folder, edition=Edition(True, True, pupil=True, joins_lesson=True))
    assert (visit.room.lesson, visit.room.hides_middle) == (None, True)
    visit.ask("move on")
    visit.close()
    assert set_up(table.folder, edition=laptop).room.lesson
