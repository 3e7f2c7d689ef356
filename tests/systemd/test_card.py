"""The real card.sh and install.sh, in a folder that stands for the Pi, with its programs faked."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.last_release import unpack_last_release
from tools.release.card import FOLDER, seal

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the scripts are for a Pi")

SYSTEMD = Path(__file__).parents[2] / "systemd"
STICK = "d10-kiosk-stick@.service"
DO_NOTHING = "dtoverlay dtparam findmnt groupadd id modprobe sleep sync udevadm useradd usermod"
FAKES = dict.fromkeys(DO_NOTHING.split(), "") | {
    "apt-get": 'echo "$*" >>$PI/apt.log',
    "dpkg": "echo arm64",
    "dpkg-query": "[[ $3 == *Status* && $4 != newcomer ]] && echo installed",
    "journalctl": "cat $PI/journal",
    "unzip": 'echo "$2" >>$PI/unzip.log',
    "python3": """case $2 in
        '') echo Python 3.13.5 ;;
        venv) mkdir -p $5/bin && ln -s /bin/true $5/bin/python && ln -s /bin/true $5/bin/d10-kiosk
        esac""",
    "systemctl": """case $* in
        restart*) ! grep -q ExecStartPre=/bin/false $PI/etc/systemd/system/d10-kiosk.service ;;
        *ActiveState*) echo active ;;
        *NRestarts*) cat $PI/restarts ;;
        esac""",
}


class Pi:
    """A Pi with a kiosk installed, whose scripts and units are those in `installed`."""

    def __init__(self, root, installed):
        self.root, self.bootfs = root, root / "boot/firmware"
        self.kit, self.data = self.bootfs / FOLDER, root / "var/lib/d10-kiosk"
        self.units, self.current = root / "etc/systemd/system", root / "opt/d10-kiosk/current"
        folders = "fakes run var/cache usr/local/bin etc/udev/rules.d etc/modules-load.d"
        for folder in (*folders.split(), self.bootfs, self.data, self.units):
            (root / folder).mkdir(parents=True)
        for name, script in FAKES.items():
            (root / "fakes" / name).write_text(f"#!/bin/bash\n{script}\n")
            (root / "fakes" / name).chmod(0o755)
        (root / "journal").touch()
        (root / "restarts").write_text("0")
        (self.bootfs / "config.txt").touch()
        (self.bootfs / "d10-kiosk.toml").write_text('[teacher]\npin = "4821"\n')
        old = self.current.with_name("old")
        self.copy_scripts(installed, old)
        (old / "bin").mkdir()
        (old / "bin/python").symlink_to("/bin/true")
        self.current.symlink_to(old)
        shutil.copy(old / STICK, self.units)

    def copy_scripts(self, source, destination):
        """Copy them with the system's folders moved under `root`, and with no need to be root."""
        shutil.copytree(source, destination, dirs_exist_ok=True)
        for script in (destination / path.name for path in source.glob("*.sh")):
            text = re.sub(
                r"/(boot|etc|opt|run|usr/local|var)/", rf"{self.root}\g<0>", script.read_text()
            )
            script.write_text(text.replace("EUID == 0", "1"))

    def copy_kit(self, file, addition):
        self.copy_scripts(SYSTEMD, self.kit / "systemd")
        with (self.kit / "systemd" / file).open("a") as changed:
            print(addition, file=changed)
        for name in ("wheels/a.whl", "pip.whl", "licences/a.txt"):
            (self.kit / name).parent.mkdir(exist_ok=True)
            (self.kit / name).write_text("a\n")
        (self.kit / "made-for").write_text("arm64 Python 3.13\n")
        seal(self.kit)

    def boot(self):
        (self.root / "run/d10-kiosk.reboot").unlink(missing_ok=True)
        environment = {"PI": self.root, "PATH": f"{self.root}/fakes:{os.environ['PATH']}"}
        return subprocess.run(["bash", self.current / "card.sh"], env=environment).returncode

    def note(self, name):
        file = self.bootfs / f"d10-kiosk-{name}.txt"
        return file.read_text() if file.exists() else None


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
