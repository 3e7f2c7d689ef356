"""Upgrading a card that the last release's own kit installed, and that a class has used."""

import io
import subprocess
import tarfile
from pathlib import Path

from kiosk.installing import STEPS
from tests.last_release import LAST_RELEASE

from . import cards
from .game_checks import roll_on_the_keypad, win
from .installer_checks import keepsakes, only_venv
from .kit_checks import LONG, PROBLEM, await_card_step, await_kiosk
from .machine import wait_until
from .room_checks import save
from .station import BUZZER, DATA, SETTINGS
from .twin import dice

ITS_ROUND = ("62", "49 62", "won")
STICK_UNIT = "cat /etc/systemd/system/d10-kiosk-stick@.service"


def install_the_release(station):
    machine, old = station.machine, station.machine.folder / LAST_RELEASE
    # This file runs from a copy of the source, so the clone is found by the working directory.
    archive = ["git", "-c", f"safe.directory={Path.cwd()}", "archive", LAST_RELEASE]
    with tarfile.open(fileobj=io.BytesIO(subprocess.check_output(archive))) as files:
        files.extractall(old / "source", filter="data")
    cards.build_kit(old / "source", old)
    cards.write_card(machine, cards.STOCK)
    machine.bootfs.copy_in(*(old / "kit").iterdir())
    machine.power_on()
    machine.await_reboot(3 * LONG)
    station.boot()
    await_card_step(station)
    await_kiosk(station)


def use_the_release(station):
    """Leave a set-up, a round, a teacher's choice and a changed settings file.

    The release's screens are not today's, so the keys are pressed slowly and without looking.
    """

    def press_slowly(keys):
        for key in keys:
            station.run("sleep 2")
            station.press(key, seconds=0.2)

    # The restart also brings the set-up back to its first picture, which is the right one.
    station.restart_with("s/^#sound = true/sound = false/")
    station.run(f"grep -x 'sound = false' {SETTINGS} && sleep 2")
    station.hold("5")
    press_slowly("159*0#1#*#*#*#")
    station.run(f"test -s {DATA}/set-up.json -a ! -e {DATA}/set-up-wanted")
    press_slowly("62#49#62#####")
    wait_until("a stored round", lambda: station.rounds() == [ITS_ROUND])
    station.hold("*")
    press_slowly(f"8{station.pin}#33*")  # The teacher chooses three dice.
    station.run("sleep 2")


def a_new_card_gets_the_last_release_and_is_used(station):
    """The card takes a long time to make, so it is kept for later runs."""
    machine, kept = station.machine, station.machine.parts.parent / LAST_RELEASE
    drives = ("disk.img", "bootfs.img")
    if (kept / drives[-1]).exists():
        machine.pull_the_plug()
        subprocess.run(["cp", "--sparse=always", *drives, machine.folder], cwd=kept, check=True)
        station.boot()
        await_kiosk(station)
        return
    install_the_release(station)
    use_the_release(station)
    station.run("sync")
    kept.mkdir(exist_ok=True)
    machine.power_off()
    subprocess.run(["cp", "--sparse=always", *drives, kept], cwd=machine.folder, check=True)
    station.boot()
    await_kiosk(station)


def a_kit_that_does_not_start_leaves_the_last_release(station):
    machine = station.machine
    before = only_venv(station), keepsakes(station), station.run(STICK_UNIT)
    machine.power_off()
    cards.copy_kit(machine, "systemd/d10-kiosk.service", "[Service]\nExecStartPre=/bin/false")
    station.boot()
    station.see(STEPS["starting"], seconds=2 * LONG)
    # This is the worst moment for a cut: the old version is out of use, and the new one is no good.
    switched = f"test $(readlink /opt/d10-kiosk/current) != {before[0]} && sync"
    station.run(f"until {switched}; do sleep 0.2; done", 600)
    machine.pull_the_plug()
    station.boot()
    station.see(STEPS["failed"], seconds=2 * LONG)
    await_card_step(station)
    await_kiosk(station)
    assert (only_venv(station), keepsakes(station), station.run(STICK_UNIT)) == before
    assert "was not upgraded" in station.run(f"cat /boot/firmware/{PROBLEM}")


def todays_kit_upgrades_it_and_all_that_was_stored_still_counts(station):
    machine = station.machine
    old, settings = only_venv(station), station.run(f"cat {SETTINGS}")
    machine.power_off()
    cards.copy_kit(machine)
    station.boot()
    station.see(STEPS["program"], seconds=LONG)
    await_card_step(station)
    assert not machine.succeeds(f"cat /boot/firmware/{PROBLEM}")
    assert only_venv(station) != old
    assert keepsakes(station) == (settings, [ITS_ROUND])
    play_with_what_was_stored(station)
    save(station, "no stick")  # Only today's unit can start today's program to answer this.


def play_with_what_was_stored(station):
    station.see(dice(0, game={"dice": 3}))
    # The keypad's wires are shuffled, so these keys work only if the set-up was kept.
    station.open_teachers_page()
    station.press("32*")
    roll_on_the_keypad(station, 25)
    win(station, 25)
    assert station.times_driven_high(BUZZER) == 0, "the settings file turned the sound off"
