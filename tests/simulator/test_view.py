"""What the player's page is sent, and what the teacher's form does, without a browser."""

from random import Random

import msgspec
import pytest

from kiosk.game.modes import MODES
from kiosk.web.player.form import TeachersForm
from kiosk.web.player.labels import LABELS
from kiosk.web.player.messages import ChooseSetting, FormClosed, TryPin
from kiosk.web.player.view import PlayerView
from tests.player import next_keys


def state(table):
    return PlayerView(table.settings, LABELS).describe(table.station.snapshot, None, b"", ())


def labels(table, place):
    return [button.label for button in state(table)["controls"][place]]


def test_nothing_that_is_sent_depends_on_the_secret_until_it_is_found(set_up):
    sent = []
    for secret in ("12", "37"):
        table = set_up(browser=True)
        table.press(f"{secret}#50#")
        sent.append(msgspec.json.encode(state(table)))
    assert b"50 is too high" in sent[0]
    assert sent[0] == sent[1]


def test_the_number_line_obeys_a_hidden_range(set_up):
    table = set_up(browser=True, game={"show_range": False})
    table.press("30#50#")
    line = state(table)["line"]
    assert line["lit"] is None
    assert "band" not in line["html"]
    assert "49" not in line["html"]


def test_the_cup_shows_the_kiosks_own_roll_at_the_reveal(set_up):
    table = set_up(browser=True)
    table.press("#")
    assert state(table)["tray"]["faces"] == ["", ""]
    secret = table.round.secret
    table.press(f"{secret}#")
    tray = state(table)["tray"]
    assert tray["revealed"]
    assert tray["faces"] == list(f"{secret:02}")


def test_menu_and_pause_keep_their_places_whatever_else_is_offered(set_up):
    table = set_up(browser=True, game={"speech": True})
    for keys, first in [("", "Hint"), ("30", "Peek"), ("#", "Hint")]:
        table.press(keys)
        assert labels(table, "beside") == [first, "Menu", "Pause", "Repeat"]


def test_a_lessons_question_adds_no_second_menu_button(set_up):
    table = set_up(browser=True)
    table.ask("start lesson 1")
    assert labels(table, "beside") == ["Hint", "Menu", "Pause"]


def test_hash_and_star_say_what_they_do_now(set_up):
    table = set_up(browser=True)
    for keys, star, hash in [
        ("", "", "Kiosk rolls"),
        ("30", "Undo", "Go"),
        ("#5", "Erase", "Enter"),
    ]:
        table.press(keys)
        assert state(table)["controls"]["words"] == {"*": star, "#": hash}


def test_the_menu_is_one_list_with_no_pages_to_turn(set_up):
    table = set_up(browser=True)
    table.ask("menu")
    games = [mode.title for mode in MODES.values()]
    others = ["Class chart", "Teacher", "What is wrong?", "Pause", "Back"]
    assert labels(table, "answers") == games + others


@pytest.mark.parametrize("mode", MODES)
def test_whatever_a_games_screen_names_can_be_pressed(set_up, mode):
    table, random = set_up(browser=True, mode=mode), Random(0)
    for _ in range(25):
        for key in next_keys(table, random):
            controls = state(table)["controls"]
            buttons = {button.name for button in controls["answers"] + controls["beside"]}
            on_the_keypad = "" if controls["answers"] else controls["keys"]
            for action in table.live.actions:
                if action.name and "browser" in action.shown_on:
                    assert action.name in buttons or action.keys[0] in on_the_keypad, table.words
            table.press(key)


def test_a_pin_guards_the_form_until_it_is_typed_and_again_once_the_form_closes(set_up):
    table = set_up(browser=True, teacher={"pin": "2468"})
    form = TeachersForm(table.station)

    def can_choose(dice):
        form.hear(ChooseSetting("dice", str(dice)))
        assert form.describe()["locked"] == (table.station.dice != dice)
        return table.station.dice == dice

    assert not can_choose(1)
    form.hear(TryPin("1111"))
    form.hear(TryPin("2468"))
    assert not can_choose(1)
    assert "Wait 2 seconds" in form.describe()["refusal"]
    table.wait(2)
    table.press("*")
    form.hear(TryPin("2468"))
    assert can_choose(1)
    form.hear(FormClosed())
    assert not can_choose(3)
    form.hear(ChooseSetting("speech", True))
    assert table.preferences.game.speech
