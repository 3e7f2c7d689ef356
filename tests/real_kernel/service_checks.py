"""The unit and what surrounds it: booting, hardening, settings, the projector and power."""

import re

from kiosk.settings import load
from kiosk.settings.results import WANTED
from kiosk.station.menus.dialogs import pages_of
from kiosk.words import language_at

from .game_checks import roll_on_the_keypad, win
from .installer_checks import BOOT_CONFIG
from .machine import wait_until
from .set_up_checks import see_the_set_up_begin
from .station import DATA, SETTINGS
from .twin import dice, screen_after

FETCH = """python3 -c 'import urllib.request as web
print(web.urlopen("http://127.0.0.1:8010/projector").read().decode())'"""


def the_installers_reboot_brings_i2c_and_the_set_up(station):
    station.run("systemd-run /mnt/original/systemd/install.sh --reboot")
    station.machine.await_reboot()
    station.boot()
    see_the_set_up_begin(station)
    assert station.service("NRestarts") == "0"
    assert "not answering" not in station.log()
    # The ARM guest goes through the set-up, so this one passes it by.
    station.run(f"systemctl stop d10-kiosk && rm {DATA}/{WANTED}")
    station.panel().strict = True
    station.run("systemctl start d10-kiosk")
    station.see_a_new_round()


def the_service_is_unprivileged_and_scores_two_or_less(station):
    status = station.run(f"cat /proc/{station.service('MainPID')}/status")
    assert re.search(rf"^Uid:\s+{station.run('id -u d10-kiosk')}\b", status, re.M), status
    assert re.search(r"^CapBnd:\s+0+$", status, re.M), status
    assert re.search(r"^Seccomp:\s+2$", status, re.M), status
    game, stick = (exposure(station, unit) for unit in ("d10-kiosk", "d10-kiosk-stick@any"))
    assert game <= 2.0, game
    return f"(it scores {game}, and the stick's service {stick})"


def exposure(station, unit):
    report = station.run(f"systemd-analyze security {unit}")
    return float(re.search(r"Overall exposure level for \S+ ([\d.]+)", report)[1])


def anyone_can_make_the_report_while_the_kiosk_is_stopped(station):
    rounds = station.run("d10-kiosk report --format csv")
    assert ",won" in rounds
    as_anyone = "setpriv --reuid nobody --regid nogroup --clear-groups"
    station.run("systemctl stop d10-kiosk")
    assert station.run(f"{as_anyone} d10-kiosk report --format csv") == rounds
    station.run("systemctl start d10-kiosk")
    station.see_a_new_round()


def one_setting_moves_the_panel_to_spi_and_back(station):
    config = station.run(f"cat {BOOT_CONFIG}")
    for interface, device, other in (("spi", "spidev0.0", "i2c-1"), ("i2c", "i2c-1", "spidev0.0")):
        station.run(f"""sed -i -E 's/^#?interface = .*/interface = "{interface}"/' {SETTINGS}""")
        station.machine.power_off()
        station.machine.power_on()  # It may restart before it can take a command.
        station.machine.await_reboot()
        station.boot()
        station.see_a_new_round()
        station.run(f"test -e /dev/{device} -a ! -e /dev/{other}")
        station.press("7")
        station.see(dice(1))
        station.press("*")
        station.see_a_new_round()
    assert station.run(f"cat {BOOT_CONFIG}") == config


def the_projector_view_is_served_only_when_asked_for(station):
    assert "Connection refused" in station.machine.attempt(FETCH)[1]
    station.restart_with("s/^#serve = false/serve = true/")
    wait_until("the projector view", lambda: station.machine.succeeds(FETCH))
    assert "<html" in station.run(FETCH)
    station.see_a_new_round()


def doctor_copes_with_the_running_service(station):
    station.run("d10-kiosk doctor --check", 300)
    station.see_a_new_round()
    # The doctor must also be able to find a fault.
    station.unplug_panel()
    status, output = station.machine.attempt("d10-kiosk doctor --check", 300)
    assert status == 1, output
    assert "Traceback" not in output, output
    station.plug_in_panel(0x3C)
    roll_on_the_keypad(station, 90)
    win(station, 90)


def a_broken_settings_file_is_explained_on_the_panel(station):
    def load_it_here():
        copy = station.machine.folder / "d10-kiosk.toml"
        copy.write_text(station.run(f"cat {SETTINGS}") + "\n")
        loaded = load(copy, copy.parent)
        loaded.keep()
        return loaded

    load_it_here()
    station.restart_with("s/^#dice = 2/dice = 9/")
    first_page, *_ = pages_of(load_it_here().mistake, language_at("4x4", "en"))
    assert "dice = 9" in " ".join(first_page.lines)
    station.see(first_page)
    station.restart_with("s/^dice = 9/#dice = 2/")
    station.see_a_new_round()


def seven_kills_in_a_row_are_seven_restarts(station):
    before = int(station.service("NRestarts"))
    station.run(
        """for n in 1 2 3 4 5 6 7; do
            until pid=$(systemctl show -P MainPID d10-kiosk) && ((pid && pid != last)); do
                sleep 0.1
            done
            kill -KILL $pid; last=$pid
        done""",
        300,
    )
    station.panel().lose_power()
    station.see_a_new_round()
    assert int(station.service("NRestarts")) == before + 7


def the_teachers_shut_down_powers_off_and_the_round_is_kept(station):
    roll_on_the_keypad(station, 53)
    station.open_teachers_page()
    station.press("9")  # This chooses Shut down.
    station.hold("#")
    station.machine.await_power_off()
    station.boot()
    station.see(screen_after(53))
    win(station, 53)
