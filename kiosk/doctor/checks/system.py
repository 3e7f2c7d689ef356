"""Checks of the Pi's operating system: the service, the power and the buses."""

import re

from hardware.display.bus import SPI_DEVICE
from hardware.power import WEAK
from hardware.settings import Display
from kiosk.doctor.checks.machine import BOOT_CONFIG, SERVICE, Machine
from kiosk.doctor.findings import Finding, fault, ok, skipped, warning

I2C_HERTZ = 400_000
_ADD_TO_CONFIG = f"Add this to the end of {BOOT_CONFIG}, and reboot:"
# These lines go before a new dtparam in config.txt. Without them it would apply only under the
# file's last [filter], and only to its last overlay.
_RESET_SCOPE = ("[all]", "dtoverlay=")


def service(machine: Machine) -> Finding:
    log = f"sudo journalctl -u {SERVICE} -b"
    match machine.state(SERVICE):
        case "active":
            return ok("Service", f"{SERVICE}.service is running the game.")
        case "activating":
            return warning("Service", "It is starting, or keeps restarting. See its log:", log)
        case "failed":
            return fault("Service", f"{SERVICE}.service has failed. Its log says why:", log)
    if machine.has(f"/etc/systemd/system/{SERVICE}.service"):
        return warning("Service", "It is stopped. To start it:", f"sudo systemctl start {SERVICE}")
    return warning(
        "Service",
        "It is not installed, so the Pi will not boot into the game. In the project's folder:",
        "sudo systemd/install.sh",
    )


def start_game(machine: Machine) -> Finding:
    started, complaint = machine.systemctl("start", SERVICE)
    if started:
        return ok("Service", "The game is running again.")
    text = f"The game did not start again ({complaint}). Run:"
    return fault("Service", text, f"sudo systemctl start {SERVICE}")


def power(machine: Machine) -> Finding:
    """The kernel's alarm lasts for only seconds, so its log is the record since boot."""
    readable, kernel_log = machine.run("dmesg")
    if not readable:
        return skipped("Power", "The kernel's log cannot be read without sudo.")
    if "Undervoltage detected" in kernel_log:
        return fault("Power", WEAK)
    return ok("Power", "The Pi has logged no dip in its supply since it started.")


def spi(machine: Machine) -> Finding:
    if machine.has(SPI_DEVICE):
        return ok("SPI", f"{SPI_DEVICE} is on.")
    text = f"It is off. An installed kiosk turns it on at boot. Otherwise: {_ADD_TO_CONFIG}"
    return fault("SPI", text, "[all]", "dtoverlay=spi0-1cs,cs0_pin=9,no_miso")


def i2c(machine: Machine, display: Display) -> Finding:
    device = f"/dev/i2c-{display.bus}"
    if machine.has(device):
        return ok("I2C", f"{device} is on.")
    if display.bus != 1:
        return fault(
            "I2C", f"There is no {device}. Pins 3 and 5 are bus 1, so set:", "[display]", "bus = 1"
        )
    return fault(
        "I2C", "It is off. Turn it on with this, and reboot:", "sudo raspi-config nonint do_i2c 0"
    )


def i2c_speed(machine: Machine, display: Display) -> Finding:
    frequency = machine.read(f"/sys/bus/i2c/devices/i2c-{display.bus}/of_node/clock-frequency")
    if not frequency:
        return skipped("I2C speed", "The system does not say.")
    hertz = int.from_bytes(frequency)
    if hertz != I2C_HERTZ:
        effect = "the picture lag" if hertz < I2C_HERTZ else "a panel unreliable"
        text = f"{hertz // 1000} kHz makes {effect}. {_ADD_TO_CONFIG}"
        return warning("I2C speed", text, *_RESET_SCOPE, f"dtparam=i2c_arm_baudrate={I2C_HERTZ}")
    # Before the Pi 5, the bus divides the core clock, which falls when there is little to do.
    clock_is_fixed = re.search(r"^(core_freq_fixed|force_turbo)=1", machine.text(BOOT_CONFIG), re.M)
    if clock_is_fixed or "5" in str(machine.model):
        return ok("I2C speed", "400 kHz.")
    text = f"It falls well below 400 kHz while the Pi idles. {_ADD_TO_CONFIG}"
    return warning("I2C speed", text, "[all]", "core_freq_fixed=1")


def strict_gpiod(machine: Machine) -> Finding:
    # strict_gpiod sets this parameter of the GPIO driver to N. A Pi 5 also has the older Pis'
    # driver, whose parameter stays at Y, so one N is enough.
    parameters = machine.find("/sys/module/pinctrl_*/parameters/persist_gpio_outputs")
    if not parameters:
        return skipped("strict_gpiod", "The system does not say.")
    if any(machine.text(name).strip() == "N" for name in parameters):
        return ok("strict_gpiod", "It is on, so a crash cannot leave the buzzer sounding.")
    text = f"It is off, so a crash can leave the buzzer's pin on. {_ADD_TO_CONFIG}"
    return warning("strict_gpiod", text, *_RESET_SCOPE, "dtparam=strict_gpiod")
