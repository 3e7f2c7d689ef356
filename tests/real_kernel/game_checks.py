"""Playing, and recovering in mid-round. Each check starts and ends at a new round."""

from kiosk.game.rules import Range, Verdict
from kiosk.game.screens import Dice

from .machine import wait_until
from .station import BUZZER, RELEASE, WIRES
from .twin import SETTLED, dice, screen_after, twin_after


def roll_on_the_keypad(station, secret):
    station.see_a_new_round()
    station.press(f"{secret}#")
    station.see(screen_after(secret))


def win(station, secret, *earlier):
    """Guess the secret, check what is stored, and step through the coach to a new round."""
    guesses = [*earlier, secret]
    station.press(f"{secret}#")
    station.see(screen_after(secret, *guesses))
    stored = (str(secret), " ".join(map(str, guesses)), "won")
    wait_until(f"{stored} in the history, once", lambda: station.rounds().count(stored) == 1)
    with twin_after(secret, *guesses) as twin:
        while not isinstance(twin.screen, Dice):
            station.press("#")
            twin.press("#")
            twin.leave(SETTLED)
    station.see_a_new_round()


def a_round_is_played_on_the_buttons_and_keypad(station):
    station.see_a_new_round()
    station.push_button(6)
    station.see(dice(1))
    station.push_button(2)
    station.see(dice(2))
    station.press("#")
    station.see(screen_after(62))
    # Between them, the guesses use every key of a 3×4 pad.
    for keys, guesses, verdict, remaining in (
        ("49#", [49], Verdict.TOO_LOW, Range(50, 99)),
        ("83*7#", [49, 87], Verdict.TOO_HIGH, Range(50, 86)),
        ("1*50#", [49, 87, 50], Verdict.TOO_LOW, Range(51, 86)),
    ):
        screen = screen_after(62, *guesses)
        assert (screen.title, screen.remaining) == (verdict, remaining)
        station.press(keys)
        station.see(screen)
    win(station, 62, 49, 87, 50)
    assert station.times_driven_high(BUZZER) > 0, "the buzzer never sounded"
    for pin in station.plug:
        assert station.times_driven_high(pin) == 0, f"keypad line {pin} was driven high"


def an_unplugged_panel_returns_with_the_round_as_it_now_is(station):
    process, faults = station.service("MainPID"), station.log().count("Screen not answering")
    roll_on_the_keypad(station, 31)
    station.unplug_panel()
    station.press("70#")
    station.run("sleep 4")  # The kiosk tries the panel several times meanwhile.
    assert not station.panel().lit
    station.plug_in_panel(0x3D)  # This is a spare, with the other address.
    answered = screen_after(31, 70)
    station.see(answered)
    assert station.log().count("Screen not answering") == faults + 1

    station.panel().lose_power()  # This causes no error on the bus.
    station.see(answered)
    win(station, 31, 70)
    assert station.service("MainPID") == process


def a_reader_pulled_in_mid_line_returns_without_the_fragment(station):
    machine = station.machine
    station.restart_with('s/^#port = ""/port = "auto"/')
    process = station.service("MainPID")
    station.see_a_new_round("No dice reader")
    with machine.plug_in_reader() as wire:
        station.see_a_new_round()
        wire.sendall(b"\xff\xfeclock div:2\r\nRolled: 4\r\n1")
        station.see(dice(1))
        station.run("sleep 1")  # The half line needs time to arrive.
        machine.unplug_reader()
        station.see(dice(1), "No dice reader")
    with machine.plug_in_reader() as wire:
        station.see(dice(1))
        station.run("sleep 2")  # The kiosk ignores a line that comes as soon as the port opens.
        wire.sendall(b"5\n")  # Joined to the half line, this would be 15, which no die shows.
        station.see(dice(2))
        station.press("#")
        station.see(screen_after(45))
        win(station, 45)
        assert station.service("MainPID") == process
        station.restart_with('s/^port = "auto"/#port = ""/')
        machine.unplug_reader()


def the_watchdog_restarts_a_frozen_kiosk_and_the_round_resumes(station):
    roll_on_the_keypad(station, 18)
    station.press("40#")
    answered = screen_after(18, 40)
    station.see(answered)
    process = station.service("MainPID")
    assert "Watchdog timeout" not in station.log(), "a healthy kiosk was restarted"

    station.run(f"kill -STOP {process}")
    wait_until("a new process", lambda: station.service("MainPID") not in (process, "0"), 180)
    # The panel is cleared only now, because the dying process may draw once more.
    station.panel().lose_power()
    station.see(answered, seconds=180)
    assert "Watchdog timeout" in station.log()
    win(station, 18, 40)


def stopping_in_mid_tune_blanks_the_panel_and_leaves_the_buzzer_low(station):
    roll_on_the_keypad(station, 77)
    station.press("77")
    station.see(screen_after(77, typing="77"))
    # The guess is entered as # goes down. systemctl is too slow to stop the kiosk during the
    # winning tune, so the signal is sent by hand first.
    station.run(
        f"""sleep 1; read -r quiet <{WIRES}/highs; {station.key_down("#")}
        while read -r now <{WIRES}/highs && [[ $now == "$quiet" ]]; do :; done
        kill -TERM {station.service("MainPID")}; {RELEASE}; systemctl stop d10-kiosk"""
    )
    assert station.service("Result") == "success"
    assert not station.panel().lit
    assert station.last_driven_level(BUZZER) == 0
    assert station.rounds()[-1] == ("77", "77", "won")
    station.run("systemctl start d10-kiosk")
    station.see_a_new_round()
