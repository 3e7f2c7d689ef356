"""`d10-kiosk report`: the spreadsheet, where it goes, and what happens when it cannot."""

import csv
import errno
import io
import os
import shutil
import sqlite3
import subprocess
import sys
import tempfile
from contextlib import closing, nullcontext
from pathlib import Path

import pytest
from click.testing import CliRunner

from kiosk.cli import main
from kiosk.game.round import Record
from kiosk.history.store import FILE_NAME, Row, Store
from tests.history.survey import csv_report

ROOT = Path(__file__).parents[2]
HEADER = b"class,mode,low,high,secret,guesses,outcome,round,guess_count,halved,guarantee,guess_list"
HEADER += b",hinted,own_halved,wrong_way"

unprivileged = pytest.mark.skipif(
    os.name != "posix" or os.geteuid() == 0, reason="file modes do not bind this user"
)


@pytest.fixture
def folder(tmp_path):
    """A history of one round."""
    folder = tmp_path / "data"
    folder.mkdir()
    with closing(Store(folder)) as store:
        store.write([Row(1, 1, Record("classic", 1, 500, 250, (5, 250), 1, "won"))], {})
    return folder


def report(folder, *options):
    return CliRunner().invoke(main, ["report", "--data-dir", str(folder), *map(str, options)])


def rows(folder):
    return list(csv.DictReader(io.StringIO(csv_report(folder).decode("ascii"), newline="")))


def edit(folder, statement, *values):
    with closing(sqlite3.connect(folder / FILE_NAME)) as db, db:
        db.execute(statement, values)


def assert_refused(result, *phrases):
    assert result.exit_code == 1
    assert result.stdout == ""
    for phrase in phrases:
        assert phrase in result.stderr


def test_a_row_for_each_round_played_while_the_kiosk_runs(table):
    table.press("07#" + "49#60#7#" + "#*#")  # 60 is already ruled out
    table.menu("2" + "".join(f"{guess}#" for guess in range(1, 11)))
    table.menu("82")
    table.hold("#")  # This starts a new class.
    table.menu("5" + "30#")
    table.menu("1")
    table.hold("#")
    classic = table.stored()[1]
    assert [list(row.values())[:7] for row in rows(table.folder)] == [
        ["1", "roll", "0", "99", "7", "49 7", "won"],
        ["1", "classic", "1", "500", str(classic.secret), "1 2 3 4 5 6 7 8 9 10", "lost"],
        ["2", "luckproof", "0", "99", "", "30", "abandoned"],
    ]


def test_csv_goes_to_standard_output_as_plain_ascii(folder):
    result = report(folder)
    row = b"1,classic,1,500,250,5 250,won,1,2,1,9,[5 250],,,"
    assert result.stdout_bytes == HEADER + b"\r\n" + row + b"\r\n"
    assert result.stderr == ""


@pytest.mark.parametrize("text", ["=1+1", "+1", "-1", "@SUM(A1)", "\t=1", "\r=1", " =1", '=",\n'])
def test_text_never_reaches_a_spreadsheet_as_a_formula(folder, text):
    edit(folder, "UPDATE rounds SET mode = ?", text)
    assert [row["mode"] for row in rows(folder)] == ["'" + text]


def test_other_alphabets_are_spelt_out_in_ascii(folder):
    edit(folder, "UPDATE rounds SET mode = 'dé'")
    assert rows(folder)[0]["mode"] == r"d\xe9"


@pytest.mark.parametrize(
    ("name", "options", "start"),
    [
        ("out.html", [], b"<!doctype html>"),
        ("OUT.HTM", [], b"<!doctype html>"),
        ("OUT.XLSX", [], b"PK"),
        ("out.csv", [], HEADER),
        ("out", [], HEADER),
        ("out.html", ["--format", "csv"], HEADER),
        ("out.csv", ["--format", "html"], b"<!doctype html>"),
    ],
)
def test_the_format_is_the_one_asked_for_or_else_the_files(folder, tmp_path, name, options, start):
    result = report(folder, "-o", tmp_path / name, *options)
    assert (result.exit_code, result.output) == (0, "")
    assert (tmp_path / name).read_bytes().startswith(start)


