"""The built file in Chromium. Each start costs seconds, so each test is a whole visit."""

import io
import math
import re
from random import Random

import openpyxl
import pytest
from playwright.sync_api import expect

from kiosk.game.modes import MODES
from kiosk.report import xlsx_report
from kiosk.station.edition import Edition
from kiosk.station.presses import REACTION
from kiosk.station.sounds import TUNES
from kiosk.web.one_file import class_link
from kiosk.web.one_file.covers import COVERS
from kiosk.web.one_file.labels import LABELS
from kiosk.words import language
from tests.browser import browser  # noqa: F401
from tests.one_file.pupil import SEED, SEEDED, Pupil
from tests.one_file.test_device import stored_by
from tests.player import next_keys
from tests.simulator.test_access import Finger, play_with, tab_through
from tests.simulator.test_language import VOICES
from tests.simulator.test_touch import fits_everywhere
from tools.playing.players import eventually, touch_screen
from tools.playing.static_host import static_host

OWN_DEVICE = Edition(browser=True, own_device=True)
LISTEN = """
window.pitches = [];
const set = AudioParam.prototype.setValueAtTime;
AudioParam.prototype.setValueAtTime = function (value, time) {
  if (value > 1) pitches.push(value);
  return set.call(this, value, time);
};"""
BLOCKED = "IDBFactory.prototype.open = () => { throw new DOMException('', 'SecurityError') }"


class Twins:
    """The same keys on the page and on a station with mock wires. Their pixels must agree."""

    def __init__(self, pupil, table, press):
        self.pupil, self.table, self._press = pupil, table, press
        self.agree()
        table.ask("real dice")
        pupil.has_real_dice()
        self.agree()

    def agree(self):
        while self.table.prompt.seconds < math.inf:
            self.table.leave(self.table.prompt.seconds)
        self.table.wait(0.05)
        expect(self.pupil.screen).to_have_text(self.table.station.snapshot.words)
        panel = self.table.wires.panel.image().convert("L").tobytes()
        eventually(lambda: self.pupil.canvas().getchannel("A").tobytes() == panel)

    def press(self, keys):
        for key in keys:
            self.table.press(key)
            self._press(key)
            self.agree()

    def menu(self, keys):
        self.table.wait(REACTION)  # A key is ignored just after the race has ended by itself.
        self.table.ask("menu")
        self.pupil.ask("Menu", until="Menu")
        self.agree()
        self.pupil.think()
        self.press(keys)

    def finish_the_round(self, random):
        while not self.table.round.outcome:
            self.press(next_keys(self.table, random))


def spreadsheet(pupil):
    pupil.teacher()
    with pupil.page.expect_download() as download:
        pupil.page.locator("[data-opens='/report.xlsx']").click()
    pupil.back_to_the_game()
    assert download.value.suggested_filename == "d10-kiosk.xlsx"
    return rows_of(download.value.path().read_bytes())


def rows_of(workbook):
    return list(openpyxl.load_workbook(io.BytesIO(workbook)).active.values)


def guesses(pupil):
    headings, *rows = spreadsheet(pupil)
    return [row[headings.index("Guesses")] for row in rows]


def test_every_game_offline_from_a_file_has_the_panels_pixels(open_file, set_up):
    pupil, table = open_file(before=SEEDED).waits(), set_up(seed=SEED, edition=OWN_DEVICE)
    random = Random(1)
    twins = Twins(pupil, table, pupil.type)
    for key, mode in enumerate(MODES, 1):
        twins.menu(str(key))
        assert table.round.mode == mode
        twins.finish_the_round(random)
    twins.menu("7")
    assert len(table.stored()) == len(MODES)
    assert spreadsheet(pupil) == rows_of(xlsx_report(table.folder, language("en")))
    expect(pupil.opens("Rounds played on this device").locator("body")).to_contain_text(
        "6 rounds played"
    )
    pack = pupil.opens("Lesson pack")
    expect(pack.locator("body")).to_contain_text("Write your own search")
    last_in_contents = pack.locator("a[href^='#']").last
    target = pack.locator(last_in_contents.get_attribute("href"))
    expect(target).not_to_be_in_viewport()
    last_in_contents.click()
    expect(target).to_be_in_viewport()
    licences = pupil.opens("Licences").locator("body")
    for holder in (
        "Mozilla Public",
        "Python Software",
        "Jim Crist",
        "Pallets",
        "Adobe",
        "Bitstream",
        "Marijn Haverbeke",
        "John McNamara",
        "Lars Heuer",
    ):
        expect(licences).to_contain_text(holder)


