import pytest

from kiosk.game.screens import ClassChart
from kiosk.station.runner import Runner


def test_a_round_left_alone_asks_then_ends_as_abandoned(table):
    table.press("30#50#")
    table.wait(119)
    table.sees("TOO HIGH")
    table.wait(2)
    table.sees("ANYONE THERE?")
    table.wait(28)
    assert table.stored() == []
    table.wait(2)
    table.sees("WATCH ME HALVE")
    assert [(r.outcome, r.secret, r.guesses) for r in table.stored()] == [("abandoned", 30, (50,))]


@pytest.mark.parametrize("key", "#*BD")
def test_a_key_keeps_the_round_and_does_nothing_else(table, key):
    table.press("30#50#2")
    table.leave(125)
    table.tap(key * 2)
    table.press("0#")
    table.sees("TOO LOW 20")


@pytest.mark.parametrize(
    ("mode", "keys", "seconds"),
    [("roll", "30#50#", 125), ("luckproof", "", 125), ("luckproof", "", 500)],
    ids=["warning", "demonstration", "dark"],
)
def test_a_number_that_wakes_the_kiosk_keeps_all_its_digits(set_up, mode, keys, seconds):
    table = set_up(mode=mode)
    table.press(keys)
    table.leave(seconds)
    table.press("25#")
    assert table.round.turns[-1].guess == 25


def test_the_room_is_warned_before_a_round_is_given_up(table):
    table.press("30#50#")
    assert not table.room.warning
    table.leave(125)
    assert (table.room.warning, table.room.screen.title) == (True, "ANYONE THERE?")


@pytest.mark.parametrize(
    ("mode", "keys"),
    [
        ("roll", "30#30#"),
        ("roll", "30#50#30##"),
        ("race", "30#1"),
        ("race", "30#1####"),
        ("mind", "#3"),
    ],
    ids=["correct", "replay", "race", "growth", "mind"],
)
def test_what_a_class_is_discussing_stays(set_up, mode, keys):
    table = set_up(mode=mode)
    table.press(keys)
    before = table.read(), table.room
    table.leave(400)
    assert (table.read(), table.room) == before
    table.leave(3600)
    assert (table.wires.panel.lit, table.room) == (False, before[1])
    table.press("#")
    assert table.read() == before[0]


def test_the_chart_stays_and_so_does_the_round_under_it(table):
    table.press("30#30##*#" + "30#50#")
    table.menu("7")
    table.leave(3600)
    assert isinstance(table.room.topic, ClassChart)
    table.press("#")
    table.sees("1 round")
    table.press("**")
    table.sees("TOO HIGH 50")


@pytest.mark.parametrize("unplugged_after", [0, 125])
def test_no_round_is_given_up_behind_an_unplugged_panel(table, unplugged_after):
    table.press("30#50#")
    table.leave(unplugged_after)
    table.wires.panel.unplug()
    table.leave(3600)
    assert table.room.banner == table.faults["panel"].brief
    table.wires.panel.plug_in()
    table.leave(100)
    table.sees("TOO HIGH 50")
    assert table.stored() == []


@pytest.mark.parametrize("keys", ["30#50#", "30", "30#30#"])
@pytest.mark.parametrize("resting_dice", [b"7\n", b"3\n5\n"])
def test_rolls_that_the_game_ignores_do_not_keep_the_panel_lit(set_up, keys, resting_dice):
    table = set_up(reader={"port": "loop://"}, mode="roll")
    table.press(keys)
    table.wait(1)
    for _ in range(40):
        table.roll(resting_dice)
        table.leave(20)
    assert not table.wires.panel.lit


def test_a_roll_that_wakes_the_kiosk_counts(set_up):
    table = set_up(reader={"port": "loop://"})
    table.leave(500)
    table.roll(b"3\n5\n")
    table.press("#")
    assert table.round.secret == 35


def test_the_idle_kiosk_demonstrates_then_turns_the_panel_off(set_up):
    table = set_up(game={"idle_seconds": 10})
    table.wait(13)
    table.sees("49", "play")
    table.leave(3600)
    assert not table.wires.panel.lit
    table.hold("#")  # even a held key only wakes it
    table.sees("ROLL DIE 1")
    assert table.stored() == []


def test_a_button_wakes_it_without_entering_a_die(set_up):
    table = set_up(game={"idle_seconds": 10})
    table.leave(300)
    table.buttons("7")
    table.sees("ROLL DIE 1")


def test_a_paused_round_outlasts_an_hour_with_the_panel_off(table):
    table.press("30#50#")
    table.menu("0")
    table.press("1#*2#")
    table.sees("PAUSED")
    table.leave(3600)
    assert not table.wires.panel.lit
    table.hold("#")
    table.sees("PAUSED")
    table.hold("#")
    table.sees("TOO HIGH 50")
    table.wait(121)
    table.sees("ANYONE THERE?")


def test_the_teachers_page_does_not_stay_open(set_up):
    table = set_up(teacher={"pin": "1234"}, game={"idle_seconds": 10})
    table.menu("81234#")
    table.wait(11)
    table.sees("ROLL DIE 1")


def test_a_jump_of_the_wall_clock_changes_nothing(set_up, monkeypatch):
    jump = 0

    def own_clock(settings, wires, folder, mode, clock, random, keypad):
        monkeypatch.setattr("time.monotonic", clock)
        monkeypatch.setattr("time.time", lambda: clock() + jump)
        return Runner(settings, wires, folder, mode, random=random)

    monkeypatch.setattr("kiosk.testing.Runner", own_clock)
    table = set_up()
    table.press("30#50#")
    for jump in (86400, -86400):  # noqa: B007
        table.runner.step()
        table.sees("TOO HIGH 50")
    table.wait(121)
    table.sees("ANYONE THERE?")
