"""The set-up on the screen, with wires that are not as the settings say."""

import errno
from random import Random

import pytest

from hardware.keys.wiring import joins, labels, plugs
from hardware.mock.panel import Sh1106, Ssd1306, Ssd1309
from hardware.pins import PHYSICAL
from kiosk.doctor.prompts import SECOND_TAP
from kiosk.doctor.screen_guide import PATIENCE
from kiosk.doctor.steps.keypad import ENOUGH_KEYS, KEY_SECONDS, KEYS
from kiosk.doctor.steps.picture import PICTURE_SECONDS
from kiosk.doctor.steps.reader import STILL_SECONDS
from kiosk.game.screens import Border, Dark, Dice
from kiosk.settings import results
from tools.playing.builder import USUAL, Build

PIN = {"pin": "7395"}
# Keys 1 and 5 each join two of the usual rows or two of the usual columns, so no scan sees them.
UNSEEN = (5, 12, 13, 20, 6, 16, 19, 21)


@pytest.fixture
def start(tmp_path):
    """Each call is a power cut and a start. The first finds the installer's request."""
    (tmp_path / results.WANTED).touch()
    builds = []

    def start(**wiring):
        if builds:
            builds[-1].close()
        builds.append(Build(tmp_path, **{"teacher": PIN} | wiring))
        return builds[-1]

    yield start
    for build in builds[-1:]:
        build.close()


def finish(build):
    build.answer("*#*#")
    build.sees("PIN: 7395")
    build.answer("*#")


def wins(build, secret="37"):
    build.sees("ROLL DIE 1")
    build.press(f"{secret}#{secret}#")
    build.sees("CORRECT")
    return True


def mirrored():
    panel = Ssd1306()
    panel.mirror = True
    return panel


@pytest.mark.parametrize(
    "wiring",
    [
        {},
        {"plug": USUAL[::-1], "upside_down": True},
        {"plug": UNSEEN, "panel": Sh1106()},
        {"plug": UNSEEN[:0:-1], "panel": Sh1106(margin=0), "upside_down": True},
        {"plug": (20, 5, 16, 6, 12, 13, 19), "keypad": {"columns": [12, 16, 20]}},
        {"panel": mirrored(), "upside_down": True},
        {"panel": Sh1106(), "upside_down": True, "display": {"interface": "spi"}},
    ],
)
def test_any_wiring_ends_in_the_game_and_starts_there_next_time(start, wiring):
    build = start(**wiring)
    build.reach_the_buttons()
    finish(build)
    assert wins(build)
    build = start(**wiring)
    assert wins(build, "48")


PANELS = [Ssd1306, Sh1106, lambda: Sh1106(margin=0), mirrored]


@pytest.mark.parametrize("seed", range(4))
def test_a_slow_volunteer_who_taps_everything_twice_finishes(start, seed):
    random = Random(seed)
    wiring = {"plug": random.sample(USUAL, 8), "panel": PANELS[seed](), "upside_down": seed > 1}
    build = start(**wiring)
    keypad = build.wires.keypad

    def twice(key, down=0.4):
        build.leave(random.uniform(3, 7))
        for seconds, gap in ((down, random.uniform(0.1, 1)), (0.4, 0)):
            for move, pause in ((keypad.press, seconds), (keypad.release, gap)):
                move(key)
                build.wait(0.04)
                build.leave(pause)

    for _ in range(16):
        if not build.legible:
            twice("8")
    twice("8", down=3)
    for key in "159*0#":
        twice(key)
    for words, key in [
        ("LANGUAGE", "1"),
        ("To be sure", "#"),
        ("dice buttons?", "*"),
        ("a tune", "#"),
        ("dice reader?", "*"),
        ("Fetch a pen", "#"),
        ("PIN: 7395", "*"),
    ]:
        build.sees(words)
        twice(key)
    build.answer("#")
    assert wins(start(**wiring))


