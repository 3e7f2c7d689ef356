"""A maker unpacks the source archive, and installs the kiosk on a card that they already use."""

import shutil
import subprocess
import sys
import tarfile

import pytest

from kiosk.settings import read_file
from tests.systemd.folder_pi import Pi
from tools.release import source

pytestmark = pytest.mark.skipif(
    sys.platform != "linux" or not (source.REPO / ".git").exists(),
    reason="the scripts are for a Pi, and the archive is made from a git clone",
)

INSTALL = "d10-kiosk/systemd/install.sh"
OWN_CONFIG = "dtparam=audio=on\n[all]\ndtoverlay=gpio-fan\n"


@pytest.fixture(scope="module")
def archive(tmp_path_factory):
    dist = tmp_path_factory.mktemp("dist")
    source.build(dist)
    return dist / "d10-kiosk-source.tar.gz"


@pytest.fixture
def pi(tmp_path, archive):
    pi = Pi(tmp_path / "pi")
    (pi.bootfs / "config.txt").write_text(OWN_CONFIG)
    subprocess.run(["tar", "xf", archive], cwd=tmp_path, check=True)
    unpacked = shutil.move(tmp_path / "d10-kiosk/systemd", tmp_path / "unpacked")
    pi.copy_scripts(unpacked, tmp_path / "d10-kiosk/systemd")
    return pi


def install(pi, *flags):
    return pi.run(INSTALL, *flags, cwd=pi.root.parent, capture_output=True)


def test_the_archive_is_one_folder_with_no_owner_and_no_untracked_file(archive):
    with tarfile.open(archive) as files:
        members = files.getmembers()
    names = {member.name for member in members}
    assert {"d10-kiosk/pyproject.toml", "d10-kiosk/README.md", INSTALL} <= names
    assert {(m.name.split("/")[0], m.uid, m.uname) for m in members} == {("d10-kiosk", 0, "")}
    assert not [name for name in names if "__pycache__" in name or "/.git/" in name]


def test_two_commands_end_in_the_set_up_on_a_four_pin_panel(pi):
    done = install(pi, "--reboot")
    assert done.returncode == 0, done.stderr
    assert "PIN is 4821" in done.stdout
    assert (pi.root / "rebooted").exists()
    assert (pi.data / "set-up-wanted").exists()
    config = (pi.bootfs / "config.txt").read_text()
    assert config.startswith(OWN_CONFIG)
    assert "dtparam=i2c_arm=on" in config
    settings = read_file(pi.bootfs / "d10-kiosk.toml")
    assert (settings.display.interface, settings.teacher.pin) == ("i2c", "4821")
    assert len(settings.buttons.pins) == 10


def test_it_reboots_only_when_asked_to_and_only_after_success(pi):
    assert "Reboot to finish" in install(pi).stdout
    with (pi.root.parent / "d10-kiosk/systemd/d10-kiosk.service").open("a") as unit:
        print("ExecStartPre=/bin/false", file=unit)
    assert install(pi, "--reboot").returncode == 1
    assert not (pi.root / "rebooted").exists()


def test_an_upgrade_does_not_ask_for_the_set_up_again(pi):
    install(pi)
    (pi.data / "set-up-wanted").unlink()
    (pi.root.parent / "d10-kiosk/README.md").write_text("A newer version")
    assert "built the program" in install(pi).stdout
    assert not (pi.data / "set-up-wanted").exists()


@pytest.mark.parametrize("line", ["dtparam=spi=on", "dtparam=audio=on,spi=on", "dtoverlay=w1-gpio"])
def test_pins_that_the_maker_uses_are_left_to_them(pi, line):
    (pi.bootfs / "config.txt").write_text(f"{line}\n")
    assert "left the dice buttons out" in install(pi).stdout
    assert read_file(pi.bootfs / "d10-kiosk.toml").buttons.pins == ()
    assert (pi.bootfs / "config.txt").read_text().startswith(line)


def test_uninstalling_gives_the_card_back(pi):
    install(pi)
    assert install(pi, "--uninstall").returncode == 0
    assert (pi.bootfs / "config.txt").read_text() == OWN_CONFIG
    left = {path.name for path in pi.root.rglob("*d10-kiosk*") if path.parent.name != "run"}
    assert left == {"d10-kiosk.toml", pi.data.name}
    assert not pi.current.parent.exists()
