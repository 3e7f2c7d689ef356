"""The printed sheets are full size and match the solids. tests/lesson tries their keys."""

import io
import re
import subprocess
from itertools import combinations
from zipfile import ZipFile

import click
import numpy
import pytest
from PIL import Image

from kiosk.words import LANGUAGES, language
from tests.browser import browser  # noqa: F401
from tests.made_up import MADE_UP, untranslated
from tests.programs import need
from tools.case import checks, model, paper, pictures, release

pytestmark = pytest.mark.slow

PIXELS_PER_MM = 5
RECOMMENDED, KEYPAD_ONLY = model.RECOMMENDED, model.KEYPAD_ONLY
both_lids = pytest.mark.parametrize("variant", [RECOMMENDED, KEYPAD_ONLY], ids=["buttons", "plain"])


@pytest.fixture(scope="module")
def page(browser):  # noqa: F811
    need("openscad")
    return browser.new_page()


def show(page, document, variant=RECOMMENDED, **options):
    page.set_content(document(model.numbers(**variant.settings), **options))
    return page


def words_in(pdf):
    return subprocess.check_output([need("pdftotext"), "-", "-"], input=pdf).decode()


@both_lids
@pytest.mark.parametrize(
    ("document", "pages"), [(paper.cutting_template, "12"), (paper.sheets, "14")]
)
def test_the_ruler_prints_150_by_40_mm(page, document, pages, variant):
    pdf = paper.pdf(page.context.browser, document(model.numbers(**variant.settings)))
    assert pdf.count(b"/MediaBox") == int(pages[-1])
    for number in pages:
        command = [need("pdftoppm"), "-gray", "-r", "127", "-f", number, "-l", number, "-"]
        ink = numpy.array(Image.open(io.BytesIO(subprocess.check_output(command, input=pdf)))) < 160
        # The ruler holds the lowest long line across the page, and the last one down it.
        across = [run for row in ink for run in runs(row) if run > 100]
        assert across[-1] == pytest.approx(150, abs=0.6)
        bottom = max(numpy.flatnonzero(ink.any(axis=1)))
        down = [run for column in ink[bottom - 44 * PIXELS_PER_MM :].T for run in runs(column)]
        assert max(down) == pytest.approx(40, abs=0.6)


def runs(pixels):
    """The length in millimetres of each unbroken stretch of ink."""
    edges = numpy.flatnonzero(numpy.diff(pixels, prepend=False, append=False))
    return (edges[1::2] - edges[::2]) / PIXELS_PER_MM


@both_lids
def test_every_hole_in_the_printed_lid_is_on_the_sheets(page, variant):
    lid = checks.load(model.solid("lid", **variant.settings))
    loops = lid.slice(1).to_polygons()
    holes = [numpy.r_[loop.min(axis=0), loop.max(axis=0)] for loop in loops]
    holes = sorted(holes, key=lambda hole: hole[2] - hole[0])[:-1]  # The widest is the outline.

    def missing(document):
        shapes = show(page, document, variant).locator("svg").first.locator(".cut")
        cuts = shapes.evaluate_all(
            """cuts => cuts.map(cut => cut.getBBox())
                .map(box => [box.x, -box.y - box.height, box.x + box.width, -box.y])"""
        )
        return [hole for hole in holes if not any(numpy.allclose(hole, c, atol=0.2) for c in cuts)]

    assert len(holes) == (20 if variant.settings["buttons"] else 10)
    assert missing(paper.sheets) == []
    # A case that is cut from a container does not take the four corner screws.
    assert len(missing(paper.cutting_template)) == 4


@both_lids
def test_the_hiding_card_is_wide_enough_to_hide_the_keys_that_enter_dice(page, variant):
    size = model.numbers(**variant.settings)
    reach = [x + size["button_hole"] / 2 for x, _ in size["button_places"]]
    folds = show(page, paper.sheets, variant).locator("#hiding-card .guide")
    left, right = folds.evaluate_all("folds => folds.map(fold => fold.getBBox().x)")
    assert right - left >= 2 * max([size["keypad"][0] / 2, *reach])


