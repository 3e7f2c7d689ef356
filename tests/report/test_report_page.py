"""The printable report, in a real browser."""

import re
import shutil
import sqlite3
from contextlib import closing
from itertools import product
from random import Random

import pytest

from kiosk.game.modes import MODES
from kiosk.game.round import Hints, Record
from kiosk.game.rules import Range
from kiosk.history.store import FILE_NAME, Row, Store
from kiosk.report import html_report
from kiosk.report.trend import halved_by_chance
from kiosk.words import LANGUAGES, language
from tests.browser import browser  # noqa: F401
from tests.history.survey import played
from tests.made_up import MADE_UP, untranslated

ORDERS = [[0] * 9 + [1] * 9, [1] * 9 + [0] * 9, [1] * 5]  # These rise, fall and stay level.
RANGES = [Range(1, 500), *map(Range.of_dice, (1, 2, 3, 4))]


@pytest.fixture
def page(browser):  # noqa: F811
    with browser.new_page() as page:
        page.emulate_media(media="print")
        yield page


@pytest.fixture
def show(page, tmp_path):
    """Opens the report of some classes, each a list of records."""

    def show(*classes):
        rounds = [(n, record) for n, records in enumerate(classes, 1) for record in records]
        with closing(Store(tmp_path)) as store:
            store.write((Row(id, *round) for id, round in enumerate(rounds, 1)), {})
        page.set_content(html_report(tmp_path))

    return show


def record(
    count, halved=0, mode="roll", whole=RANGES[2], outcome="won", hints=None, wrong_way=None
):
    guesses = tuple(range(1, count + 1))
    return Record(mode, whole.low, whole.high, count, guesses, halved, outcome, hints, wrong_way)


def bars(chart):
    """Each bar that is drawn, as the words under it and over it."""
    return dict(
        chart.locator("rect").evaluate_all(
            "all => all.map(bar => [bar.previousSibling, bar.nextSibling].map(n => n.textContent))"
        )
    )


def figures(page):
    return page.locator(".figures b").all_inner_texts()


def test_rounds_played_on_the_kiosk_are_charted_as_on_its_class_chart(table, page):
    # In the first round only the last guess halves: it is near the middle of 9 to 99.
    for guesses in ("1 2 3 4 5 6 7 8 62", "90 62", "49 74 62", "49 74 61 67 64 62"):
        table.press("62#" + guesses.replace(" ", "#") + "#" + "#*#")
    table.menu("7")
    table.sees("4 rounds", "50% halved")
    page.set_content(html_report(table.folder))
    assert figures(page) == ["4 rounds", "50%", "3 of 4"]
    assert bars(page.locator(".stages")) == {"1": "11%", "2": "0%", "3": "100%", "4": "100%"}
    assert bars(page.locator("figure")) == {"2": "1", "3": "1", "6": "1", "9": "1"}


def test_the_trend_has_every_round_and_marks_chance(show, page):
    random = Random(1)
    wild, wise = ([played(random, skill=skill) for _ in range(4)] for skill in (0, 1))
    show([*wild, *wise])
    share = 100 * sum(each.halved for each in wild) // sum(len(each.guesses) for each in wild)
    words = page.inner_text(".stages")
    assert f"first 4 rounds, {share}% of guesses halved. After that, 100% did." in words
    assert "seldom gives such a rise" in words
    percent = int(re.search(r"would score about (\d+)%", words)[1])
    full, line = page.locator(".stages").locator("rect >> nth=-1"), page.locator(".chance")
    full, line = (mark.evaluate("mark => mark.getBBox().y") for mark in (full, line))
    floor = page.locator(".grid").last.evaluate("mark => mark.getBBox().y")
    chances = [100 * halved_by_chance(each) / len(each.guesses) for each in wild + wise]
    assert 100 * (floor - line) / (floor - full) == pytest.approx(max(chances), abs=1)
    assert min(chances) < percent < max(chances)


def test_every_word_is_a_message(show, page, tmp_path):
    random = Random(0)
    by_skill = [[played(random, skill=skill) for skill in skills] for skills in ORDERS]
    every_mode = [record(1, mode=mode, hints=Hints(1, 0), wrong_way=1) for mode in MODES]
    every_mode.append(record(10, outcome="lost"))
    show([record(0, outcome="abandoned")], [*every_mode, record(1)], *by_skill)
    shutil.copy(tmp_path / FILE_NAME, tmp_path / "history-damaged-1.sqlite3")
    with closing(sqlite3.connect(tmp_path / FILE_NAME)) as db, db:
        db.execute("DELETE FROM rounds WHERE id = 9")
    page.emulate_media(media="screen")
    for folder, device in product((tmp_path, tmp_path / "empty"), (False, True)):
        page.set_content(html_report(folder, MADE_UP, device))
        labels = page.locator("[aria-label]").evaluate_all("all => all.map(a => a.ariaLabel)")
        assert untranslated(" ".join([page.title(), page.text_content("body"), *labels])) == []
        assert page.get_attribute("html", "lang") == "xx"


