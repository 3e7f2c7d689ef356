"""The .xlsx, read back by openpyxl, which shares no code with the library that writes it."""

import io
import subprocess
import sys
import tempfile
from contextlib import closing
from pathlib import Path

import pytest
from click.testing import CliRunner
from openpyxl import load_workbook

from hardware.errors import KioskError
from kiosk.cli import main
from kiosk.game.round import Hints, Record
from kiosk.history.format import Row, State
from kiosk.history.store import Store
from kiosk.report import workbook, xlsx_report
from kiosk.words import LANGUAGES, language
from tests.history.survey import fill

ROUNDS = [
    Record("classic", 1, 500, 250, (5, 250), 1, "won"),
    Record("roll", 0, 99, 62, (49, 74, 62), 3, "won", Hints(0, 0), 4),
    Record("classic", 1, 500, 433, (250, *range(251, 260)), 1, "lost", Hints(1, 1), 0),
    Record("mind", 0, 99, 49, (49,), 1, "won", Hints(0, 0), 0),
    Record("luckproof", 0, 9, None, (), 0, "abandoned", Hints(0, 0), 0),
]


def store(folder, records, **state):
    with closing(Store(folder)) as opened:
        rows = [Row(id, 1, record) for id, record in enumerate(records, 1)]
        opened.write(rows, State(**state).encoded())


def sheet(content):
    return load_workbook(io.BytesIO(content)).active


@pytest.fixture(params=["in memory", "through files"])
def either_way(request, monkeypatch):
    if request.param == "through files":
        monkeypatch.setattr(workbook, "MOST_IN_MEMORY", 0)


@pytest.mark.usefixtures("either_way")
def test_numbers_are_numbers_and_guesses_are_text(tmp_path):
    store(tmp_path, ROUNDS)
    ten = "250, 251, 252, 253, 254, 255, 256, 257, 258, 259"
    assert {
        heading: cells for heading, *cells in zip(*sheet(xlsx_report(tmp_path)).values, strict=True)
    } == {
        "Round": [1, 2, 3, 4, 5],
        "Class": [1, 1, 1, 1, 1],
        "Game": ["Classic 500", "Roll & Guess", "Classic 500", "Read my mind", "Luck-proof"],
        "Lowest number": [1, 0, 1, 0, 0],
        "Highest number": [500, 99, 500, 99, 9],
        "Secret number": [250, 62, 433, 49, None],
        "Result": ["Won", "Won", "Lost", "Won", "Left unfinished"],
        "Guesses": ["5, 250", "49, 74, 62", ten, "49", None],
        "Counted guesses": [2, 3, 10, 1, 0],
        "Exact middle needs at most": [9, 7, 9, 7, 4],
        "Wrong-way guesses": [None, 4, 0, 0, 0],
        "Guesses after the second hint": [None, 0, 1, 0, 0],
        "Halved without that hint": [1, 3, 0, 1, 0],
        "Share that halved": [0.5, 0.42, 0, None, None],
    }


@pytest.mark.usefixtures("either_way")
@pytest.mark.parametrize("text", ["=1+1", "{=A1}", "http://x.example", "12", "<r><t>x</r>"])
def test_stored_text_stays_text(tmp_path, text):
    store(tmp_path, [Record(text, 0, 99, 7, (7,), 0, "won")])
    cell = sheet(xlsx_report(tmp_path))["C2"]
    assert (cell.data_type, cell.value.lstrip("'"), cell.hyperlink) == ("s", text, None)


@pytest.mark.parametrize("code", sorted(LANGUAGES.keys() - {"en"}))
def test_every_heading_and_result_is_translated(tmp_path, code):
    store(tmp_path, ROUNDS)
    english, other = (sheet(xlsx_report(tmp_path, language(each))) for each in ("en", code))
    for cells in ("1", "G"):
        assert not {cell.value for cell in english[cells]} & {cell.value for cell in other[cells]}
    assert len({cell.value for cell in other[1]}) == english.max_column


@pytest.mark.parametrize(
    ("in_file", "choices", "heading"),
    [("en", {}, "Round"), ("fr", {}, "Manche"), ("fr", {"language": ("de", "fr")}, "Runde")],
)
def test_the_command_writes_in_the_kiosks_language(tmp_path, in_file, choices, heading):
    store(tmp_path, ROUNDS, choices=choices)
    (config := tmp_path / "kiosk.toml").write_text(f'[game]\nlanguage = "{in_file}"\n')
    options = ["--data-dir", tmp_path, "--config", config, "-o", tmp_path / "class.xlsx"]
    assert CliRunner().invoke(main, ["report", *map(str, options)]).output == ""
    assert sheet((tmp_path / "class.xlsx").read_bytes())["A1"].value == heading


def test_no_history_gives_the_headings_alone(tmp_path):
    assert sheet(xlsx_report(tmp_path)).max_row == 1


only_linux = pytest.mark.skipif(sys.platform != "linux", reason="others choose their own folder")


@only_linux
def test_a_long_workbook_keeps_out_of_tmp_which_may_be_memory(tmp_path, monkeypatch):
    fill(tmp_path, 30)
    monkeypatch.delenv("TMPDIR", raising=False)
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "nowhere"))
    monkeypatch.setattr(workbook, "MOST_IN_MEMORY", 0)
    assert sheet(xlsx_report(tmp_path)).max_row == 31


@only_linux
def test_only_a_very_long_history_needs_room_on_the_card(tmp_path, monkeypatch):
    fill(tmp_path, 30)
    monkeypatch.setenv("TMPDIR", str(tmp_path / "nowhere"))
    monkeypatch.setattr(workbook, "MOST_IN_MEMORY", 30)
    assert sheet(xlsx_report(tmp_path)).max_row == 31
    monkeypatch.setattr(workbook, "MOST_IN_MEMORY", 29)
    with pytest.raises(KioskError, match="Make room"):
        xlsx_report(tmp_path)


def test_rounds_that_a_sheet_cannot_hold_are_not_dropped_in_silence(tmp_path, monkeypatch):
    store(tmp_path, ROUNDS)
    monkeypatch.setattr(workbook, "MOST_ROUNDS", 4)
    with pytest.raises(KioskError, match="at most 4 rounds"):
        xlsx_report(tmp_path)


def test_the_kiosk_starts_without_the_library():
    script = "import sys, kiosk.cli, kiosk.pi.service; sys.exit('xlsxwriter' in sys.modules)"
    subprocess.run([sys.executable, "-c", script], cwd=Path(__file__).parents[2], check=True)
