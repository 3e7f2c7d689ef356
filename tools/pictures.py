"""Remakes the pictures in docs/images: `python -m tools.pictures`."""

import io
import tempfile
from pathlib import Path

from PIL import Image
from playwright.sync_api import expect

from tools.playing.browser import chromium
from tools.playing.players import Player, simulator

IMAGES = Path(__file__).parents[1] / "docs" / "images"


def save(page, name, **options):
    """In 256 colours, to keep the repository small."""
    shot = Image.open(io.BytesIO(page.screenshot(animations="disabled", **options)))
    shot.convert("RGB").quantize(method=Image.Quantize.MAXCOVERAGE, kmeans=4).save(
        IMAGES / name, optimize=True
    )


def main():
    IMAGES.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as folder, chromium() as browser:
        page = browser.new_page(viewport={"width": 1280, "height": 720}, locale="en-GB")
        with simulator(Path(folder)) as (running, address):
            player = Player(page, running, address)
            player.type("30#49#24#36#")
            player.sees("36 is too high")
            player.sees_the_picture()
            expect(page.locator("#falling > *")).to_have_count(0)
            page.evaluate("document.activeElement.blur()")
            save(page, "station.png")
            page.goto(address + "/projector")
            expect(page.get_by_role("heading")).to_have_text("36 is TOO HIGH")
            save(page, "projector.png")
            player = Player(page, running, address)
            player.wires()
            player.type("3")
            player.sees("3. Press")
            page.keyboard.down("5")
            player.sees("35. Press")
            expect(page.locator("#pins .lit")).to_have_count(2)
            player.sees_the_picture()
            save(page, "wires.png")


if __name__ == "__main__":
    main()
