"""Write your own search, in Chromium. Each start costs seconds, so each test is a whole visit."""

from playwright.sync_api import expect

from kiosk.lesson import programs
from tests.browser import browser  # noqa: F401
from tests.checker.right_programs import COUNTING, HALVING
from tests.checker.wrong_programs import SAM
from tools.playing.players import START_MS, eventually, touch_screen

CHROMEBOOK = {"viewport": {"width": 1366, "height": 650}}  # The browser's own bars take the rest.

# CodeMirror gives up parsing after 20 ms, and then indents wrongly. It also joins edits into one
# undo only if they come quickly. With its clock stopped, a busy machine changes neither.
STOPPED_CLOCK = "{ const stopped = Date.now(); Date.now = () => stopped; }"

# This is how an earlier release left a pupil's program.
STORE_AS_RELEASED = """(program) => new Promise((done) => {
  const opening = indexedDB.open("d10-kiosk");
  opening.onupgradeneeded = () => opening.result.createObjectStore("d10-kiosk");
  opening.onsuccess = () => {
    const transaction = opening.result.transaction("d10-kiosk", "readwrite");
    transaction.objectStore("d10-kiosk").put(program, "program");
    transaction.oncomplete = done;
  };
})"""

# The second secret ends the Python that is busy with the first, so it takes seconds to arrive.
CLOSE_WHILE_LOADING = """() => {
  for (const secret of [1, 2]) {
    document.getElementById("watch-secret").value = secret;
    document.getElementById("watch-play").click();
  }
  editor.close();
}"""


def test_a_pupil_writes_checks_and_mends_with_the_keyboard_alone(open_file):
    pupil = open_file(before=STOPPED_CLOCK, **CHROMEBOOK).waits()
    page, keyboard = pupil.page, pupil.page.keyboard
    pupil.control("Write your own search").press("Enter")
    expect(page.get_by_role("textbox", name="Your program")).to_be_focused()
    pupil.type("def search(low, high, roller):\nfor n in range(low, high):\n")
    pupil.type('if roller(n) == "correct":\nreturn n')
    written = pupil.saves()
    assert written.endswith('\n        if roller(n) == "correct":\n            return n')

    pupil.box.focus()
    keyboard.press("Shift+Tab")
    assert pupil.box.locator(".cm-line").last.text_content() == "        return n"
    keyboard.press("Tab")
    keyboard.press("Control+Enter")
    expect(pupil.result).to_contain_text("the secret is 99", timeout=START_MS)
    expect(page.locator(".cm-gutterElement.blamed")).to_have_text("2")
    keyboard.press("Escape")
    expect(pupil.control("Check")).to_be_focused()

    pupil.control("Go to the marked line").press("Enter")
    keyboard.press("ArrowLeft")
    keyboard.press("ArrowLeft")
    pupil.type("+1")
    expect(page.locator("#old")).to_contain_text("This result is old")
    expect(page.locator(".blamed")).to_have_count(0)
    keyboard.press("Control+z")
    expect(page.locator("#old")).to_be_empty()
    expect(page.locator(".cm-line.blamed")).to_contain_text("for n")
    keyboard.press("Control+y")
    keyboard.press("Control+Enter")
    expect(pupil.result).to_contain_text("far slower than halving")
    for part in ("#check", "#result", "#lanes li:last-child"):
        expect(page.locator(part)).to_be_in_viewport(ratio=0.99)


