"""A school year on a Pi's stack and a fake clock. SOAK_ROUNDS sets its length."""

import gc
import logging
import os
import pickle
import re
import sys
from collections import Counter
from pathlib import Path
from random import Random
from typing import NamedTuple

import pytest

from kiosk.history.store import read_rounds
from tests.soak.children import MENU, Children
from tests.soak.mishaps import IDLE, Mishaps

pytestmark = pytest.mark.slow

ROUNDS = int(os.environ.get("SOAK_ROUNDS", "100"))
CLASS_SIZE = 20


class Usage(NamedTuple):
    threads: int
    files: int
    buses: int
    python_blocks: int
    kilobytes: int


def usage():
    gc.collect()
    return Usage(
        len(os.listdir("/proc/self/task")),
        len(os.listdir("/proc/self/fd")),
        sys.modules["smbus2"].SMBus.open,
        sys.getallocatedblocks(),
        int(re.search(r"VmRSS:\s*(\d+)", Path("/proc/self/status").read_text())[1]),
    )


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
def test_the_history_equals_the_childrens_tally_and_nothing_grows(
    set_up, pi, cable, tmp_path, monkeypatch, caplog
):
    caplog.set_level(logging.ERROR)  # a crash is logged; pytest would hoard the rest
    random = Random(ROUNDS)
    table = set_up(before=pi, game={"idle_seconds": IDLE}, reader={"port": cable.name})
    mishaps = Mishaps(table, cable, random, rate=0.05 if ROUNDS > 1000 else 0.15)
    monkeypatch.setattr("time.time", lambda: mishaps.wall_clock)
    children, usages = Children(table, random, mishaps), []

    with (tmp_path / "tally").open("wb") as tally:  # on disk, to stay out of the measure
        for number in range(ROUNDS):
            if number and number % CLASS_SIZE == 0:
                children.start_a_class()
            while not (note := children.play()).begun:
                pass
            pickle.dump((number // CLASS_SIZE + 1, note), tally)
            mishaps.mend()
            table.read()
            table.tones.clear()
            if (number + 1) % (ROUNDS // 10) == 0:
                if not cable.link.exists():
                    mishaps.reader_cable()
                usages.append(usage())
                print(number + 1, usages[-1], flush=True)

    assert not caplog.records
    outcomes, modes = Counter(), Counter()
    with (tmp_path / "tally").open("rb") as tally:
        for _, class_number, record in read_rounds(table.folder):
            noted_class, note = pickle.load(tally)
            assert class_number == noted_class
            for name in ("mode", "low", "high", "halved", "wrong_way", "outcome"):
                assert getattr(record, name) == getattr(note, name), (record, note)
            assert list(record.guesses) == note.guesses
            least, most = note.secret or (None, None)
            assert record.secret == least or least < record.secret <= most
            outcomes[record.outcome] += 1
            modes[record.mode] += 1
    print(outcomes, modes, mishaps.seen, f"{(table.clock.now - 1000) / 3600:.0f} hours", sep="\n")
    assert outcomes.total() == ROUNDS
    assert (len(outcomes), len(modes), len(mishaps.seen)) == (3, len(MENU), len(mishaps.weights))

    warm, last = usages[4], usages[-1]  # by half way, the caches are full
    assert len({(use.threads, use.files, use.buses) for use in usages}) == 1
    assert last.python_blocks - warm.python_blocks < 2000
    assert last.kilobytes - warm.kilobytes < 2000