def test_an_upside_down_picture_held_by_mistake_can_be_put_right(start):
    build = start(upside_down=True)
    build.hold("1")
    build.answer("159*0#1*")
    build.choose_the_picture()
    build.answer("#")
    finish(build)
    assert wins(start(upside_down=True))


def test_six_presses_settle_any_order_and_no_single_slip_passes():
    plug = tuple(Random(1).sample(USUAL, 8))
    asked = KEYS[:ENOUGH_KEYS]
    joined = {key: joins(key, plug) for key in asked}
    assert plugs(USUAL, 4, joined) == [plug]
    for key in asked:
        others = plugs(USUAL, 4, {k: joined[k] for k in asked if k != key})
        fitting = {joins(key, p) for p in others}
        assert fitting & {joins(slip, plug) for slip in labels(4)} == {joined[key]}


def test_a_station_that_did_not_ask_starts_in_the_game(start, tmp_path):
    (tmp_path / results.WANTED).unlink()
    assert wins(start())


def test_the_pictures_come_round_unasked_and_a_hold_at_the_last_moment_counts(start):
    build = start(panel=Sh1106())
    assert not build.legible
    build.leave(3 * (SECOND_TAP + PICTURE_SECONDS - 1) - 0.5)
    assert build.legible
    build.hold("D")
    build.wait(SECOND_TAP)
    build.sees("SET-UP: KEYPAD")


def test_a_wrong_picture_that_was_held_is_never_kept(start, tmp_path):
    build = start(panel=Sh1106())
    build.hold("1")
    build.leave(SECOND_TAP + 2 * KEY_SECONDS)
    assert isinstance(build.screen, Border)
    assert not (tmp_path / results.RESULTS).exists()
    build.reach_the_buttons()


def test_a_slip_asks_again_and_a_double_tap_is_no_slip(start):
    build = start(plug=UNSEEN)
    build.choose_the_picture()
    build.press("158*0#")
    build.sees("TRY AGAIN")
    build.press("1")
    build.choose_the_picture()
    build.tap("115599**00##", gap=0.7)
    build.sees("LANGUAGE")


def test_a_dead_key_is_passed_over(start):
    build = start(plug=UNSEEN)
    build.choose_the_picture()
    build.press("1")
    build.leave(KEY_SECONDS)
    build.press("9*0#234")
    build.answer("1#")
    finish(build)
    assert wins(build)


def press_what_is_asked(build, keys_that_exist):
    """Press each key that is named, and wait if the screen does not change."""
    while getattr(build.screen, "title", "") == "SET-UP: KEYPAD":
        asking = build.screen
        key = asking.lines[0].values["key"]
        if key in keys_that_exist:
            build.press(key)
        if build.screen == asking:
            build.leave(KEY_SECONDS)


def with_a_wire_off(plug, contact):
    return (*plug[:contact], 14, *plug[contact + 1 :])  # Nothing reads GPIO 14.


@pytest.mark.parametrize("contact", range(7))
def test_a_wire_that_is_off_is_named_by_its_pin(start, contact):
    build = start(plug=with_a_wire_off(UNSEEN, contact))
    build.hold("D" if contact != 3 else "A")
    build.leave(SECOND_TAP)
    press_what_is_asked(build, labels(4))
    build.leave(300)  # The builder goes to look at the wires.
    build.sees("LOOSE WIRE", f"pin {PHYSICAL[UNSEEN[contact]]} of the Pi")


@pytest.mark.parametrize(
    ("columns", "named"), [([12, 16, 20], "pin 31 of"), ([12, 16, 20, 21], "pin 31 or 40")]
)
def test_a_wire_is_off_a_keypad_with_no_letters(start, columns, named):
    build = start(plug=with_a_wire_off(USUAL[:7], 1), keypad={"columns": columns})
    build.hold("1")
    build.leave(SECOND_TAP)
    press_what_is_asked(build, labels(3))
    build.sees(named)