def test_both_worksheets_work_when_typed_key_by_key(open_file):
    pupil = open_file(before=STOPPED_CLOCK, **CHROMEBOOK).waits()
    pupil.control("Write your own search").click()
    expect(pupil.box).to_be_focused()
    mean, search, sam = programs.MEAN.solved, programs.SEARCH.solved, programs.SAM.solved
    pupil.copies(mean)
    pupil.asks_for_a_check("Your mean works")
    pupil.copies(search)
    pupil.asks_for_a_check("Well done", "5.80")
    assert pupil.saves().rstrip() == (mean + search).rstrip()

    # The cursor is still inside the first search, where a pupil who looks at the sheet leaves it.
    pupil.box.focus()
    pupil.copies(sam)
    pupil.asks_for_a_check("The search on line 13 is inside the function on line 3")
    pupil.page.keyboard.press("Control+End")
    for _ in sam.splitlines():
        pupil.page.keyboard.press("Shift+ArrowUp")
    pupil.page.keyboard.press("Shift+Home")
    for _ in range(3):
        pupil.page.keyboard.press("Shift+Tab")
    pupil.asks_for_a_check("the secret is 99", "stuck on one guess: 98", "on line 13")

    pupil.page.keyboard.press("Control+End")
    pupil.copies(programs.MENDED.solved)
    pupil.asks_for_a_check("Well done", "on line 24")
    assert pupil.saves().rstrip() == (mean + search + sam + programs.MENDED.solved).rstrip()


def test_the_lessons_programs_load_below_the_pupils_own_by_keyboard_alone(open_file):
    pupil = open_file(before=STOPPED_CLOCK, **CHROMEBOOK).waits()
    page, keyboard = pupil.page, pupil.page.keyboard
    pupil.control("Write your own search").press("Enter")
    expect(pupil.box).to_be_focused()
    pupil.tabs_to("Load the starter", "Shift+Tab")
    keyboard.press("Enter")
    pupil.type(programs.MEAN.parts[1])
    pupil.asks_for_a_check("Your mean works", "Line 6 still has a gap")
    for lines_down, answer in zip((4, 3, 2, 2), programs.SEARCH.parts[1::2], strict=True):
        for key in ["ArrowDown"] * lines_down + ["End"]:
            keyboard.press(key)
        pupil.type(answer)
    pupil.asks_for_a_check("Well done")

    own = f"{programs.MEAN.solved}\n{programs.SEARCH.solved}"
    for _ in range(2):
        pupil.tabs_to("Load Sam's search", "Shift+Tab")
        keyboard.press("Enter")
    pupil.asks_for_a_check("stuck on one guess: 98", "Only the last, on line 15")
    assert pupil.saves() == f"{own}\n{programs.SAM.solved}"
    expect(page.locator("#watch")).to_be_visible()
    pupil.box.focus()
    for name in "Go to the marked line", "(Watch|Pause)", "Back one guess", "Next guess":
        pupil.tabs_to(name, "Tab")
    pupil.tabs_to("Undo", "Shift+Tab")
    keyboard.press("Enter")
    assert pupil.saves() == own

    pupil.box.focus()
    keyboard.press("Escape")
    keyboard.press("Escape")
    expect(page.locator("#editor")).to_be_hidden()


def test_page_down_scrolls_the_result_and_leaves_the_lesson_behind_it_alone(open_file):
    pupil = open_file(viewport={"width": 1000, "height": 500}).waits()
    page = pupil.page
    pupil.teacher()
    page.get_by_role("button", name="Start lesson 2").click()
    expect(page.locator("#step")).to_contain_text("Step 1 of")
    pupil.control("Write your own search").click()
    pupil.checks(HALVING, "Well done")
    expect(page.locator("#watch")).to_be_visible()
    pupil.result.click()
    page.keyboard.press("PageDown")
    expect(page.locator("#outcome")).not_to_have_js_property("scrollTop", 0)
    page.keyboard.press("Escape")
    page.keyboard.press("PageDown")
    expect(page.locator("#step")).to_contain_text("Step 2 of")


