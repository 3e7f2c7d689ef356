"""The one file's Python on a fake clock, with no browser."""

import base64
import gzip
import itertools
import json
from pathlib import Path
from urllib.parse import urlsplit

import pytest

from kiosk.history.store import read_rounds
from kiosk.station.sounds import TUNES
from kiosk.web.one_file.device import OwnDevice


class Page:
    """Does the worker's part, and the storage's."""

    def __init__(self, folder, files=None, room=True, link=""):
        folder.mkdir()
        self.now, self.room, self.files, self.news = 0.0, room, files or {}, {}
        self._device = OwnDevice(lambda text: self.news.update(json.loads(text)), folder)
        self.send(type="start", language="en", query=link, files=self.files)

    state = property(lambda self: self.news["station"])

    def send(self, **message):
        self._due = self.now + self._device.step(self.now, json.dumps(message) if message else "")
        if files := self.news.pop("files", None):
            self.files = files if self.room else self.files
            self.send(type="stored", well=self.room)

    def wait(self, seconds):
        end = self.now + seconds
        while self._due <= end:
            self.now = self._due + 0.001
            self.send()
        self.now = max(self.now, end)

    def press(self, keys, down=0.1):
        for key in keys:
            self.send(type="key", part="keypad", key=key, down=True)
            self.wait(down)
            self.send(type="key", part="keypad", key=key, down=False)
            self.wait(0.7)

    def ask(self, *commands):
        for command in commands:
            self.send(type="ask", command=command)
            self.wait(0.7)

    def menu(self, keys):
        self.ask("menu")
        self.press(keys)

    def choose(self, **settings):
        for setting, value in settings.items():
            self.send(type="choose", setting=setting, value=value)

    def link(self, lesson=""):
        self.send(type="link", address="https://school.example/d10.html", lesson=lesson)
        return self.news["link"]["address"]

    words = property(lambda self: self.state["words"])
    settings = property(lambda self: self.state["teacher"]["settings"])
    offered = property(lambda self: self.state["controls"]["offered"])


@pytest.fixture
def visit(tmp_path):
    """Opens the page, with the files that the browser has stored and the link's parameters."""
    numbers = itertools.count()
    return lambda files=None, link="": Page(tmp_path / f"visit-{next(numbers)}", files, link=link)


@pytest.fixture
def page(visit):
    """Its children have real dice."""
    page = visit()
    page.ask("real dice")
    return page


def test_digits_set_no_secret_until_real_dice_are_chosen(visit):
    page = visit()
    page.press("50")
    assert page.state["tray"]["rolled"] == 0
    page.ask("real dice")
    page.press("50#50#")
    assert "1 guess" in page.words


@pytest.mark.parametrize("down", [0.04, 0.5, 1.5, 3])
def test_no_press_is_a_hold(page, down):
    page.press("39*0#5*#49#", down)
    assert "49 is too high" in page.words


def test_a_tune_keeps_its_notes_and_their_lengths(page):
    page.press("30#50#")
    (start, high), (middle, low), (end, rest) = page.state["tones"][-3:]
    played = [high, middle - start, low, end - middle]
    assert played == pytest.approx([n for note in TUNES["too high"] for n in note], abs=0.005)
    assert rest == 0


def test_the_copy_after_any_key_resumes_on_that_screen(page, visit):
    page.press("3")
    for key in "0#50#2":
        page.press(key)
        assert visit(page.files).state["pixels"] == page.state["pixels"]


def test_rounds_wait_for_room_to_be_saved(page, tmp_path):
    page.room = False
    page.press("30#30#")
    page.menu("9")
    assert "not saved" in page.words
    page.room = True
    page.wait(6)
    page.menu("9")
    assert "nothing wrong" in page.words
    Page(tmp_path / "second", page.files)
    assert [row.record.guesses for row in read_rounds(tmp_path / "second")] == [(30,)]


def test_a_tray_die_counts_only_while_one_is_wanted(page):
    for _ in range(5):
        page.send(type="ask", command="roll")
    faces = page.state["tray"]["faces"]
    page.press(f"#{int(''.join(faces))}#")
    assert "1 guess" in page.words