@pytest.mark.parametrize("options", [[], ["-o", "-"]])
def test_html_goes_to_standard_output_too(folder, options):
    assert "<h1>Class 1</h1>" in report(folder, "--format", "html", *options).stdout


def test_no_history_is_an_empty_report_that_names_the_folder(tmp_path):
    missing = tmp_path / "misspelt"
    result = report(missing)
    assert (result.exit_code, result.stdout_bytes) == (0, HEADER + b"\r\n")
    assert str(missing) in result.stderr
    assert "No rounds yet" in report(missing, "--format", "html").stdout
    assert not missing.exists()


def test_the_store_given_as_the_folder_is_explained(folder):
    assert_refused(report(folder / FILE_NAME), "is not a folder", "--data-dir")


def test_reporting_leaves_the_store_as_it_was(folder):
    before = (folder / FILE_NAME).read_bytes()
    assert report(folder, "--format", "html").exit_code == 0
    assert (folder / FILE_NAME).read_bytes() == before


@pytest.mark.parametrize("format", ["csv", "html", "xlsx"])
def test_a_newer_store_spoils_no_file(folder, format):
    edit(folder, "PRAGMA user_version = 99")
    before, output = (folder / FILE_NAME).read_bytes(), folder.with_name("earlier")
    output.write_text("last week")
    assert_refused(report(folder, "--format", format, "-o", output), FILE_NAME, "Upgrade")
    assert_refused(report(folder, "--format", format), "Upgrade")
    assert output.read_text() == "last week"
    assert (folder / FILE_NAME).read_bytes() == before


@pytest.mark.parametrize(
    "change",
    [
        "class = '<b>'",
        "mode = x'00'",
        "low = 501",
        "high = 'many'",
        "secret = '=1+1'",
        "secret = ''",
        "guesses = '=1+1 2'",
        "guesses = '5 ' || char(0) || '2'",
        "guesses = '5 '",
        "guesses = '', count = 0, halved = 0",
        "count = 3",
        "halved = 3",
        "outcome = '=1+1'",
    ],
    ids=lambda change: change[:30],
)
def test_a_round_that_makes_no_sense_costs_only_itself(folder, change):
    with closing(Store(folder)) as store:
        store.write([Row(2, 1, Record("roll", 0, 99, 7, (7,), 0, "won"))], {})
    edit(folder, f"UPDATE rounds SET {change} WHERE id = 1")
    before, result = (folder / FILE_NAME).read_bytes(), report(folder)
    assert result.exit_code == 0
    assert result.stdout_bytes == HEADER + b"\r\n1,roll,0,99,7,7,won,2,1,0,7,[7],,,\r\n"
    assert "1 round could not be read" in result.stderr
    assert (folder / FILE_NAME).read_bytes() == before


@pytest.mark.parametrize("spoil", [lambda data: b"noise" * 999, lambda data: b""])
def test_a_file_with_nothing_to_read_is_not_passed_off_as_no_rounds(folder, spoil):
    store = folder / FILE_NAME
    store.write_bytes(broken := spoil(store.read_bytes()))
    assert "was damaged" in report(folder).stderr
    assert "was damaged" in report(folder, "--format", "html").stdout
    assert store.read_bytes() == broken