def test_a_phone_plays_from_a_static_host_by_touch(open_file, one_file, set_up):
    with static_host(one_file.parent) as (host, asked):
        pupil = open_file(host + one_file.name, LISTEN, **touch_screen(360, 700)).waits()
        twins = Twins(pupil, set_up(edition=OWN_DEVICE), lambda key: pupil.control(key).tap())
        twins.press("30#50#20#30#")
        fanfare = [hertz for hertz, _ in TUNES["won"] if hertz]
        eventually(lambda: pupil.page.evaluate("pitches")[-len(fanfare) :] == fanfare)
        twins.menu("1")
        pupil.think()
        for _ in range(2):
            pupil.control("Roll a die").tap()
        pupil.rolled(2)
        secret = int("".join(pupil.lift_the_cup()))
        pupil.type(f"#{secret}#")
        pupil.sees("1 guess")
        pupil.control("Write your own search").tap()
        pupil.checks(
            f"import js, pyodide_js\nfrom pyodide.code import run_js\nrun_js('fetch(\"{host}x\")')",
            "Python stopped at line",
        )
        assert pupil.page.evaluate("editor.scrollWidth <= innerWidth && innerWidth == 360")
        assert asked == [f"/{one_file.name}"]


def test_the_game_survives_a_reload_and_a_second_tab(open_file):
    first = open_file().waits()
    first.has_real_dice()
    first.type("30#30#")
    first.sees("1 guess")
    first.ask("Menu", until="Menu")
    first.type("162#50#")
    wall = first.opens("Projector")
    expect(wall.locator("body")).to_contain_text("50")
    assert "62" not in wall.inner_text("body")
    first.has_stored("50 is too low")
    first.reloads()
    first.type("70#")
    expect(wall.locator("body")).to_contain_text("70")
    first.has_stored("70 is too high")

    second = Pupil(first.page.context.new_page(), first.address).waits()
    expect(first.cover).to_contain_text("open in another tab")
    expect(wall.locator("#way-back")).to_contain_text("choose Projector there again")
    first.type("61#")
    second.type("62#")
    second.sees("3 guesses")
    second.has_stored(rounds=2)
    # Even a tab that missed the news may not write over the other.
    first.page.add_init_script("BroadcastChannel.prototype.postMessage = () => {}")
    first.control("Play here").click()
    first.waits()
    expect(wall.locator("#way-back")).to_be_empty()
    assert guesses(first) == ["30", "50, 70, 62"]
    second.ask("Menu", until="Menu")
    second.type("1 ")
    expect(second.cover).to_contain_text("open in another tab")


def test_it_starts_in_the_browsers_language_and_speaks_it(open_file):
    pupil = open_file(before=VOICES + "install('local', 'es-ES')", locale="es-MX")
    expect(pupil.cover).to_contain_text(language("es").say(COVERS["starting"]))
    pupil.waits().page.locator("#speech").check()
    eventually(lambda: pupil.page.evaluate("spoken"))
    pupil.has_real_dice()
    pupil.type("30#50#")
    pupil.sees("50", "alto")
    assert pupil.page.evaluate("spoken")[-1] == f"local: {pupil.screen.text_content()}"
    pupil.choose("language", "de")
    expect(pupil.page.locator("#write")).to_have_text(language("de").say(LABELS["write"]))
    pupil.sees("50", "49")
    pupil.page.locator("#write").click()
    pupil.checks("", "def search(low, high, roller)")
    assert "There is no search" not in pupil.result.text_content()


def test_it_asks_for_lasting_storage_and_warns_of_safari(open_file):
    # The script also runs in the blank page that a new tab starts with, which has no storage.
    spy = "if (navigator.storage) navigator.storage.persist = async () => (window.asked = true)"
    pupil = open_file(before=spy)
    assert pupil.waits().page.evaluate("window.asked")
    expect(pupil.page.locator("#kept-note")).to_contain_text("Safari may erase them after a week")


def test_with_storage_blocked_it_plays_on_and_says_so(open_file):
    pupil = open_file(before=BLOCKED).waits()
    expect(pupil.page.locator("#not-stored")).to_contain_text("blocked or full")
    pupil.has_real_dice()
    pupil.type("30#30#")
    pupil.sees("1 guess")
    assert guesses(pupil) == ["30"]


