"""The front page's picture: the kiosk's screen during a round, which is played at each build."""

import tempfile
from pathlib import Path

from PIL import Image, ImageOps

from tools.playing.table import OpenTable

SECRET = "42"
GUESSES = ("50", "25", "37", "43", "40", "42")
YELLOW_ROWS = 16
FRAME_MS = 50


def film(code: str, file: Path) -> None:
    """Write the round as a GIF. Its first frame goes beside it, for those who ask for no motion."""
    with tempfile.TemporaryDirectory() as folder:
        table = OpenTable(Path(folder), browser=True, game={"language": code})
        frames = _play(table)
        table.close()
    # The picture opens on the first verdict, because that explains the game at a glance.
    frames[0].save(file.with_suffix(".png"))
    frames[0].save(file, save_all=True, append_images=frames[1:], duration=FRAME_MS, loop=0)


def _play(table: OpenTable) -> list[Image.Image]:
    frames = []

    def watch(milliseconds: int) -> None:
        for _ in range(milliseconds // FRAME_MS):
            frames.append(_in_colour(table.wires.panel.image()))
            table.wait(FRAME_MS / 1000)

    table.press(f"{SECRET}#{GUESSES[0]}#")
    for guess in GUESSES[1:]:
        watch(1800)
        for key in guess:
            table.tap(key)
            watch(350)
        table.tap("#")
    watch(4000)
    if table.round.outcome != "won":
        raise RuntimeError(f"The front page's round was not won. The screen says: {table.words}")
    return frames


def _in_colour(pixels: Image.Image) -> Image.Image:
    """Use the colours of the screen in the browser."""
    grey = pixels.convert("L")
    picture = ImageOps.colorize(grey, "black", "#66d9ff")
    picture.paste(ImageOps.colorize(grey, "black", "#ffd633").crop((0, 0, 128, YELLOW_ROWS)))
    return picture
