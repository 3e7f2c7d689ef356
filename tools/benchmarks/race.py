"""Has the kiosk and the usual script play the same keys, and works out what each key cost.

A job is a dictionary that tools/benchmarks/contenders.py reads. A run is a job with its results.
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from bisect import bisect
from concurrent.futures import ThreadPoolExecutor
from itertools import count
from pathlib import Path
from random import Random
from typing import NamedTuple

from hardware.keys.sampler import TYPING
from hardware.mock.panel import DATA, Ssd1306
from kiosk.game.rules import Range, Verdict
from kiosk.game.strategies import halving, search
from kiosk.history.store import read_rounds
from kiosk.render import draw
from kiosk.station.presses import DOUBLE_TAP
from tools.benchmarks.contenders import SPI, seconds
from tools.playing.table import OpenTable

WATCHING_THE_WIN = 1.6  # A key that came any sooner would only end the win's motion.

DEFAULT_JOB = {
    "idle": 0.5,  # After the last key, the processor's time is counted for this many seconds.
    "press": 0.04,
    "chatter": 0.0024,
    "hertz": 400_000,
    "asleep": False,
    "rested": False,  # If True, a pause between guesses counts as a whole minute.
    "projector": False,
}


class Press(NamedTuple):
    kind: str
    ms: float  # This runs from the first contact to the last byte that changes the picture.
    limit: float  # This is only the chatter and the time on the wire, which nothing could beat.
    bytes: int  # This many were sent in that time.


def plan(rounds, folder):
    """The keys of whole two-dice rounds, each with its kind, and the picture after each."""
    table, random = OpenTable(folder), Random(0)
    job = {"keys": "", "kinds": [], "boxes": [], "waits": []}
    job["pictures"] = [table.wires.panel.image().tobytes().hex()]
    for secret in random.choices(range(100), k=rounds):
        guesses = "".join(f"{turn.guess}#" for turn in search(halving, Range(0, 99), secret))
        for key in f"{secret:02}#{guesses}#*#":
            title, typed = getattr(table.screen, "title", ""), table.prompt.typed
            table.press(key)
            if table.prompt.frames:
                kind = "win"
            elif not key.isdigit():
                judged = isinstance(getattr(table.screen, "title", ""), Verdict)
                kind = "verdict" if judged else "other"
            elif not title:
                kind = "die digit"
            else:
                kind = "next digit" if typed else "first digit"
            if kind == "first digit":
                wait = TYPING  # Children think before a guess, and the keypad slows meanwhile.
            elif job["kinds"][-1:] == ["win"]:
                wait = WATCHING_THE_WIN
            elif job["keys"].endswith(key):
                wait = DOUBLE_TAP
            else:
                wait = 0
            job["waits"].append(wait + random.uniform(0.2, 0.23))
            job["keys"] += key
            job["kinds"].append(kind)
            job["boxes"].append(digit_box(table.screen, key) if kind == "first digit" else None)
            job["pictures"].append(table.wires.panel.image().tobytes().hex())
    job["rounds"] = [record.guesses for record in table.stored()]
    table.close()
    return job


def digit_box(screen, digit):
    (box,) = [mark.box for mark in draw(screen).marks if mark.text == digit]
    return box


def race(job, *contenders):
    """Run them together, so that all meet the same noise. They take each key in turn."""
    start = time.monotonic() + 5

    def run(turn, contender):
        with tempfile.TemporaryDirectory() as folder:
            given = {"folder": folder, "start": start + 0.04 * turn} | DEFAULT_JOB | job | contender
            done = subprocess.run(
                [sys.executable, "-m", "tools.benchmarks.contenders"],
                input=json.dumps(given).encode(),
                stdout=subprocess.PIPE,
                env=os.environ | {"LD_PRELOAD": given.get("preload", "")},
                check=True,
            )
            stored = list(read_rounds(Path(folder))) if given["who"] == "kiosk" else []
        return given | json.loads(done.stdout) | {"stored": [row.record.guesses for row in stored]}

    with ThreadPoolExecutor(len(contenders)) as pool:
        return list(pool.map(run, count(), contenders))


def changed_bytes(panel, writes, hertz):
    """For each byte that changes the panel: when, how many had been sent, and its place."""
    sent = 0
    for start, message in writes:
        lead = 0 if hertz == SPI else 2  # I2C sends an address and a control byte first.
        if message[0] != DATA:
            panel.write(message)
        else:
            for n, byte in enumerate(message[1:], lead + 1):
                page, column = panel.cursor
                if panel.memory[page][column] != byte:
                    yield start + seconds(n, hertz), sent + n, page, column
                panel.write(bytes([DATA, byte]))
        sent += lead + len(message) - 1


def presses(run):
    """What each key cost. A lost or doubled key fails the picture check."""
    panel, contacts, hertz = Ssd1306(), run["contacts"], run["hertz"]
    bursts = [[] for _ in range(len(contacts) + 1)]
    for start, message in run["writes"]:
        bursts[bisect(contacts, start)].append((start, bytes.fromhex(message)))
    for n, burst in enumerate(bursts, -1):
        changes = list(changed_bytes(panel, burst, hertz))
        assert panel.image().tobytes().hex() == run["pictures"][n + 1], f"wrong after key {n + 1}"
        if n < 0:
            continue
        ends = {run["kinds"][n]: changes[-1]}
        if box := run["boxes"][n]:
            left, top, right, bottom = box
            pages, columns = range(top // 8, (bottom + 7) // 8), range(left, right)
            ends["whole"] = [c for c in changes if c[2] in pages and c[3] in columns][-1]
        for kind, (moment, sent, *_) in ends.items():
            limit = run["chatter"] + seconds(sent, hertz)
            yield Press(kind, 1000 * (moment - contacts[n]), 1000 * limit, sent)
