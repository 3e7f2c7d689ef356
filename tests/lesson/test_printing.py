"""The pack is one page that needs nothing else, and each sheet fits its paper in any language."""

import re
import subprocess
import sys

import pytest
from jinja2 import UndefinedError
from msgspec.structs import replace

from kiosk import lesson
from kiosk.lesson.plans import LESSONS
from kiosk.words import CATALOGUES, ENGLISH, language
from tests.lesson.sheets import numbers
from tests.made_up import MADE_UP, untranslated
from tests.programs import need
from tools import lesson_pdfs

LANGUAGES = [ENGLISH, MADE_UP, *(language(file.stem) for file in sorted(CATALOGUES.glob("*.po")))]
SHEETS = [sheet for each in LESSONS.values() for sheet in each.sheets]
WIDTH, HEIGHT = 700, 975  # inside the margins of both A4 and Letter


def page_sizes(pdf):
    return re.findall(rb"/MediaBox \[0 0 (\d+)[.\d]* (\d+)", pdf)


@pytest.mark.parametrize("language", LANGUAGES, ids=lambda language: language.code)
def test_each_sheet_fits_its_paper_and_no_words_spill_from_their_box(browser, language):
    with browser.new_page(viewport={"width": WIDTH, "height": HEIGHT}) as page:
        page.emulate_media(media="print")
        page.set_content(lesson.pack(language))
        heights = page.evaluate(
            "[...document.querySelectorAll('article')].map(a => [a.id, a.offsetHeight])"
        )
        spilt = page.evaluate(
            """[...document.querySelectorAll("article, article :not(svg, svg *)")]
                .filter(box => box.clientWidth && box.scrollWidth > box.clientWidth + 1)
                .map(box => box.textContent.slice(0, 60))"""
        )
    assert [name for name, height in heights if height <= HEIGHT] == SHEETS
    assert spilt == []


def test_every_word_but_the_python_is_a_message(browser):
    with browser.new_page() as page:
        page.set_content(lesson.pack(MADE_UP))
        page.evaluate("document.querySelectorAll('code, pre').forEach(e => e.remove())")
        sheets = page.locator("nav, article").all_inner_texts()
        labels = page.locator("[aria-label]").evaluate_all("all => all.map(e => e.ariaLabel)")
    assert len(sheets) == 1 + len(SHEETS)
    assert untranslated(" ".join(sheets + labels)) == []


def test_it_asks_for_no_other_file():
    addresses = re.findall(r"""(?:src=|href=|url\(|@import )["']?(.{5})""", lesson.pack(ENGLISH))
    assert {address for address in addresses if address[0] != "#"} == {"data:"}


@pytest.mark.parametrize("name", LESSONS)
def test_page_1_prints_the_lessons_own_steps_and_they_fill_45_minutes(pack, name):
    plan, steps = pack.locator(f"#{LESSONS[name].sheets[0]}"), LESSONS[name].steps
    printed = plan.locator("[data-step]").all()
    for number, (step, row) in enumerate(zip(steps, printed, strict=True), 1):
        heading = row.locator("div > *").all_inner_texts()
        assert heading == [f"{number}. {step.title}", f"{step.minutes} min"]
    assert sum(step.minutes for step in steps) == 45
    assert plan.locator("kbd").all_inner_texts() == ["D"]
    assert len(plan.inner_text().split()) < 320


@pytest.mark.parametrize("name", LESSONS)
def test_the_teachers_pages_come_first_and_page_2_says_what_to_print(browser, name):
    with browser.new_page() as page:
        page.set_content(lesson.pack(ENGLISH, name))
        kinds = page.locator("article").evaluate_all("all => all.map(sheet => sheet.className)")
        to_print = page.locator(".to-print").all_inner_texts()
    assert kinds == sorted(kinds, reverse=True)
    assert list(map(numbers, to_print)) == [
        [2],
        {"find": [1, 4, 5, 6], "write": [1, 4, 5, 7, 8]}[name],
    ]


def test_each_sheet_that_a_child_writes_on_has_a_line_for_a_name(pack):
    nameless = pack.locator("article:not(.teacher, :has(.name))")
    assert nameless.evaluate_all("all => all.map(sheet => sheet.id)") == ["functions"]


def test_a_step_with_no_words_for_the_teacher_is_an_error(monkeypatch):
    steps = (replace(LESSONS["find"].steps[0], name="new"),)
    monkeypatch.setitem(LESSONS, "find", replace(LESSONS["find"], steps=steps))
    with pytest.raises(UndefinedError, match="new"):
        lesson.pack.__wrapped__(ENGLISH)


@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_each_sheet_prints_on_one_page(pack, paper):
    assert len(page_sizes(pack.pdf(format=paper))) == len(SHEETS)


@pytest.mark.slow
def test_the_release_has_each_lesson_in_each_language_on_paper_that_fits_both_sizes(tmp_path):
    need("pdftotext")
    subprocess.run(
        [sys.executable, "-m", "tools.release", "lessons", "--into", tmp_path], check=True
    )
    for spoken in set(LANGUAGES) - {MADE_UP}:
        for number, plan in enumerate(LESSONS.values(), 1):
            file = tmp_path / lesson_pdfs.file_name(number, spoken.code)
            sizes = page_sizes(file.read_bytes())
            assert len(sizes) == len(plan.sheets)
            assert all(int(width) <= 595 and int(height) <= 792 for width, height in sizes)
            text = subprocess.check_output(["pdftotext", "-l", "1", file, "-"], text=True)
            assert spoken.say(plan.title) in text
