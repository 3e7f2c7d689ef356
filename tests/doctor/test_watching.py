"""After its checks the doctor prints what the parts send, and the game has to make way."""

import io

import pytest

from kiosk.doctor.watch import FRAME
from kiosk.render import render


@pytest.fixture
def with_reader(build):
    shop = build('[reader]\nport = "auto"')
    shop.write("/dev/ttyACM0")
    return shop


@pytest.fixture
def playing(shop, monkeypatch):
    """The game is running, and the person answers with Enter when asked to stop it."""
    shop.units["d10-kiosk"] = "active"
    monkeypatch.setattr("sys.stdin", io.StringIO("\n"))
    return shop


def test_each_key_button_and_line_is_printed_in_order(with_reader):
    shop, wires = with_reader, with_reader.wires
    status = shop.watch(
        shop.tap(wires.keypad, "5"),
        shop.tap(wires.buttons, "4"),
        lambda: wires.reader.send(b"battery: 87\r\nRolled: 7\r\n"),
    )
    assert status == 0
    shop.says(
        "Key 5 pressed Key 5 released Dice button 4 pressed "
        'Reader sent "battery: 87", which did not count: it is not a roll in the "plain" format '
        'Reader sent "Rolled: 7" Reader rolled 7 No faults'
    )


@pytest.mark.parametrize("interface", ["i2c", "spi"])
def test_it_shows_a_frame_plays_a_tune_and_leaves_all_dark_silent_and_free(build, interface):
    shop, tones, seen = build(f'[display]\ninterface = "{interface}"'), [], []
    shop.wires.circuit.on_tone = tones.append
    assert shop.watch(lambda: seen.append(shop.wires.panel.image().tobytes())) == 0
    assert seen == [render(FRAME).tobytes()]
    assert len(set(tones) - {0}) == 4
    assert not any((shop.wires.panel.lit, tones[-1], shop.lgpio.claimed))
    assert not shop.commands, "a game that was stopped before stays stopped"


def test_with_no_panel_the_keys_are_still_printed(shop):
    shop.wires.panel.unplug()
    assert shop.watch(shop.tap(shop.wires.keypad, "5")) == 1
    shop.says("Nothing answers", "Key 5 pressed", "1 fault")


def test_a_button_on_its_nc_leg_is_named_at_once(shop):
    shop.wires.buttons.press("3")
    assert shop.watch() == 1
    shop.says("Button 3, on pin 15, is stuck down", "may be on NC")


def test_a_busy_keypad_pin_leaves_the_reader_to_watch(with_reader):
    shop = with_reader
    shop.wires.circuit.busy.add(5)
    assert shop.watch(lambda: shop.wires.reader.send(b"7\n")) == 1
    shop.says("No key or button can be tried. GPIO 5 (pin 29", "Reader rolled 7")


def test_a_reader_that_is_pulled_out_and_put_back(with_reader):
    reader = with_reader.wires.reader
    with_reader.watch(reader.unplug, reader.plug_in, seconds=1.5)
    with_reader.says("No USB reader answers", "Reader works again")


@pytest.mark.parametrize(
    ("sent", "words"), [(b"", "It sent nothing"), (b"\xfe\x80", r'"\xfe\x80" and no end of line')]
)
def test_a_reader_that_never_ends_a_line(with_reader, sent, words):
    with_reader.watch(lambda: with_reader.wires.reader.send(sent))
    with_reader.says(words)


def test_the_game_is_stopped_and_started_again(playing):
    assert playing.watch(playing.tap(playing.wires.keypad, "5")) == 0
    assert playing.commands == ["stop", "start"]
    playing.says("Key 5 pressed", "running again")


def test_the_game_may_be_left_running(playing, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.StringIO("n\n"))
    assert playing.watch() == 0
    assert not playing.commands


def test_the_game_starts_again_when_the_terminal_has_gone(playing):
    def hang_up():
        raise BrokenPipeError

    with pytest.raises(BrokenPipeError):
        playing.watch(hang_up)
    assert playing.commands == ["stop", "start"]
    assert not playing.wires.panel.lit


def test_without_the_right_to_stop_the_game(playing):
    playing.refused.add("stop")
    assert playing.watch() == 1
    playing.says("sudo d10-kiosk doctor")
    assert playing.commands == ["stop"]


def test_a_game_that_will_not_start_again(playing):
    playing.refused.add("start")
    assert playing.watch() == 1
    playing.says("Access denied", "sudo systemctl start d10-kiosk")
