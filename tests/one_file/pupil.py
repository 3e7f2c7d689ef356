"""A pupil at the one file."""

import re
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import expect

from kiosk.history.store import read_rounds
from tests.one_file.test_device import Page
from tools.playing.players import SECOND_TAP, START_MS, Player, eventually


def in_each_worker(script):
    """A page's script that makes each of its workers run `script` first."""
    return f"""
    window.Worker = class extends Worker {{
      constructor(address, options) {{ super(address.replace(",", ",{script};"), options); }}
    }};"""


# This gives every Python in the page the entropy that makes `Random()` equal to `Random(SEED)`.
SEED = int.from_bytes(b"\1" * 624 * 4)
SEEDED = in_each_worker("crypto.getRandomValues=bytes=>bytes.fill(1)")

# This moves the kiosk's clock on by a second before each press. So it never takes one for a double
# tap, or for a late press that was meant for the screen before, however busy the machine is.
UNHURRIED = in_each_worker(
    "{let ahead = 0; const now = performance.now.bind(performance);"
    "performance.now = () => now() + ahead;"
    "const isPress = (message) => /down.:true|type.:.ask/.test(message);"
    "addEventListener('message', ({ data }) => isPress(data) && (ahead += 1000))}"
)

STORED = """(key) => new Promise((done) => {
  indexedDB.open("d10-kiosk").onsuccess = ({ target: { result: database } }) => {
    const store = database.transaction("d10-kiosk").objectStore("d10-kiosk");
    store.get(key).onsuccess = ({ target }) => done(target.result);
    database.close();
  };
})"""


class Pupil(Player):
    def __init__(self, page, address):
        self.page, self.address = page, address
        self.screen, self.cover = page.locator("#words"), page.locator("#cover")
        self.box, self.result = page.locator("#program"), page.locator("#result")
        self.tray = page.locator("#tray-note")
        page.goto(address, timeout=START_MS)

    def waits(self):
        expect(self.cover).to_be_hidden(timeout=START_MS)
        return self

    def think(self):
        self.page.wait_for_timeout(1000 * SECOND_TAP)

    def stored(self, key):
        return self.page.evaluate(STORED, key)

    def has_stored(self, phrase="", rounds=0):
        """Waits until the stored history has this many rounds, and would resume on `phrase`."""

        def resumes():
            with TemporaryDirectory() as folder:
                words = Page(copy := Path(folder, "copy"), self.stored("history")).words
                return phrase in words and len(list(read_rounds(copy))) >= rounds

        eventually(resumes)

    def reloads(self):
        self.page.reload(timeout=START_MS)
        self.waits()

    def opens(self, name):
        self.teacher()
        with self.page.context.expect_page() as opened:
            self.page.get_by_role("link", name=name).click()
        self.back_to_the_game()
        opened.value.wait_for_url(re.compile("^blob:"), timeout=START_MS)
        return opened.value

    def checks(self, program, *phrases):
        self.box.fill(program)
        self.page.locator("#check").click()
        for phrase in phrases:
            expect(self.result).to_contain_text(phrase, timeout=START_MS)

    def copies(self, listing):
        """Types a listing with no spaces in front, and a Backspace where a plain block ends."""
        above = ""
        for line in listing.splitlines():
            is_further_out = len(line) - len(line.lstrip()) < len(above) - len(above.lstrip())
            if is_further_out and "return" not in above and "else" not in line:
                self.page.keyboard.press("Backspace")
            self.type(line.lstrip() + "\n")
            above = line

    def asks_for_a_check(self, *phrases):
        self.page.keyboard.press("Control+Enter")
        for phrase in phrases:
            expect(self.result).to_contain_text(phrase, timeout=START_MS)

    def tabs_to(self, name, key):
        """Leaves the code box if need be, and presses `key` until the button has the focus."""
        if self.box.evaluate("box => box === document.activeElement"):
            self.page.keyboard.press("Escape")
        button = self.page.locator("#editor").get_by_role("button", name=re.compile(f"^{name}$"))
        for _ in range(20):
            self.page.keyboard.press(key)
            if button.evaluate("button => button === document.activeElement"):
                return
        raise AssertionError(f"{key} never reaches {name}")

    def chooses(self, name, contents, phrase):
        with self.page.expect_file_chooser() as chooser:
            self.control("Open a file").click()
        chooser.value.set_files({"name": name, "mimeType": "text/plain", "buffer": contents})
        expect(self.page.locator("#file-note")).to_contain_text(phrase)

    def saves(self):
        with self.page.expect_download() as download:
            self.control("Save a file").click()
        assert download.value.suggested_filename == "search.py"
        return download.value.path().read_bytes().decode()
