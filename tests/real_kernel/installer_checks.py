"""The real install.sh: a first install, a repeat, a bad upgrade, and undoing it."""

import re
import shutil

from .station import DATA, SETTINGS

BOOT_CONFIG = "/boot/firmware/config.txt"
INSTALLED = (
    "/opt/d10-kiosk",
    "/usr/local/bin/d10-kiosk",
    "/etc/systemd/system/d10-kiosk.service",
    "/etc/systemd/system/multi-user.target.wants/d10-kiosk.service",
    "/etc/systemd/system/d10-kiosk-card.service",
    "/etc/systemd/system/multi-user.target.wants/d10-kiosk-card.service",
    "/etc/systemd/system/d10-kiosk-stick.socket",
    "/etc/systemd/system/d10-kiosk-stick@.service",
    "/etc/udev/rules.d/70-d10-kiosk.rules",
    "/etc/modules-load.d/d10-kiosk.conf",
)


def run_installer(station, arguments="", *, version="original", succeeds=True):
    status, output = station.machine.attempt(f"/mnt/{version}/systemd/install.sh {arguments}", 1800)
    assert (status == 0) == succeeds, f"install.sh ended with status {status}:\n{output}"
    return output


def make_version(station, name, file, addition):
    share = station.machine.share
    shutil.copytree(share / "original", share / name)
    with (share / name / file).open("a") as source:
        source.write(f"\n{addition}\n")


def only_venv(station):
    """The venv in use, which must be the only one."""
    current = station.run("readlink -e /opt/d10-kiosk/current")
    assert station.run("find /opt/d10-kiosk -mindepth 1 -maxdepth 1 -type d") == current
    return current


def keepsakes(station):
    return station.run(f"cat {SETTINGS}"), station.rounds()


def a_first_install_starts_the_service_and_asks_for_a_reboot(station):
    station.run(f"cp {BOOT_CONFIG} /root/config.txt.before")
    assert not station.machine.succeeds("python3 -c 'import lgpio'")
    output = run_installer(station)
    assert "installed python3-lgpio" in output, output
    assert "Reboot to finish" in output, output
    pin = station.pin
    assert re.fullmatch(r"\d{4}", pin), pin
    assert f"PIN is {pin}" in output, output
    # There is no I2C bus until the reboot, and the kiosk has to be ready without it.
    assert not station.machine.succeeds("test -e /dev/i2c-1")
    assert station.service("ActiveState") == "active"


def a_repeat_changes_nothing(station):
    files = f"sha256sum {SETTINGS} {BOOT_CONFIG}"
    before = station.run(files), station.service("MainPID"), only_venv(station)
    output = run_installer(station)
    assert output.splitlines() == ["Nothing needed changing.", "No reboot is needed."], output
    assert (station.run(files), station.service("MainPID"), only_venv(station)) == before


def an_upgrade_that_cannot_be_built_leaves_the_kiosk_running(station):
    make_version(station, "unbuildable", "pyproject.toml", "this is not TOML")
    before = station.service("MainPID"), only_venv(station)
    output = run_installer(station, version="unbuildable", succeeds=False)
    assert "could not be built" in output, output
    assert (station.service("MainPID"), only_venv(station)) == before


def uninstalling_undoes_everything_and_a_reinstall_finds_settings_and_history(station):
    kept = keepsakes(station)
    for path in INSTALLED:
        station.run(f"stat {path}")
    run_installer(station, "--uninstall")
    for path in INSTALLED:
        assert not station.machine.succeeds(f"stat {path}"), f"{path} is still there"
    assert not station.machine.succeeds("id d10-kiosk")
    assert not station.panel().lit
    station.run(f"cmp {BOOT_CONFIG} /root/config.txt.before")
    assert "Nothing needed changing" in run_installer(station, "--uninstall")

    assert "PIN is" not in run_installer(station)
    station.see_a_new_round()
    assert keepsakes(station) == kept
    assert station.run(f"find {DATA} ! -user d10-kiosk") == ""
