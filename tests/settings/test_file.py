"""What the settings file may say, and the words in which a mistake is refused."""

import re
import subprocess
import sys
import traceback

import pytest

from kiosk.settings import Settings, SettingsError, check, read_file
from kiosk.settings.text import parse
from tests.made_up import MADE_UP


@pytest.fixture
def read(tmp_path):
    def read(content):
        file = tmp_path / "d10-kiosk.toml"
        file.write_bytes(content if isinstance(content, bytes) else content.encode())
        return read_file(file)

    return read


def test_everything_is_optional(read):
    assert read("") == read("[game]") == read_file(None) == Settings()


@pytest.mark.parametrize("line_end", ["\r\n", "\r"])
def test_a_file_from_notepad_reads_like_a_clean_one(read, line_end):
    text = '# café\n[game]\ndice = 3\n[display]\naddress = 0x3D\n[reader]\nport = "auto"\n'
    settings = read(text.replace("\n", line_end).encode("utf-8-sig"))
    assert settings == read(text)
    assert (settings.game.dice, settings.display.address, settings.reader.port) == (3, 61, "auto")


@pytest.mark.parametrize(
    ("content", "phrases"),
    [
        ("[game]\ndice = 7", ["[game] dice = 7", "1 to 4"]),
        ("```toml\n[game]\n```", ["line 1", "Delete the line"]),
        ("[game]\nFrom 1 to 4 dice.\ndice = 3", ["line 2", "start it with #"]),
        ("[game]\nidle_seconds = nan", ["idle_seconds = NaN", "1 to 86400"]),
        ("[game]\ndise = 3", ["dise = 3", "Did you mean dice?"]),
        ("[gmae]\ndice = 3", ["[gmae]", "Did you mean game?"]),
        ("dice = 3", ["dice = 3", "under [game]"]),
        ("[reader]\ndice = 3", ["[reader] dice = 3", "under [game]"]),
        ("[[game]]\ndice = 3", ["[game]", "single brackets"]),
        ("[display]\naddress = 0x78", ["address = 120", "marked 0x78"]),
        ("[display]\nrotate = 90", ["rotate = 90", "180"]),
        ("[keypad]\nrows = [5, 6, 13]", ["rows = [5, 6, 13]", "four"]),
        ("[keypad]\nrows = [29, 31, 33, 35]", ["[29, 31, 33, 35]", "BCM"]),
        ("[buttons]\npins = [4, 17]", ["pins = [4, 17]", "ten"]),
        ("[buzzer]\npin = 3", ["pin = 3", "4 to 27"]),
        ("[buzzer]\npin = 5", ["GPIO pin 5 is used twice", "keypad row 1", "[buzzer]"]),
        ("[reader]\npattern = 'face'", ['pattern = "face"', "a group for each die"]),
        ("[reader]\npattern = '(['", ['pattern = "(["', "regular expression"]),
        ('[reader]\npattern = "(\\d)"', ["line 2", "single quotes"]),
        ('[projector]\naddress = "pi"', ['address = "pi"', "IP address"]),
        ("[game]\nmode = “roll”", ["line 2", "curly"]),
        ("[game]\nsound = False", ["line 2, at sound", "small letters"]),
        ("[game]\ndice\u00a0= 2", ["line 2", "hidden"]),
        ("[game]\ndice = 2\ndice = 3", ["line 3, at dice", "twice"]),
        ("[game]".encode("utf-16"), ["UTF-8", "Save As"]),
        ('[game]\nmode = "chess"', ['mode = "chess"', "roll, classic, scopes"]),
        ('[game]\nsound = "quiet"', ['sound = "quiet"', "true or false"]),
        ('[game]\ndice = "2.5"', ['dice = "2.5"', "whole number"]),
        ("[game]\ndice = 2\n[Game]\nDice = 3", ["[game] dice is there twice"]),
        ("[game]\ndice = 03", ["line 2", "no 0 in front"]),
        ('[game]\nmode = "roll\ndice = 3', ["line 2", "quote is missing"]),
        ("[game\ndice = 3", ["line 1", "heading"]),
        ("[buzzer]\npin = 0", ["pin = 0", "false for none"]),
        ("[teacher]\npin = 0042", ["line 2", 'four digits in "quotes"']),
        ('[teacher]\npin = " "', ["four digits"]),
        ("[teacher]\npin = false", ["four digits"]),
        ("[keypad]\nrows = [5 6 13 19]", ["line 2, at rows", "with commas"]),
        ("[keypad]\nrows = 5, 6, 13, 19", ["square brackets"]),
        ("[keypad]\nrows = [5, 6, 13, 19\n\n[game]", ["line 4", "square brackets"]),
        ("[reader]\nbaud = 115,200", ["no comma"]),
        ("{\\rtf1\\ansi [game]}", ["rich text"]),
        ("[game]\n\0\0\0\0", ["line 2", "hidden"]),
    ],
)
def test_a_mistake_names_the_key_the_value_and_what_is_allowed(read, content, phrases):
    with pytest.raises(SettingsError) as refusal:
        read(content)
    for phrase in phrases:
        assert phrase in str(refusal.value)
    assert len(str(refusal.value)) < 250
    assert MADE_UP.say(refusal.value.message).startswith("«")


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(SettingsError, match=r"absent\.toml cannot be read"):
        read_file(tmp_path / "absent.toml")


