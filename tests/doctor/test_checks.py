"""`doctor --check`, on a healthy Pi with one thing spoilt at a time."""

import sys
from types import ModuleType

import pytest

from hardware.pins import pin_table
from hardware.settings import Parts

CONFIG = "/boot/firmware/config.txt"
PERSIST = "/sys/module/pinctrl_bcm2835/parameters/persist_gpio_outputs"


def test_a_healthy_pi_passes_and_is_left_as_it_was(shop):
    assert shop.check() == 0
    shop.says("Raspberry Pi 4B", "answers at 0x3C", "All 19 are free", "No faults")
    assert not shop.lgpio.claimed
    assert not shop.commands
    assert shop.clock.now == 1000, "it waited for an answer"


def test_off_a_pi_it_says_so_and_still_checks_the_settings(shop):
    shop.model = None
    shop.settings_file.write_text("[game]\ndice = 9")
    assert shop.watch() == 1
    shop.says("not a Raspberry Pi", "d10-kiosk sim", "[game] dice = 9 is not allowed", "2 faults")
    assert "I2C" not in shop.output


def test_broken_settings_leave_the_checks_but_no_watching(shop):
    shop.settings_file.write_text("[buzzer]\npin = 5")
    assert shop.watch() == 1
    shop.says("5 is used twice", "answers at 0x3C")
    assert "Press" not in shop.output


def test_i2c_off(shop):
    shop.path("/dev/i2c-1").unlink()
    assert shop.check() == 1
    shop.says("sudo raspi-config nonint do_i2c 0", "1 fault")


def test_the_wrong_bus(build):
    shop = build("[display]\nbus = 3")
    assert shop.check() == 1
    shop.says("no /dev/i2c-3", "bus = 1")


@pytest.mark.parametrize("hertz", [100_000, 1_000_000])
def test_another_speed_is_only_a_warning(shop, hertz):
    shop.write("/sys/bus/i2c/devices/i2c-1/of_node/clock-frequency", hertz.to_bytes(4))
    assert shop.check() == 0
    shop.says(f"warning I2C speed {hertz // 1000} kHz", "[all] dtoverlay= dtparam=i2c_arm_baud")


@pytest.mark.parametrize(
    ("model", "boot_config", "words"),
    [
        ("Zero2W", "", "falls"),
        ("3B+", "#core_freq_fixed=1\n", "falls"),
        ("4B", "core_freq_fixed=0\n", "falls"),
        ("4B", "core_freq_fixed=1\r\n", "ok I2C speed 400 kHz."),
        ("5B", "", "ok I2C speed 400 kHz."),
    ],
)
def test_a_bus_that_slows_while_the_pi_idles(shop, model, boot_config, words):
    shop.model = model
    shop.write(CONFIG, boot_config)
    assert shop.check() == 0
    shop.says(words)
    assert ("[all] core_freq_fixed=1" in shop.output) == ("falls" in words)


def test_spi_off(build):
    shop = build('[display]\ninterface = "spi"')
    assert shop.check() == 0
    assert "I2C" not in shop.output
    shop.path("/dev/spidev0.0").unlink()
    assert shop.check() == 1
    shop.says("FAULT SPI It is off", "dtoverlay=spi0-1cs,cs0_pin=9,no_miso")


@pytest.mark.parametrize("state", ["active", "inactive"])
@pytest.mark.parametrize(
    ("holder", "remedy"), [("pps@4", "Stop pps@4, or take its"), ("onewire@4", "Turn 1-Wire off")]
)
def test_a_pin_is_blamed_on_the_holder_that_the_kernel_names(shop, state, holder, remedy):
    shop.units["d10-kiosk"] = state
    shop.wires.circuit.holders = {4: holder}
    assert shop.check() == 1
    shop.says("GPIO 4 (pin 7, button 0)", remedy)
    assert ("1-Wire" in shop.output) == ("onewire" in holder)


def test_no_panel(shop):
    shop.wires.panel.unplug()
    assert shop.check() == 1
    shop.says("Nothing answers", "SDA to pin 3", "SCL to pin 5", "2.42OLED-IIC VER:1.1", "D2")
    shop.follow_advice()
    assert shop.settings_file.read_text() == '[display]\ninterface = "spi"'


def test_a_panel_at_the_other_address_is_a_fault_only_if_one_is_set(shop):
    shop.wires.panel.address = 0x3D
    assert shop.check() == 0
    shop.settings_file.write_text("[display]\naddress = 0x3C")
    assert shop.check() == 1
    shop.follow_advice()
    assert shop.check() == 0
    assert "0x3D" in shop.settings_file.read_text()


