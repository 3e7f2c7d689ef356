"""Damages a store in hundreds of seeded ways, and plays on each: python -m tests.history.survey N

A process of its own, so that its memory can be capped. Run by test_survey.py.
"""

import json
import logging
import shutil
import sqlite3
import sys
import tempfile
from collections import Counter
from contextlib import closing, suppress
from pathlib import Path
from random import Random

from msgspec.structs import replace

from hardware.events import Pressed, Released
from hardware.worker import PANEL_FIRST
from kiosk.doctor.checks import storage
from kiosk.doctor.checks.machine import this_machine
from kiosk.game.round import Round
from kiosk.game.rules import Range, judge
from kiosk.history.format import FILE_NAME, PAGE, State
from kiosk.history.store import Row, Store
from kiosk.report import pieces
from kiosk.report.reading import Reading
from tools.playing.table import OpenTable

MEMORY = 400_000_000  # This caps the address space, which is well above what is resident.
ROUNDS, IN_A_CLASS, SECTOR = 300, 50, 512


def played(random, mode="roll", dice=2, skill=0.5):
    whole = Range.of_dice(dice)
    round, secret = Round(mode, whole), random.randint(whole.low, whole.high)
    while not round.outcome:
        left = round.remaining
        guess = left.middle if random.random() < skill else random.randint(left.low, left.high)
        round.count(guess, judge(guess, secret))
    return round.record()


def fill(folder, rounds=ROUNDS):
    random = Random(0)
    rows = [Row(n + 1, n // IN_A_CLASS + 1, played(random)) for n in range(rounds)]
    folder.mkdir(exist_ok=True)
    with closing(Store(folder)) as store:
        store.write(rows, State(rows[-1].class_number, rounds).encoded())
    return rows


def flip(data, random, start=0, end=None):
    data[random.randrange(start, end or len(data))] ^= 1 << random.randrange(8)


def overwrite(data, random, size):
    at = random.randrange(len(data) // size) * size
    elsewhere = random.randrange(len(data) // size) * size
    filling = [bytes(size), b"\xff" * size, random.randbytes(size), data[elsewhere:][:size]]
    data[at : at + size] = random.choice(filling)


def flip_in_page_header(data, random):
    at = random.randrange(1, len(data) // PAGE) * PAGE
    flip(data, random, at, at + 24)


def truncate(data, random):
    unit = random.choice([1, SECTOR, PAGE])
    del data[random.randrange(len(data)) // unit * unit :]


# Each kind of damage, and the most rounds that it can touch.
KINDS = {
    "bit": (flip, None),
    "20 bits": (lambda data, random: [flip(data, random) for _ in range(20)], None),
    "header bit": (lambda data, random: flip(data, random, 0, 112), 0),
    "schema bit": (lambda data, random: flip(data, random, data.index(b"tablestate"), PAGE), 0),
    "state bit": (lambda data, random: flip(data, random, 4 * PAGE - 400, 4 * PAGE), 0),
    "page header bit": (flip_in_page_header, None),
    "sector": (lambda data, random: overwrite(data, random, SECTOR), None),
    "page": (lambda data, random: overwrite(data, random, PAGE), None),
    "truncation": (truncate, None),
    "log": (lambda data, random: random.choice([flip, truncate])(data, random), 0),
}


def csv_report(folder):
    return b"".join(pieces(Reading(folder), "csv"))


def reported(folder):
    """The CSV's lines, and what the report says is lost.

    The three columns of extra counts are left off, since a round that loses them is still reported.
    """
    reading = Reading(folder)
    lines = b"".join(pieces(reading, "csv")).splitlines()[1:]
    return [line.rsplit(b",", 3)[0] for line in lines], reading.loss


def readable(file):
    """The rows that SQLite alone can find, asked for one by one."""
    found = {}
    with closing(sqlite3.connect(f"{file.as_uri()}?immutable=1", uri=True)) as db:
        for id in range(1, ROUNDS + 1):
            with suppress(sqlite3.Error, ValueError):
                found[id] = db.execute("SELECT * FROM rounds WHERE id = ?", [id]).fetchone()
    return found


def doctor(folder):
    machine = replace(this_machine(None), root=folder.parent)
    return storage.history(machine, Path("/", folder.name)).level


def examine(folder, kind, truth, could_read, totals):
    verdict = doctor(folder)
    before, loss = reported(folder)
    table = OpenTable(folder)
    try:
        told = "old history" in table.faults
        assert "history" not in table.faults, "it cannot save"
        play_next_round(table)
        assert table.history.saved
    finally:
        table.close()
    after, loss_after = reported(folder)

    assert any(b"30,won," in line for line in after[len(before) :]), "no next round"
    assert after[: len(before)] == before, "the repair changed the report"
    numbers = {line.rsplit(b",", 5)[1] for line in after}
    assert len(numbers) == len(after), "a round's number was used twice"
    lost = set(truth) - set(after)
    assert not could_read & lost, "a round that could be read is not reported"
    assert KINDS[kind][1] is None or not lost, "rounds that were not touched are gone"
    assert told == (verdict == "warning") == (doctor(folder) == "warning"), "the doctor disagrees"
    assert told == bool(loss) == bool(loss_after), "the report disagrees"
    assert told or len(before) == len(truth), "rounds vanished with no word"
    totals.update(
        stores=1,
        told=told,
        altered_unnoticed=bool(lost) and not told,
        readable_by_sqlite=len(could_read),
        reported=len(truth) - len(lost),
    )


def play_next_round(table):
    """Send the keys as events, since sampling the wires would be a third of the survey's time."""
    resumed = table.history.journal
    for key in "*" * len(resumed.typed) + "30#" if resumed else "30#30#":
        table.clock.now += 1
        table.station.step(table.clock.now, Pressed(key), Released(key))
    table.wait(2 * PANEL_FIRST)


def main(count, scratch):
    logging.disable()
    fill(scratch / "playing")
    table = OpenTable(scratch / "playing")
    table.press("30#50#")
    table.close()
    table = OpenTable(table.folder)
    table.press("20#")
    shutil.copytree(table.folder, scratch / "unplugged")  # This copy has a log.
    table.close()
    truth, rows, totals = reported(table.folder)[0], readable(table.folder / FILE_NAME), Counter()
    for seed in range(count):
        kind = list(KINDS)[seed % len(KINDS)]
        unplugged = kind == "log" or seed // len(KINDS) % 3 == 0
        folder = shutil.copytree(scratch / ("unplugged" if unplugged else "playing"), scratch / "x")
        file = folder / (FILE_NAME + "-wal" * (kind == "log"))
        sound = file.read_bytes()
        data, random = bytearray(sound), Random(seed)
        while data == sound:
            KINDS[kind][0](data, random)
        file.write_bytes(data)
        whole = {
            truth[id - 1] for id, row in readable(folder / FILE_NAME).items() if row == rows[id]
        }
        try:
            examine(folder, kind, truth, whole, totals)
        except Exception as error:
            print(f"seed {seed}, {kind}: {error!r}", file=sys.stderr)
            totals["failed"] += 1
        shutil.rmtree(folder)
    print(json.dumps(totals))


if __name__ == "__main__":
    import resource  # Windows lacks this module, and other tests import this file.

    resource.setrlimit(resource.RLIMIT_AS, (MEMORY, MEMORY))
    # On a real disk, the syncs would double the time.
    in_memory = "/dev/shm" if Path("/dev/shm").is_dir() else None
    with tempfile.TemporaryDirectory(dir=in_memory) as name:
        main(int(sys.argv[1]), Path(name))
