"""`d10-kiosk run` with its real threads, on fake lgpio and SMBus."""

import os
import signal
import socket
import subprocess
import sys
import threading
import time
from contextlib import closing

import pytest
from click.testing import CliRunner

from hardware.events import Pressed, Rolled
from hardware.mock import MockWires
from hardware.mock.panel import Sh1106
from kiosk.cli import main
from kiosk.history.lock import lock
from kiosk.render import render
from kiosk.render.reading import written
from kiosk.settings import Settings, results
from kiosk.station.loop import Station
from kiosk.station.runner import Runner
from kiosk.testing import FakeClock
from tools.playing.hdmi_screen import MockScreen


def until(condition):
    deadline = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.005)


class Pi:
    """Runs the command on the main thread, as signals need, and a child's hands on another."""

    def __init__(self, folder, monkeypatch):
        self.folder = folder
        self.wires = MockWires(Settings())
        self.runner = None
        self.presses = 0
        run, step = Runner.run, Station.step

        def run_and_tell(runner, heartbeat):
            def beat():
                heartbeat()
                self.runner = runner

            return run(runner, beat)

        def step_and_count(station, now, *events):
            step(station, now, *events)
            self.presses += sum(isinstance(event, Pressed | Rolled) for event in events)

        monkeypatch.setattr(Runner, "run", run_and_tell)
        monkeypatch.setattr(Station, "step", step_and_count)

    def run(self, hands, settings=""):
        (self.folder / "settings.toml").write_text(settings)
        self.runner = None

        def work():
            try:
                until(lambda: self.runner and self.wires.panel.lit)
                hands()
            finally:
                os.kill(os.getpid(), signal.SIGTERM)

        handlers = {number: signal.getsignal(number) for number in (signal.SIGTERM, signal.SIGINT)}
        signal.signal(signal.SIGTERM, signal.SIG_IGN)
        thread = threading.Thread(target=work)
        thread.start()
        result = command(self.folder, "--config", self.folder / "settings.toml")
        thread.join()
        for number, handler in handlers.items():
            signal.signal(number, handler)
        return result

    def press(self, keys, switches=None):
        """Each is held until the screen answers, so that a busy machine loses none."""
        switches = switches or self.wires.keypad
        for key in keys:
            keys_driver, before = self.runner.board.keys, self.presses
            switches.press(key)
            until(lambda before=before: self.presses > before)
            switches.release(key)
            until(
                lambda k=keys_driver: not (k._keypad_filter.contacts or k._button_filter.contacts)
            )

    def shows(self, *phrases):
        """Wait until the panel's own pixels show a screen with these words."""

        def is_shown():
            shown = self.runner.station.snapshot
            words, picture = written(shown.screen, shown.banner), render(shown.screen, shown.banner)
            is_drawn = self.wires.panel.image().tobytes() == picture.tobytes()
            return is_drawn and all(phrase in words for phrase in phrases)

        until(is_shown)


def command(folder, *arguments):
    return CliRunner().invoke(main, ["run", "--data-dir", *map(str, [folder / "data", *arguments])])


@pytest.fixture
def box(tmp_path, monkeypatch, pi):
    box = Pi(tmp_path, monkeypatch)
    pi(box.wires)
    return box


@pytest.fixture
def systemd(monkeypatch):
    if not hasattr(os, "eventfd"):
        pytest.skip("needs Linux's abstract sockets")
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as listener:
        listener.bind("")
        listener.settimeout(30)
        monkeypatch.setenv("NOTIFY_SOCKET", "@" + listener.getsockname()[1:].decode())
        yield listener


def test_off_a_pi_it_fails_in_one_sentence_that_points_to_sim(tmp_path, monkeypatch):
    monkeypatch.setattr("kiosk.pi.service.pi_model", lambda: None)
    result = command(tmp_path)
    assert result.exit_code == 1
    assert result.output == "Error: This is not a Raspberry Pi, so try d10-kiosk sim instead.\n"
    assert not (tmp_path / "data").exists()


