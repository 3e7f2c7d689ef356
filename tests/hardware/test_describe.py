import pytest

from hardware.describe import describe_event, describe_line
from hardware.events import Fault, Held, Pressed, Recovered, Released, Rolled
from hardware.reader.faces import FaceParser
from hardware.settings import Reader


def described(data, **settings):
    reader = Reader(**settings)
    return [describe_line(line, reader) for line in FaceParser(reader).read(data, 0)]


@pytest.mark.parametrize(
    ("event", "text"),
    [
        (Pressed("5"), "Key 5 pressed"),
        (Held("*"), "Key * held"),
        (Released("5"), "Key 5 released"),
        (Rolled(4, 4, "buttons"), "Dice button 4 pressed"),
        (Rolled(0, 0, "reader"), "Reader rolled 0"),
        (Rolled(None, 6, "reader"), "Reader rolled 60"),
        (Rolled(None, None, "reader"), "Reader rolled a face that the die does not have"),
        (Fault("key 5", "Key 5 is stuck", "Free it."), "Key 5 is stuck: Free it."),
        (Recovered("key 5"), "Key 5 works again"),
    ],
)
def test_an_event_is_one_line(event, text):
    assert describe_event(event) == text


def test_a_roll_is_one_line_whatever_ends_it():
    assert described(b"7\r\n\r\n3\n") == ['Reader sent "7"', 'Reader sent "3"']


@pytest.mark.parametrize(
    ("data", "settings", "why"),
    [
        (b"battery: 87\n", {}, 'not a roll in the "plain" format'),
        (b"Roll state: ON_FACE value: 7\n", {}, 'format = "pixels"'),
        (b"\xf8\x80\xfe7\n", {}, "baud = 115200"),
        (b"7\n", {"pattern": r"face (\d)"}, "does not match [reader] pattern"),
        (b"a" * 60 + b"\n", {"pattern": r"(?:a|aa)+\1?(\d)"}, "took too long"),
        (b"7\n7\n", {"repeat_gap": 1}, "repeats the last roll"),
        (b"7" * 300 + b"\n", {}, "over 256 bytes"),
    ],
)
def test_a_line_that_did_not_count_says_why(data, settings, why):
    last = described(data, **settings)[-1]
    assert "did not count" in last
    assert why in last


def test_a_line_cannot_control_or_flood_a_terminal():
    [text] = described(b"\x1b[2J" + b"x" * 200 + b"\n")
    assert text.startswith(rf'Reader sent "\x1b[2J{"x" * 56}...", which')
