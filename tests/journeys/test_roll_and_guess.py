import re

import pytest

from kiosk.game.round import Hints, Record
from kiosk.render.reading import written


def finish(table):
    table.sees("HAND OVER")
    table.press("50#")
    table.sees("TOO HIGH 50", "1 so far", "0 to 49")
    table.press("20#")
    table.sees("TOO LOW 20", "2 so far", "21 to 49")
    table.press("30#")
    table.sees("CORRECT 30 in 3 guesses")
    assert table.stored() == [Record("roll", 0, 99, 30, (50, 20, 30), 2, "won", Hints(0, 0), 0)]


@pytest.mark.parametrize(
    "settings",
    [
        {},
        {"display": {"controller": "sh1106", "address": 0x3D}},
        {"display": {"controller": "ssd1309", "rotate": 180}},
        {"keypad": {"columns": [12, 16, 20]}, "buzzer": {"pin": False}},
    ],
)
@pytest.mark.parametrize("on_a_pi", [False, True])
def test_a_round_from_the_buttons(set_up, pi, settings, on_a_pi):
    table = set_up(before=pi if on_a_pi else lambda wires: None, **settings)
    table.sees("ROLL DIE 1")
    table.buttons("30")
    table.press("#")
    finish(table)


def test_a_round_from_a_reader_on_a_pseudo_terminal(set_up, pi, cable):
    table = set_up(before=pi, reader={"port": cable.name})
    table.wait(1)  # a line that is under way as the port opens may have lost its start
    cable.send(b"Rolled: 3\r\nRolled: 10\r\n")
    table.wait(0.1)
    table.press("#")
    finish(table)


def test_a_round_on_the_smallest_build(set_up):
    table = set_up(buttons={"pins": []}, buzzer={"pin": False})
    table.press("30#")
    finish(table)


def test_the_first_die_is_the_tens_and_the_reveal_shows_both(table):
    table.press("07#7#")
    table.sees("CORRECT 07 in 1 guess")


def test_neither_picture_nor_beep_gives_a_die_away(set_up):
    def witness(digits):
        table = set_up()
        traffic = []
        table.wires.panel.on_write = traffic.append
        table.buttons(digits[0])
        table.press(digits[1] + "#")
        return traffic, table.tones

    traffic, tones = witness("00")
    assert traffic
    assert tones
    assert witness("18") == witness("97") == (traffic, tones)


def test_star_takes_a_die_back_and_extra_dice_are_ignored(table):
    table.press("9*3#")
    table.sees("ROLL DIE 2")
    table.press("077#")
    finish(table)


def test_holding_9_peeks_without_confirming(table):
    table.press("30")
    table.wires.keypad.press("9")
    table.wait(1.9)
    table.sees("READY?", "hold [9] peek")
    table.wait(0.2)
    table.sees("YOUR ROLL", "3 0")
    table.wires.keypad.release("9")
    table.wait(0.1)
    table.sees("READY?")


def test_a_last_die_that_is_leant_on_does_not_peek(table):
    table.press("3")
    table.wires.keypad.press("9")
    table.wait(3)
    table.sees("READY?")


@pytest.mark.parametrize(
    ("keys", "words"), [("", "I ROLLED IT"), ("30", "HAND OVER"), ("30#50", "TOO HIGH")]
)
def test_hash_acts_as_it_goes_down_and_never_becomes_a_hold(table, keys, words):
    table.press(keys)
    table.wires.keypad.press("#")
    table.wait(0.03)
    table.sees(words)
    table.wait(5)
    table.sees(words)


def test_a_guess_begun_before_hash_is_let_go_is_not_lost(table):
    table.press("30")
    table.wires.keypad.press("#")
    table.wait(0.05)
    table.press("5")
    table.wires.keypad.release("#")
    table.press("0#")
    table.sees("TOO HIGH 50")


def test_with_no_dice_in_the_kiosk_rolls(set_up):
    secrets = set()
    for seed in range(5):
        table = set_up(seed=seed)
        table.press("#")
        table.sees("I ROLLED IT")
        secrets.add(table.round.secret)
    assert len(secrets) > 1


def test_dice_sent_while_guessing_reach_neither_this_round_nor_the_next(set_up):
    table = set_up(reader={"port": "loop://"})
    table.press("30#")
    table.buttons("12")
    table.roll(b"4\n5\n")
    finish(table)
    table.roll(b"6\n")
    table.press("#*#")
    table.sees("ROLL DIE 1")


def test_the_verdict_stays_until_the_next_key(table):
    table.press("30#50")
    table.hold("#")  # a long press of enter is not a request for a hint
    table.wait(100)
    table.press("#")
    table.sees("TOO HIGH 50", "1 so far")
    table.press("2")
    assert "TOO HIGH" not in table.read()


