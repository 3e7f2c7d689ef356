"""Remakes the pictures in docs/teachers-guide.md: `python -m tools.teacher_pictures`."""

import re
import tempfile
from contextlib import closing
from pathlib import Path

from playwright.sync_api import expect

from tools.one_file.release import NAME, build
from tools.pictures import IMAGES, save
from tools.playing.browser import chromium
from tools.playing.players import START_MS
from tools.playing.static_host import static_host
from tools.playing.table import OpenTable
from tools.release.screens import side_by_side


def in_a_browser(folder):
    """Only the one file, opened from a website, makes a link for the pupils."""
    build(folder)
    with chromium() as browser, static_host(folder) as (address, _):
        page = browser.new_page(viewport={"width": 1200, "height": 900}, locale="en-GB")
        page.goto(address + NAME)
        page.locator("#cover").wait_for(state="hidden", timeout=START_MS)
        page.get_by_role("button", name="Teacher").click()
        page.locator("#link-lesson").select_option("1")
        expect(page.locator("#link-address")).to_have_value(re.compile("lesson=1"))
        save(page, "teacher-start.png", clip=page.locator("#teacher").bounding_box())
        page.get_by_role("button", name="Start lesson 1").click()
        expect(page.locator("#words")).to_contain_text("The bet")
        page.set_viewport_size({"width": 1200, "height": 720})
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
