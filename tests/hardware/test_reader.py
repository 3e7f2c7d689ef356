from types import SimpleNamespace

import pytest

from hardware.reader.port import ReaderPort
from hardware.settings import Reader as Settings
from tests.cable import Cable


@pytest.mark.parametrize(
    ("dice", "lines", "secret"),
    [
        (2, b"60\n10\n", 60),
        (2, b"10\n10\n", 10),
        (2, b"100\n7\n", 7),
        (2, b"00\n0\n", 0),
        (2, b"7\n60\n60\n5\n", 65),
        (1, b"10\n", 0),
        (3, b"4\n10\n10\n", 410),
        (4, b"90\n1\n10\n2\n", 9112),
    ],
)
def test_percentile_dice(set_up, dice, lines, secret):
    table = set_up(game={"dice": dice}, reader={"port": "loop://", "format": "percentile"})
    table.roll(lines)
    table.press(f"#{secret}#")
    table.sees("CORRECT")


def test_percentile_pairs_stay_in_step_with_the_keys(set_up):
    table = set_up(reader={"port": "loop://", "format": "percentile"})
    table.roll(b"60\n")
    table.press("*")
    table.roll(b"10\n")
    table.press("5*")
    table.roll(b"10\n")
    table.press("#10#")
    table.sees("CORRECT")


def test_an_impossible_face_asks_for_a_re_roll(set_up):
    table = set_up(reader={"port": "loop://"})
    table.roll(b"3\n17\n")
    table.sees("ROLL IT AGAIN", "1 of 2 in")
    table.roll(b"0\n")
    table.sees("READY?")


def test_a_boot_banner_and_a_slow_line_on_a_real_port(set_up, pi, cable):
    table = set_up(before=pi, reader={"port": cable.name})
    cable.send(b"\xff\xfe\x00\x80\r\nets Jun  8 2016 00:22:57\r\nmode:DIO, clock div:2\r\n1")
    table.wait(5)
    table.sees("ROLL DIE 1")
    cable.send(b"0\n")
    table.wait(0.1)
    table.sees("ROLL DIE 2")
    table.press("4#4#")
    table.sees("CORRECT 04")


@pytest.mark.parametrize("by_id", [True, False])
def test_a_reader_pulled_mid_line_returns_under_another_number(
    set_up, pi, cable, tmp_path, monkeypatch, caplog, by_id
):
    monkeypatch.setattr("hardware.reader.port.BY_ID", cable.link.parent)
    table = set_up(before=pi, reader={"port": cable.name if by_id else str(cable.link.resolve())})
    table.wait(0.3)
    cable.send(b"3\n1")
    table.wait(0.1)
    other = Cable(tmp_path / "other")  # It opens first, so that it cannot get the old number.
    cable.pull()
    table.wait(20)
    table.sees("ROLL DIE 2", "No dice reader")
    other.link.rename(cable.link)
    table.wait(1.4)
    other.send(b"7\n")
    table.wait(0.1)
    table.press("#37#")
    table.sees("CORRECT")
    assert caplog.text.count("No dice reader") == 1
    other.pull()


@pytest.mark.parametrize("port", ["/nowhere/ttyUSB9", "nonsense://"])
def test_with_the_reader_missing_the_keys_still_work(set_up, pi, port):
    table = set_up(before=pi, reader={"port": port})
    table.sees("ROLL DIE 1", "No dice reader")
    table.buttons("3")
    table.press("0#30#")
    table.sees("CORRECT")


@pytest.mark.parametrize("usb_ports", [0, 1, 2])
def test_auto_takes_the_one_usb_port_and_never_guesses(set_up, pi, cable, monkeypatch, usb_ports):
    ports = [SimpleNamespace(device=cable.name, vid=0x2341)] * usb_ports
    ports.append(SimpleNamespace(device="/nowhere/ttyAMA0", vid=None))
    monkeypatch.setattr("serial.tools.list_ports.comports", lambda: ports)
    table = set_up(before=pi, reader={"port": "auto"})
    assert ("No dice reader" in table.read()) == (usb_ports != 1)


def test_serial0_on_a_pi_5_gets_a_warning(set_up, tmp_path, caplog):
    (tmp_path / "serial0").symlink_to(tmp_path / "ttyAMA10")
    set_up(reader={"port": str(tmp_path / "serial0")}).sees("Wrong reader port?")
    assert "/dev/ttyAMA0" in caplog.text


@pytest.mark.parametrize(("rest", "delay"), [(b"7\r\n", 0), (b"7\r\n", 0.1), (b"\n", 0)])
def test_a_port_opened_in_mid_line_enters_nothing_of_that_line(set_up, pi, cable, rest, delay):
    cable.send(b"battery: 8")
    table = set_up(before=pi, reader={"port": cable.name})
    table.wait(delay)
    cable.send(rest + b"3\r\n5\r\n")
    table.wait(1)
    table.press("#35#")
    table.sees("CORRECT")


def test_two_dice_on_one_line_are_a_whole_secret(set_up):
    table = set_up(reader={"port": "loop://", "pattern": r"Dice 1: (\d+), Dice 2: (\d+)"})
    table.roll(b"Dice 1: 3, Dice 2: 3\r\n")
    table.press("#33#")
    table.sees("CORRECT")


def test_dtr_and_rts_are_released_in_the_order_that_resets_no_esp32():
    changes = []

    class Port:
        port = "/dev/ttyUSB0"

        def __setattr__(self, line, level):
            changes.append((line, level))

        def read(self, size):
            return b""

    for settings in (Settings("auto"), Settings("auto", dtr=False, rts=False)):
        ReaderPort(settings, lambda name, baud: Port(), changes.append).poll(0)
    assert changes == [("rts", False), ("dtr", False)]


def test_a_port_with_no_dtr_line_still_works(set_up, pi, cable):
    table = set_up(before=pi, reader={"port": cable.name, "dtr": False, "rts": False})
    table.wait(0.3)
    cable.send(b"3\n")
    table.wait(0.1)
    table.sees("ROLL DIE 2")
