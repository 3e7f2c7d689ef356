"""What is plugged in for the room: an HDMI screen and a USB stick."""

import subprocess

from hardware.keys.debounce import HOLD
from hardware.stick import SaveReply
from kiosk.pi.stick.page import card_of
from kiosk.station.menus.pin import AskPin
from kiosk.station.snapshot import _PRIVATE
from tools.playing.stick_service import SAVE

from .fat import FatDrive
from .game_checks import win
from .kit_checks import FAULT_LOG, await_card_step
from .machine import wait_until
from .station import DATA, RELEASE
from .twin import dice, screen_after, twin_after

CONSOLE = "cat /sys/class/tty/tty0/active"
FILES = ["d10-kiosk.html", "faults.txt", "report.csv", "report.html", "report.xlsx"]
PEEK = "9"


def hdmi_shows_the_panel_but_no_secret(station):
    with twin_after() as twin:
        twin.press("84")
        twin.wires.keypad.press(PEEK)
        twin.wait(HOLD + 0.1)
        assert twin.screen.peek == "84"
        station.press("84")
        station.run(f"sleep 0.5; {station.key_down(PEEK)}")
        station.see(twin.screen)
        station.run("sleep 3")  # HDMI is redrawn at least once in this time.
        station.see_on_hdmi(twin.room.screen, seconds=0)
        assert not twin.room.screen.peek
    station.run(f"{RELEASE}; sleep 1")
    station.press("#50#")
    station.see_on_hdmi(screen_after(84, 50))

    station.hold("*")
    station.press("8")
    station.see(AskPin("TEACHER'S PIN").screen())
    station.see_on_hdmi(_PRIVATE)
    station.press("**")
    station.unplug_panel()
    station.see_on_hdmi(screen_after(84, 50), "Screen not answering")
    station.plug_in_panel(0x3C)
    win(station, 84, 50)

    station.restart_with("s/^#hdmi = true/hdmi = false/")
    station.see_a_new_round()
    assert station.run(CONSOLE) == "tty1"
    station.restart_with("s/^hdmi = false/#hdmi = true/")
    station.see_on_hdmi(dice(0))


def a_late_screen_is_used_and_a_power_cut_is_logged(station):
    machine = station.machine
    # The check before this one unplugged the panel, which a fresh look at the boot must report.
    station.run("systemctl restart d10-kiosk-card")
    await_card_step(station)
    assert "its screen did not answer" in station.run(f"cat {FAULT_LOG}")
    station.run("sync")
    machine.pull_the_plug()
    machine.kernel_arguments = "modprobe.blacklist=virtio_gpu"
    station.boot()
    machine.kernel_arguments = ""
    station.see_a_new_round()
    station.run("test ! -e /dev/fb0 && modprobe virtio_gpu")
    station.see_on_hdmi(dice(0))
    log = station.run(f"cat {DATA}/faults.txt")
    assert "Screen not answering" in log, log  # This was logged before the cut.
    assert "The power went off" in log, log
    await_card_step(station)
    station.run(f"test ! -e {FAULT_LOG}")


def save(station, *answer, meanwhile=lambda: None):
    station.open_teachers_page()
    station.press(f"0{SAVE}")
    meanwhile()
    station.see(card_of(SaveReply(*answer)), seconds=600)
    station.press("*")
    station.see_a_new_round()


def new_stick(station):
    stick = FatDrive(station.machine.folder / "stick.img")
    stick.format("STICK", 128)  # The kiosk takes nothing much smaller for a stick.
    return stick


def the_report_is_saved_to_fat_and_exfat_sticks(station):
    machine, stick = station.machine, new_stick(station)
    stick.write("d10-kiosk-1", "the teacher's own")
    machine.plug_in_stick(stick.image)
    save(station, "saved", "d10-kiosk-2")
    machine.pull_out_stick()
    subprocess.run(["fsck.vfat", "-n", stick.image], check=True, capture_output=True)
    assert stick.read("d10-kiosk-1") == "the teacher's own"
    assert sorted(name for name in stick.names() if "-2/" in name)[1:] == [
        f"d10-kiosk-2/{name}" for name in FILES
    ]
    assert "49 87 50 62" in stick.read("d10-kiosk-2/report.csv")
    assert "The power went off" in stick.read("d10-kiosk-2/faults.txt")
    page = machine.bootfs.read("d10-kiosk-kit/d10-kiosk.html")
    assert stick.read("d10-kiosk-2/d10-kiosk.html") == page

    subprocess.run(["mkfs.exfat", new_stick(station).image], check=True, capture_output=True)
    machine.plug_in_stick(stick.image)
    save(station, "saved", "d10-kiosk-1")
    machine.pull_out_stick()
    subprocess.run(["fsck.exfat", "-n", stick.image], check=True, capture_output=True)
    assert b"49 87 50 62" in stick.image.read_bytes()


def each_bad_stick_gets_its_message(station):
    machine, process = station.machine, station.service("MainPID")
    save(station, "no stick")

    machine.plug_in_stick(new_stick(station).image, locked=True)
    save(station, "locked")
    machine.pull_out_stick()

    stick = new_stick(station)
    stick.write("marks.txt", "x" * 126 * 2**20)  # This leaves under 2 MB.
    machine.plug_in_stick(stick.image)
    save(station, "full")
    machine.pull_out_stick()
    assert stick.names() == ["marks.txt"]

    def pull_in_mid_write():
        mounted = "grep -qs /dev/sd /proc/[0-9]*/mountinfo"
        wait_until("the stick to be mounted", lambda: machine.succeeds(mounted), 600, 1)
        machine.pull_out_stick()

    machine.plug_in_stick(new_stick(station).image, slow=True)
    save(station, "pulled", meanwhile=pull_in_mid_write)
    assert station.service("MainPID") == process
