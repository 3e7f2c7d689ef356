import os
import sqlite3
from contextlib import closing
from types import SimpleNamespace

import pytest

from kiosk.history.store import FILE_NAME
from tests.doctor.workshop import DATA

ROOT = "/dev/mmcblk0p2 / ext4 rw 0 0\n"


def test_a_running_kiosks_folder_is_left_exactly_as_it_is(shop, set_up):
    def files():
        kept = (path for path in folder.iterdir() if "-shm" not in path.name)  # readers mark that
        return {path: (path.stat().st_mtime_ns, path.read_bytes()) for path in kept}

    folder = shop.path(DATA)
    set_up(folder).press("12#50#")
    before = files()
    assert shop.check() == 0
    assert folder / FILE_NAME in before
    assert files() == before


def test_a_missing_folder_is_fine_and_is_not_made(shop):
    shop.path(DATA).rmdir()
    assert shop.check() == 0
    assert not shop.path(DATA).exists()


def test_a_file_in_the_way(shop):
    shop.write("/srv/rounds")
    assert shop.check(data=DATA / "/srv/rounds/kiosk") == 1
    shop.says("/srv/rounds is a file")


@pytest.mark.parametrize(
    ("mounts", "status", "words"),
    [
        ("/dev/mmcblk0p2 / ext4 ro,noatime 0 0", 1, "read-only disk"),
        (f"{ROOT}overlayroot / overlay rw,lowerdir=/media/root-ro 0 0", 0, "Overlay File System"),
        (f"{ROOT}tmpfs /var/lib tmpfs rw 0 0", 0, "lost at power-off"),
        ("overlayroot / overlay rw 0 0\n/dev/sda1 /var/lib/d10-kiosk ext4 rw 0 0", 0, "ok History"),
        ("/dev/mmcblk0p2 / ext4 rw,errors=remount-ro 0 0", 0, "ok History"),
    ],
)
def test_the_disk_under_the_folder(shop, mounts, status, words):
    shop.write("/proc/mounts", mounts)
    assert shop.check() == status
    shop.says(words)


def test_a_full_card(shop, monkeypatch):
    monkeypatch.setattr("shutil.disk_usage", lambda path: SimpleNamespace(free=12_000))
    assert shop.check() == 1
    shop.says("Only 12 kB is free")


def test_only_a_folder_of_ones_own_must_be_writable(shop, monkeypatch):
    monkeypatch.setattr("os.access", lambda path, rights: False)
    assert shop.check() == 0
    assert shop.check(data=DATA.parent / "mine") == 1
    shop.says("may not write to /var/lib")


def test_a_store_that_a_run_under_sudo_left_to_root(shop):
    if os.geteuid():
        pytest.skip("only root can give a folder away")
    os.chown(shop.path(DATA), 54322, 54322)
    assert shop.check() == 0
    shop.write(DATA / FILE_NAME)
    assert shop.check() == 1
    shop.says(f"sudo chown -R --reference={DATA} {DATA}")


def test_a_damaged_store(shop, set_up):
    shop.write(DATA / FILE_NAME, "not a database")
    assert shop.check() == 0
    shop.says("warning History", "damaged")
    set_up(shop.path(DATA)).close()
    assert shop.check() == 0
    shop.says("warning History", "history-damaged-1.sqlite3")


def test_a_stopped_kiosks_folder_gains_no_file(shop, set_up):
    set_up(shop.path(DATA)).close()
    before = set(shop.path(DATA).iterdir())
    assert shop.check() == 0
    assert set(shop.path(DATA).iterdir()) == before


def test_a_store_from_a_newer_kiosk(shop):
    with closing(sqlite3.connect(shop.path(DATA / FILE_NAME))) as db:
        db.execute("PRAGMA user_version = 99")
    assert shop.check() == 1
    shop.says("format 99", "Upgrade")