@pytest.mark.oops
def test_a_bug_in_a_document_leaves_the_game_running(page, monkeypatch):
    monkeypatch.setattr("kiosk.lesson.pack", None)
    page.send(type="open", address="/lesson/")
    assert b"could not be made" in base64.b64decode(page.news["document"]["contents"])
    page.press("30#30#")
    assert "1 guess" in page.words


def test_it_has_no_shut_down_hardware_test_or_pin_and_the_menus_teacher_opens_the_form(page):
    assert not {"shut down", "hardware test", "change pin"} & set(page.offered)
    page.menu("8")
    assert page.state["teacher"]["calls"] == 1
    assert "Roll" in page.words


def test_the_link_carries_the_forms_settings_and_wins_only_for_that_visit(visit):
    teacher, earlier = visit(), visit()
    teacher.choose(mode="luckproof", dice="1", language="es", sound=False, one_game=True)
    earlier.choose(mode="race", dice="3", language="de")
    earlier.ask("start lesson 2")
    assert (teacher.state["visit"]["teaching"], earlier.state["visit"]["teaching"]) == ("", "2")
    pupil = visit(earlier.files, urlsplit(teacher.link()).query)
    assert pupil.settings == teacher.settings
    assert (pupil.state["language"], pupil.state["step"]) == ("es", None)
    assert pupil.state["visit"]["for_pupils"]
    assert not pupil.state["visit"]["ignored"]
    assert "teacher" not in pupil.offered
    pupil.ask("menu")
    assert "8" not in [answer["key"] for answer in pupil.state["controls"]["answers"]]
    assert visit(pupil.files).settings == earlier.settings


def test_the_links_game_takes_the_place_of_an_old_round_but_a_reload_loses_nothing(page, visit):
    page.press("30#50#")
    link = "?for=pupils&mode=classic"
    pupil = visit(page.files, link)
    pupil.press("#1#")
    assert "500" in pupil.words
    assert visit(pupil.files, link).state["pixels"] == pupil.state["pixels"]


@pytest.mark.parametrize(
    "part", ["dice=9", "dice=", "mode=chess", "colour=red", "lesson=3", "pin=1234", "for=<b>"]
)
def test_a_parameter_that_makes_no_sense_is_named_and_ignored(visit, part):
    page = visit(link=f"?{part}&language=de-AT")
    assert page.state["visit"]["ignored"].endswith(f": {part}")
    assert page.settings == visit().settings | {"language": "de"}


@pytest.mark.parametrize("by_link", [True, False])
def test_a_group_in_lesson_1_is_told_nothing_of_the_middle_until_it_moves_on(visit, by_link):
    link = urlsplit(visit().link(lesson="1")).query * by_link
    group = visit(link=link)
    if not by_link:
        group.ask("join lesson")
    group.ask("real dice")
    heard = []
    for key in "30#1#99#30####":
        group.press(key)
        group.wait(3)
        heard.append(group.words.lower())
        assert "hint" not in group.offered
    assert not [words for words in heard if "middle" in words or "halve" in words]
    group.ask("move on")
    group.press("#49#")
    assert "hint" in group.offered
    assert (
        visit(group.files, group.state["visit"]["query"]).state["pixels"] == group.state["pixels"]
    )


def stored_by(release):
    """What a browser held after a won round and half of another, with a PIN set."""
    sample = Path(__file__).with_name("stored") / f"{release}.json.gz"
    return json.loads(gzip.decompress(sample.read_bytes()))


@pytest.mark.parametrize("release", ["b89d10c", "3b03a84"])
def test_what_an_earlier_release_stored_opens_and_its_pin_no_longer_counts(
    visit, tmp_path, release
):
    page = visit(stored_by(release)["indexedDB"]["history"])
    assert (page.settings["language"], page.settings["show_range"]) == ("fr", False)
    assert not page.state["teacher"]["locked"]
    page.choose(language="en")
    page.press("62#")
    assert "2 guesses" in page.words
    Page(tmp_path / "copy", page.files)
    rounds = read_rounds(tmp_path / "copy")
    assert [row.record.guesses for row in rounds] == [(50, 30), (50, 62)]
