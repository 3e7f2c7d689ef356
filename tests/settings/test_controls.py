"""What the teacher's page, the browser's form and a class link are drawn from."""

from contextlib import closing

import pytest

from kiosk.history.history import History
from kiosk.settings import CONTROLS, check, in_browser
from kiosk.settings.preferences import Preferences


def test_the_entries_keep_their_numbers_and_words(card):
    game = card.write("").start().game
    assert {control.keys: control.line(game) for control in CONTROLS.values()} == {
        "3": "Dice: 2",
        "4": "Range: shown",
        "5": "Sound: on",
        "6": "Start: Roll & Guess",
        "01": "This game only: off",
        "02": "Speech: off",
        "03": "Language: English",
    }


def test_this_game_only_keeps_to_the_start_game_and_names_it(card):
    card.write("").start(mode="classic", one_game=True)
    with card.running() as preferences:
        assert preferences.first_game == "classic"
        assert CONTROLS["one_game"].line(preferences.game) == "Only: Classic 500"


@pytest.mark.parametrize("name", CONTROLS)
def test_every_value_can_be_chosen_written_in_the_file_and_put_in_a_link(card, name):
    control, lines = CONTROLS[name], set()
    for value in control.values:
        card.write("").start(**{name: value})
        assert getattr(card.start().game, name) == value
        assert getattr(check({"game": {name: value}}).game, name) == value
        assert control.read(control.text(value)) == value
        lines.add(control.line(card.game))
    assert len(lines) == len(control.values)


@pytest.mark.parametrize(
    ("name", "text", "value"),
    [
        ("sound", "0", False),
        ("sound", "True", True),
        ("sound", "loud", None),
        ("dice", " 1", 1),
        ("dice", "5", None),
        ("dice", "on", None),
        ("language", "ES", "es"),
        ("language", "", None),
        ("mode", "chess", None),
    ],
)
def test_a_links_text_is_read_or_refused(name, text, value):
    assert CONTROLS[name].read(text) == value


def test_a_link_wins_for_one_visit_and_a_browser_has_no_pin(card):
    card.write("").start(language="de", dice=3, pin="2468")
    link = in_browser({"language": "es", "dice": 1, "sound": False})
    with closing(History(card.data, lambda event: None)) as history:
        visit = Preferences(link, history)
        assert (visit.language.code, visit.game.dice, visit.game.sound) == ("es", 1, False)
        assert (visit.pin, visit.locked) == ("", False)
        visit.choose("dice", 4)
        assert (visit.language.code, visit.game.dice) == ("es", 4)
    assert (card.start().game.language, card.game.dice, card.game.sound) == ("de", 4, True)
