"""A child who cannot see the panel: all that they know is what the station says."""

import re

import pytest

from kiosk.game.modes import MODES
from kiosk.game.screens import Card
from kiosk.render.sentences import spoken
from kiosk.station.menus.dialogs import NO, YES


@pytest.fixture
def listen(set_up):
    def listen(mode=None, game=(), **settings):
        table = set_up(mode=mode, game={"speech": True, **dict(game)}, **settings)
        table.heard = [table.station.snapshot.speech]

        def hear(snapshot):
            if snapshot.speech != table.heard[-1]:
                table.heard.append(snapshot.speech)

        table.station.watchers.append(hear)
        return table

    return listen


def last(table):
    return table.heard[-1].text


def answer(guess, secret=37):
    return "1" if int(guess) > secret else "2" if int(guess) < secret else "3"


def middle(low, high):
    return f"{(int(low) + int(high)) // 2}#"


HABITS = {
    r"Roll die (\d)": lambda die: "37"[int(die) - 1],
    r"(\d+) to (\d+) remain": middle,
    r"from (\d+) to (\d+)\..*Type a guess": middle,
    r"Only (\d+) remains": lambda only: f"{only}#",
    r"Is it (\d+)\?": answer,
    r"Mean: (\d+), (\d+)\..*Type the middle": middle,
    r"is too (\w+)\. Press 1: move low": lambda way: "2" if way == "high" else "1",
    r"(\d+) is too (\w+)\. What is": lambda n, way: f"{int(n) + (-1 if way == 'high' else 1)}#",
    r"Press hash": lambda: "#",
}


@pytest.mark.parametrize("mode", MODES)
def test_a_whole_round_is_played_by_ear(listen, mode):
    table = listen(mode)
    first = table.round
    for _ in range(80):
        found, habit = next(
            (found, habit)
            for cue, habit in HABITS.items()
            if (found := re.search(cue, last(table)))
        )
        table.press(habit(*found.groups()), down=0.3, gap=0.5)
        if table.round is not first:
            break
    assert table.round is not first
    assert [(round.mode, round.outcome) for round in table.stored()] == [(mode, "won")]


def test_a_guess_is_echoed_and_then_judged(listen):
    table = listen()
    table.press("30#50#")
    assert [speech.text.split(" Press")[0] for speech in table.heard[-3:]] == [
        "5.",
        "50.",
        "50 is too high. 0 to 49 remain. 1 so far.",
    ]


def test_a_hidden_range_is_not_spoken(listen):
    table = listen(game={"show_range": False})
    table.press("30#50#")
    table.hold("#")
    table.press("100#")
    assert "49" not in str(table.heard)


@pytest.mark.parametrize("mode", ["roll", "race", "mind"])
def test_what_is_said_does_not_depend_on_the_dice(listen, mode):
    def heard(dice):
        table = listen(mode, reader={"port": "loop://"})
        table.roll(f"{dice[0]}\n".encode())
        table.buttons(dice[1])
        table.hold("9")
        table.press("#")
        words = table.station.snapshot.words
        table.menu("2")
        table.hold("#")  # so that the next table starts afresh
        return [speech.text for speech in table.heard[:-3]], words

    assert heard("87") == heard("64")


def test_a_pin_is_never_spoken(listen):
    table = listen(teacher={"pin": "8642"})
    table.menu("8")
    start = len(table.heard)
    table.press("8642")
    assert {speech.text for speech in table.heard[start:]} == {
        "Teacher's pin. Type four digits. Press star: back. Press hash: enter."
    }
    assert "8642" not in spoken(Card("PIN: 8642", ("8642",), private=True))


def test_holding_0_says_it_again_and_changes_nothing(listen):
    table = listen()
    for keys in ("", "3", "0#", "5", "0#", "30#", "#"):
        table.press(keys)
        screen, said = table.screen, table.heard[-1]
        table.hold("0")
        assert table.screen == screen
        assert (table.heard[-1].serial, last(table)) == (said.serial + 1, said.text)
    assert table.stored()[0].guesses == (50, 30)


def test_with_speech_off_nothing_is_said_and_a_slow_0_is_a_digit(listen):
    table = listen(game={"speech": False})
    table.press("30#50#", down=0.03)
    table.press("2")
    table.hold("0")
    assert table.screen.number == "20"
    assert [speech.text for speech in table.heard] == [""]
    assert table.station.snapshot.words.startswith("20.")


def test_a_double_tap_does_not_cut_the_news_short(listen):
    table = listen()
    table.press("30#50")
    before = len(table.heard)
    table.tap("##", down=0.08, gap=0.15)
    assert len(table.heard) == before + 1


def test_the_teacher_turns_speech_on_and_off(listen):
    table = listen(game={"speech": False})
    table.menu("802")
    assert "Hold 0 to hear a screen again" in last(table)
    table.press("#2")
    assert last(table) == ""


def test_a_fault_is_said_once_and_an_empty_room_is_not_lectured(listen):
    table = listen()
    table.press("30#")
    before = len(table.heard)
    table.buttons("4")
    table.leave(1000)
    assert [speech.text.split(".")[0] for speech in table.heard[before:]] == [
        "Use the keypad now",
        "Anyone there? Press a key to keep your round",
        "I am waiting for a player",
        "The screen is asleep",
    ]


def test_capitals_are_not_left_for_a_voice_to_spell():
    card = Card("IS IT A?", ("It was TOO LOW. Use a USB stick.",), (NO, YES))
    assert (
        spoken(card) == "Is it A? It was too low. Use a USB stick. Press star: no. Hold hash: yes."
    )
