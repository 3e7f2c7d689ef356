"""Every picture that the panel shows during a win, on I2C at 100 kHz, in one strip.

python -m tools.win_strip 8097 strip.png
"""

import sys
import tempfile
from pathlib import Path

from PIL import Image, ImageDraw

from tools.playing.table import OpenTable

BYTE_SECONDS = 9 / 100_000  # A byte takes eight clock pulses, and its acknowledgement one more.


def frames_on_a_slow_bus(table, secret):
    """Win a round, and return each new picture with the seconds until it was all on the panel."""
    panel, shown = table.wires.panel, []
    table.press(f"{secret}#5#{secret}")
    workers = table.runner.board.workers
    worker = workers[0]
    send, last, began = worker.step, panel.image(), table.clock.now

    def take_time(message):
        # The game and the keys go on while the bus is busy, as they do on their own threads.
        workers.remove(worker)
        table.wait((len(message) + 1) * BYTE_SECONDS)
        workers.insert(0, worker)

    def step():
        nonlocal last
        delay = send()
        if (image := panel.image()) != last:
            shown.append((table.clock.now - began, last := image))
        return delay

    panel.on_write, worker.step = take_time, step
    table.tap("#")
    table.wait(2)
    panel.on_write, worker.step = lambda message: None, send
    return shown


def strip(shown):
    sheet = Image.new("L", (132 * 4, 80 * -(-len(shown) // 4)), "grey")
    for n, (seconds, image) in enumerate(shown):
        x, y = 2 + n % 4 * 132, 2 + n // 4 * 80
        sheet.paste(image, (x, y))
        ImageDraw.Draw(sheet).text((x, y + 64), f"{seconds:.2f} s", "white")
    return sheet.resize((sheet.width * 2, sheet.height * 2), Image.Resampling.NEAREST)


if __name__ == "__main__":
    secret, file = sys.argv[1:]
    with tempfile.TemporaryDirectory() as folder:
        table = OpenTable(Path(folder), game={"dice": len(secret)})
        strip(frames_on_a_slow_bus(table, secret)).save(file)
        table.close()