def test_a_bus_that_refuses_is_not_blamed_on_the_wires(shop, monkeypatch):
    def refuse(bus):
        raise PermissionError(13, "Permission denied")

    monkeypatch.setattr("smbus2.SMBus", refuse)
    assert shop.check() == 1
    shop.says("may not use I2C", "sudo d10-kiosk doctor")
    assert "SDA" not in shop.output


@pytest.mark.parametrize(
    ("module", "words"), [(None, "cannot be loaded"), (ModuleType("lgpio"), "empty placeholder")]
)
def test_lgpio_missing_or_empty(shop, monkeypatch, module, words):
    monkeypatch.setitem(sys.modules, "lgpio", module)
    assert shop.check() == 1
    shop.says(words, "sudo apt install python3-lgpio")


def test_the_header_is_found_by_its_label_and_a_wrong_number_is_named(build):
    shop = build(chips={10: "gpio-brcmstb@107d508500", 15: "pinctrl-rp1"})
    assert shop.check() == 0
    shop.says("/dev/gpiochip15")
    shop.settings_file.write_text("[gpio]\nchip = 10")
    assert shop.check() == 1
    shop.says("[gpio] chip is 10, but the header is on chip 15")
    shop.settings_file.write_text("[gpio]\nchip = 4")
    assert shop.check() == 1
    shop.says("cannot be opened", "the header is on chip 15")


def test_no_chip_opens(build):
    shop = build(chips={})
    assert shop.check() == 1
    shop.says("The GPIO chip cannot be opened", "gpio group")


def test_every_busy_pin_is_named_with_its_likely_owner(shop):
    shop.wires.circuit.busy |= {4, 8}
    assert shop.check() == 1
    shop.says("GPIO 4 (pin 7, button 0)", "Turn 1-Wire off", "GPIO 8 (pin 24, button 7)", "SPI off")
    assert not shop.lgpio.claimed


def test_pins_held_by_a_program_that_is_not_the_service(shop):
    shop.wires.circuit.holders = {5: "lg", 6: "lg"}
    assert shop.check() == 1
    shop.says("perhaps d10-kiosk run", "pins 29 and 31")


def test_the_running_game_is_neither_a_fault_nor_disturbed(shop):
    shop.units["d10-kiosk"] = "active"
    # The game lets go of a row for an instant as it scans, and the set-up of a column too.
    shop.wires.circuit.holders = {w.bcm: "lg" for w in pin_table(Parts()) if w.bcm not in (5, 12)}
    writes = []
    shop.wires.panel.on_write = writes.append
    assert shop.check() == 0
    shop.says("Nothing but the game", "No faults.")
    assert writes == [b"\x00\xe3"], "the panel got more than a command that does nothing"
    assert not shop.wires.circuit.lines.keys() & range(28), "a pin was touched"
    assert not shop.commands


def test_spi_is_found_even_beside_the_running_game(shop):
    shop.units["d10-kiosk"] = "active"
    shop.wires.circuit.holders = {5: "lg", 7: "spi0 CS1"}
    assert shop.check() == 1
    shop.says("GPIO 7 (pin 26, button 6)", "spi0 CS1", "Turn SPI off")


@pytest.mark.parametrize(
    ("state", "status", "words"),
    [("failed", 1, "journalctl"), ("activating", 0, "restarting"), ("inactive", 0, "is stopped")],
)
def test_a_service_that_is_not_playing(shop, state, status, words):
    shop.units["d10-kiosk"] = state
    assert shop.check() == status
    shop.says(words)


@pytest.mark.parametrize(
    ("kernel_log", "words"),
    [
        ("[0.0] Booting Linux", "ok Power"),
        (
            "[9.1] hwmon hwmon1: Undervoltage detected!\n[13.2] hwmon hwmon1: Voltage normalised",
            "FAULT Power The power supply is too weak",
        ),
        (None, "skipped Power"),
    ],
)
def test_a_dip_in_the_supply_is_reported_after_it_has_passed(shop, kernel_log, words):
    shop.kernel_log = kernel_log
    shop.check()
    shop.says(words)


def test_no_service(shop):
    shop.path("/etc/systemd/system/d10-kiosk.service").unlink()
    assert shop.check() == 0
    shop.says("sudo systemd/install.sh")


def test_strict_gpiod(shop):
    shop.write(PERSIST, "Y\n")
    assert shop.check() == 0
    shop.says("warning strict_gpiod", "reboot: [all] dtoverlay= dtparam=strict_gpiod")
    shop.write(PERSIST.replace("bcm2835", "rp1"), "N\n")
    shop.check()
    shop.says("ok strict_gpiod")