def test_with_storage_full_it_says_so_and_saves_once_there_is_room(open_file, one_file):
    with static_host(one_file.parent) as (host, _):
        pupil = open_file(host + one_file.name)
        page = pupil.page
        devtools = page.context.new_cdp_session(page)
        devtools.send("Storage.overrideQuotaForOrigin", {"origin": host, "quotaSize": 1})
        pupil.waits().has_real_dice()
        pupil.type("30#30#")
        pupil.sees("1 guess")
        expect(page.locator("#not-stored")).to_contain_text("blocked or full")
        devtools.send("Storage.overrideQuotaForOrigin", {"origin": host})
        expect(page.locator("#not-stored")).to_be_empty()
        pupil.has_stored(rounds=1)
        pupil.reloads()
        assert guesses(pupil) == ["30"]


STORE = """({ indexedDB: records, localStorage: items }) => new Promise((done) => {
  Object.assign(localStorage, items);
  const opening = indexedDB.open("d10-kiosk");
  opening.onupgradeneeded = () => {
    const store = opening.result.createObjectStore("d10-kiosk");
    for (const [key, value] of Object.entries(records)) store.put(value, key);
  };
  opening.onsuccess = () => done(opening.result.close());
})"""


@pytest.mark.parametrize("release", ["b89d10c", "3b03a84"])
def test_what_an_earlier_release_stored_in_the_browser_opens(open_file, one_file, release):
    with static_host(one_file.parent) as (host, _):
        page = open_file(host).page  # The folder's listing has the same storage as the game.
        page.evaluate(STORE, stored_by(release))
        pupil = Pupil(page, host + one_file.name).waits()
        expect(page.locator("html")).to_have_attribute("lang", "fr")
        expect(page.locator("[name=sound]")).not_to_be_checked()
        pupil.choose("language", "en")
        pupil.type("62#")
        pupil.sees("2 guesses")
        assert guesses(pupil) == ["50, 30", "50, 62"]
        page.locator("#write").click()
        expect(pupil.box).to_have_text("print('mine')")


def test_a_teacher_makes_a_link_that_sets_up_a_pupils_device(open_file, one_file):
    with static_host(one_file.parent) as (host, _):
        address = f"{host}{one_file.name}?language=en&from=site"
        teacher = open_file(address, permissions=["clipboard-read"]).waits()
        page = teacher.page
        expect(page.get_by_role("link", name="website")).to_have_attribute("href", "index-en.html")
        tab_through(page)
        teacher.teacher()
        tab_through(page, "#teacher")
        page.locator("[name=dice]").select_option("1")
        page.locator("#link-lesson").select_option("1")
        expect(page.locator("#link-address")).to_have_value(re.compile("dice=1.*lesson=1"))
        teacher.click(["Copy the link", "Show the QR code"])
        link = page.evaluate("navigator.clipboard.readText()")
        expect(page.locator("#qr img")).to_have_attribute("src", class_link.qr_code(link))
        page.keyboard.press("Escape")
        expect(page.locator("#qr")).to_be_hidden()
        page.close()

        pupil = open_file(link + "&colour=<b>red", **touch_screen(360, 560)).waits()
        expect(pupil.page.locator("#ignored")).to_contain_text("colour=<b>red")
        pupil.click(["Close"])
        for absent in ("#open-teacher", "#home", "#ignored"):
            expect(pupil.page.locator(absent)).to_be_hidden()
        pupil.sees("die 1 of 1")
        pupil.ask("Move on to Luck-proof", until="Luck-proof")
        pupil.reloads()
        pupil.sees("Luck-proof")


def test_a_copied_file_has_no_link_but_a_group_joins_with_one_button(open_file):
    group = open_file(**touch_screen(390, 664)).waits()
    fits_everywhere(group)
    group.teacher()
    expect(group.page.locator("#teacher")).to_contain_text("press Join lesson 1 on each device")
    expect(group.control("Copy the link")).to_be_hidden()
    group.back_to_the_game()
    group.click(["Join lesson 1"])
    expect(group.control("Move on to Luck-proof")).to_be_visible()
    fits_everywhere(group)


def test_a_link_to_lesson_2_opens_the_editor(open_file, one_file):
    with static_host(one_file.parent) as (host, _):
        expect(open_file(f"{host}{one_file.name}?for=pupils&lesson=2").waits().box).to_be_visible()


def test_a_slow_finger_plays_as_a_quick_one_does(open_file):
    pupil = open_file(**touch_screen(768, 950)).waits()
    pupil.has_real_dice()
    play_with(Finger(pupil, "touch", 1500))