def test_a_round_then_sigterm_leaves_the_panel_dark(box, systemd):
    def hands():
        assert systemd.recv(99) == b"READY=1\nWATCHDOG=1"
        box.shows("0 of 2 in")
        box.press("30", box.wires.buttons)
        box.press("#50#20#30#")
        box.shows("CORRECT", "30", "in 3 guesses")

    assert box.run(hands).exit_code == 0
    assert not box.wires.panel.lit
    assert not box.wires.circuit.lines[18].high


def test_a_second_kiosk_is_refused_before_it_writes_anything(box):
    box.run(lambda: None, '[teacher]\npin = "1234"')
    (box.folder / "settings.toml").write_text('[teacher]\npin = ""')
    data = box.folder / "data"
    before = {file: file.read_bytes() for file in data.iterdir()}
    with closing(lock(data)):
        result = command(box.folder, "--config", box.folder / "settings.toml")
    assert result.exit_code == 1
    assert "Another kiosk is using" in result.output
    assert {file: file.read_bytes() for file in data.iterdir()} == before


def test_the_game_plays_when_its_data_folder_cannot_be_made(box):
    (box.folder / "data").touch()
    assert box.run(lambda: box.shows("0 of 2 in", "Rounds are not saved")).exit_code == 0


def test_the_first_picture_waits_for_no_web_library():
    program = "import sys, kiosk.cli, kiosk.pi.service; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True).stdout
    assert "kiosk.cli" in loaded.split()
    assert {"aiohttp", "jinja2"}.isdisjoint(loaded.split())


def test_a_projector_gets_the_picture_and_then_the_console_back_unless_it_is_turned_off(box):
    screen = MockScreen(box.folder / "root")
    screen.plug_in(320, 160)
    login = screen.image()
    box.run(lambda: box.press("3"), "[projector]\nhdmi = false")
    assert (screen.image(), screen.front()) == (login, 1)

    def hands():
        until(lambda: set(screen.image().tobytes()) == {0, 255})
        screen.switch_to(12)

    box.run(hands, "[projector]\nhdmi = true")
    assert screen.front() == 1


def test_save_is_offered_and_a_fault_is_kept_on_the_card(box):
    def hands():
        box.shows("Settings mistake")
        box.press("*A81234#0#")
        box.shows("Save to a USB stick")

    box.run(lambda: None, '[teacher]\npin = "1234"')
    box.run(hands, "[game]\ndice = 7")
    assert "Settings mistake. [game] dice = 7" in (box.folder / "data/faults.txt").read_text()


def test_a_weak_power_supply_is_kept_in_the_fault_log(box, monkeypatch):
    monkeypatch.setattr("hardware.power.PowerSupply.is_weak", lambda supply: True)
    log = box.folder / "data/faults.txt"
    box.run(lambda: until(lambda: log.exists() and "power supply is too weak" in log.read_text()))


def test_with_speech_on_the_first_screen_is_heard(box, sound_card):
    sound_card.plug_in()
    box.run(lambda: until(lambda: any(sound_card.read())), "[game]\nspeech = true")


def test_a_broken_settings_file_is_explained_on_the_panel_and_the_last_good_one_used(box):
    box.run(lambda: None, '[game]\ndice = 3\n[teacher]\npin = "1234"')

    def hands():
        box.shows("dice = 7")
        box.press("*")
        box.shows("0 of 3 in", "Settings mistake")
        assert box.runner.station.preferences.pin == "1234"

    box.run(hands, "[game]\ndice = 7")


def test_a_pin_in_curly_quotes_locks_the_page_and_reaches_no_log(box, caplog):
    box.run(lambda: None, '[teacher]\npin = ""')

    def hands():
        box.shows("Settings mistake")
        box.press("*A8")
        box.shows("LOCKED")

    box.run(hands, "[teacher]\npin = “7391”")
    logged = (box.folder / "data/faults.txt").read_text() + caplog.text
    assert "Type plain quotes" in logged
    assert "7391" not in logged


