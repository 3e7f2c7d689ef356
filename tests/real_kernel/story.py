"""The checks in their order, and running them on one release."""

import shutil
import subprocess
import sys
import time
import traceback
from contextlib import suppress

from . import cards
from . import game_checks as game
from . import installer_checks as installer
from . import kit_checks as kit
from . import room_checks as room
from . import service_checks as service
from . import set_up_checks as set_up
from . import speech_checks as speech
from . import upgrade_checks as upgrade
from .machine import ArmMachine, Machine
from .station import SHUFFLED, USUAL, Station

BUILD = "tests/real_kernel/build-guest.sh"

# Each check starts where the one before left off, so the first failure ends it.

# Bookworm has the older Python and systemd, so it shows that the kiosk installs and plays there.
BOOKWORM_CHECKS = (
    installer.a_first_install_starts_the_service_and_asks_for_a_reboot,
    service.the_installers_reboot_brings_i2c_and_the_set_up,
    service.the_service_is_unprivileged_and_scores_two_or_less,
    game.a_round_is_played_on_the_buttons_and_keypad,
)

# These leave out all that the ARM guest covers, since that is Trixie too.
TRIXIE_CHECKS = (
    installer.a_first_install_starts_the_service_and_asks_for_a_reboot,
    service.the_installers_reboot_brings_i2c_and_the_set_up,
    installer.a_repeat_changes_nothing,
    game.an_unplugged_panel_returns_with_the_round_as_it_now_is,
    game.a_reader_pulled_in_mid_line_returns_without_the_fragment,
    game.the_watchdog_restarts_a_frozen_kiosk_and_the_round_resumes,
    game.stopping_in_mid_tune_blanks_the_panel_and_leaves_the_buzzer_low,
    service.seven_kills_in_a_row_are_seven_restarts,
    service.a_broken_settings_file_is_explained_on_the_panel,
    service.the_projector_view_is_served_only_when_asked_for,
    service.doctor_copes_with_the_running_service,
    service.anyone_can_make_the_report_while_the_kiosk_is_stopped,
    service.one_setting_moves_the_panel_to_spi_and_back,
    service.the_teachers_shut_down_powers_off_and_the_round_is_kept,
    installer.an_upgrade_that_cannot_be_built_leaves_the_kiosk_running,
    installer.uninstalling_undoes_everything_and_a_reinstall_finds_settings_and_history,
)

# A check whose name begins with a_new_card needs nothing from the ones before it.
ARM_CHECKS = (
    kit.a_new_card_with_half_a_kit_says_what_to_do,
    kit.the_kit_alone_installs_and_restarts,
    set_up.a_keypad_wired_in_another_order_is_set_up,
    service.the_service_is_unprivileged_and_scores_two_or_less,
    game.a_round_is_played_on_the_buttons_and_keypad,
    room.hdmi_shows_the_panel_but_no_secret,
    room.a_late_screen_is_used_and_a_power_cut_is_logged,
    room.the_report_is_saved_to_fat_and_exfat_sticks,
    room.each_bad_stick_gets_its_message,
    speech.a_usb_speaker_says_the_verdict,
    set_up.a_file_on_the_card_brings_the_set_up_back,
    upgrade.a_new_card_gets_the_last_release_and_is_used,
    upgrade.a_kit_that_does_not_start_leaves_the_last_release,
    upgrade.todays_kit_upgrades_it_and_all_that_was_stored_still_counts,
    kit.a_new_card_from_imager_finds_an_spi_panel_and_survives_power_cuts,
)


def prepare(release, cache, source, *, resume):
    build = ["bash", source / BUILD, release, cache, sys.executable]
    folder = cache / "run"
    if not resume:
        shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True, exist_ok=True)
    with (cache / "build.log").open("w") as log:
        if subprocess.run(build, stdout=log, stderr=log).returncode:
            sys.exit(f"The {release} guest could not be built. See {log.name}")
    machine = (ArmMachine if release == "arm" else Machine)(cache / "parts", folder)
    shutil.rmtree(machine.share, ignore_errors=True)
    shutil.copytree(source, machine.share / "original")
    if release == "arm":
        cards.build_kit(source, folder)
    elif not resume:
        subprocess.run(["cp", "--sparse=always", cache / "disk.img", folder], check=True)
    return machine


def position(checks, name):
    found = [n for n, check in enumerate(checks) if name.replace(" ", "_") in check.__name__]
    if len(found) != 1:
        sys.exit(f"{len(found)} checks have {name!r} in their names.")
    return found[0]


def passes(release, cache, source, first=None, last=None):
    checks = {"bookworm": BOOKWORM_CHECKS, "trixie": TRIXIE_CHECKS, "arm": ARM_CHECKS}[release]
    checks = checks[first and position(checks, first) : last and position(checks, last) + 1]
    print(f"{release}: preparing the guest in {cache}", flush=True)
    began = time.monotonic()
    machine = prepare(release, cache, source, resume=bool(first))
    station = Station(machine, SHUFFLED if release == "arm" else USUAL)
    try:
        if not checks[0].__name__.startswith("a_new_card"):
            station.boot()
            if first:
                kit.await_kiosk(station)
        for check in checks:
            print(f"  {check.__name__.replace('_', ' ')} ... ", end="", flush=True)
            started = time.monotonic()
            note = check(station)
            print(f"ok in {time.monotonic() - started:.0f} s {note or ''}".strip())
        print(f"{release}:", station.run("sync; echo Linux $(uname -rm), $(python3 -V)"))
    except Exception:
        print(f"FAILED\n{traceback.format_exc()}")
        with suppress(Exception):  # The guest may no longer answer.
            journal = station.run("sync; journalctl --boot", 60)
            (machine.folder / "journal.log").write_text(journal)
        print(f"The logs, the disk and any pictures are in {machine.folder}")
        return False
    finally:
        machine.pull_the_plug()
    print(f"{release}: {len(checks)} checks passed in {time.monotonic() - began:.0f} s")
    return True
