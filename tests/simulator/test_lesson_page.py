"""A teacher runs a lesson from the simulator's page and its projector."""

from playwright.sync_api import expect


def test_buttons_and_a_clicker_in_either_window_change_the_step(sit_down):
    teacher = sit_down()
    page = teacher.page
    expect(teacher.control("Next step")).to_be_hidden()
    teacher.teacher()
    page.get_by_role("button", name="Start lesson 1").click()
    teacher.sees("The bet")
    expect(page.locator("#board")).to_be_hidden()
    teacher.ask("Next step", until="Try it")

    projector = page.context.new_page()
    projector.goto(teacher.address + "/projector")
    expect(projector.locator("h1")).to_have_text("2. Try it")
    teacher.think()
    projector.keyboard.press("PageDown")
    teacher.sees("The trick")
    teacher.think()
    page.keyboard.press("PageUp")
    expect(projector.locator("h1")).to_have_text("2. Try it")
    teacher.type("#")
    expect(projector.locator("#question")).to_contain_text("What is your plan")

    teacher.teacher()
    page.get_by_role("button", name="End the lesson").click()
    teacher.sees("End the lesson?")
    teacher.think()
    teacher.click(["Yes"])
    expect(teacher.control("Next step")).to_be_hidden()
    expect(projector.locator("#question")).to_have_count(0)
