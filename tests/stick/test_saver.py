import errno
import io
import os
import sqlite3
from contextlib import closing

import msgspec
import pytest
from openpyxl import load_workbook

from hardware.stick import SaveReply
from kiosk.pi.stick.drives import EFI, Refused, choose
from kiosk.pi.stick.saver import gather, save, serve
from kiosk.report import html_report
from kiosk.words import ENGLISH, LANGUAGES, language
from tests.stick.sockets import GB, Sockets, device, stick, system

pytest.importorskip("fcntl", reason="the stick service needs POSIX files")

FILES = {"report.html": b"<p>", "report.csv": b"class"}


def files():
    return FILES, ""


def failing_sync(monkeypatch, number, after, then=lambda: None):
    calls = iter(range(after))

    def fsync(descriptor):
        if next(calls, None) is None:
            then()
            raise OSError(number, os.strerror(number))

    monkeypatch.setattr(os, "fsync", fsync)


@pytest.fixture
def usb(tmp_path):
    return Sockets(tmp_path / "stick", stick())


MAC = device(
    "/dev/sda",
    device("/dev/sda1", fstype="vfat", parttype=EFI[0], size=GB // 5),
    device("/dev/sda2", fstype="apfs"),
    tran="usb",
)
TWO_VOLUMES = device(
    "/dev/sda",
    device("/dev/sda1", fstype="vfat", size=GB),
    device("/dev/sda2", fstype="exfat"),
    tran="usb",
)
EMPTY_SLOT = device("/dev/sdc", tran="usb", size=0)
SPARE_ON_BOOT_DRIVE = device(
    "/dev/sda",
    device("/dev/sda1", fstype="vfat"),
    device("/dev/sda2", device("/dev/mapper/root", mountpoint="/"), fstype="crypto_LUKS"),
    tran="usb",
)


@pytest.mark.parametrize(
    ("disks", "chosen"),
    [
        ([stick()], "/dev/sda1"),
        ([stick(fstype="exfat")], "/dev/sda1"),
        ([device("/dev/sda", tran="usb", fstype="exfat")], "/dev/sda"),
        ([TWO_VOLUMES], "/dev/sda2"),
        ([system("/dev/sda", "usb"), stick("/dev/sdb")], "/dev/sdb1"),
        ([EMPTY_SLOT, stick()], "/dev/sda1"),
    ],
)
def test_the_stick_is_found(disks, chosen):
    assert choose(disks).name == chosen


@pytest.mark.parametrize(
    ("disks", "result"),
    [
        ([], "no stick"),
        ([system("/dev/sda", "usb")], "no stick"),
        ([SPARE_ON_BOOT_DRIVE], "no stick"),
        ([device("/dev/nvme0n1", tran="nvme", fstype="vfat")], "no stick"),
        ([stick(), stick("/dev/sdb")], "two sticks"),
        ([stick(fstype="ntfs")], "format"),
        ([device("/dev/sda", tran="usb")], "format"),
        ([MAC], "format"),
        ([stick(ro=True)], "locked"),
    ],
)
def test_nothing_else_is_mounted(usb, disks, result):
    with pytest.raises(Refused):
        choose(disks)
    usb.plugged = disks
    assert (save(usb, files), usb.done) == (SaveReply(result), [])


def test_a_stick_just_pushed_in_is_waited_for(usb):
    arriving = iter([[], [device("/dev/sda", tran="usb")], [stick()]])
    usb.disks = lambda: next(arriving)
    assert save(usb, files).result == "saved"


def test_each_save_has_a_new_folder_and_nothing_is_overwritten(usb):
    assert save(usb, files) == SaveReply("saved", "d10-kiosk-1")
    for name in ("D10-KIOSK-2", "d10-kiosk-9-unfinished", "report.csv"):
        (usb.top / name).write_bytes(b"mine")
    before = usb.files()
    assert save(usb, files) == SaveReply("saved", "d10-kiosk-10")
    assert usb.files() == before | {f"d10-kiosk-10/{name}": FILES[name] for name in FILES}


def test_everything_is_synced_before_the_unmount(usb, monkeypatch):
    monkeypatch.setattr(os, "fsync", lambda descriptor: usb.done.append(os.fstat(descriptor)[1]))
    save(usb, files)
    folder = usb.top / "d10-kiosk-1"
    each_file_then_its_folder = [path for name in FILES for path in (folder / name, folder)]
    synced = [path.stat().st_ino for path in (*each_file_then_its_folder, usb.top)]
    assert usb.done == ["mount /dev/sda1", *synced, "unmount"]


@pytest.mark.parametrize(("number", "result"), [(errno.ENOSPC, "full"), (errno.EROFS, "failed")])
def test_a_failed_save_leaves_nothing_behind(usb, monkeypatch, number, result):
    failing_sync(monkeypatch, number, after=1)
    assert save(usb, files).result == result
    assert (os.listdir(usb.top), usb.done[-1]) == ([], "unmount")


@pytest.mark.parametrize("after", range(2 * len(FILES) + 1))
def test_a_stick_pulled_at_any_point_is_not_called_saved(usb, monkeypatch, after):
    failing_sync(monkeypatch, errno.EIO, after, then=usb.plugged.clear)
    assert save(usb, files).result == "pulled"


def test_the_files_are_the_report_the_log_and_the_station_page(table, tmp_path):
    table.press("30#30#")
    assert table.stored()
    (table.folder / "faults.txt.1").write_text("a loose ")
    (table.folder / "faults.txt").write_text("wire")
    page = tmp_path / "d10-kiosk.html"
    page.write_text("the station")
    gathered, trouble = gather(table.folder, ENGLISH, page)
    assert not trouble
    assert b"Class 1" in gathered.pop("report.html")
    assert b"\r\n1,roll,0,99,30,30,won," in gathered.pop("report.csv")
    assert load_workbook(io.BytesIO(gathered.pop("report.xlsx"))).active["F2"].value == 30
    assert gathered == {"faults.txt": b"a loose wire", "d10-kiosk.html": b"the station"}


def served(usb, folder, request=b"en\n"):
    answer = msgspec.json.decode(serve(io.BytesIO(request), usb, folder), type=SaveReply)
    return answer.result, {name.split("/")[1]: content for name, content in usb.files().items()}


def test_a_damaged_history_is_saved_as_far_as_it_can_be_read(usb, tmp_path):
    (tmp_path / "history.sqlite3").write_text("not a database" * 100)
    result, saved = served(usb, tmp_path)
    assert (result, sorted(saved)) == (
        "saved",
        ["faults.txt", "report.csv", "report.html", "report.xlsx"],
    )
    assert b"The history was damaged" in saved["report.html"]


def test_with_a_history_from_a_newer_kiosk_the_log_still_goes(usb, tmp_path):
    with closing(sqlite3.connect(tmp_path / "history.sqlite3")) as db:
        db.execute("PRAGMA user_version = 500")
    result, saved = served(usb, tmp_path)
    assert (result, list(saved)) == ("no report", ["faults.txt"])
    assert b"made by a newer d10-kiosk" in saved["faults.txt"]


@pytest.mark.parametrize("code", [*LANGUAGES, "", "../\xff"])
def test_the_report_is_in_the_language_asked_for_or_else_english(usb, tmp_path, code):
    page = served(usb, tmp_path, f"{code}\n".encode("latin-1"))[1]["report.html"]
    assert page.decode() == html_report(tmp_path, language(code) if code in LANGUAGES else ENGLISH)