def test_each_faceplate_names_its_own_keys(page):
    def keys(faceplate):
        labels = show(page, paper.sheets).locator(f"{faceplate} .key").all_inner_texts()
        return [" ".join(label.split()) for label in labels]

    assert keys("#faceplate") == [
        "A Menu",
        "B Hint",
        "C Pause",
        "D Lesson Hold: next step",
        "* Erase",
        "# Enter",
    ]
    assert keys("#faceplate-3x4") == ["* Erase Hold: menu", "# Enter Hold: hint"]


@both_lids
@pytest.mark.parametrize("code", LANGUAGES)
def test_no_label_on_a_faceplate_is_cut_off_or_covers_another(page, variant, code):
    for faceplate in (
        show(page, paper.sheets, variant, language=language(code)).locator("figure").all()
    ):
        edge, *others = faceplate.locator("rect.rule, .cut, .key > *").evaluate_all(
            """all => all.map(one => (
                {words: one.textContent, ...one.getBoundingClientRect().toJSON()}))"""
        )
        assert [one["words"] for one in others if one["right"] > edge["right"]] == []
        for one, other in combinations(others, 2):
            across = min(one["right"], other["right"]) - max(one["left"], other["left"])
            down = min(one["bottom"], other["bottom"]) - max(one["top"], other["top"])
            assert not other["words"] or min(across, down) <= 0, (one["words"], other["words"])


@both_lids
def test_what_a_class_reads_can_be_translated(page, variant):
    sheets = show(page, paper.sheets, variant, language=MADE_UP)
    assert untranslated(sheets.inner_text("body")) == []


def test_the_download_holds_what_its_read_me_names(page, tmp_path):
    release.write(tmp_path, page.context.browser, [RECOMMENDED])
    with ZipFile(tmp_path / "d10-kiosk-case.zip") as archive:
        files = {name: archive.read(name) for name in archive.namelist()}
    read_me = files.pop("READ-ME-FIRST.pdf")
    assert read_me.count(b"/MediaBox") == 1
    assert b"/Subtype /Image" in read_me
    page.set_content(paper.read_me())
    named = page.locator("code, th").all_inner_texts()
    folders = {variant.folder for variant in model.VARIANTS}
    assert set(named) - {".stl"} == folders | {name.removeprefix("recommended/") for name in files}
    for code in LANGUAGES:
        assert files[f"recommended/sheets-{code}.pdf"].count(b"/MediaBox") == 4, code
    assert "Borrar" in words_in(files["recommended/sheets-es.pdf"])


def test_a_case_with_a_fault_is_not_released(page, tmp_path, monkeypatch):
    printed, cramped = model.solids(**RECOMMENDED.settings), model.numbers(spacer=3)
    monkeypatch.setattr(model, "solids", lambda **settings: printed)
    monkeypatch.setattr(model, "numbers", lambda **settings: cramped)
    with pytest.raises(click.ClickException, match=r"In the case for recommended, base meets Pi"):
        release.write(tmp_path, page.context.browser)
    assert not list(tmp_path.iterdir())


def test_the_pictures_show_the_model_as_it_is_now():
    need("openscad")
    drawn_from = set()
    for file in pictures.FOLDER.glob("case*.png"):
        with Image.open(file) as picture:
            drawn_from.add(picture.info["model"])
    now = pictures.fingerprint(model.numbers(**RECOMMENDED.settings))
    assert drawn_from == {now}, "run: python -m tools.case.pictures"


@pytest.mark.parametrize("variant", model.VARIANTS, ids=lambda variant: variant.folder)
def test_the_page_about_the_case_gives_each_folder_and_its_width(variant):
    need("openscad")
    width, _ = model.numbers(**variant.settings)["lid"]
    text = (pictures.FOLDER.parent / "parts.md").read_text("utf-8")
    assert re.search(rf"`{variant.folder}`\** \| {width} ", text)
