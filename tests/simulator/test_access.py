"""The player's page for a slow finger, a keyboard alone and a high-contrast theme."""

import io

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.web.sockets import fetch
from tools.playing.players import eventually, touch_screen

CONTROLS = """(within) => [...document.querySelector(within)
  .querySelectorAll("a, button, input, select")]
  .filter((control) => control.checkVisibility({ visibilityProperty: true }))"""
UNREACHED = f"""(within) => ({CONTROLS})(within)
  .filter((control) => !control.reached).map((control) => control.outerHTML)"""
KEY_REPEAT_MS = 30


class Finger:
    """Presses buttons in one way, each for the same time."""

    def __init__(self, player, way, ms):
        self.player, self.page, self.ms = player, player.page, ms
        self.devtools = self.page.context.new_cdp_session(self.page)
        self._press = getattr(self, way)

    def press(self, name, until):
        self.player.think()
        self._press(self.player.control(name))
        self.player.sees(until)

    def mouse(self, control):
        control.click(delay=self.ms)

    def touch(self, control):
        box = control.bounding_box()
        point = {"x": box["x"] + 20, "y": box["y"] + 20, "duration": self.ms}
        self.devtools.send("Input.synthesizeTapGesture", point | {"gestureSourceType": "touch"})

    def keyboard(self, control, key="Enter"):
        control.focus()
        self.page.keyboard.down(key)
        for _ in range(self.ms // (5 * KEY_REPEAT_MS)):
            self.page.wait_for_timeout(5 * KEY_REPEAT_MS)
            self.page.keyboard.down(key)  # This is the keyboard's own repeat.
        self.page.keyboard.up(key)


def play_with(finger):
    """Each step would go wrong if its press counted twice, or not at all."""
    finger.press("Roll a die", until="die 2 of 2")
    finger.press("*", until="die 1 of 2")
    finger.press("3", until="die 2 of 2")
    finger.press("0", until="dice are in")
    finger.press("Lift the cup", until="dice are in")
    assert finger.player.dice() == ["3", "0"]
    finger.press("#", until="Hand over")
    finger.press("5", until="5. Press")
    finger.press("#", until="5 is too low")
    finger.press("Hint", until="middle")
    expect(finger.player.screen).not_to_contain_text("52")
    finger.press("Pause", until="Paused")
    finger.press("Go on", until="middle")
    finger.press("Menu", until="Menu")
    finger.press("Classic 500", until="End this round?")
    finger.press("Yes", until="500")


@pytest.mark.parametrize("ms", [40, 500, 1500])
@pytest.mark.parametrize("way", ["mouse", "touch", "keyboard"])
def test_a_press_does_the_same_however_long_it_lasts(sit_down, way, ms):
    play_with(Finger(sit_down(touch_screen(768, 950)), way, ms))


@pytest.mark.parametrize("key", ["Enter", "Space"])
def test_a_key_that_stays_down_opens_the_teachers_dialog_once(sit_down, key):
    player = sit_down()
    dialog, finger = player.page.locator("#teacher"), Finger(player, "keyboard", 500)
    player.page.evaluate("window.closes = 0; teacher.addEventListener('close', () => closes++)")
    finger.keyboard(player.control("Teacher"), key)
    expect(dialog).to_be_visible()
    assert player.page.evaluate("closes") == 0
    finger.keyboard(player.control("Close"), "Escape")
    expect(dialog).to_be_hidden()
    player.type("3")
    player.rolled(1)  # No repeat of Escape has opened the menu.


def tab_through(page, within="body"):
    """Fail unless Tab alone reaches every control that is on show."""
    for _ in range(page.evaluate(f"(within) => ({CONTROLS})(within).length", within) + 8):
        page.keyboard.press("Tab")
        page.evaluate("document.activeElement.reached = true")
    assert page.evaluate(UNREACHED, within) == []


def test_a_keyboard_alone_reaches_and_works_every_control(sit_down):
    player = sit_down()
    page = player.page
    page.locator("#open-wires").press("Enter")
    expect(page.get_by_role("checkbox", name="Dice reader")).to_be_checked()
    tab_through(page)
    page.get_by_role("checkbox", name="Dice reader").press("Space")
    player.sees("No dice reader")
    player.control("Menu").press("Enter")
    player.sees("Menu")
    tab_through(page)
    player.control("8").press("Enter")
    expect(page.locator("#teacher")).to_be_visible()
    tab_through(page, "#teacher")
    for field in page.locator("#settings :is(select, input)").all():
        before = player.station.preferences.game
        field.press("ArrowDown" if field.evaluate("field => field.options") else "Space")
        eventually(lambda before=before: player.station.preferences.game != before)
    expect(page.locator("html")).not_to_have_attribute("lang", "en")


def test_a_pin_guards_the_form_and_the_lessons_answers(sit_down):
    player = sit_down(teacher={"pin": "2468"})
    form = player.page.locator("#settings")
    player.teacher()
    expect(form).to_be_hidden()
    assert fetch(player.address, "/lesson/").status == 403
    player.type("2468\n")
    expect(form).to_be_visible()
    assert fetch(player.address, "/lesson/").status == 200
    player.click(["Start a new class"])
    player.sees("New class?")  # The kiosk does not ask for the PIN again.
    eventually(lambda: fetch(player.address, "/lesson/").status == 403)


def luminance(colour):
    red, green, blue = (((part / 255 + 0.055) / 1.055) ** 2.4 for part in colour)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def contrast(one, other):
    darker, lighter = sorted([luminance(one), luminance(other)])
    return (lighter + 0.05) / (darker + 0.05)


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_a_high_contrast_theme_keeps_the_screen_and_the_keys_edges(sit_down, scheme):
    player = sit_down({"forced_colors": "active", "color_scheme": scheme})
    player.sees_the_picture()

    def picture(part):
        return Image.open(io.BytesIO(part.screenshot(animations="disabled"))).convert("RGB")

    commonest = sorted(picture(player.page.locator("#panel")).getcolors(100_000), reverse=True)
    dark, *inks = (colour for _, colour in commonest[:3])
    assert min(contrast(dark, ink) for ink in inks) > 7
    key = picture(player.control("5"))
    edge, face = (key.getpixel((x, key.height // 2)) for x in (1, 8))
    assert contrast(edge, face) > 7
