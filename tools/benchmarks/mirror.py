"""What a picture costs on a 1080p HDMI screen: python -m tools.benchmarks.mirror"""

import itertools
import statistics
import tempfile
import time
from pathlib import Path

from hardware.display.framebuffer import Framebuffer
from hardware.display.hdmi import Hdmi
from kiosk.render import render
from tools.gallery import tour
from tools.playing.hdmi_screen import MockScreen

if __name__ == "__main__":
    shown = list(tour().values()) * 5
    for bits, whole in itertools.product((16, 32), (False, True)):
        with tempfile.TemporaryDirectory(dir="/dev/shm") as folder:
            MockScreen(Path(folder)).plug_in(1920, 1080, bits)
            hdmi, now, costs = Hdmi(Framebuffer(Path(folder))), 0, []
            for screen in shown:
                hdmi.show(lambda screen=screen: render(*screen))
                if whole:
                    now += 10  # A refresh is then due.
                began = time.thread_time()
                hdmi.poll(now)
                costs.append(1000 * (time.thread_time() - began))
        what = "whole screen" if whole else "next picture"
        print(f"{bits} bits, {what}: median {statistics.median(costs):.1f} ms of processor time")