def test_a_mistake_is_explained_on_the_last_good_controller(box, pi):
    box.wires.panel = Sh1106()
    pi(box.wires)
    box.run(lambda: None, '[display]\ncontroller = "sh1106"')

    def hands():
        box.press("*")
        box.shows("0 of 2 in", "Settings mistake")

    box.run(hands, "[game]\ndice = 7")


def test_a_kiosk_from_a_kit_begins_with_the_set_up_and_keeps_what_it_finds(box, monkeypatch):
    for wait in (
        "doctor.screen_guide.SECOND_TAP",
        "doctor.steps.picture.SECOND_TAP",
        "doctor.steps.keypad.SECOND_TAP",
        "station.presses.DOUBLE_TAP",
    ):
        monkeypatch.setattr(f"kiosk.{wait}", 0)
    (box.folder / "data").mkdir()
    (box.folder / "data" / results.WANTED).touch()

    def sees(words):
        until(lambda: words in written(box.runner.station.snapshot.screen))

    def hands():
        sees("hold any key")
        box.wires.keypad.press("5")
        sees("let go")
        box.wires.keypad.release("5")
        for key in "159*0#":
            until(lambda key=key: f"[{key}]" in str(box.runner.station.snapshot.screen.lines))
            box.press(key)
        questions = ("LANGUAGE", "sure", "button", "tune", "reader", "SET")
        for words, key in zip(questions, "1#*#*#", strict=True):
            sees(words)
            until(lambda: box.runner.station._layers.prompt.seconds)
            box.press(key)
        box.shows("0 of 2 in")

    def play():
        box.press("3")
        box.shows("1 of 2 in")

    backwards = "[keypad]\nrows = [21, 20, 16, 12]\ncolumns = [19, 13, 6, 5]"
    box.run(hands, backwards)
    box.run(play, backwards)


def test_a_busy_keypad_pin_fails_at_once_by_hand(box):
    box.wires.circuit.busy.add(5)
    result = command(box.folder)
    assert result.exit_code == 1
    assert "GPIO 5 (pin 29, keypad row 1)" in result.output


def test_a_start_that_fails_stores_no_settings(box):
    box.wires.circuit.busy.add(5)
    (box.folder / "settings.toml").write_text("[game]\ndice = 3")
    assert command(box.folder, "--config", box.folder / "settings.toml").exit_code == 1
    assert not list((box.folder / "data").glob("*.json"))


def test_a_busy_keypad_pin_is_named_on_the_panel_under_systemd(box, systemd):
    box.wires.circuit.busy.add(5)
    box.run(lambda: until(lambda: "GPIO 5" in box.runner.station.snapshot.words))


@pytest.mark.parametrize("trouble", ["hangs", pytest.param("crashes", marks=pytest.mark.oops)])
def test_the_watchdog_is_fed_only_while_every_worker_makes_progress(tmp_path, trouble):
    clock, beats, entered, freed = FakeClock(), [], threading.Event(), threading.Event()

    class Troubled:
        def poll(self, now):
            entered.set()
            if trouble == "crashes":
                raise ZeroDivisionError
            freed.wait()
            return 1e9

        def close(self):
            pass

    def a_second_passes():
        if workers[-1]._thread.ident:
            until(lambda: workers[-1].crashed if trouble == "crashes" else entered.is_set())
        clock.now += 1
        for worker in workers[:-1]:
            worker.wake()
            until(lambda w=worker: not w._thread.ident or w.due > clock.now)
        if clock.now > 1060:
            freed.set()
            runner.stop()

    runner = Runner(Settings(), MockWires(Settings()), tmp_path, clock=clock)
    runner.add(Troubled())
    workers = runner.workers
    step = runner.step
    runner.step = lambda timeout=0: step() or a_second_passes()
    status = runner.run(lambda: beats.append(clock.now - 1000))
    if trouble == "hangs":
        assert (status, beats) == (0, [1, 3, 5, 7, 9, 11])
    else:
        assert status == 1
