import pytest
from msgspec.structs import replace

from hardware.events import Fault, Recovered
from kiosk import __version__
from kiosk.game.mode import Mode
from kiosk.game.modes import MODES
from kiosk.game.prompts import Say
from kiosk.game.screens import Card
from kiosk.history.store import read_rounds

WIN = "30#50#20#30##*#"


@pytest.mark.parametrize(("key", "mode"), list(enumerate(MODES, 1)))
def test_the_menu_reaches_every_mode(table, key, mode):
    table.menu(str(key))
    assert table.round.mode == mode
    assert table.stored() == []


def test_opening_the_menu_loses_nothing_not_even_the_digit_that_star_would_delete(table):
    table.press("30#50#2")
    table.menu("*")
    table.press("0#")
    table.sees("TOO LOW 20")


def test_it_asks_before_another_game_ends_the_round(table):
    table.press("30#50#")
    table.menu("2")
    table.sees("END THIS ROUND?")
    table.press("**")
    table.sees("TOO HIGH 50")
    table.menu("2")
    table.hold("#")
    table.sees("FIND MY NUMBER")
    assert [record.outcome for record in table.stored()] == ["abandoned"]


def test_the_class_chart_counts_this_class_and_earlier_ones_are_kept(set_up):
    table = set_up()
    table.press(WIN + "03#3##*#" + "11#5#")
    table.close()
    table = set_up(table.folder)
    table.menu("7")
    table.sees("0 to 99", "2 rounds", "50% halved")
    assert table.screen.tally.rounds_by_count == {1: 1, 3: 1}
    table.menu("82")
    table.hold("#")
    table.menu("7")
    table.sees("CLASS 2", "Finish a round")
    table.press("**" + WIN)
    assert [row.class_number for row in read_rounds(table.folder)] == [1, 1, 1, 2]


def test_the_teachers_changes_work_at_once_and_survive_a_restart(set_up):
    table = set_up()
    table.menu("833" + "4" + "5" + "65" + "*")
    table.sees("Catch me in 10 guesses")
    table.close()
    table = set_up(table.folder)
    table.press("500#")
    table.sees("TOO", "from 0 to 999")
    assert "499" not in table.read()
    assert "501" not in table.read()
    assert table.round.mode == "luckproof"
    assert table.tones == []


def test_a_later_change_to_the_file_wins_for_that_key_alone(set_up):
    table = set_up()
    table.menu("8335")
    table.close()
    for dice in (4, 2):  # and putting the file back does not revive the old choice
        table = set_up(table.folder, game={"dice": dice})
        game = table.preferences.game
        assert (game.dice, game.sound) == (dice, False)
        table.close()


def test_wrong_pins_slow_down_even_if_the_menu_is_reopened(set_up):
    table = set_up(teacher={"pin": "0042"})
    table.menu("8")
    for wait in (2, 4, 8, 16, 32, 60, 60):
        table.press("4200#")
        table.press("A80042#")
        table.sees("WRONG PIN")
        table.wait(wait - 1.9)
        table.sees("WRONG PIN")
        table.wait(1)
        table.sees("TEACHER'S PIN")
    table.press("0042#")
    table.sees("Pause")


def test_a_changed_pin_holds_until_the_file_resets_it(set_up):
    def opens(folder, in_file, typed):
        table = set_up(folder, teacher={"pin": in_file})
        table.menu(f"8{typed}#")
        words = table.read()
        table.close()
        return "Pause" in words

    table = set_up(teacher={"pin": "1111"})
    table.menu("81111#" + "82222#2222#")
    table.wait(1)
    table.close()
    assert not opens(table.folder, "1111", "1111")
    assert opens(table.folder, "1111", "2222")
    assert opens(table.folder, "3333", "3333")


def test_the_hardware_test_ticks_off_each_part(set_up):
    table = set_up(reader={"port": "loop://"})
    table.menu("87#5*")
    table.buttons("9")
    table.roll(b"4\n")
    table.sees("[5]", "[*]", "[9]", "reader: 4")
    table.hold("#")
    table.sees("TEACHER")


def test_the_teachers_page_ends_with_the_version(table):
    table.menu("8##")
    table.sees("Shut down", f"Version {__version__}")
    assert f"Version {__version__}" in table.station.snapshot.words


def test_shutting_down_asks_says_goodbye_and_keeps_the_round(set_up):
    table = set_up()
    table.press("30#50#")
    table.menu("89*9")
    table.sees("kept for next time")
    table.hold("#")
    table.sees("GOODBYE")
    table.wait(5)
    assert table.exit_status == 80
    table.close()
    set_up(table.folder).sees("TOO HIGH 50")


def test_a_fault_is_named_until_the_next_key_and_again_before_each_round(table):
    table.press("30#")
    table.runner.emit(Fault("reader", "No dice reader", "Check its cable."))
    table.wait(0.1)
    table.sees("HAND OVER", "No dice reader")
    table.press("30#")
    assert "reader" not in table.read()
    table.press("#*#")
    table.sees("ROLL DIE 1", "No dice reader")
    table.menu("9")
    table.sees("Check its cable.")