def test_a_dead_key_that_every_question_needs_is_named(start):
    build = start()
    build.choose_the_picture()
    press_what_is_asked(build, labels(4).replace("#", ""))
    build.sees("TRY AGAIN", "Dead keys: #")


def test_the_language_is_asked_as_soon_as_the_keys_work_and_is_kept(start):
    build = start(plug=UNSEEN)
    build.choose_the_picture()
    build.press("159*0#")
    build.sees("English", "Deutsch", "Español", "Français")
    build.answer("92")  # There is no ninth language.
    build.answer("#")
    build.sees("AUFBAU: KNÖPFE")
    build.answer("*#*#*#")
    assert start(plug=UNSEEN).preferences.language.code == "de"


def test_the_picture_counts_down_in_silence_and_a_finger_pauses_it(start):
    build, counts = start(game={"speech": True}), []
    first_words = build.station.snapshot.speech
    build.wait(SECOND_TAP - 1)
    for _ in range(8):
        counts.append(build.screen.countdown)
        build.sees(f"{counts[-1]} s")
        build.wait(1)
    assert counts == [10, 9, 8, 7, 6, 5, 4, 3]
    assert build.station.snapshot.speech == first_words
    build.press("5", down=3)
    build.leave(SECOND_TAP)
    build.sees("SET-UP: KEYPAD")


class FussySsd1309(Ssd1309):
    """It stays dark after a command that its data sheet does not list."""

    def lose_power(self):
        self._upset = False
        super().lose_power()

    @property
    def lit(self):
        return self.on and not self._upset

    def _obey(self, command, arguments):
        self._upset |= command == 0x8D
        super()._obey(command, arguments)


def test_a_new_spi_kiosk_tries_the_ssd1309_first_and_the_ssd1306_next(start):
    assert start(panel=FussySsd1309(), display={"interface": "spi"}).legible
    build = start(panel=Ssd1306(), display={"interface": "spi"})
    assert not build.legible
    build.wait(11)
    assert build.legible


def test_an_ssd1309_that_needs_its_own_commands_gets_them(start):
    wiring = {"panel": FussySsd1309(), "display": {"interface": "spi"}}
    build = start(**wiring)
    build.reach_the_buttons()
    finish(build)
    build = start(**wiring)
    assert wins(build)
    assert build.settings.display.controller == "ssd1309"


@pytest.mark.parametrize("interface", ["i2c", "spi"])
def test_an_ssd1306_never_passes_for_an_ssd1309(start, interface):
    build = start(display={"interface": interface})
    for _ in range(16):
        build.answer("5")
        build.wait(0.3)
        assert build.runner.board._oled.display.controller != "ssd1309" or not build.wires.panel.lit


def test_with_no_dice_buttons_one_key_passes_them_all(start):
    build = start()
    build.reach_the_buttons()
    build.answer("#")  # This was a slip.
    build.sees("Press dice button 0")
    build.answer("*")
    build.sees("dice buttons?")
    build.answer("*")
    build.sees("a tune")


def test_dice_buttons_with_no_ground_wire_get_one_warning(start):
    build = start()
    build.reach_the_buttons()
    build.answer("####")
    build.sees("ground pin")
    build.answer("#")
    build.sees("a tune")


def test_mashing_cannot_leave_it_or_open_the_menu(start, tmp_path):
    build, random = start(plug=UNSEEN), Random(0)
    titles = ("SET-UP", "SET-UP: KEYPAD", "TRY AGAIN")
    build.hold("*")
    build.hold("*")
    for key in random.choices(labels(4), k=60):
        build.tap(key, down=random.choice([0.03, 0.03, 1]))
        assert isinstance(build.screen, Border) or build.screen.title in titles
    assert not (tmp_path / results.RESULTS).exists()


def test_left_alone_it_goes_dark_and_waits(start):
    build = start()
    build.leave(900)
    assert build.screen == Dark()
    build.press("1")
    build.sees("Press any key to begin")
    build.press("2")
    build.reach_the_buttons()


