"""The player's page on phones and tablets."""

import pytest
from playwright.sync_api import expect

from kiosk.words import LANGUAGES
from tests.simulator.test_language import VOICES
from tools.playing.players import eventually, touch_screen

PHONES = [(390, 664), (375, 553), (360, 560), (320, 568), (667, 375), (844, 340)]
SIZES = [*PHONES, (768, 950), (962, 520), (1024, 690), (1366, 650)]

# With a voice for each language, no warning takes any of the room.
VOICE = VOICES + "".join(f"install('{code}', '{code}');" for code in LANGUAGES)

# Parts that are out of view, too small for a finger, or narrower than their words.
MISFITS = """() => [...document.querySelectorAll(
    ":is(main, #bar) button, #bar :is(a, label), #panel, #felt, #tray-note")]
  .filter((part) => part.checkVisibility({ visibilityProperty: true }))
  .filter((part) => {
    const { left, top, right, bottom, width, height } = part.getBoundingClientRect();
    const small = part.matches("button") && Math.min(width, height) < 44;
    const spills = [part, ...part.querySelectorAll("small, span:not(.spoken *, .spoken)")]
      .flatMap((each) => [...each.childNodes].filter((node) => node instanceof Text))
      .some((text) => {
        const range = new Range();
        range.selectNode(text);
        const words = range.getBoundingClientRect();
        return words.width > 0 && (words.left < left || words.right > right);
      });
    return small || spills || left < 0 || top < 0 || right > innerWidth || bottom > innerHeight;
  })
  .map((part) => part.textContent || part.id)"""


class Glass:
    def __init__(self, player):
        self.player = player
        self.session = player.page.context.new_cdp_session(player.page)

    def touch(self, *names, kind="touchStart", slid=0):
        boxes = [self.player.control(name).bounding_box() for name in names]
        points = [
            {"id": n, "x": box["x"] + 20, "y": box["y"] + 20 - slid} for n, box in enumerate(boxes)
        ]
        self.session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    def lift(self):
        self.touch(kind="touchEnd")


def fits_everywhere(player):
    page = player.page
    for code in LANGUAGES:
        player.choose("language", code)
        page.wait_for_selector(f"html[lang={code}]")
        for width, height in SIZES:
            page.set_viewport_size({"width": width, "height": height})
            expect(page.locator("html")).to_have_js_property("clientWidth", width)
            page.evaluate("scrollTo(0, 0)")
            assert page.evaluate(MISFITS) == [], (code, width, height)
            assert page.evaluate("document.documentElement.scrollWidth") == width
    player.choose("language", "en")
    page.wait_for_selector("html[lang=en]")


@pytest.mark.parametrize("lesson", [False, True])
def test_the_whole_game_is_in_view_at_every_size_in_every_language(sit_down, lesson):
    player = sit_down(touch_screen(*SIZES[0]), game={"speech": True}, script=VOICE)
    if lesson:
        player.teacher()
        player.page.get_by_role("button", name="Start lesson 1").click()
        player.sees("1.")
    else:
        fits_everywhere(player)
        player.type("30#50#")
        player.sees("TOO HIGH")
    fits_everywhere(player)
    player.ask("Menu", until="Menu")
    fits_everywhere(player)


def test_the_game_takes_most_of_a_laptops_window_and_no_key_moves(sit_down):
    player = sit_down({"viewport": {"width": 1366, "height": 768}})
    game, keypad = player.page.locator("#game").bounding_box(), player.page.locator("#keypad")
    assert game["width"] * game["height"] > 1366 * 768 / 2
    at_first = keypad.bounding_box()
    player.type("30#50#")
    player.sees("too high")
    assert keypad.bounding_box() == pytest.approx(at_first, abs=1)


def test_a_round_by_touch(sit_down):
    player = sit_down(touch_screen(768, 950))
    glass = Glass(player)
    for name in ("Button 5", "Button 6", "#"):
        player.control(name).tap()
    for fingers in ("5", "56", "56#"):  # each lands before the last has lifted
        glass.touch(*fingers)
    glass.lift()
    player.sees("CORRECT")


@pytest.mark.parametrize(
    ("start", "slid", "entered"), [("Button 7", 90, ""), ("7", 90, ""), ("7", 12, "7")]
)
def test_a_swipe_enters_nothing_but_a_tap_may_drift(sit_down, start, slid, entered):
    player = sit_down(touch_screen(768, 950))
    glass = Glass(player)
    player.page.evaluate("() => { setTimeout = () => {}; }")  # The finger never comes to rest.
    glass.touch(start)
    glass.touch(start, kind="touchMove", slid=slid)
    glass.lift()
    player.type("2")
    eventually(lambda: player.station.snapshot.cup.digits.endswith("2"))
    assert player.station.snapshot.cup.digits == f"{entered}2"