@pytest.mark.oops
def test_a_mode_that_crashes_costs_its_round_and_no_more(set_up, monkeypatch, caplog):
    async def broken(round):
        await Say(Card("ABOUT TO BREAK", ()))
        raise ZeroDivisionError

    monkeypatch.setitem(MODES, "race", Mode("Broken", "Ready?", broken))
    table = set_up(mode="race")
    table.press("#")
    table.sees("OOPS")
    assert "ZeroDivisionError" in caplog.text
    table.menu("1" + WIN)
    assert [record.outcome for record in table.stored()] == ["abandoned", "won"]


async def broken_at_once(round):
    raise ZeroDivisionError


@pytest.mark.oops
def test_a_mode_that_crashes_before_its_first_prompt_leaves_the_round_as_it_was(table, monkeypatch):
    monkeypatch.setitem(MODES, "race", Mode("Broken", "", broken_at_once))
    table.press("30#50#")
    table.menu("6")
    table.hold("#")
    table.sees("OOPS")
    table.press("*30#")
    assert [(r.mode, r.guesses, r.outcome) for r in table.stored()] == [("roll", (50, 30), "won")]


@pytest.mark.oops
def test_a_starting_game_that_crashes_gives_way_to_another(set_up, monkeypatch):
    monkeypatch.setitem(MODES, "race", Mode("Broken", "", broken_at_once))
    set_up(mode="race").sees("ROLL DIE 1")


def test_a_fault_may_be_mended_while_it_is_being_read_about(table):
    table.runner.emit(Fault("reader", "No dice reader", "Check its cable."))
    table.menu("9")
    table.runner.emit(Recovered("reader"))
    table.press("#9")
    table.sees("ALL IS WELL")


def test_any_number_of_games_leaves_the_fixed_keys_alone(table, monkeypatch):
    for number in range(7, 21):
        monkeypatch.setitem(MODES, f"game{number}", replace(MODES["classic"], title=f"G{number}"))
    table.runner.emit(Fault("reader", "No dice reader", "Check its cable."))
    for key, words in {"7": "CLASS 1", "8": "TEACHER", "9": "its cable", "0": "PAUSED"}.items():
        for page in range(6):
            table.menu("#" * page + key)
            table.sees(words)
    table.menu("#" * 5)
    table.sees("[2] G20")
    table.press("2")
    assert table.round.mode == "game20"


@pytest.mark.parametrize("typed", ["246899", "24680", "02468"])
def test_a_digit_too_many_opens_nothing(set_up, typed):
    table = set_up(teacher={"pin": "2468"})
    table.menu(f"8{typed}#")
    table.sees("WRONG PIN")


def test_a_new_pin_of_five_digits_is_refused_and_a_pin_can_be_removed(set_up):
    table = set_up(teacher={"pin": "2468"})
    table.menu("82468#8" + "13579#")
    table.sees("NOT CHANGED")
    table.press("#8")
    table.hold("#")
    table.sees("PIN REMOVED")
    table.close()
    table = set_up(table.folder, teacher={"pin": "2468"})
    table.menu("8")
    table.sees("Start a new class")


def test_nothing_is_said_to_be_saved_or_kept_unless_it_is(set_up, tmp_path):
    table = set_up()
    table.menu("89")
    table.sees("Everything is saved")
    (tmp_path / "file").touch()
    table = set_up(tmp_path / "file" / "data")
    table.press("30#50#")
    table.menu("88" + "1111#1111#")
    table.wait(3)
    table.sees("NOT SAVED")
    table.press("#9")
    table.wait(3)
    table.sees("SHUT DOWN?", "will be lost")


def test_the_hardware_test_plays_its_tune_with_the_sound_off(set_up):
    table = set_up(game={"sound": False})
    table.menu("8")
    assert table.tones == []
    table.press("7", gap=1)
    assert len(set(table.tones)) == 5


def test_pausing_needs_no_pin_and_outlasts_the_menu_and_the_chart(set_up):
    table = set_up(teacher={"pin": "2468"})
    table.press("30#50#2")
    table.menu("0")
    table.menu("7**")
    table.sees("PAUSED")
    table.hold("#")
    table.press("0#")
    table.sees("TOO LOW 20")


def test_the_teacher_can_keep_the_kiosk_on_one_game(set_up):
    table = set_up(game={"mode": "luckproof"})
    table.menu("801**")
    table.close()
    table = set_up(table.folder, game={"mode": "luckproof"})
    table.menu("1")
    table.sees("ONE GAME TODAY")
    assert table.round.mode == "luckproof"
    table.menu("801")
    table.menu("1")
    table.sees("ROLL DIE 1")


def test_new_dice_wait_for_the_next_round_and_ask_nothing(set_up):
    table = set_up(teacher={"pin": "2468"})
    table.press("30#50#")
    table.menu("82468#33")
    table.sees("Dice: 3 from next round")
    table.press("2")
    table.hold("#")
    table.sees("ROLL DIE 1", "0 of 3 in")
    assert table.history.class_number == 2


def test_a_round_that_was_given_up_is_not_on_the_chart_after_a_restart(set_up):
    table = set_up()
    table.press(WIN + "11#5#")
    table.menu("2")
    table.hold("#")
    assert [record.outcome for record in table.stored()] == ["won", "abandoned"]
    table.close()
    table = set_up(table.folder)
    table.menu("7")
    assert table.screen.tally.rounds_by_count == {3: 1}