def test_after_a_power_cut_it_begins_again_on_the_picture_that_it_found(start):
    wiring = {"plug": UNSEEN, "panel": Sh1106(), "upside_down": True}
    start(**wiring).reach_the_buttons()
    build = start(**wiring)
    build.sees("hold any key")
    build.reach_the_buttons()
    finish(build)
    assert wins(build)


@pytest.mark.parametrize("answers", ["", "1#*#*"])
def test_a_power_cut_before_the_pin_only_begins_it_again(start, answers):
    build = start(plug=UNSEEN)
    build.choose_the_picture()
    build.press("159*0#")
    build.answer(answers)
    build = start(plug=UNSEEN)
    build.reach_the_buttons()
    finish(build)
    assert wins(build)


def test_the_pin_is_shown_once_and_never_to_the_room(start):
    build, rooms = start(game={"speech": True}), []
    build.station.watchers.append(
        lambda seen: rooms.append(repr((seen.room, seen.words, seen.speech)))
    )
    build.reach_the_buttons()
    build.answer("*#*#")
    build.sees("PIN: 7395")
    assert rooms
    assert not [room for room in rooms if "7395" in room]
    assert isinstance(start().screen, Dice)


def test_the_pin_is_not_shown_if_it_would_come_back(start, tmp_path):
    (tmp_path / results.WANTED).unlink()
    (tmp_path / results.WANTED).mkdir()  # which cannot be unlinked
    build = start()
    build.reach_the_buttons()
    build.answer("*#*#")
    build.sees("ALL SET")


def again(build):
    build.menu("87395#0")
    build.choose("Set-up")
    build.hold("#")


def test_the_teacher_runs_it_again_and_it_shows_no_pin(start, tmp_path):
    (tmp_path / results.WANTED).unlink()
    build = start()
    build.upside_down = True
    again(build)
    build.reach_the_buttons()
    build.answer("*#*")
    build.sees("ALL SET")
    build.answer("#")
    build.press("**")
    assert wins(build)


def test_run_again_and_abandoned_it_changes_nothing(start, tmp_path):
    (tmp_path / results.WANTED).unlink()
    build = start(game={"idle_seconds": 1000})
    again(build)
    build.press("1")
    build.hold("1")
    build.leave(300)
    build.sees("MORE")
    build.press("**")
    assert wins(build)
    assert not (tmp_path / results.RESULTS).exists()


def test_results_that_cannot_be_read_bring_it_back_without_the_pin(start, tmp_path):
    (tmp_path / results.WANTED).rename(tmp_path / results.RESULTS)
    build = start(plug=UNSEEN)
    build.reach_the_buttons()
    build.answer("*#*")
    build.sees("ALL SET")
    assert wins(start(plug=UNSEEN))


