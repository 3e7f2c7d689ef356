"""A running simulator, and a child at its page."""

import threading
from contextlib import contextmanager
from urllib.request import urlopen

from PIL import Image
from playwright.sync_api import expect

from kiosk.render import render
from kiosk.settings import check
from kiosk.testing import as_image
from kiosk.web.server import listen
from kiosk.web.simulator.server import Simulator

PATIENCE = 30  # seconds; only a failing test waits this long
START_MS = 4 * PATIENCE * 1000  # the one file has to start Python first
expect.set_options(timeout=PATIENCE * 1000)

SECOND_TAP = 0.7  # The page and the kiosk may take a press within these seconds for an accident.


def touch_screen(width, height):
    return {"viewport": {"width": width, "height": height}, "has_touch": True, "is_mobile": True}


def eventually(holds):
    pause = threading.Event()
    for _ in range(PATIENCE * 50):
        if result := holds():
            return result
        pause.wait(0.02)
    raise AssertionError("it never came true")


def free_port():
    with listen("127.0.0.1", 0) as listener:
        return listener.getsockname()[1]


@contextmanager
def simulator(folder, mode=None, port=0, **settings):
    """Yields the simulator and its address. `settings` are sections of the settings file."""
    running = Simulator(check(settings), folder, mode)
    with listen("127.0.0.1", port) as listener:
        thread = threading.Thread(target=running.run, args=[listener])
        thread.start()
        try:
            yield running, f"http://127.0.0.1:{listener.getsockname()[1]}"
        finally:
            running.runner.stop()
            thread.join()


class Player:
    def __init__(self, page, simulator, address):
        self.page, self.simulator, self.address = page, simulator, address
        self.screen = page.locator("#words")
        self.tray = page.locator("#tray-note")
        self.notice = page.get_by_role("alert")
        page.goto(address)
        expect(self.screen).not_to_be_empty()

    @property
    def station(self):
        return self.simulator.runner.station

    @property
    def guesses(self):
        return [turn.guess for turn in self.station.snapshot.room.turns]

    def control(self, name):
        """A key of the keypad or the answer that has that key, or else the button of that name."""
        if len(name) == 1:
            key, answer = f'#keypad [data-key="{name}"]', f'#answers [aria-keyshortcuts="{name}"]'
            return self.page.locator(f"{key}:visible, {answer}")
        return self.page.get_by_role("button", name=name, exact=True)

    def click(self, names):
        for name in names:
            self.control(name).click()

    def think(self):
        """Wait until no key is queued on the wires, and the next cannot be a second tap.

        This goes by the simulator's clock, which falls behind the wall's on a busy machine.
        """
        clock, contacts = self.simulator._clock, self.simulator._contacts
        start = clock()
        eventually(lambda: clock() > max(start, contacts.free_at) + SECOND_TAP)

    def buttons(self, digits):
        self.click(f"Button {digit}" for digit in digits)

    def type(self, keys):
        self.page.keyboard.type(keys)

    def ask(self, word, until):
        self.think()
        self.control(word).click()
        self.sees(until)

    def teacher(self):
        """Open what lies behind the Teacher button, if it is not open yet."""
        if not self.page.locator("#teacher").is_visible():
            self.page.locator("#open-teacher").click()

    def choose(self, setting, value):
        """Change a setting in the teacher's form."""
        self.teacher()
        field = self.page.locator(f"#settings [name={setting}]")
        field.set_checked(value) if isinstance(value, bool) else field.select_option(value)
        self.back_to_the_game()

    def back_to_the_game(self):
        self.page.locator("#teacher header button").click()

    def wires(self):
        """Open the Wires panel, if it is not open yet."""
        if not self.page.locator("#wires").is_visible():
            self.page.locator("#open-wires").click()
        expect(self.page.locator("#pins li")).to_have_count(40)

    def plug(self, part, plugged):
        self.wires()
        self.page.get_by_role("checkbox", name=part).set_checked(plugged)

    def has_real_dice(self):
        """In the one file, let digits enter dice."""
        self.page.locator("#real-dice").click()
        expect(self.page.locator("#real-dice")).to_be_disabled()

    def lift_the_cup(self):
        self.think()
        self.control("Lift the cup").click()
        return self.dice()

    def dice(self):
        """The faces of the dice, once the cup is up."""
        return eventually(self.page.locator("#dice li").all_text_contents)

    def rolled(self, count):
        """Wait for this many of two dice to be under the cup."""
        expect(self.tray).to_contain_text("and look" if count == 2 else f"{count} of")

    def sees(self, *phrases):
        for phrase in phrases:
            expect(self.screen).to_contain_text(phrase, ignore_case=True)

    def canvas(self):
        with urlopen(self.page.evaluate("panel.toDataURL()")) as png:
            return Image.open(png).resize((128, 64), Image.Resampling.NEAREST)

    def sees_the_picture(self, turned=0):
        """The canvas is lit exactly where the renderer drew."""

        def matches():
            shown = self.station.snapshot
            picture = render(shown.screen, shown.banner, shown.language)
            drawn = as_image(picture).rotate(turned)
            return self.canvas().getchannel("A").tobytes() == drawn.convert("L").tobytes()

        eventually(matches)
