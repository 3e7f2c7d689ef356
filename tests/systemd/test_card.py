"""The real card.sh at each boot: upgrading from a kit, and leaving the fault log."""

import re
import subprocess
import sys

import pytest

from tests.last_release import unpack_last_release
from tests.systemd.folder_pi import STICK, SYSTEMD, Pi

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the scripts are for a Pi")


@pytest.fixture
def released(tmp_path):
    """A card keeps the last release's scripts until its upgrade has finished."""
    if not unpack_last_release(tmp_path / "release", "systemd"):
        pytest.skip("this copy of the project has no git history")
    return Pi(tmp_path / "pi", tmp_path / "release/systemd")


@pytest.fixture
def card(tmp_path):
    return Pi(tmp_path, SYSTEMD)


def test_an_upgrade_brings_its_own_units_and_packages(released):
    released.copy_kit("apt-packages.txt", "newcomer")
    (released.kit / "licences/a.txt").write_bytes(b"a\r\n")  # Notepad has saved it again.
    assert released.boot() == 0
    assert released.note("problem") is None
    assert released.current.resolve().name != "old"
    assert "kiosk.pi.stick.saver" in (released.units / STICK).read_text()
    assert re.search(r" install .* newcomer$", (released.root / "apt.log").read_text())
    assert (released.root / "unzip.log").read_text() == f"{released.kit}/wheels/a.whl\n"


def test_the_last_release_can_ask_the_new_program_for_its_bus(released):
    (released.bootfs / "d10-kiosk.toml").write_text('[display]\ninterface = "spi"\n')
    script = 'source "$1/shared.sh"; wanted_interface "$2"'
    command = ["bash", "-c", script, "bash", released.current, sys.executable]
    assert subprocess.run(command, capture_output=True, text=True).stdout == "spi\n"


def test_a_failed_upgrade_restores_the_units_of_the_version_before(released):
    before = (released.units / STICK).read_text()
    released.copy_kit("d10-kiosk.service", "ExecStartPre=/bin/false")
    assert released.boot() == 1
    assert "the one before is back in place" in released.note("problem")
    assert released.current.resolve().name == "old"
    assert (released.units / STICK).read_text() == before


def test_a_damaged_file_that_would_be_installed_is_named(released):
    released.copy_kit("apt-packages.txt", "")
    (released.kit / "pip.whl").write_text("half")
    released.boot()
    assert "pip.whl" in released.note("problem")
    assert released.current.resolve().name == "old"


@pytest.mark.parametrize(
    ("file", "text", "reason"),
    [
        ("restarts", "3", "could not start"),
        ("journal", "Screen not answering. Check its wires.", "its screen did not answer"),
        ("var/lib/d10-kiosk/set-up-wanted", "", "set-up had not been finished"),
    ],
)
def test_the_fault_log_is_on_bootfs_until_a_boot_goes_well(card, file, text, reason):
    (card.data / "faults.txt").write_text("An older fault")
    (card.root / file).write_text(text)
    assert card.boot() == 0
    assert reason in card.note("faults").splitlines()[0]
    assert "An older fault" in card.note("faults")

    (card.root / file).unlink()
    (card.root / "journal").touch()
    (card.root / "restarts").write_text("0")
    assert card.boot() == 0
    assert card.note("faults") is None


@pytest.mark.parametrize(("in_use", "other"), [("i2c", "spi"), ("spi", "i2c")])
def test_the_advice_for_a_dark_screen_names_the_bus_that_is_not_in_use(card, in_use, other):
    config = card.bootfs / "config.txt"
    edit = ["bash", SYSTEMD / "boot-config.sh", "add", config, in_use]
    config.write_bytes(subprocess.check_output(edit))
    (card.data / "set-up-wanted").touch()
    card.boot()
    assert f'write interface = "{other}"' in card.note("faults")
    assert f'"{in_use}"' not in card.note("faults")


def test_the_fault_log_keeps_its_numbers_but_follows_no_link(card):
    (card.root / "restarts").write_text("1")
    (card.root / "journal").write_text("Port 8080 is busy.")
    (card.data / "faults.txt").write_text("Nothing at 115200 baud.")
    card.boot()
    assert "Port 8080" in card.note("faults")
    assert "115200 baud" in card.note("faults")

    (card.data / "faults.txt").unlink()
    (card.data / "faults.txt").symlink_to(card.bootfs / "d10-kiosk.toml")
    card.boot()
    assert "[teacher]" not in card.note("faults")
