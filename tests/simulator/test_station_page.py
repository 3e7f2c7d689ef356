"""Journeys through the simulator in Chromium, on real threads and real time."""

import re
import time

import pytest
from playwright.sync_api import expect

from kiosk.game.modes import MODES
from kiosk.station.sounds import TUNES
from tools.playing.players import eventually

YELLOW, BLUE, DARK = (255, 214, 51, 255), (102, 217, 255, 255), (0, 0, 0, 0)

RECORD_PITCHES = """() => {
  window.pitches = [];
  const set = AudioParam.prototype.setValueAtTime;
  AudioParam.prototype.setValueAtTime = function (value, time) {
    if (value > 1) pitches.push(value);
    return set.call(this, value, time);
  };
}"""


def colours(image):
    return {colour for _, colour in image.getcolors()}


def test_a_round_with_the_mouse(sit_down):
    player = sit_down()
    player.sees_the_picture()
    assert colours(player.canvas().crop((0, 0, 128, 16))) == {YELLOW, DARK}
    assert colours(player.canvas().crop((0, 16, 128, 64))) == {BLUE, DARK}
    player.page.evaluate(RECORD_PITCHES)
    player.buttons("30")
    player.click("#")
    for guess, verdict in [("50#", "TOO HIGH"), ("20#", "TOO LOW"), ("30#", "CORRECT")]:
        player.click(guess)
        player.sees(verdict)
        player.sees_the_picture()
    fanfare = [hertz for hertz, _ in TUNES["won"] if hertz]  # A rest has no pitch.
    eventually(lambda: player.page.evaluate("pitches")[-len(fanfare) :] == fanfare)


def test_a_round_typed_with_no_gaps(sit_down):
    player = sit_down()
    player.choose("sound", False)  # The clicked buttons must not keep the focus, and so Enter.
    player.page.evaluate(RECORD_PITCHES)
    player.type("rq\n55")
    player.page.keyboard.press("Backspace")
    player.type("0\n22#30\n")
    player.sees("CORRECT")
    assert player.guesses == [50, 22, 30]
    assert player.page.evaluate("pitches") == []


def test_a_browser_that_was_muted_with_its_own_switch_stays_quiet(sit_down):
    player = sit_down()
    player.page.evaluate("localStorage.setItem('d10-kiosk sound', false)")
    player.page.reload()
    eventually(lambda: not player.station.preferences.game.sound)
    player.sees("Roll")
    expect(player.page.get_by_label("Sound")).not_to_be_checked()
    player.choose("sound", True)
    eventually(lambda: player.station.preferences.game.sound)
    player.page.reload()
    player.sees("Roll")
    player.type("3")
    player.rolled(1)
    expect(player.page.get_by_label("Sound")).to_be_checked()


def test_it_plays_with_storage_blocked(sit_down):
    block = "Object.defineProperty(window, 'localStorage', { get() { throw new Error(); } })"
    player = sit_down(script=block)
    player.type("30#30#")
    player.sees("CORRECT")


def test_enter_works_the_button_that_has_the_focus(sit_down):
    player = sit_down()
    steps = [
        ("Button 3", "die 2 of 2"),
        ("0", "dice are in"),
        ("#", "Hand over"),
        ("5", "5. Press"),
        ("#", "too low"),
        ("Hint", "middle"),
    ]
    for name, words in steps:
        control = player.control(name).element_handle()
        control.press("Enter")
        player.sees(words)
        assert control.evaluate("control => control === document.activeElement")
    assert player.guesses == [5]


def test_after_a_typed_digit_enter_is_hash_wherever_the_focus_was(sit_down):
    player = sit_down()
    player.type("30\n")
    for guess, control in enumerate(("#open-teacher", "#speech", "#open-wires", "#roll"), 1):
        player.page.locator(control).focus()
        player.type(f"{guess}\n")
        player.sees(f"{guess} is too low")
    assert player.guesses == [1, 2, 3, 4]


def test_the_dice_buttons_follow_the_top_row_of_a_french_keyboard(sit_down):
    azerty = "new Map([...'QWERTYUIOP'].map((key, n) => ['Key' + key, 'azertyuiop'[n]]))"
    player = sit_down(script=f"(navigator.keyboard ?? {{}}).getLayoutMap = async () => {azerty}")
    expect(player.page.locator("#buttons kbd")).to_have_text(list("AZERTYUIOP"))
    devtools = player.page.context.new_cdp_session(player.page)
    strokes = [
        ("KeyW", "z"),
        ("KeyQ", "a"),
        ("Enter", "Enter"),
        ("Digit5", "("),
        ("Enter", "Enter"),
    ]
    for code, key in strokes:
        for kind in ("keyDown", "keyUp"):
            devtools.send("Input.dispatchKeyEvent", {"type": kind, "code": code, "key": key})
    player.sees("5 is too low")
    player.type("10#")
    player.sees("Correct")


def test_a_browser_that_hides_its_keyboard_layout_shows_no_letters(sit_down):
    player = sit_down(script="delete Navigator.prototype.keyboard")
    expect(player.page.locator("#buttons kbd")).to_have_text([""] * 10)


def test_one_button_beckons_and_only_live_ones_look_usable(sit_down):
    player = sit_down()
    beckoning = player.page.locator(".next")
    expect(beckoning).to_have_text("Roll a die")
    player.buttons("30")
    expect(beckoning).to_have_attribute("data-key", "#")
    player.click("#")
    player.sees("HAND OVER")
    expect(beckoning).to_have_count(0)
    for name in ("Button 7", "Roll a die"):
        expect(player.control(name)).to_be_disabled()
        player.control(name).click(force=True)
        player.sees("Type a number now")
        player.click("1")
        expect(player.screen).not_to_contain_text("Type a number now")
    expect(beckoning).to_have_attribute("data-key", "#")


