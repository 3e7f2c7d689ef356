"""Two tables that differ only in a secret must tell the room exactly the same."""

import pytest

from hardware.keys.debounce import HOLD
from kiosk.web.projector.view import describe
from kiosk.words import ENGLISH


def watched(table):
    """A list that grows by all that the projector is given, so that no moment is missed."""
    told = []

    def watch(snapshot):
        told.append((snapshot.room, describe(snapshot.room, ENGLISH)))

    table.station.watchers.append(watch)
    return told


def test_the_room_learns_nothing_from_the_dice_or_a_peek_at_them(set_up):
    def told_of(secret):
        table = set_up()
        told = watched(table)
        table.buttons(secret)
        table.wires.keypad.press("9")
        table.wait(HOLD + 0.2)
        assert table.screen.peek == secret
        table.wires.keypad.release("9")
        table.wait(1)
        table.press("#50#20#")
        assert table.round.secret == int(secret)
        return told

    assert told_of("31") == told_of("47") != []


@pytest.mark.parametrize(("mode", "keys"), [("roll", "#0#"), ("classic", "1#")])
def test_the_room_learns_nothing_of_a_number_that_the_kiosk_chose(set_up, mode, keys):
    tables = [set_up(mode=mode, seed=seed) for seed in (0, 1)]
    one, other = map(watched, tables)
    for table in tables:
        table.press(keys)
    assert tables[0].round.secret != tables[1].round.secret
    assert one == other != []


def test_the_room_is_not_shown_the_pin_being_typed(set_up):
    table = set_up(teacher={"pin": "2468"})
    table.menu("8" + "24")
    table.sees("TEACHER'S PIN")
    assert table.room.screen.title == "FOR THE TEACHER"


def test_the_simulators_cup_hides_the_dice_until_the_secret_is_found(table):
    table.press("31#50#")
    assert table.station.snapshot.cup.digits is None
    table.press("31#")
    assert table.station.snapshot.cup.digits == "31"
