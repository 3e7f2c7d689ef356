"""The built file in WebKitGTK. That is Safari's engine, but it is not Safari and not an iPad."""

import os
import subprocess
import time
from contextlib import contextmanager

import pytest
from selenium import webdriver
from selenium.common import WebDriverException
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from tests.checker.right_programs import HALVING
from tests.programs import need
from tools.playing.players import SECOND_TAP, START_MS
from tools.playing.static_host import static_host

# Selenium's own WebKitGTK driver calls a part of Selenium that it has deprecated.
pytestmark = pytest.mark.filterwarnings("ignore:setting remote_server_addr:DeprecationWarning")


@contextmanager
def virtual_screen():
    """WebKitGTK has no headless mode. Xvfb picks a free display, and prints its number."""
    command = [need("Xvfb"), "-displayfd", "1", "-screen", "0", "1366x768x24", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as xvfb:
        try:
            yield f":{xvfb.stdout.readline().strip()}"
        finally:
            xvfb.terminate()


@pytest.fixture
def webkit():
    driver = need("WebKitWebDriver")
    with virtual_screen() as display:
        environment = os.environ | {"DISPLAY": display, "GDK_BACKEND": "x11"}
        service = webdriver.WebKitGTKService(driver, env=environment)
        with webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service) as browser:
            browser.set_window_size(1366, 768)
            yield Pupil(browser)


class Pupil:
    def __init__(self, browser):
        self.browser = browser
        # A script fails while its window loads, and so does a click on what is not yet shown.
        self._wait = WebDriverWait(browser, START_MS / 1000, 0.2, [WebDriverException])

    def text(self, selector):
        script = "return document.querySelector(arguments[0])?.textContent ?? ''"
        return self.browser.execute_script(script, selector)

    def sees(self, selector, phrase):
        self._wait.until(lambda _: phrase in self.text(selector), f"no {phrase!r} in {selector}")

    def types(self, keys):
        webdriver.ActionChains(self.browser).send_keys(keys).perform()

    def clicks(self, selector):
        self._wait.until(
            lambda browser: browser.find_element(By.CSS_SELECTOR, selector).click() is None
        )

    @contextmanager
    def opens(self, address):
        """Inside this, the pupil looks at the window that the link has opened."""
        browser = self.browser
        home, before = browser.current_window_handle, set(browser.window_handles)
        self.clicks("#open-teacher")
        self.clicks(f"[data-opens='{address}']")
        (opened,) = self._wait.until(lambda _: set(browser.window_handles) - before)
        browser.switch_to.window(opened)
        yield
        browser.close()
        browser.switch_to.window(home)
        self.clicks("#teacher header button")


def visit(pupil, address):
    """Plays, projects, checks a search, and finds all of it again after a reload."""
    pupil.browser.get(address)
    pupil.sees("#words", "Roll")
    pupil.clicks("#real-dice")
    pupil.types("30#50#")
    pupil.sees("#words", "too high")
    pupil.clicks("#actions [data-command=menu]")
    time.sleep(SECOND_TAP)
    pupil.clicks("#answers [data-escape]")
    pupil.sees("#words", "too high")
    with pupil.opens("/projector"):
        pupil.sees("h1", "50 is TOO HIGH")
    with pupil.opens("/lesson/"):
        pupil.sees("body", "def search")

    pupil.clicks("#write")
    pupil.clicks("#program")
    pupil.types("while True: pass")
    pupil.clicks("#check")
    pupil.sees("#result", "round and round at line 1")
    pupil.sees(".cm-line.blamed", "while True")
    pupil.browser.execute_script(
        """
        const chosen = new DataTransfer();
        chosen.items.add(new File([arguments[0]], "halving.py"));
        file.files = chosen.files;
        file.dispatchEvent(new Event("change"));""",
        HALVING,
    )
    pupil.sees("#old", "This result is old")
    pupil.clicks("#check")
    pupil.sees("#result", "Well done")
    pupil.sees("#lanes", "Your search returned")

    pupil.browser.refresh()
    pupil.sees("#words", "49")
    pupil.types("30#")
    pupil.sees("#words", "2 guesses")
    pupil.clicks("#write")
    pupil.sees("#program", "def search(low, high, roller):")


def test_a_visit_from_a_file(one_file, webkit):
    visit(webkit, one_file.as_uri())


def test_a_visit_from_a_static_host(one_file, webkit):
    with static_host(one_file.parent) as (host, asked):
        visit(webkit, host + one_file.name)
        webkit.clicks("#back")
        webkit.clicks("#open-teacher")
        webkit.clicks("#show-qr")
        webkit.sees("#qr", "?for=pupils")
    assert set(asked) == {f"/{one_file.name}"}
