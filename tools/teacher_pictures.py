"""Remakes the pictures in docs/teachers-guide.md: `python -m tools.teacher_pictures`."""

import tempfile
from contextlib import closing
from pathlib import Path

from tools.pictures import IMAGES, save
from tools.playing.browser import chromium
from tools.playing.players import Player, simulator
from tools.playing.table import OpenTable
from tools.release.screens import side_by_side


def in_a_browser(folder):
    with chromium() as browser, simulator(folder) as (station, address):
        page = browser.new_page(viewport={"width": 1100, "height": 760}, locale="en-GB")
        player = Player(page, station, address)
        player.teacher()
        # The picture stops below the choices, since the rest differs in the one file.
        dialog, choices = (
            page.locator(part).bounding_box() for part in ("#teacher", "#teacher nav")
        )
        height = choices["y"] + choices["height"] - dialog["y"] + 8
        save(page, "teacher-start.png", clip=dialog | {"height": height})
        page.get_by_role("button", name="Start lesson 1").click()
        player.sees("The bet")
        player.sees_the_picture()
        page.evaluate("document.activeElement.blur()")
        save(page, "teacher-step.png")


def in_a_case(folder):
    with closing(OpenTable(folder)) as table:
        table.hold("D")
        screens = [table.wires.panel.image()]
        table.press("1", gap=1)
        table.hold("#")
        table.sees("The bet")
        screens.append(table.wires.panel.image())
        table.hold("*")
        table.press("#", gap=1)
        table.sees("End the lesson")
        screens.append(table.wires.panel.image())
    side_by_side(screens).save(IMAGES / "teacher-kiosk.png", optimize=True)


if __name__ == "__main__":
    for photograph in (in_a_case, in_a_browser):
        with tempfile.TemporaryDirectory() as scratch:
            photograph(Path(scratch))
