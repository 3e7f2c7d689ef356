import logging
import os
import signal
import sqlite3
import subprocess
import sys
import threading
from contextlib import closing

import pytest

from hardware.power import LOOK, PowerSupply
from hardware.worker import Worker
from kiosk.history.format import FILE_NAME
from kiosk.pi import fault_log
from kiosk.pi.fault_log import LARGEST, REPEATS, FaultFile
from kiosk.settings import load
from kiosk.station.menus.pin import AskPin
from kiosk.testing import FakeClock
from tests.history.test_waiting import full_card

pytest.importorskip("fcntl", reason="the fault log needs POSIX files")

log = logging.getLogger("any")
PIN = "7391"


def warn(handler, text):
    handler.handle(logging.makeLogRecord({"msg": text}))


@pytest.fixture
def kept(tmp_path):
    return (tmp_path / "faults.txt").read_text


@pytest.fixture
def syncs(monkeypatch):
    """The thread that made each call of fsync."""
    syncs = []
    monkeypatch.setattr(os, "fsync", lambda _: syncs.append(threading.current_thread()))
    return syncs


def test_a_brief_dip_in_the_power_supply_is_kept_once(tmp_path, kept):
    monitor = tmp_path / "sys/class/hwmon/hwmon1"
    monitor.mkdir(parents=True)
    (monitor / "name").write_text("rpi_volt\n")
    clock = FakeClock()
    worker = Worker(PowerSupply(tmp_path), clock)
    with fault_log.keeping_faults(tmp_path):
        for alarm in "0010011":
            (monitor / "in0_lcrit_alarm").write_text(f"{alarm}\n")
            if worker.due <= clock():
                worker.step()
            clock.now += LOOK
    assert kept().count("The power supply is too weak") == 1


def test_a_warning_is_synced_by_another_thread_with_its_numbers_readable(tmp_path, kept, syncs):
    with fault_log.keeping_faults(tmp_path):
        log.warning(text := "Port 8010 is busy, and the reader is at 115200 baud.")
    assert kept().endswith(f": {text}\n")
    assert syncs[0] != threading.current_thread()


def test_of_a_flood_only_the_newest_stays(tmp_path, kept, syncs):
    with closing(FaultFile(tmp_path, "abc")) as faults:
        for number in range(600):
            warn(faults, f"fault {number}\n{'x' * 200}")
    assert sorted(os.listdir(tmp_path)) == [fault_log.LOG, fault_log.OLDER_LOG]
    assert all(file.stat().st_size <= LARGEST for file in tmp_path.iterdir())
    assert "boot abc: fault 599\n    xxx" in kept()


def test_a_kiosk_that_keeps_restarting_stops_writing_until_the_next_boot(tmp_path, kept):
    for boot in ["abc"] * 20 + ["def"]:
        with closing(FaultFile(tmp_path, boot)) as faults:
            warn(faults, "The keys\ncannot work")
    assert kept().count("cannot work") == REPEATS + 1


def test_a_full_card_spoils_no_entry_and_logging_goes_on_afterwards(tmp_path, kept, capsys):
    with closing(FaultFile(tmp_path, "abc")) as faults:
        warn(faults, "before")
        with full_card():
            for _ in range(3):
                warn(faults, "meanwhile")
        warn(faults, "afterwards")
    first, *_, last = kept().splitlines()
    assert (first.split()[-1], last.split()[-1]) == ("before", "afterwards")
    assert capsys.readouterr().err == ""


def test_a_crash_that_quotes_the_settings_does_not_log_the_pin(tmp_path, kept):
    (file := tmp_path / "settings.toml").write_text(f'[teacher]\npin = "{PIN}"\n')
    loaded = load(file, tmp_path)
    assert loaded.settings.teacher.pin == PIN
    with pytest.raises(KeyError), fault_log.keeping_faults(tmp_path):
        raise KeyError(loaded)
    quoted = kept().splitlines()[-1]
    assert "Teacher(" in quoted
    assert PIN not in quoted


@pytest.mark.oops
def test_a_crash_while_the_pin_is_typed_does_not_log_it(table, caplog, monkeypatch):
    table.history.remembered.choose({"pin": (PIN, "")})
    table.menu("8" + PIN)
    monkeypatch.setattr(AskPin, "take", lambda prompt, name: 1 / 0)
    table.press("#")
    assert "ZeroDivisionError" in caplog.text
    assert PIN not in caplog.text


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE state SET value = rtrim(value, '}') WHERE key = 'choices'",
        f"""UPDATE state SET value = '{{"pin": {PIN}}}' WHERE key = 'choices'""",
        "UPDATE state SET value = CAST(value || x'ff' AS BLOB) WHERE key = 'choices'",
        "INSERT INTO sqlite_master SELECT key, value, 0, 0, 1 FROM state WHERE key = 'choices'",
        f"""UPDATE state SET value = replace(value, '"Roll",3', '"AskNumber",{PIN}')""",
    ],
    ids=["cut short", "wrong type", "not UTF-8", "in the schema", "typed as a guess"],
)
def test_a_damaged_history_does_not_log_the_pin(table, set_up, caplog, damage):
    table.press("30#50#")
    table.history.remembered.choose({"pin": (PIN, "")})
    table.close()
    with closing(sqlite3.connect(table.folder / FILE_NAME)) as db:
        db.executescript(f"PRAGMA writable_schema = ON; {damage}")
    set_up(table.folder)
    assert caplog.messages
    assert PIN not in caplog.text


def run(folder, body):
    program = (
        "import logging, os, pathlib, resource, sys\n"
        "from kiosk.pi.fault_log import keeping_faults\n"
        "resource.setrlimit(resource.RLIMIT_CORE, (0, 0))\n"
        f"def stuck_here(): {body}\n"
        "with keeping_faults(pathlib.Path(sys.argv[1])): stuck_here()"
    )
    return subprocess.run([sys.executable, "-c", program, folder], capture_output=True).returncode


@pytest.mark.parametrize(
    ("body", "evidence"),
    [
        (f"os.kill(os.getpid(), {signal.SIGKILL})", ["was killed"]),
        ("os.abort()", ["was aborted", "in stuck_here"]),
        ("1 / 0", ["The kiosk stopped", "in stuck_here", "ZeroDivisionError"]),
    ],
)
def test_each_way_of_dying_leaves_evidence_once(tmp_path, kept, body, evidence):
    assert run(tmp_path, body)
    for _ in range(2):
        with fault_log.keeping_faults(tmp_path):
            logging.getLogger("any").info("no fault")
    assert all(text in kept() for text in evidence)
    assert kept().count(" boot ") == 1


def test_a_power_cut_is_told_from_a_kill(tmp_path, kept):
    (tmp_path / "running.txt").write_text("an earlier boot\n")
    with fault_log.keeping_faults(tmp_path):
        pass
    assert "The power went off" in kept()


def test_a_folder_that_cannot_be_written_stops_nothing(tmp_path):
    (tmp_path / "file").touch()
    assert run(tmp_path / "file" / "data", "logging.warning('lost')") == 0
