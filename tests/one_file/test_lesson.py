"""A teacher runs a lesson from the one file."""

from playwright.sync_api import expect

from tests.browser import browser  # noqa: F401


def test_a_clicker_works_from_the_projector_and_the_step_outlasts_a_reload(open_file):
    teacher = open_file().waits()
    teacher.teacher()
    teacher.page.get_by_role("button", name="Start lesson 2").click()
    teacher.sees("Act it out")
    projector = teacher.opens("Projector")
    expect(projector.locator("h1")).to_have_text("1. Act it out")
    projector.keyboard.press("PageDown")
    teacher.has_stored("Write mean")
    teacher.reloads()
    teacher.sees("Write mean")
    teacher.page.keyboard.press("PageDown")
    expect(projector.locator("h1")).to_have_text("3. Write search")
