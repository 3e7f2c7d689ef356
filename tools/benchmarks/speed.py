"""The kiosk beside the usual script: python -m tools.benchmarks.speed [ROUNDS]

docs/measurements.md explains the method. It needs Linux and a C compiler.
"""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median, quantiles

from hardware.keys.sampler import TYPING
from kiosk.pi.fault_log import RUNNING
from kiosk.station.presses import DOUBLE_TAP
from tools.benchmarks.contenders import SPI
from tools.benchmarks.race import plan, presses, race

KIOSK, USUAL = {"who": "kiosk"}, {"who": "usual"}
SLOW_SYNC = """
#include <unistd.h>
int fsync(int file) { return usleep(100000); }
int fdatasync(int file) { return usleep(100000); }
"""

# These rows of the table gather several kinds of key, or give one a longer name.
KINDS = {
    "every key": ("next digit", "first digit", "die digit", "verdict", "other"),
    "every digit": ("next digit", "first digit", "die digit"),
    "first digit, until it is whole": ("whole",),
}


def row(name, ours, usual, target=None, *more):
    ratio = ours / usual
    verdict = f"{target:.2f}: {'met' if ratio <= target else 'missed'}" if target else ""
    cells = name, f"{ours:.1f}", f"{usual:.1f}", f"{ratio:.2f}", verdict, *more
    print("|", " | ".join(cells), "|", flush=True)


def latency(title, runs, targets):
    """Print our run beside the usual script's on the same bus."""
    results = [list(presses(run)) for run in runs]
    for name, target in targets.items():
        chosen = [[p for p in result if p.kind in KINDS.get(name, [name])] for result in results]
        ours, usual = [median(press.ms for press in one) for one in chosen]
        more = (
            f"{median(press.limit for press in chosen[0]):.1f}",
            f"{quantiles([press.ms for press in chosen[0]], n=100, method='inclusive')[98]:.0f}",
            f"{median(press.bytes for press in chosen[0]):.0f}",
        )
        row(f"{title}, {name} ({len(chosen[0])})", ours, usual, target, *more)


def heading(*cells):
    print("\n|", " | ".join(cells), "|\n|---|--:|--:|--:|---|" + "--:|" * (len(cells) - 5))


def waiting(job):
    still = {"keys": "", "waits": [], "pictures": job["pictures"][:1], "idle": 20}
    typed = {"keys": job["keys"][0], "waits": [0.1], "pictures": job["pictures"][:2]}
    cases = {
        "waiting for a key": ({}, 0.5),
        "within a minute of a key": (typed, None),
        "with a projector": ({"projector": True}, 0.5),
        "panel asleep": ({"asleep": True}, 0.5),
    }
    for name, (case, target) in cases.items():
        busy = [1000 * run["cpu"] for run in race(still | case, KIOSK, USUAL)]
        row(f"Idle CPU, {name}: ms a second", *busy, target)


def mash(job):
    """Check on real threads that no key is lost when keys outrun a 100 kHz bus."""
    # Two keys keep their longer waits: one that is repeated, which would rightly be taken for a
    # double tap, and one that follows a win. Only the time for thinking is cut.
    waits = [wait if DOUBLE_TAP < wait < TYPING else 0.08 for wait in job["waits"]]
    (run,) = race(job | {"waits": waits, "press": 0.03, "chatter": 0.005, "hertz": 100_000}, KIOSK)
    assert run["stored"] == job["rounds"], "a key was lost or doubled"
    print(f"{len(job['keys'])} quick keys: none lost or doubled")


def start_up(folder):
    # Both run from compiled files, as installed programs do. The first run makes them.
    compiled = {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": f"{folder}-compiled"}

    def once(who):
        began = time.monotonic()
        command = [sys.executable, "-m", "tools.benchmarks.first_picture", who, folder]
        assert subprocess.run(command, env=os.environ | compiled, check=False).returncode == 7
        ended = time.monotonic()
        (folder / RUNNING).unlink(missing_ok=True)  # Otherwise the next run would log a crash.
        return 1000 * (ended - began)

    runs = [[once(who) for who in ("kiosk", "usual")] for _ in range(22)][1:]
    row("Start to first picture: ms", *map(median, zip(*runs, strict=True)))


def main(rounds, folder):
    job = plan(rounds, folder / "plan")
    heading("Measure", "Kiosk", "Usual", "Ratio", "Target")
    start_up(folder / "start")
    waiting(job)

    columns = "Key (presses)", "Kiosk, ms", "Usual, ms", "Ratio", "Target"
    kinds = dict.fromkeys(("next digit", "die digit", "first digit", "verdict"))
    whole = "first digit, until it is whole"
    digits = {"every digit": 0.55, whole: None}
    heading(*columns, "Limit, ms", "99th percentile", "Bytes")
    # The closest targets are raced in pairs, since each further kiosk takes time from the others.
    latency("400 kHz", race(job, KIOSK, USUAL), digits | kinds | {"verdict": 0.85})
    slow = race(job | {"hertz": 100_000}, KIOSK, USUAL)
    latency("100 kHz", slow, {"every digit": 0.5, whole: None} | kinds)
    mirrored = race(job | {"projector": True}, KIOSK, USUAL)
    latency("400 kHz, with a projector", mirrored, digits)

    library = str(folder / "slow.so")
    compiler = ["cc", "-shared", "-fPIC", "-xc", "-o", library, "-"]
    subprocess.run(compiler, input=SLOW_SYNC.encode(), check=True)
    cases = {"rested": True}, {"preload": library}
    rested, synced, usual = race(job, *(KIOSK | case for case in cases), USUAL)
    latency("400 kHz, after a minute", [rested, usual], {whole: None})
    latency("400 kHz, 100 ms syncs", [synced, usual], {"verdict": None})
    spi, usual_on_spi = race(job | {"hertz": SPI}, KIOSK, USUAL)
    latency("SPI", [spi, usual_on_spi], {"every digit": None} | kinds)
    megabytes = max(run["megabytes"] for run in (mirrored[0], spi))
    print(f"\nPeak resident memory: {megabytes:.1f} MB (target 50)")
    mash(job)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(int(sys.argv[1]) if sys.argv[1:] else 12, Path(scratch))