def test_no_action_needs_a_hold(sit_down):
    player = sit_down()
    player.buttons("47")
    player.control("Peek").dblclick()
    eventually(lambda: player.station.snapshot.screen.peek == "47")
    player.think()
    player.click(["Hide", "#"])
    player.sees("Hand over")
    player.think()
    player.control("Hint").dblclick()
    player.ask("Pause", until="Paused")
    player.ask("Go on", until="middle")
    player.think()
    player.click("40#")
    player.sees("40 is too low")
    assert not player.station.snapshot.room.turns[0].hinted


def test_a_screen_reader_can_press_every_key(sit_down):
    player = sit_down()

    def activate(*names):
        for name in names:
            player.control(name).evaluate("control => control.click()")

    activate("Button 3")
    player.control("0").press("Space")
    activate("#", "5", "0", "#")
    player.sees("50 is too high. 0 to 49 remain.")
    activate("Hint")
    player.sees("middle")
    activate("Menu")
    player.sees("MENU")
    activate("Back")
    player.sees("middle")
    activate("3", "0", "#")
    player.sees("CORRECT")
    outline = player.page.locator("main").aria_snapshot()
    nameless = re.findall(r"- (?:button|link|group|checkbox|combobox)(?::|$)", outline, re.M)
    assert nameless == []


@pytest.mark.parametrize("leave", ["mouse slides off", "window loses focus", "tab closes"])
def test_a_hold_peeks_and_no_key_is_left_down(sit_down, leave):
    player = sit_down()
    player.type("47")
    player.rolled(2)
    player.control("9").hover()
    player.page.mouse.down()
    eventually(lambda: player.station.snapshot.screen.peek == "47")
    if leave == "mouse slides off":
        player.page.mouse.move(1, 1)
        player.page.mouse.up()
    elif leave == "window loses focus":
        player.page.evaluate("dispatchEvent(new Event('blur'))")
    else:
        player.page.close()
    eventually(lambda: player.station.snapshot.screen.peek == "")


def test_every_game_is_a_button_in_the_menu_and_has_its_number_too(sit_down):
    player = sit_down()
    for number, mode in reversed(list(enumerate(MODES.values(), 1))):
        player.ask("Menu", until="MENU")
        expect(player.page.locator("#answers")).to_contain_text("What is wrong?")
        if number % 2:
            player.think()
            player.click([mode.title])
        else:
            player.type(str(number))
        expect(player.screen).not_to_contain_text("menu", ignore_case=True)
        assert player.station.snapshot.room.mode == mode


def test_escape_closes_whatever_is_open_and_then_opens_the_menu(sit_down):
    player = sit_down()
    player.type("30#50#")
    player.sees("too high")

    def escape(until):
        player.think()
        player.page.keyboard.press("Escape")
        player.sees(until)

    escape(until="Menu")
    player.ask("Classic 500", until="End this round?")
    expect(player.page.locator("#answers button span")).to_have_text(["No", "Yes"])
    escape(until="Menu")
    escape(until="50 is too high")
    player.teacher()
    escape(until="50 is too high")
    expect(player.page.locator("#teacher")).to_be_hidden()
    expect(player.page.locator("#guesses li")).to_have_text(["50 TOO HIGH"])


def test_the_second_click_of_a_pair_does_not_press_what_has_taken_the_buttons_place(sit_down):
    player = sit_down()
    player.ask("Menu", until="Menu")
    player.think()
    box = player.control("What is wrong?").bounding_box()
    devtools, now = player.page.context.new_cdp_session(player.page), time.time()
    click = {"x": box["x"] + 30, "y": box["y"] + 30, "button": "left", "clickCount": 1}
    for timestamp in (now, now + 0.15):  # The page goes by these times, and not by their arrival.
        for kind in ("mousePressed", "mouseReleased"):
            devtools.send(
                "Input.dispatchMouseEvent", click | {"type": kind, "timestamp": timestamp}
            )
        player.sees("All is well")
    player.think()
    assert player.station.snapshot.banner == ""
    player.sees("All is well")


def test_the_page_follows_the_settings(sit_down):
    player = sit_down(
        keypad={"columns": [12, 16, 20]},
        buttons={"pins": []},
        display={"controller": "sh1106", "rotate": 180},
        reader={"pattern": r"face=(\d+)"},
    )
    expect(player.page.locator("#buttons")).to_be_hidden()
    expect(player.tray).to_contain_text("The tray cannot roll")
    player.type("q30#30#")
    player.sees("CORRECT")
    player.sees_the_picture(turned=180)
    expect(player.page.locator("#panel")).to_have_css("rotate", "180deg")


def test_the_links_open_the_teachers_pages(sit_down):
    player = sit_down()
    player.type("30#50#")
    expect(player.page.get_by_role("link")).to_have_count(0)
    player.teacher()
    for name, words in [("Projector", "50 is TOO HIGH"), ("Report", "d10"), ("Lesson pack", "45")]:
        with player.page.expect_popup() as opened:
            player.page.get_by_role("link", name=name).click()
        expect(opened.value.locator("body")).to_contain_text(words)
        opened.value.close()
    with player.page.expect_download() as download:
        player.page.get_by_role("link", name="Spreadsheet").click()
    assert download.value.suggested_filename == "d10-kiosk.xlsx"
