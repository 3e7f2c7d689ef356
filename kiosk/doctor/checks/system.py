"""Checks of the Pi's operating system: the service, the buses and who may use the devices."""

import re
from collections.abc import Iterator

from hardware.display.bus import SPI_DEVICE
from hardware.power import WEAK, PowerSupply
from hardware.settings import Display, Parts
from kiosk.doctor.checks.machine import BOOT_CONFIG, READ_WRITE, SERVICE, Machine
from kiosk.doctor.findings import Finding, fault, listed, ok, skipped, warning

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
    supply = PowerSupply(machine.root)
    if supply.is_weak():
        return fault("Power", WEAK)
    if not supply.signs:
        return skipped("Power", "The system does not say.")
    return ok("Power", "The Pi reports no dip in its supply.")


def spi(machine: Machine) -> Finding:
    if machine.has(SPI_DEVICE):
        return ok("SPI", f"{SPI_DEVICE} is on.")
    text = f"It is off. An installed kiosk turns it on at boot. Otherwise: {_ADD_TO_CONFIG}"
    return fault("SPI", text, "[all]", "dtoverlay=spi0-1cs,cs0_pin=9,no_miso")


def i2c(machine: Machine, display: Display) -> Finding:
    device = f"/dev/i2c-{display.bus}"
    if machine.has(device):
        return ok("I2C", f"{device} is on.")
    if machine.has(f"/sys/bus/i2c/devices/i2c-{display.bus}"):
        return fault(
            "I2C",
            f"The bus is on, but {device} needs a driver loaded at boot. Run this, and reboot:",
            "echo i2c-dev | sudo tee -a /etc/modules",
        )
    if display.bus != 1:
        return fault(
            "I2C", f"There is no {device}. Pins 3 and 5 are bus 1, so set:", "[display]", "bus = 1"
        )
    if _asked_at_boot(machine, "i2c(_arm)?(=on)?"):
        text = f"It is off, though {BOOT_CONFIG} asks for it. Try sudo reboot. If it stays off:"
        return fault("I2C", f"{text} {_ADD_TO_CONFIG}", *_RESET_SCOPE, "dtparam=i2c_arm=on")
    return fault(
        "I2C", "It is off. Turn it on with this, and reboot:", "sudo raspi-config nonint do_i2c 0"
    )


def i2c_speed(machine: Machine, display: Display) -> Finding:
    frequency = machine.read(f"/sys/bus/i2c/devices/i2c-{display.bus}/of_node/clock-frequency")
    if not frequency:
        return skipped("I2C speed", "The system does not say.")
    hertz, model = int.from_bytes(frequency), str(machine.model)
    if hertz != I2C_HERTZ:
        effect = "the picture lag" if hertz < I2C_HERTZ else "a panel unreliable"
        text = f"{hertz // 1000} kHz makes {effect}. {_ADD_TO_CONFIG}"
        return warning("I2C speed", text, *_RESET_SCOPE, f"dtparam=i2c_arm_baudrate={I2C_HERTZ}")
    # Before the Pi 5, the bus divides the core clock, which falls when there is little to do.
    if "5" in model or _in_config(machine, "(core_freq_fixed|force_turbo)=1"):
        return ok("I2C speed", "400 kHz.")
    idle_kilohertz = 160 if "4" in model else 250
    text = f"400 kHz falls to about {idle_kilohertz} while the Pi idles."
    return warning("I2C speed", f"{text} {_ADD_TO_CONFIG}", "[all]", "core_freq_fixed=1")


def permissions(machine: Machine, parts: Parts, port: str | None) -> Iterator[Finding]:
    """Check the service's user as well as our own, so that `sudo` cannot hide a fault."""
    chip = "*" if parts.gpio.chip is None else parts.gpio.chip
    chips = machine.find(f"/dev/gpiochip{chip}")
    bus = {"i2c": f"/dev/i2c-{parts.display.bus}", "spi": SPI_DEVICE}[parts.display.interface]
    devices_by_group = {"gpio": chips, parts.display.interface: [bus], "dialout": [port or ""]}
    accounts = {user.name: user for user in (machine.me, machine.service_user) if user}
    problems = []
    for group, names in devices_by_group.items():
        devices = [name for name in names if name and machine.has(name)]
        for user in accounts.values():
            if not devices or any(user.may(READ_WRITE, machine.path(name)) for name in devices):
                continue
            device, refusal = devices[0], f"The user {user.name} may not use {devices[0]}"
            if machine.open_to(group, device):
                text = f"{refusal}. Use sudo, or run this and log in again:"
                command = f"sudo usermod -aG {group} {user.name}"
            else:
                text = (
                    f"{refusal}, which should be open to the group {group}. Raspberry Pi OS sets "
                    "that with a udev rule, so look for a changed one. Until the next boot:"
                )
                command = f"sudo chgrp {group} {device} && sudo chmod g+rw {device}"
            problems.append(fault("Permissions", text, command))
    yield from problems or [ok("Permissions", f"{listed(accounts)} may use the devices.")]


def strict_gpiod(machine: Machine) -> Finding:
    switches = machine.find("/sys/module/pinctrl_*/parameters/persist_gpio_outputs")
    asked = _asked_at_boot(machine, "strict_gpiod(=on)?")
    # strict_gpiod turns that switch off. One is enough, because a Pi 5's kernel also has the older
    # Pis' driver, whose switch stays on. With no switch to read, config.txt is believed.
    in_force = any(machine.text(name).strip() == "N" for name in switches) if switches else asked
    if in_force:
        return ok("strict_gpiod", "It is on, so a crash cannot leave the buzzer sounding.")
    risk = "It is off, so a crash can leave the buzzer's pin on."
    if asked:
        risk += f" {BOOT_CONFIG} asks for it, so try sudo reboot. If it stays off:"
    return warning(
        "strict_gpiod", f"{risk} {_ADD_TO_CONFIG}", *_RESET_SCOPE, "dtparam=strict_gpiod"
    )


def _asked_at_boot(machine: Machine, parameter: str) -> bool:
    return _in_config(machine, rf"dtparam=(\S*,)?{parameter}(,\S*)?")


def _in_config(machine: Machine, line: str) -> bool:
    """`line` is a pattern for one whole line of config.txt, apart from any comment."""
    return bool(re.search(rf"^\s*{line}\s*(#.*)?$", machine.text(BOOT_CONFIG), re.MULTILINE))