def test_a_ruled_out_guess_gets_its_verdict_but_is_not_counted(table):
    table.press("30#50#70#")
    table.sees("TOO HIGH 70", "Ruled out", "1 so far", "0 to 49")
    table.press("50#30#")
    assert table.stored()[0].guesses == (50, 30)


@pytest.mark.parametrize("typed", ["100", "3000", "0300"])
def test_a_guess_outside_the_range_is_refused_and_never_cut_short(table, typed):
    table.press(f"30#{typed}#")
    table.sees("Pick from 0 to 99")
    table.press("0030#")
    table.sees("CORRECT 30 in 1 guess")


def test_a_hint_gives_the_idea_and_then_the_number(table):
    table.press("30#50#")
    table.hold("#")
    table.sees("Try the middle of 0 to 49")
    table.hold("#")
    table.sees("The middle is 24")


def test_the_coach_replays_each_guess_beside_the_middle(table):
    table.press("30#50#5#30##")
    table.sees("1: HALVED", "you said 50", "middle: 49")
    table.press("#")
    table.sees("2: NOT THE MIDDLE", "you said 5", "middle: 24", "44 left")
    table.press("##")
    table.sees("2 OF 3 HALVED", "exact middle, 7 guesses are enough")
    table.hold("#")  # neither the hold nor the release belongs to the new round
    table.sees("ROLL DIE 1")


def test_the_coach_does_not_praise_luck(table):
    table.press("03#90#3##*")
    table.sees("0 OF 2 HALVED", "Luck helped")


def test_each_verdict_has_a_tune_unless_sound_is_off(set_up):
    def tunes(**game):
        table = set_up(game=game)
        table.press("30#")
        heard = []
        for guess in ("50", "20", "30"):
            table.press(guess)
            table.tones.clear()
            table.press("#", gap=1)
            heard.append(tuple(table.tones))
        return heard

    assert len(set(tunes())) == 3
    assert all(tune[-1] == 0 for tune in tunes())
    assert tunes(sound=False) == [(), (), ()]


def test_no_key_is_lost_or_doubled_while_frames_crawl_along_a_100_khz_bus(set_up, monkeypatch):
    table = set_up(mode="luckproof", game={"dice": 4})
    keypad, workers, busy = table.wires.keypad, table.runner.board.workers, []

    def crawl(message):
        """Everything else runs on while the panel's thread is held by the bus."""
        oled, start = workers.pop(0), table.clock.now
        table.wait((len(message) + 1) * 9 / 100_000)
        workers.insert(0, oled)
        busy.append((start, table.clock.now))

    table.wires.panel.on_write, keypad.chatter = crawl, 0.005
    monkeypatch.setattr("hardware.display.oled.REFRESH", 0)  # so that the bus is never at rest
    table.wait(4)
    guesses = range(1100, 1160)
    keys = "".join(f"{guess}#" for guess in guesses)
    moments = [table.clock.now + 0.080 * n for n in range(len(keys))]
    for key, at in zip(keys, moments, strict=True):
        table.wait(at - 0.2 - table.clock.now)  # ahead by more than a frame, which may overrun
        keypad.press(key, at)
        keypad.release(key, at + 0.030)
    table.wait(4)
    table.wires.panel.on_write = lambda message: None
    assert [turn.guess for turn in table.round.turns] == list(guesses)
    assert all(any(start <= at <= end for start, end in busy) for at in moments)
    table.sees("TOO LOW 1159")


def test_a_refusal_names_what_remains(table):
    table.press("30#50#100#")
    table.sees("NOT 100", "Pick from 0 to 49")


@pytest.mark.parametrize("guesses", ["20#61#", "29#31#"])
def test_no_hint_or_refusal_names_a_range_that_the_teacher_hid(set_up, guesses):
    table = set_up(game={"show_range": False})
    table.press("30#" + guesses)
    low, high = table.round.remaining.low, table.round.remaining.high
    for ask in (lambda: table.hold("#"), lambda: table.press("100#")):
        ask()
        for screen in (table.read(), written(table.room.topic)):
            assert not re.search(rf"\b({low}|{high})\b", screen)


def test_a_ruled_out_guess_sounds_its_direction(table):
    table.press("30#50#20#")
    for guess, falls in (("70", True), ("10", False)):
        table.press(guess)
        table.press("#", gap=1)
        *_, before_last, last = filter(None, table.tones)
        assert (last < before_last) is falls


def test_it_says_so_when_the_buttons_are_ignored(table):
    table.buttons("307")
    table.sees("All the dice are in", "READY?")
    table.press("#")
    table.buttons("5")
    table.sees("Use the keypad now")
    table.wait(5)
    assert "keypad" not in table.read()
