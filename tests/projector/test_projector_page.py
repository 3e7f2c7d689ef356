"""The projector view in Chromium, beside a table on a fake clock."""

import pytest
from playwright.sync_api import expect

from hardware.keys.debounce import HOLD
from kiosk.settings import Projector
from kiosk.web.projector.server import serving
from kiosk.web.projector.view import describe
from kiosk.words import LANGUAGES
from tests.browser import browser  # noqa: F401
from tests.projector.tour import projecting, tour
from tools.playing.players import eventually, free_port

# Words that are out of view or spill from their card, and labels of the number line that touch.
MISFITS = """() => {
  const box = (node) => {
    const range = new Range();
    range.selectNodeContents(node);
    return range.getBoundingClientRect();
  };
  const all = (selector) => [...document.querySelectorAll(selector)];
  const off = (b) => b.left < 0 || b.right > innerWidth || b.bottom > innerHeight;
  const labels = all(".mark:not(.pin) span");
  const meet = (a, b) => a.left < b.right && b.left < a.right;
  return [
    ...all("#view *").filter((each) => each.textContent && off(box(each))),
    ...all(".cards span").filter((each) => box(each).width > each.parentNode.clientWidth),
    ...labels.filter((a) => labels.some((b) => a !== b && meet(box(a), box(b)))),
  ].map((element) => element.textContent);
}"""


SAME_AS = """(html) => {
  const wanted = view.cloneNode();
  wanted.innerHTML = html;
  return view.isEqualNode(wanted);
}"""


@pytest.fixture
def page(browser):  # noqa: F811
    with browser.new_context(reduced_motion="reduce") as context:
        page, errors = context.new_page(), []
        page.on("pageerror", lambda error: errors.append(error))
        yield page
    assert errors == []


def shows(page, words):
    expect(page.locator("#view")).to_contain_text(words, use_inner_text=True)


def catches_up(page, table):
    snapshot = table.station.snapshot
    html = describe(snapshot.room, snapshot.language)["html"]
    eventually(lambda: page.evaluate(SAME_AS, html))


@pytest.mark.parametrize("code", LANGUAGES)
def test_every_view_fits_in_every_language(page, set_up, code):
    table = set_up(game={"dice": 4, "language": code})
    with projecting(table) as address:
        page.goto(address)
        for stop, words in tour(table):
            catches_up(page, table)
            assert page.evaluate(MISFITS) == [], stop
            if code == "en":
                shows(page, words)


def test_the_line_shrinks_unless_the_teacher_hides_it(page, table):
    with projecting(table) as address:
        page.goto(address)
        table.press("30#50#19#")
        shows(page, "30 numbers are left")
        line, band = (page.locator(part).bounding_box() for part in (".number-line", ".band"))
        assert (band["x"] - line["x"]) / line["width"] == pytest.approx(0.2, abs=0.002)
        assert band["width"] / line["width"] == pytest.approx(0.3, abs=0.002)
        expect(page.locator(".bound")).to_have_text(["20", "49"])
        table.menu("84*")
        expect(page.locator(".band")).to_be_hidden()
        expect(page.locator(".bound")).to_have_count(0)


def test_the_traffic_is_the_same_for_two_secrets_until_the_reveal(page, set_up):
    frames = []
    page.on(
        "websocket", lambda socket: socket.on("framereceived", lambda text: frames.append(text))
    )

    def traffic(secret):
        table = set_up()
        frames.clear()
        with projecting(table) as address:
            page.goto(address)
            shows(page, "Roll the dice!")
            table.buttons(secret)
            table.wires.keypad.press("9")
            table.wait(HOLD + 0.2)
            assert table.screen.peek == secret
            page.reload()  # a new viewer is sent all there is
            shows(page, "Roll the dice!")
            table.wires.keypad.release("9")
            table.wait(0.1)
            for keys, words in [("#", "your turn"), ("50#", "TOO HIGH"), ("20#", "TOO LOW")]:
                table.press(keys)
                shows(page, words)
            before = list(filter(None, frames))  # the empty ones are the pulse
            table.press(secret + "#")
            shows(page, f"{secret} is CORRECT")
            page.goto("about:blank")
        return before

    first = traffic("37")
    assert "TOO LOW" in first[-1]
    assert first == traffic("44")


def test_it_finds_the_kiosk_again(page, set_up):
    settings = Projector(True, "127.0.0.1", free_port())
    lost = page.get_by_text("Looking for the kiosk")
    with serving(set_up().runner, settings):
        page.goto(f"http://127.0.0.1:{settings.port}")
        shows(page, "Roll the dice!")
    expect(lost).to_be_visible()
    with serving(set_up(mode="classic").runner, settings):
        shows(page, "Find my number!")
        expect(lost).to_be_hidden()


def test_it_redials_a_kiosk_that_fell_silent(page, table):
    page.clock.install()
    with projecting(table) as address:
        page.goto(address)
        shows(page, "Roll the dice!")
        with page.expect_websocket():
            page.clock.run_for(20_000)
        table.press("30#")
        shows(page, "your turn")
