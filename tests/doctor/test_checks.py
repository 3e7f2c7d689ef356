"""`doctor --check`, on a healthy Pi with one thing spoilt at a time."""

import shutil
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


@pytest.mark.parametrize(
    ("boot_config", "fix"),
    [
        ("#dtparam=i2c_arm=on\n", "do_i2c 0"),
        ("dtparam=i2c_arm=off\ndtparam=i2c_arm_baudrate=400000\n", "do_i2c 0"),
        ("dtparam=audio=on,i2c_arm=on\r\n", "sudo reboot"),
    ],
)
def test_i2c_off(shop, boot_config, fix):
    shop.path("/dev/i2c-1").unlink()
    shutil.rmtree(shop.path("/sys/bus/i2c"))
    shop.write(CONFIG, boot_config)
    assert shop.check() == 1
    shop.says(fix, "1 fault")


def test_i2c_on_without_its_driver(shop):
    shop.path("/dev/i2c-1").unlink()
    assert shop.check() == 1
    shop.says("echo i2c-dev")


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
        ("Zero2W", "", "falls to about 250"),
        ("3B+", "#core_freq_fixed=1\n", "falls to about 250"),
        ("4B", "core_freq_fixed=0\n", "falls to about 160"),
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


def test_spi_off_or_forbidden(build):
    shop = build('[display]\ninterface = "spi"')
    assert shop.check() == 0
    assert "I2C" not in shop.output
    shop.write("/etc/passwd", "d10-kiosk:x:54322:54322:\n")
    shop.path("/dev/spidev0.0").chmod(0o600)
    shop.check()
    shop.says("d10-kiosk may not use /dev/spidev0.0", "the group spi")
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


@pytest.fixture
def i2c_group(shop):
    """The bus belongs to the group i2c. Gives the group's number."""
    device = shop.path("/dev/i2c-1")
    device.chmod(0o660)
    shop.path("/dev/gpiochip0").chmod(0o666)
    shop.path("/var/lib/d10-kiosk").chmod(0o777)
    shop.write("/etc/group", f"i2c:x:{device.stat().st_gid}:\n")
    shop.write("/etc/passwd", "root:x:0:0:\nada:x:54321:54321:\nd10-kiosk:x:54322:54322:\n")
    return device.stat().st_gid


def test_a_user_outside_a_group(shop, i2c_group):
    shop.uid, shop.gids = 54321, {54321}
    assert shop.check() == 1
    shop.says("ada may not use /dev/i2c-1", "sudo usermod -aG i2c ada", "1 fault")
    shop.gids.add(i2c_group)
    assert shop.check() == 0


@pytest.mark.usefixtures("i2c_group")
def test_sudo_does_not_hide_a_device_closed_to_the_service(shop):
    assert shop.check() == 0
    shop.path("/dev/i2c-1").chmod(0o600)
    assert shop.check() == 1
    shop.says("d10-kiosk may not use /dev/i2c-1", "udev")


def test_a_bus_that_refuses_is_not_blamed_on_the_wires(shop, monkeypatch):
    def refuse(bus):
        raise PermissionError(13, "Permission denied")

    monkeypatch.setattr("smbus2.SMBus", refuse)
    assert shop.check() == 1
    shop.says("without permission")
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
    shop.wires.circuit.holders = {
        wire.bcm: "lg" for wire in pin_table(Parts())[3:]
    }  # row 1 is mid-scan
    writes = []
    shop.wires.panel.on_write = writes.append
    assert shop.check() == 0
    shop.says("The game is using them", "No faults.")
    assert writes == [b"\x00\xe3"], "the panel got more than a command that does nothing"
    assert not shop.wires.circuit.lines.keys() & range(28), "a pin was touched"
    assert not shop.commands


def test_a_game_that_started_without_some_of_its_pins(shop):
    shop.units["d10-kiosk"] = "active"
    shop.wires.circuit.holders = {
        wire.bcm: "lg" for wire in pin_table(Parts()) if wire.part == "keypad"
    }
    assert shop.check() == 0
    shop.says("without the pins of the buttons and buzzer", "systemctl restart")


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
    ("alarm", "throttled", "status"),
    [("0", "0", 0), ("0", "80000", 0), ("1", "0", 1), ("0", "50000", 1)],
)
def test_a_supply_that_is_weak_now_or_has_dipped_since_boot(shop, alarm, throttled, status):
    shop.write("/sys/class/hwmon/hwmon0/name", "cpu_thermal\n")
    shop.write("/sys/class/hwmon/hwmon1/name", "rpi_volt\n")
    shop.write("/sys/class/hwmon/hwmon1/in0_lcrit_alarm", f"{alarm}\n")
    shop.write("/sys/devices/platform/soc/soc:firmware/get_throttled", f"{throttled}\n")
    assert shop.check() == status
    shop.says("FAULT Power The power supply is too weak" if status else "ok Power")


def test_no_service(shop):
    shop.path("/etc/systemd/system/d10-kiosk.service").unlink()
    assert shop.check() == 0
    shop.says("sudo systemd/install.sh")


def test_strict_gpiod(shop):
    shop.write(PERSIST, "Y\n")
    assert shop.check() == 0
    shop.says("warning strict_gpiod", "reboot: [all] dtoverlay= dtparam=strict_gpiod")
    shop.write(CONFIG, "dtparam=strict_gpiod\n")
    shop.check()
    shop.says("warning strict_gpiod", "sudo reboot")
    shop.write(PERSIST.replace("bcm2835", "rp1"), "N\n")
    shop.check()
    shop.says("ok strict_gpiod")
