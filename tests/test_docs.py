"""The docs agree with the code, and their examples run."""

import re
import tomllib
from pathlib import Path

import pytest
from click.testing import CliRunner

from kiosk.cli import main
from kiosk.game.modes import MODES
from kiosk.settings import Settings, check

ROOT = Path(__file__).parents[1]
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")])


def text(page):
    return (ROOT / page).read_text(encoding="utf-8")


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", text(page), re.DOTALL)


def anchors(page):
    headings = re.findall(r"^#+ (.*)", text(page), re.MULTILINE)
    return [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere_and_settings_examples_are_allowed(page):
    for path, anchor in re.findall(r"\]\(([^)#:]*)#?([^):]*)\)", text(page)):
        target = page.parent / path if path else page
        assert target.exists()
        assert not anchor or anchor in anchors(target)
    for example in blocks(page, "toml"):
        assert check(tomllib.loads(example)) != Settings()


def test_the_sample_of_compare_is_how_its_output_begins():
    command, output = blocks("docs/games.md", "console")[0].split("\n", 1)
    printed = CliRunner().invoke(main, command.split()[2:]).output
    assert printed.startswith(output.removesuffix("...\n"))


def test_the_example_mode_plays_from_the_menu(set_up, monkeypatch):
    example = {}
    exec(blocks("docs/extending.md", "python")[0], example)
    monkeypatch.setitem(MODES, "three", example["MODE"])
    table = set_up(reader={"port": "loop://"}, before=lambda wires: wires.reader.unplug())
    table.menu("##1")
    while not (round := table.round).outcome and round.mode == "three":
        table.press(f"{round.remaining.middle}#")
    table.sees("CORRECT")
    assert [(record.mode, record.high) for record in table.stored()] == [("three", 7)]
    table.menu("9")
    table.sees("No dice reader")


def test_the_example_of_mock_wires_runs():
    example = {}
    exec(blocks("docs/testing.md", "python")[1], example)
    assert len(example["events"]) == 1


def test_the_readme_lists_every_page():
    names = [page.relative_to(ROOT).as_posix() for page in PAGES if page.name != "README.md"]
    table = text("README.md").partition("## Docs")[2]
    assert [name for name in names if f"]({name})" not in table] == []


def test_ci_runs_the_readmes_test_command():
    (command,) = [block for block in blocks("README.md", "sh") if "pytest" in block]
    assert command.strip() in (ROOT / ".ci" / "run").read_text()
