"""The win's motion, as the panel really shows it."""

import pytest

from kiosk.game.rules import Range
from kiosk.game.screens import Tumble
from kiosk.render import render
from kiosk.station.motion import FRAME_SECONDS
from kiosk.station.sounds import TUNES
from kiosk.testing import as_image
from tools.win_strip import frames_on_a_slow_bus


def win(table):
    table.press("30#50#30")
    table.tap("#")
    assert table.screen.tumble


@pytest.mark.parametrize("controller", ["ssd1306", "sh1106"])
@pytest.mark.parametrize("secret", ["7", "8097"])
def test_a_100_khz_bus_shows_every_frame_whole_and_in_order(set_up, controller, secret):
    table = set_up(game={"dice": len(secret)}, display={"controller": controller})
    shown = frames_on_a_slow_bus(table, secret)
    wanted = [as_image(render(frame)).tobytes() for frame in table.prompt.frames]
    assert [image.tobytes() for _, image in shown] == list(dict.fromkeys(wanted))
    assert 1 < shown[-1][0] < 1.3


@pytest.mark.parametrize("secret", [0, 37, 99])
def test_the_range_closes_on_the_number(secret):
    ranges = [Tumble(Range(0, 99), n).closing_on(secret) for n in range(Tumble.LANDED + 1)]
    assert (ranges[0], ranges[-1]) == (Range(0, 99), Range(secret, secret))
    assert all(secret in each for each in ranges)
    assert sorted({each.size for each in ranges}, reverse=True) == [each.size for each in ranges]


def test_the_top_note_sounds_as_the_last_die_lands():
    before_it = sum(seconds for _, seconds in TUNES["won"][:-1])
    assert before_it == pytest.approx(Tumble.LANDED * FRAME_SECONDS)


@pytest.mark.parametrize("key", "#*5")
@pytest.mark.parametrize("after", [0.7, 1.15])
def test_a_key_ends_the_motion_and_leaves_the_result_even_if_it_comes_late(table, key, after):
    win(table)
    table.wait(after)
    table.tap(key)
    table.sees("CORRECT", "in 2 guesses")
    table.wait(2)
    table.sees("CORRECT", "in 2 guesses")


def test_a_double_tap_on_the_winning_guess_does_not_spoil_it(table):
    win(table)
    table.tap("#")
    assert table.screen.tumble


def test_the_menu_opens_over_the_motion_and_gives_back_the_result(table):
    win(table)
    table.menu("*")
    table.sees("CORRECT", "in 2 guesses")


def test_hdmi_moves_too_and_speech_says_the_result_once(set_up):
    table, seen = set_up(game={"speech": True}), []
    win(table)
    table.station.watchers.append(seen.append)
    speech = table.station.snapshot.speech
    table.wait(2)
    assert "30 in 2 guesses" in speech.text
    assert {snapshot.speech for snapshot in seen} == {speech}
    assert [s.room.screen.tumble.frame for s in seen[:-1]] == list(range(1, 9))


def test_a_resumed_win_does_not_move_again(set_up):
    table = set_up(mode="mind")
    table.press("#1")
    table.tap("3")
    assert table.screen.tumble
    table.close()
    again = set_up(table.folder)
    again.sees("CORRECT", "in 2 guesses")
    assert again.tones == []


@pytest.mark.parametrize("secret", ["49", "03"])
def test_a_hit_on_the_first_guess_is_cheered_as_luck(table, secret):
    table.press(f"{secret}#{secret}##")
    table.sees("WHAT LUCK!", "Luck-proof", "menu")
    table.press("#")
    table.sees("ROLL DIE 1")


def test_luck_invites_nobody_to_a_game_that_the_teacher_has_locked(set_up):
    table = set_up(game={"one_game": True})
    table.press("49#49##")
    table.sees("WHAT LUCK!", "every time?")


def test_the_replay_names_both_middles_and_a_forced_last_guess(set_up):
    table = set_up(game={"dice": 1})
    table.press("9#5#8#9##")
    table.sees("you said 5", "middle: 4 or 5")
    assert "is 4 or 5" in table.station.snapshot.words
    table.press("##")
    table.sees("9 was the only number left.")
    table.press("#")
    table.sees("3 OF 3 HALVED")


def test_a_guess_that_followed_the_second_hint_is_not_praised(set_up):
    table = set_up(game={"dice": 1})
    table.press("7#4#")
    table.hold("#")
    table.hold("#")
    table.sees("The middle is 7.")
    table.press("7###")
    table.sees("2: FROM A HINT")
    table.press("#")
    table.sees("1 OF 2 HALVED", "Now try with no hints.")