def test_the_settings_need_no_hardware_or_web_library():
    absent = ["gpiozero", "luma", "serial", "aiohttp", "PIL", "regex"]
    program = f"import sys; sys.modules.update(dict.fromkeys({absent})); import kiosk.settings"
    subprocess.run([sys.executable, "-c", program], check=True)


@pytest.mark.parametrize(
    ("section", "typed", "meant"),
    [
        ("game", 'mode = "Classic"', 'mode = "classic"'),
        ("game", 'mode = " Luck-Proof "', 'mode = "luckproof"'),
        ("game", 'mode = "Read my mind"', 'mode = "mind"'),
        ("game", 'mode = "roll and guess"', 'mode = "roll"'),
        ("game", 'language = "Español"', 'language = "es"'),
        ("game", 'dice = "3"', "dice = 3"),
        ("game", "Dice = 3.0", "dice = 3"),
        ("game", 'sound = "No"', "sound = false"),
        ("game", "sound = 0", "sound = false"),
        ("game", 'show-range = "FALSE"', "show_range = false"),
        ("game", 'idle_seconds = "1.5"', "idle_seconds = 1.5"),
        ("teacher", "PIN = 1357", 'pin = "1357"'),
        ("teacher", 'pin = " 0042 "', 'pin = "0042"'),
        ("display", 'controller = "SH-1106"', 'controller = "sh1106"'),
        ("display", 'address = "0x3D"', "address = 61"),
        ("display", 'rotate = "180"', "rotate = 180"),
        ("keypad", 'columns = ["12", "GPIO16", 20]', "columns = [12, 16, 20]"),
        ("keypad", 'rows = "19, 13, GPIO 6, 5"', "rows = [19, 13, 6, 5]"),
        ("buzzer", 'pin = "none"', "pin = false"),
        ("reader", 'port = "Auto"', 'port = "auto"'),
        ("reader", 'port = "/dev/ttyACM0 "', 'port = "/dev/ttyACM0"'),
        ("reader", "port = false", 'port = ""'),
    ],
)
def test_a_spelling_with_one_meaning_is_taken(read, section, typed, meant):
    assert read(f"[{section.title()}]\n{typed}") == read(f"[{section}]\n{meant}")


def test_letter_case_is_kept_where_it_matters(read):
    reader = read("[reader]\nport = '/dev/ttyACM0'\npattern = ' F\\D(\\d)'").reader
    assert (reader.port, reader.pattern) == ("/dev/ttyACM0", r" F\D(\d)")


@pytest.mark.parametrize("name", ["d10-kiosk.toml.txt", "d10-kiosk.txt", "d10-kiosk.toml.toml"])
def test_an_ending_that_an_editor_added_is_named(tmp_path, name):
    (tmp_path / name).write_text("[game]")
    with pytest.raises(SettingsError, match=f"saved as {name}.* Rename it to d10-kiosk.toml"):
        read_file(tmp_path / "d10-kiosk.toml")


PIN_LINES = """\
pin = 7395x|pin = “7395"|pin = "7395|pin: 7395|pin 7395|pin7395|pin7395 = 1|7395|7395 = 1|"7395"
pin = 07395|pin = 739|pin = "73 95"|pin = "7-3-9-5"|pin = [7, 3, 9, 5]|pin = 73.95
pin = ７３９５|pni = "7395"|code = 739|password = "zq"|pin = "zq"|pin_zq = 1|pin.7395 = 1|[7395]
pin = {zq = 7395}|teacher = 7395|teacher.pin = "739"|[teacher] pin = "7395"|[teacher.7395]|[pin7395]
pin = "7395"¶pin = "7395"|pin =¶"7395"|pin = "73¶95"|sound = true pin = "7395"|dice = 7395
mode = 'roll pin = 739'|mode = \"\"\"roll¶pin = "7395"\"\"\"|[7395]¶[7395]|pins = "7395"
pin = '\\7395"|pin = "７３９５"
"""  # noqa: RUF001


@pytest.mark.parametrize("heading", ["[teacher]", "[teachr]", "[game]", "[buzzer]", "", "[teacher"])
def test_no_refusal_shows_what_was_typed_as_a_pin(read, heading):
    for line in re.split(r"[|\n]", PIN_LINES.strip()):
        with pytest.raises(SettingsError) as refusal:
            read(f"{heading}\n{line}".replace("¶", "\n"))
        told = "".join(traceback.format_exception(refusal.value.with_traceback(None)))
        assert not re.search(r"7\W*3|9\W*5|zq|[７３９５]|U\+FF", told), line  # noqa: RUF001


def test_no_slip_of_one_key_and_no_cut_shows_the_pin():
    text = '[teacher]\npin = "7395"\n[game]\nmode = "roll"\ndice = 2\n'
    places = range(len(text))
    slips = [text[:n] + key + text[n + d :] for n in places for key in "\n\"'=[.x " for d in (0, 1)]
    cuts = [text[:start] + text[end:] for end in places for start in range(end)]
    refusals = []
    for broken in slips + cuts:
        try:
            check(parse(broken, "file"))
        except SettingsError as error:
            refusals.append(str(error))
    assert len(refusals) > 1000
    assert not [words for words in refusals if re.search("73|39|95", words)]


def test_settings_that_are_quoted_in_an_error_leave_out_the_pin():
    assert "7395" not in f"{check({'teacher': {'pin': '7395'}})}"
