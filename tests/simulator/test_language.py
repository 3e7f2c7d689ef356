"""The page's language and its voice."""

import re

import pytest
from playwright.sync_api import expect

from kiosk.web.simulator.labels import LABELS
from kiosk.web.simulator.server import html
from kiosk.words import LANGUAGES, language
from tests.made_up import MADE_UP, untranslated
from tools.playing.players import eventually

# Chromium on Linux has no voices of its own.
VOICES = """
window.spoken = [];
window.voices = [{ name: "online", lang: "en-GB", localService: false, default: true }];
window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text; } };
speechSynthesis.getVoices = () => voices;
speechSynthesis.cancel = () => spoken.push("cut");
speechSynthesis.speak = ({ voice, text }) => spoken.push(`${voice.name}: ${text}`);
window.install = (name, lang) => {
  voices.push({ name, lang, localService: true });
  speechSynthesis.dispatchEvent(new Event("voiceschanged"));
};"""


def speaks(page, code):
    expect(page.locator("html")).to_have_attribute("lang", code)


def test_every_word_is_a_message():
    page = html(MADE_UP)
    names = re.findall('aria-label="(.*?)"', page)
    assert set(re.findall('data-(?:label|name)="(.*?)"', page)) <= LABELS.keys()
    text = re.sub("<.*?>", " ", page, flags=re.S) + " ".join(names)
    assert set(untranslated(text)) == {"kiosk", *LANGUAGES.values()}  # These are names.


def test_a_link_may_name_the_language(sit_down):
    player = sit_down({"locale": "fr"})
    player.page.goto(f"{player.address}/?language=de")
    speaks(player.page, "de")


@pytest.mark.parametrize(
    ("locale", "game", "code"),
    [("de-AT", {}, "de"), ("ja", {}, "en"), ("de-AT", {"language": "en"}, "en")],
)
def test_it_starts_in_the_browsers_language_unless_one_was_chosen(sit_down, locale, game, code):
    player = sit_down({"locale": locale}, game=game)
    player.type("3")  # sent after the language
    eventually(lambda: player.station.snapshot.cup.rolled)
    assert player.station.snapshot.language.code == code
    speaks(player.page, code)


def test_a_choice_changes_both_pages_in_mid_round_and_outlasts_a_reload(sit_down):
    player = sit_down({"locale": "fr"})
    projector = player.page.context.new_page()
    projector.goto(player.address + "/projector")
    player.type("30#50#2")
    player.choose("language", "es")
    expect(projector.get_by_role("heading")).to_contain_text("ALTO")
    speaks(projector, "es")
    expect(player.page.locator("#roll")).to_have_text(language("es").say(LABELS["roll"]))
    player.page.reload()
    expect(player.screen).not_to_be_empty()
    player.type("0#")
    expect(projector.get_by_role("heading")).to_contain_text("BAJO")
    assert player.guesses == [50, 20]
    expect(player.page.locator("[name=language]")).to_have_value("es")


def test_it_speaks_only_in_an_offline_voice_of_its_language(sit_down):
    player = sit_down(script=VOICES, game={"speech": True})
    page, note = player.page, player.page.get_by_text("no offline voice")

    def last_said():
        return page.evaluate("spoken")[-2:]

    page.evaluate("install('German', 'de-DE')")
    player.type("30#50#")
    player.sees("too high")
    expect(note).to_be_visible()
    assert set(page.evaluate("spoken")) == {"cut"}
    page.evaluate("install('English', 'en_US')")
    expect(note).to_be_hidden()
    assert last_said()[1].startswith("English: 50 is too high. 0 to 49 remain.")
    player.type("2")
    player.sees("2. Press")
    assert last_said() == ["cut", f"English: {player.station.snapshot.words}"]
    page.get_by_label("Read aloud").uncheck()
    player.type("0#")
    player.sees("too low")
    assert last_said() == ["cut", "cut"]


def test_the_switch_starts_speaking_inside_the_tap_and_says_it_once(sit_down):
    player = sit_down(script=VOICES + "install('English', 'en-GB')")
    first = f"English: {player.station.snapshot.words}"
    switch = player.page.get_by_label("Read aloud")
    assert switch.evaluate("box => (box.click(), [...spoken])") == ["cut", first]
    expect(player.control("Repeat")).to_be_visible()
    assert player.page.evaluate("spoken") == ["cut", first]
    player.page.reload()
    expect(switch).to_be_checked()


def test_it_is_silent_while_speech_is_off(sit_down):
    player = sit_down(script=VOICES)
    player.type("30#50#")
    player.sees("too high")
    assert player.page.evaluate("spoken") == []
    expect(player.page.locator("#no-voice")).to_be_empty()