@pytest.mark.skipif(os.name != "posix", reason="needs file modes")
@pytest.mark.parametrize("kiosk", ["stopped", "running", "unplugged", "unplugged at a round's end"])
def test_reporting_needs_no_right_to_write(table, kiosk):
    table.press("30#30#" if "end" in kiosk else "30#30##*#41#")
    table.wait(0.2)
    with tempfile.TemporaryDirectory() as name:  # Other users cannot reach pytest's folders.
        Path(name).chmod(0o755)
        if kiosk in ("stopped", "running"):
            table.close()
        folder = shutil.copytree(table.folder, Path(name, "data"))
        with closing(Store(folder)) if kiosk == "running" else nullcontext():
            for path in (folder, *folder.iterdir()):
                path.chmod(path.stat().st_mode & ~0o222)
            # Python itself may be in root's home, so what it imports late is imported first.
            drop_root = "import encodings.ascii, os, urllib.parse; os.geteuid() or os.setuid(65534)"
            script = f"from kiosk.report import *; from pathlib import Path; {drop_root}; "
            script += f"write_report(Path({str(folder)!r}), None, None)"
            done = subprocess.run([sys.executable, "-c", script], cwd=ROOT, capture_output=True)
    assert (done.stderr, done.stdout) == (b"", csv_report(table.folder))
    assert b"won" in done.stdout


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
@pytest.mark.parametrize("command", ["compare --dice 1", "report --data-dir $1"])
def test_a_full_standard_output_is_one_sentence(folder, command):
    line = f'"$0" -c "from kiosk.cli import main; main()" {command} >/dev/full'
    done = subprocess.run(
        ["sh", "-c", line, sys.executable, folder], cwd=ROOT, capture_output=True, text=True
    )
    assert done.returncode == 1
    assert done.stderr == "Error: Cannot write to standard output: No space left on device.\n"


@pytest.mark.parametrize("name", ["r.pdf", "R.XLS"])
def test_a_name_that_promises_another_format_is_refused(folder, tmp_path, name):
    assert_refused(report(folder, "-o", tmp_path / name), ".html, .xlsx or .csv")
    assert not (tmp_path / name).exists()


@unprivileged
@pytest.mark.parametrize(("name", "mode"), [(".", 0o400), (FILE_NAME, 0)])
def test_a_forbidden_store_is_not_taken_for_a_missing_one(folder, name, mode):
    (folder / name).chmod(mode)
    result = report(folder)
    (folder / name).chmod(0o700)
    assert_refused(result, "Cannot read", "sudo")


@pytest.mark.parametrize("name", [FILE_NAME, f"{FILE_NAME}-wal", "history-damaged-1.sqlite3"])
def test_the_report_never_replaces_the_history(folder, tmp_path, name):
    (link := tmp_path / "innocent.csv").symlink_to(folder / name)
    for output in (folder / name, link):
        result = report(folder, "--format", "csv", "-o", output)
        assert_refused(result, "is a kiosk's history", "another name")
    assert len(rows(folder)) == 1


@pytest.mark.parametrize("name", ["nowhere/out.csv", "data", f"data/{FILE_NAME}/out.csv"])
def test_an_impossible_output_is_named(folder, tmp_path, name):
    assert_refused(report(folder, "-o", tmp_path / name), f"Cannot write to {tmp_path / name}")


@unprivileged
def test_a_read_only_file_is_respected(folder, tmp_path):
    (output := tmp_path / "out.csv").write_text("last week")
    output.chmod(0o444)
    assert_refused(report(folder, "-o", output), "Permission denied")
    assert output.read_text() == "last week"


def test_a_disk_that_fills_leaves_the_earlier_report_and_no_litter(folder, tmp_path, monkeypatch):
    def no_room(file):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    (output := tmp_path / "out.csv").write_text("last week")
    monkeypatch.setattr(os, "fsync", no_room)
    assert_refused(report(folder, "-o", output), "the card is full")
    assert output.read_text() == "last week"
    assert set(tmp_path.iterdir()) == {folder, output}


def test_an_earlier_report_is_replaced_through_its_link_and_keeps_its_mode(folder, tmp_path):
    (output := tmp_path / "out.csv").write_text("last week")
    output.chmod(0o600)
    (link := tmp_path / "latest.csv").symlink_to(output)
    report(folder, "-o", link)
    assert output.read_bytes() == csv_report(folder)
    assert output.stat().st_mode & 0o777 == 0o600


def test_a_pipe_is_written_to_and_not_replaced(folder, tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    with open(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK), "rb") as far_end:
        report(folder, "-o", pipe)
        assert far_end.read() == csv_report(folder)
