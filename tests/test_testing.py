"""The test kit that ships, used as a maker would use it."""

import subprocess
import sys

import pytest
from PIL import Image

from hardware.mock.circuit import WiringError
from kiosk.testing import Table
from tests.test_docs import blocks


@pytest.mark.parametrize("page", ["README.md", "docs/testing.md"])
def test_a_pages_example_is_a_whole_test_file_that_passes(tmp_path, page):
    (tmp_path / "test_example.py").write_text(blocks(page, "python")[0])
    run = subprocess.run([sys.executable, "-m", "pytest"], cwd=tmp_path, capture_output=True)
    assert run.returncode == 0, run.stdout


def test_a_failure_says_what_the_screen_did_say():
    with Table() as table:
        table.buttons("42")
        table.press("#50#")
        with pytest.raises(AssertionError, match=r"'TOO LOW'.*says: 'TOO HIGH 50"):
            table.sees("TOO LOW")


def test_words_count_only_while_the_panel_really_shows_them():
    with Table() as table:
        table.unplug("panel")
        table.press("42#")
        with pytest.raises(AssertionError, match="panel does not show"):
            table.sees("HAND OVER")
        table.plug_in("panel")
        table.sees("HAND OVER")


def test_a_part_that_the_kiosk_lacks_is_named():
    with Table(buttons={"pins": []}, keypad={"columns": [12, 16, 20]}) as table:
        with pytest.raises(WiringError, match="loop://"):
            table.roll("7")
        with pytest.raises(ValueError, match="no dice button '4'"):
            table.buttons("4")
        with pytest.raises(ValueError, match="no key 'A'"):
            table.press("A")


@pytest.mark.parametrize("display", [{"rotate": 180}, {"interface": "spi"}])
def test_a_saved_picture_is_the_same_however_the_panel_is_fitted(tmp_path, display):
    pictures = []
    for settings in ({}, display):
        with Table(display=settings) as table:
            table.save_picture(tmp_path / "screen.png")
        with Image.open(tmp_path / "screen.png") as picture:
            pictures.append((picture.size, picture.tobytes()))
    assert pictures[0] == pictures[1]
    assert pictures[0][0] == (512, 256)
    assert any(pictures[0][1])
