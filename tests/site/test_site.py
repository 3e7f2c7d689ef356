"""The release is a whole website, and every link on it leads somewhere."""

import re
import shutil
import subprocess
import sys
from contextlib import contextmanager
from unittest.mock import MagicMock
from urllib.parse import urlsplit

import pytest
from click.testing import CliRunner
from PIL import Image

from kiosk import __version__
from kiosk.words import LANGUAGES
from tests.browser import browser  # noqa: F401
from tools.playing.static_host import static_host
from tools.release.__main__ import main
from tools.site import guides, links


@contextmanager
def printer_of_empty_files():
    page = MagicMock(pdf=lambda path, **_: path.touch())
    yield MagicMock(new_page=lambda: page)


# These are the slow steps. Each product's own code still runs, and so chooses its files' names.
SLOW = {
    "tools.lesson_pdfs.chromium": printer_of_empty_files,
    "tools.lesson_pdfs.pack": MagicMock(),
    "tools.release.card.wheels": MagicMock(),
    "tools.release.card.debs": MagicMock(),
    "tools.release.card.licences": MagicMock(),
    "tools.one_file.release.parts": MagicMock(),
    "tools.one_file.release._page": lambda scratch: "<h1>The game</h1>",
    "tools.case.release.shutil": MagicMock(),
    "tools.case.release.chromium": MagicMock(),
    "tools.case.release.model": MagicMock(**{"SOURCE.read_bytes.return_value": b""}),
    "tools.case.release.checks": MagicMock(**{"faults.return_value": []}),
    "tools.case.release.paper": MagicMock(**{"pdf.return_value": b""}),
}


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("host") / "any" / "path"
    with pytest.MonkeyPatch.context() as patch:
        for name, quick in SLOW.items():
            patch.setattr(name, quick)
        result = CliRunner().invoke(main, ["--into", folder], catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return folder


def test_every_link_picture_and_anchor_is_there(site):
    assert links.broken(site) == []


def test_every_product_and_every_guide_is_linked_to(site):
    linked = {
        (file.parent / urlsplit(link).path).resolve()
        for file in site.rglob("*.html")
        for _, link in links.Page(file).links
    }
    wanted = {*site.glob("d10-kiosk*"), *site.glob("docs/*.html"), site / "wiring.html"}
    assert wanted - linked == set()


@pytest.mark.skipif(sys.platform != "linux", reason="the installer is for Linux")
def test_the_two_commands_for_a_pis_owner_work_on_the_file_that_the_site_offers(site, tmp_path):
    guide = (site / "wiring.html").read_text("utf-8")
    unpack, install = re.search(r'"language-sh">(.*?)</code>', guide, re.DOTALL)[1].splitlines()
    archive = unpack.split()[-1]
    assert f'href="{archive}" download' in guide
    shutil.copy(site / archive, tmp_path)
    subprocess.run(unpack.split(), cwd=tmp_path, check=True)
    _, installer, option = install.split()
    assert option in subprocess.check_output([tmp_path / installer, "--help"], text=True)


def test_a_renamed_product_stops_the_build(site, tmp_path):
    shutil.copytree(site, tmp_path, dirs_exist_ok=True)
    (tmp_path / "d10-kiosk-case.zip").rename(tmp_path / "d10-kiosk-box.zip")
    result = CliRunner().invoke(main, ["site", "--into", tmp_path])
    assert result.exit_code == 1
    assert "index-de.html: d10-kiosk-case.zip" in result.output
    assert "docs/parts.html: ../d10-kiosk-case.zip" in result.output


@pytest.mark.parametrize(
    ("tag", "link"),
    [
        ("a href", "gone.html"),
        ("a href", "#gone"),
        ("a href", "page.html#gone"),
        ("a href", "/page.html"),
        ("a href", "../outside.txt"),
        ("a href", "./"),
        ("img src", "gone.png"),
        ("img src", "https://example.org/picture.png"),
        ("link href", "//example.org/style.css"),
    ],
)
def test_each_kind_of_bad_link_is_found(tmp_path, tag, link):
    (tmp_path / "outside.txt").touch()
    (site := tmp_path / "site").mkdir()
    good = '<a id="top" href="page.html#top"><a href="https://example.org/">'
    (site / "page.html").write_text(f'{good}<{tag}="{link}">')
    assert links.broken(site) == [f"page.html: {link}"]


def test_each_front_page_has_its_own_words_its_own_picture_and_the_version(site):
    german = (site / "index-de.html").read_text("utf-8")
    assert "Jetzt spielen" in german
    assert f"Version {__version__}" in german
    pictures = {Image.open(site / f"site/screen-{code}.gif").tobytes() for code in LANGUAGES}
    assert len(pictures) == len(LANGUAGES)


def test_a_guide_keeps_its_text_as_text_and_leaves_source_code_unlinked(tmp_path):
    (tmp_path / "code.py").touch()
    source = tmp_path / "page.md"
    source.write_text("# Title\n\n## 2. Use `x`\n\n<port> [code](code.py) `d10-kiosk-card.zip`")
    guide = guides.render(source, "../")
    assert guide.sections == [("2-use-x", "2. Use x")]
    assert '&lt;port&gt; <span>code</span> <a href="../d10-kiosk-card.zip" download>' in guide.html


def test_a_comment_is_hidden_wherever_it_stands_unless_it_is_code(tmp_path):
    source = tmp_path / "page.md"
    source.write_text(
        "# Title\n\n<!-- hidden\nhidden -->\n| A |\n|---|\n| b <!-- hidden --> |\n\n"
        "One <!-- hidden --> `<!-- code -->`\n\n<script>\n"
    )
    html = guides.render(source, "").html
    assert "hidden" not in html
    for kept in ("<td>b </td>", "<code>&lt;!-- code --&gt;</code>", "&lt;script&gt;"):
        assert kept in html


@pytest.mark.slow
def test_every_page_fits_a_phone_under_a_sub_path_and_asks_no_other_site(site, browser):  # noqa: F811
    page = browser.new_page(viewport={"width": 320, "height": 600})
    answers = {}
    page.on("request", lambda request: answers.setdefault(request.url, None))
    page.on("response", lambda response: answers.update({response.url: response.status}))
    with static_host(site.parents[1]) as (host, _):
        for file in site.rglob("*.html"):
            if file.name != "d10-kiosk.html":
                page.goto(f"{host}any/path/{file.relative_to(site).as_posix()}")
                assert page.evaluate("document.documentElement.scrollWidth") == 320, file.name
    assert [url for url in answers if not url.startswith(f"{host}any/path/")] == []
    assert [url for url, status in answers.items() if status == 404] == []


@pytest.mark.slow
def test_a_german_visitor_to_a_folder_gets_german_and_can_choose_english(site, browser):  # noqa: F811
    page = browser.new_page(locale="de-AT", viewport={"width": 1280, "height": 640})
    page.goto((site / "index.html").as_uri(), wait_until="commit")
    play = page.get_by_role("link", name="Jetzt spielen").bounding_box()
    assert play["y"] + play["height"] < 640
    page.get_by_role("link", name="English", exact=True).click()
    page.get_by_role("link", name="Play now").click()
    page.get_by_role("heading", name="The game").wait_for()