def test_on_a_phone_a_pupil_watches_the_secret_that_failed_and_one_of_their_own(open_file):
    pupil = open_file(reduced_motion="reduce", **touch_screen(320, 640)).waits()
    page, lanes = pupil.page, pupil.page.locator("#lanes li")
    pupil.control("Write your own search").tap()
    pupil.checks(SAM, "the secret is 99")
    expect(lanes).to_contain_text(["The dashed line is the secret"])
    for name in ("Next guess", "Next guess", "Back one guess"):
        pupil.control(name).tap()
    expect(lanes.locator(".pin")).to_have_text("49 ▶")
    expect(page.locator("#watch-spoken")).to_contain_text("50 numbers are left")

    pupil.checks(HALVING, "Well done")
    expect(page.get_by_role("table")).to_be_in_viewport(ratio=1)
    page.get_by_label("Secret number").fill("3")
    pupil.control("Next guess").tap()
    expect(lanes.locator(".pin")).to_have_text(["◀ 49", "◀ 49", "0 ▶"])
    page.evaluate(CLOSE_WHILE_LOADING)
    pupil.control("Write your own search").tap()
    expect(lanes.locator(".pin")).to_have_text(["★ 2"] * 3, timeout=START_MS)
    page.get_by_label("Secret number").fill("3")
    pupil.control("Watch").tap()
    expect(lanes.locator(".pin")).to_have_text(["★ 3"] * 3)
    expect(lanes).to_contain_text(["Your search returned 3", "halving", "Found in 4 guesses"])
    assert page.evaluate("editor.scrollWidth") <= 320

    pupil.box.tap()
    pupil.control("Indent more").tap()
    assert pupil.saves() != HALVING
    pupil.control("Undo").tap()
    assert pupil.saves() == HALVING


def test_an_old_program_is_still_there_and_no_file_loses_it(open_file):
    pupil = open_file().waits()
    old = "def search(low, high, roller):\n\treturn 'é'  \n"
    pupil.page.evaluate(STORE_AS_RELEASED, old)
    pupil.reloads()
    pupil.control("Write your own search").click()
    for name, contents, phrase in [
        ("search.ipynb", b'{"cells": []}', "as Python (.py)"),
        ("search.py", HALVING.encode("utf-16"), "UTF-8"),
        ("search.py", b"#" * 1_000_000, "too big"),
    ]:
        pupil.chooses(name, contents, phrase)
        assert pupil.saves() == old
    from_notepad = HALVING.replace("\n", "\r\n").encode("utf-8-sig")
    pupil.chooses("SEARCH.PY", from_notepad, "Your file is open")
    assert pupil.saves() == HALVING
    pupil.control("Undo").click()
    assert pupil.saves() == old


def test_no_program_spoils_the_page_the_game_or_the_next_check(open_file):
    pupil = open_file().waits()
    pupil.has_real_dice()
    pupil.type("30#50#")
    pupil.control("Write your own search").click()
    expect(pupil.box).to_be_focused()
    pupil.type("12#")
    expect(pupil.box).to_have_text("12#")
    pupil.checks("print('<b>hi</b>')\n" + SAM, "stuck")
    expect(pupil.page.locator("#printed")).to_contain_text("<b>hi</b>")
    pupil.checks("import math\nmath.floor = None\n" + HALVING, "Well done")
    pupil.checks("import math\nmath.floor(1)\n" + HALVING, "Well done")
    pupil.checks("10**10**9", "took too long")
    pupil.checks("text = 'a'\nwhile True:\n    text += text", "Line 3 needs more memory")
    pupil.page.get_by_role("combobox", name="Dice").select_option("4")
    pupil.checks(COUNTING, "far slower than halving", "time to try")
    assert "every secret" not in pupil.result.text_content()
    pupil.page.evaluate("() => { setTimeout = () => {}; }")  # The page's patience never runs out.
    pupil.checks("9**9**9", "Trying")
    pupil.control("Stop").click()
    expect(pupil.result).to_have_text("You stopped the check.")
    eventually(lambda: pupil.stored("program") == "9**9**9")
    pupil.reloads()
    pupil.type("30#")
    pupil.sees("2 guesses")
    pupil.control("Write your own search").click()
    expect(pupil.box).to_have_text("9**9**9")
