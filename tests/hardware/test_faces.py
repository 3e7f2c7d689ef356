import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hardware.reader.faces import FaceParser
from hardware.settings import Reader


def digits(*chunks, **settings):
    parser = FaceParser(Reader(**settings))
    return [roll.digit for chunk in chunks for roll in parser.feed(chunk, 0)]


@pytest.mark.parametrize(
    "line",
    [b"7", b" 07 ", b"ROLL 7", b"Rolled: 7", b"d10=7", b"You rolled a 7!", b"dice value = 7."],
)
def test_plain_lines_with_any_line_end(line):
    assert digits(line + b"\n", line + b"\r", line + b"\r\n") == [7, 7, 7]


@pytest.mark.parametrize(
    "line",
    [
        *(
            b"mode:DIO, clock div:2",
            b"load:0x3fff0030,len:4",
            b"ho 0 tail 12 room 4",
            b"battery: 7",
        ),
        *(b"Rolled: 3 and 5", b"1234", b"-7", b"3.3", b"a=7", b"d10", b"d100", b"roll", b""),
        *(b"\xff7", b"7\xff", b"\x007", b"\x1c7", "\u0667".encode(), b" " * 256 + b"7"),
        *(b"You rolled a \x0b7!", b"d10=\x0c7", b"You\x0brolled 7"),  # The fuzzer found these.
    ],
)
def test_noise_is_no_roll_and_the_next_real_one_counts(line):
    assert digits(line + b"\n4\n") == [4]


def test_ten_means_zero_and_other_faces_are_impossible():
    assert digits(b"0\n10\n11\n60\n") == [0, 0, None, None]


def test_a_line_may_arrive_in_pieces_however_slowly():
    parser = FaceParser(Reader())
    assert parser.feed(b"1", 0) == []
    assert [roll.digit for roll in parser.feed(b"0\n", 60)] == [0]


def test_an_endless_line_is_dropped_whole_and_takes_no_memory():
    parser = FaceParser(Reader())
    for _ in range(100):
        parser.feed(b" " * 4096, 0)
    assert parser.lines.fragments == []
    assert [roll.digit for roll in parser.feed(b"7\n8\n", 0)] == [8]
    assert digits(b" " * 255 + b"7\n") == [7]


def test_pixels_counts_from_one_and_only_when_settled():
    states = [b"ROLLING value: 3", b"ON_FACE value: 10", b"CROOKED value: 2", b"ON_FACE value: 0"]
    states += [b"ON_FACE value: 7"] * 2
    lines = b"".join(b"   Roll state: %s\r\n" % state for state in states)
    assert digits(lines + b"7\n", format="pixels") == [9, None, 6, 6]


def test_a_pattern_must_match_the_whole_line_and_hold_a_number():
    lines = b"F<4>\nxF<5>\nF<x>\nF<>\n6\nF<10>\n"
    assert digits(lines, pattern=r"F<(\w+)?>") == [4, 0]
    assert digits(lines, pattern=r"F<(\w+)?>", format="pixels") == [3, 9]


def test_a_resting_die_counts_once_for_as_long_as_it_repeats():
    parser = FaceParser(Reader(repeat_gap=1))
    sent = [(0, 7), (0.6, 7), (1.2, 7), (1.3, 8), (3, 8)]
    assert [r.digit for at, face in sent for r in parser.feed(b"%d\n" % face, at)] == [7, 8, 8]


@given(st.lists(st.binary(max_size=3) | st.sampled_from([b"\n", b"\r", b"1", b"0", b" " * 130])))
def test_how_the_bytes_are_cut_up_makes_no_difference(chunks):
    assert digits(*chunks) == digits(b"".join(chunks))


def timed(*steps, **settings):
    """Bytes, and between them the seconds of silence."""
    parser, now, found = FaceParser(Reader(**settings)), 0, []
    for step in steps:
        if isinstance(step, bytes):
            found += [roll.digit for roll in parser.feed(step, now)]
        else:
            now += step
    return found


@pytest.mark.parametrize(
    "junk",
    [b"\xff", b"\0", b"OK+CONN", b">>> ", b"boot\r\nv1.2", b"Ready: ", b"\x1b[2J", b"." * 999],
)
def test_what_a_board_sends_with_no_line_end_costs_no_roll(junk):
    assert timed(junk, 30, b"3\r\n", 1, b"5\r\n") == [3, 5]
    assert timed(junk, 30, junk, 30, b"1", 30, b"0\r\n") == [0]
    assert timed(junk, 30, b"F<3>\n", pattern=r"F<(\d)>") == [3]


def test_a_short_silence_is_enough_after_noise_but_not_after_a_label():
    assert timed(b"\xff", 0.3, b"3\n") == timed(b"Ready", 2, b"3\n") == [3]
    assert timed(b"battery: ", 5, b"7\n") == timed(b"battery: 8", 5, b"7\n") == []
    assert timed(b"temp 2", 1, b"7\n") == []
    assert timed(b"ROLL ", 30, b"1", 30, b"0\n") == [0]


def test_more_labels():
    assert digits(b"Dice number: 7\nDice shows: 8\nnumber: 1\nshows 2\nDice 1: 3\n") == [7, 8]


def test_a_group_for_each_die():
    pair = r"Dice 1: (\w+), Dice 2: (\w+)"
    assert digits(b"Dice 1: 3, Dice 2: 5\nDice 1: 4, Dice 2: 4\n", pattern=pair) == [3, 5, 4, 4]
    assert digits(b"Dice 1: 17, Dice 2: 5\n", pattern=pair) == [None]
    assert digits(b"Dice 1: x, Dice 2: 5\n", pattern=pair) == []
    assert digits(b"Dice 1: 4, Dice 2: 4\n" * 2, pattern=pair, repeat_gap=1) == [4, 4]
    assert digits(b"A3\nB5\n", pattern=r"A(\d)|B((\d))") == [3, 5]


@pytest.mark.parametrize(
    ("pattern", "line"),
    [
        (r"{d:(\d+)}", b"{d:7}"),
        (r"x{s}(\d)", b"x{s}7"),
        (r'\{"face": ?(\d{1,2})\}', b'{"face": 7}'),
        (r"(?i)(?P<face>\d+)(?<!0)(?=\N{DIGIT ZERO}|$)", b"7"),
        (r"(?:\w+ ?)+: (\d+)", b"The die: 7"),
    ],
)
def test_a_pattern_means_what_it_does_to_pythons_re(pattern, line):
    assert re.fullmatch(pattern, line.decode())[1] == "7"
    assert digits(line + b"\n", pattern=pattern) == [7]


@pytest.mark.parametrize("pattern", [r"(?:\w+ ?)+: (\d+)", r"(?:\w|\w\w| )+: (\d+)"])
def test_a_pattern_that_backtracks_for_ever_is_given_up_and_the_roll_behind_it_counts(pattern):
    chatter = b"Scanning for Bluetooth dice please wait a moment " * 4 + b": x\n"
    assert digits(chatter * 2 + b"Die: 7\n", pattern=pattern) == [7]