def test_bars_are_to_scale_and_hollow_beyond_the_guarantee(show, page):
    show([record(7)] * 4 + [record(8)] * 2 + [record(12), record(40)])
    chart = page.locator("figure")
    assert bars(chart) == {"7": "4", "8": "2", "12+": "2"}
    assert "exact middle: up to 7 guesses" in chart.text_content()
    seven, eight, _, line = chart.locator("rect, .guarantee").evaluate_all(
        "marks => marks.map(mark => mark.getBoundingClientRect().toJSON())"
    )
    assert seven["right"] < line["left"] < eight["left"]
    assert seven["height"] == pytest.approx(2 * eight["height"], abs=2)
    assert chart.locator("rect.hollow").count() == 2


def test_only_finished_rounds_of_childrens_own_guesses_are_charted(show, page):
    by_rule = [record(5, 5, mode) for mode in ("scopes", "mind", "race")]
    lost = record(10, 1, "classic", RANGES[0], "lost")
    show([*by_rule, record(3, 3, outcome="abandoned"), lost, record(10, 4, "luckproof")])
    assert figures(page) == ["6 rounds", "25%", "0 of 2"]
    assert page.locator("figcaption b").all_inner_texts() == ["0 to 99", "1 to 500"]
    assert [row.strip().split("\t") for row in page.locator("tr").all_inner_texts()] == [
        ["Binary Scopes", "Read my mind", "The race", "Roll & Guess", "Classic 500", "Luck-proof"],
        ["Won", "1", "1", "1", "0", "0", "1"],
        ["Lost", "0", "0", "0", "0", "1", "0"],
        ["Left unfinished", "0", "0", "0", "1", "0", "0"],
    ]


def test_a_lost_round_has_a_bar_of_its_own_however_few_its_guesses(show, page):
    show(
        [record(count, 1, "classic", RANGES[0], "lost") for count in (3, 10)]
        + [record(10, 1, "classic", RANGES[0])]
    )
    assert bars(page.locator("figure")) == {"10": "1", "lost": "2"}
    assert figures(page) == ["3 rounds", "13%", "0 of 3"]
    assert "2 rounds were lost." in page.inner_text(".counts")


def test_a_laptops_page_names_the_device_and_judges_no_class(show, page, tmp_path):
    show([record(6, 0)] * 4 + [record(6, 6)] * 4)
    judgements = ("Did the class", "After that", "seldom gives")
    assert all(words in page.inner_text("body") for words in judgements)
    page.set_content(html_report(tmp_path, device=True))
    assert page.title() == page.inner_text("h1") == "Rounds played on this device"
    assert not any(words in page.inner_text("body") for words in judgements)
    assert figures(page) == ["8 rounds", "50%", "8 of 8"]


def test_a_class_with_nothing_to_chart_says_so(show, page):
    show([record(0, outcome="abandoned")])
    assert "nothing to chart" in page.inner_text("article")
    assert page.locator("svg").count() == 0


def test_a_long_lesson_shares_its_bars_and_drops_no_round(show, page):
    show([record(4, 1)] * 16 + [record(4, 3)] * 2)
    assert list(bars(page.locator(".stages")).items())[-3:] == [
        ("13–14", "25%"),
        ("15–16", "25%"),
        ("17–18", "75%"),
    ]


def test_classes_are_kept_apart_newest_first(show, page):
    show([record(4, 1)], [record(4, 4)] * 2)
    assert page.locator("h1").all_inner_texts() == ["Class 2", "Class 1"]
    assert figures(page) == ["2 rounds", "100%", "2 of 2", "1 round", "25%", "1 of 1"]


def test_stored_text_stays_text_and_nothing_is_fetched(show, page):
    requests, text = [], '<img src="x.png"><script>document.write(1)</script>'
    page.on("request", requests.append)
    show([record(3), record(3, mode=text)])
    assert text in page.locator("th").all_inner_texts()
    assert page.locator("script, [src], [href]:not([href^='data:'])").count() == 0
    assert requests == []


@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_each_class_prints_on_one_page_however_much_it_played(show, page, paper, tmp_path):
    every_mode = [record(1, mode=mode, outcome="abandoned") for mode in MODES]
    by_ranges = [[record(n, whole=whole) for whole in RANGES[:n]] * 9 for n in range(1, 6)]
    crowded = [record(n, 1, whole=whole) for whole in RANGES for n in range(1, 21)] * 150
    every_mode += [record(3, 1, hints=Hints(2, 1), wrong_way=12), record(10, outcome="lost")] * 2
    classes = [every_mode, *(every_mode + rounds for rounds in (*by_ranges, crowded))]
    show(*classes)
    with closing(sqlite3.connect(tmp_path / FILE_NAME)) as db, db:
        db.execute("UPDATE rounds SET outcome = '' WHERE id % 8 = 0")
    for code, device in product(LANGUAGES, (False, True)):
        page.set_content(html_report(tmp_path, language(code), device))
        assert page.locator("article .loss").count() == len(classes)
        assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) == len(classes), code
