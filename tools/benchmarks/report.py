"""The time and memory of `d10-kiosk report`: python -m tools.benchmarks.report"""

import re
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import closing, contextmanager
from pathlib import Path
from random import Random

from kiosk.game.round import Round
from kiosk.game.rules import Range, judge
from kiosk.history.store import Row, Store
from kiosk.report.workbook import MOST_IN_MEMORY

ROUNDS = 100_000
CLASSES = (1, 100, 5_000)
RUNS = 3
# Linux's own record of the peak is used, since getrusage would include this process's memory.
COMMAND = """
from kiosk.cli import main
main(standalone_mode=False)
print(open("/proc/self/status").read())
"""
GAMES = [("classic", Range(1, 500)), *(("roll", Range.of_dice(dice)) for dice in (1, 2, 3, 4))]


def played(random):
    """A round on any range, by children who take the middle about half the time."""
    round = Round(*random.choice(GAMES))
    secret = random.randint(round.whole.low, round.whole.high)
    while not round.outcome:
        left = round.remaining
        guess = random.choice((left.middle, random.randint(left.low, left.high)))
        round.count(guess, judge(guess, secret))
    return round.record()


@contextmanager
def history(records, classes):
    """A data folder, with the records shared among that many classes."""
    with tempfile.TemporaryDirectory() as name:
        rows = (Row(n + 1, n * classes // len(records) + 1, each) for n, each in enumerate(records))
        with closing(Store(Path(name))) as store:
            store.write(rows, {})
        yield Path(name)


def cost(folder, output):
    """The seconds and peak megabytes of the whole command, with Python's start."""
    start = time.perf_counter()
    done = subprocess.run(
        [sys.executable, "-c", COMMAND, "report", "--data-dir", folder, "-o", output],
        check=True,
        capture_output=True,
        text=True,
    )
    return time.perf_counter() - start, int(re.search(r"VmHWM:\s*(\d+)", done.stdout)[1]) / 1000


def main():
    random = Random(0)
    records = [played(random) for _ in range(ROUNDS)]
    print(f"Rounds on {len(GAMES)} ranges, median of {RUNS} runs")
    # The longest history whose workbook is put together in memory goes first.
    for rounds, classes in ((MOST_IN_MEMORY, 100), *((ROUNDS, n) for n in CLASSES)):
        with history(records[:rounds], classes) as folder:
            for format in ("csv", "xlsx", "html"):
                output = folder / f"report.{format}"
                seconds, memory = statistics.median_low(cost(folder, output) for _ in range(RUNS))
                print(
                    f"rounds {rounds:>7,}  classes {classes:>5,}  {format:<4} {seconds:5.1f} s  "
                    f"memory {memory:3.0f} MB  file {output.stat().st_size / 1e6:5.2f} MB"
                )


if __name__ == "__main__":
    main()
