"""Forks a kiosk again and again, and kills each in mid-play. Each prints every state it reaches.

Run by test_sigkill.py, as a process of its own because forking pytest is not safe.
"""

import json
import os
import signal
import sys
import threading
import time
from pathlib import Path
from random import Random
from types import SimpleNamespace

from msgspec import to_builtins

from hardware.events import Pressed, Released
from hardware.mock import MockWires
from kiosk.game.modes import MODES
from kiosk.settings import Settings
from kiosk.station.runner import Runner
from tests.player import next_keys


def live(folder, random, doomed):
    runner = Runner(Settings(), MockWires(Settings()), folder, random=random)
    station, history, now = runner.station, runner.history, time.monotonic()
    play, layers = station._current, station._layers
    (worker,) = [worker for worker in runner.workers if worker.name == "History"]
    worker._lag = 0  # With the usual delay, so short a life would never be killed in a write.
    # Each state is printed before the history thread may write it.
    telling = history._lock = threading.RLock()
    finished = []
    finish = history.finish
    history.finish = lambda record: finished.append(to_builtins(record)) or finish(record)

    def tell(on_disk=False):
        state = {"rounds": history._last_id, "mode": None, "screen": None}
        if play.under_way:
            state |= {"mode": play.round.mode, "screen": repr(layers.screen)}
        line = {"state": state, "on_disk": on_disk, "record": finished.pop() if finished else None}
        os.write(1, json.dumps(line).encode() + b"\n")

    tell(on_disk=True)
    worker.start()
    keys_to_live = random.randint(1, 30)
    while True:
        if not play.under_way and not play.round.outcome:
            play.start(random.choice(list(MODES)))
        seen = SimpleNamespace(prompt=layers.prompt, screen=layers.screen, round=play.round)
        for key in next_keys(seen, random):
            for event in (Pressed(key), Released(key)):
                with telling:
                    now += 1
                    station.step(now, event)
                    layers.motion.stop()  # A resumed round shows the result, and never the motion.
                    tell()
            time.sleep(0.0002)
            keys_to_live -= 1
            if not keys_to_live:  # Every life saves something first, however slow the machine is.
                while not history.saved:
                    time.sleep(0.001)
                os.write(doomed, b"!")
            if history.saved:
                tell(on_disk=True)


if __name__ == "__main__":
    for life in range(int(sys.argv[2])):
        random = Random(life)
        ready, doomed = os.pipe()
        if not (child := os.fork()):
            live(Path(sys.argv[1]), random, doomed)
        os.close(doomed)
        os.read(ready, 1)
        os.close(ready)
        time.sleep(random.uniform(0, 0.01))
        os.kill(child, signal.SIGKILL)
        assert os.waitpid(child, 0)[1] == signal.SIGKILL
        os.write(1, b"KILLED\n")