def test_a_card_that_cannot_be_written_is_owned_up_to(start, monkeypatch):
    def card_is_full(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    build = start(plug=UNSEEN)
    monkeypatch.setattr("os.fsync", card_is_full)
    build.choose_the_picture()
    build.teach_the_keys()
    build.sees("NOT SAVED")


def test_swapped_buttons_are_learnt_and_a_dead_one_is_named(start):
    wiring = {"buttons": (17, 4, 27, 22, 23, 26, 7, 8, 25, 24)}
    build = start(**wiring)
    build.reach_the_buttons()
    build.answer("#")
    build.buttons("0012345678")
    build.answer("#")
    build.sees("Button 9", "pin 18")
    build.answer("##*#*#")
    for _ in ("now", "after a restart"):
        build.buttons("08")
        build.press("#8#")
        build.sees("CORRECT")
        build = start(**wiring)


def test_a_button_on_its_nc_leg_is_named(start):
    build = start()
    build.wires.buttons.press("3")
    build.leave(11)
    build.reach_the_buttons()
    build.answer("#")
    build.sees("pin 15", "not NC")
    build.answer("#")
    build.sees("Press dice button 0")


def test_the_buzzer_plays_even_with_the_sound_off(start):
    build = start(game={"sound": False})
    build.reach_the_buttons()
    assert not any(build.tones)
    build.answer("*")
    build.wait(1)
    assert len(set(filter(None, build.tones))) == 4
    build.answer("*")
    build.sees("pin 12")


@pytest.mark.parametrize(
    ("gpio", "answer", "banner"), [(8, "#", "No buttons: GPIO 8"), (18, "*", "No buzzer: GPIO 18")]
)
def test_a_part_whose_pin_is_busy_is_passed_over_and_the_game_says_why(start, gpio, answer, banner):
    build = start(busy={gpio})
    build.choose_the_picture()
    build.teach_the_keys()
    build.answer(answer)
    build.sees("Is there a dice reader?")
    build.answer("*#*#")
    build.sees(banner)


def at_the_reader(start):
    build = start()
    build.reach_the_buttons()
    build.answer("*##")
    return build


@pytest.mark.parametrize(
    ("line", "works", "found"),
    [
        (b"ROLL 7\r\n", lambda reader: True, {}),
        (b"Roll state: ON_FACE value: 8\r\n", lambda reader: True, {"format": "pixels"}),
        (b"7\n", lambda reader: reader.baud == 115200 or b"\xf8\x80\x00", {"baud": 115200}),
        (b"7\n", lambda reader: not reader.rts or b"", {"dtr": False, "rts": False}),
    ],
)
def test_a_usb_reader_is_found_and_tuned(start, line, works, found):
    build = at_the_reader(start)
    for _ in range(10):
        sent = works(build.runner.board.reader.settings)
        build.roll(line if sent is True else sent)
        build.wait(2)
        if "Does the die show 7?" in build.read():
            break
    build.answer("#")
    build.leave(STILL_SECONDS)
    build.answer("#*#")
    build.roll(line)
    build.sees("ROLL DIE 2")
    reader = start().settings.reader
    assert reader == type(reader)(port="auto", **found)


@pytest.mark.parametrize("period", [0.2, 1, 4])
def test_a_reader_that_repeats_a_resting_die_gives_one_digit(start, period):
    def rest(build, seconds, line=b"7\n"):
        for _ in range(round(seconds / period)):
            build.wires.reader.send(line)
            build.wait(period)

    build = at_the_reader(start)
    build.wait(0.5)
    rest(build, 4)
    build.answer("#")
    build.sees("lying still")
    rest(build, 12)
    build.answer("#*#")
    build = start()
    assert period < build.settings.reader.repeat_gap <= 1 + 1.5 * period
    rest(build, 8)
    build.sees("ROLL DIE 2")
    build.roll(b"3\n")
    build.press("#73#")
    build.sees("CORRECT")


def test_a_die_that_is_knocked_while_it_should_lie_still_is_no_repeat(start):
    build = at_the_reader(start)
    build.wait(0.5)
    build.roll(b"7\n")
    build.answer("#")
    for line in (b"3\n", b"battery: 87\n", b"battery: 87\n", b"5\n"):
        build.roll(line)
    build.leave(STILL_SECONDS)
    build.answer("#*#")
    assert start().settings.reader == type(build.settings.reader)(port="auto")


def test_a_reader_that_stays_silent_is_asked_about_again(start):
    build = at_the_reader(start)
    build.leave(PATIENCE + 5)
    build.sees("Is there a dice reader?")


def test_a_reader_that_is_not_found_leaves_no_setting_and_no_fault(start):
    build = start()
    build.wires.reader.unplug()
    build.reach_the_buttons()
    build.answer("*##")
    build.wait(4)
    build.sees("No reader found")
    build.answer("*#*#")
    assert not build.faults
    assert wins(build)
    assert start().settings.reader.port == ""
