import pytest

BY_ID = "/dev/serial/by-id/usb-Arduino_Uno-if00"


@pytest.fixture
def reader_on(build):
    return lambda port: build(f'[reader]\nport = "{port}"')


def test_the_port_is_found_without_being_opened(reader_on):
    shop = reader_on("auto")
    shop.write("/dev/ttyACM0")
    shop.wires.open_port = lambda name, baud: pytest.fail("opening a port resets the reader")
    assert shop.check() == 0
    shop.says("/dev/ttyACM0 is there")


def test_a_reader_that_is_plugged_in_but_not_set(shop):
    shop.link(BY_ID, "/dev/ttyACM0")
    assert shop.check() == 0
    shop.says(f'port = "{BY_ID}"')


@pytest.mark.parametrize("port", ["auto", BY_ID])
def test_nothing_plugged_in(reader_on, port):
    shop = reader_on(port)
    assert shop.check() == 1
    shop.says("no USB serial device is plugged in", "cable")


@pytest.mark.parametrize("port", ["auto", "/dev/ttyACM1"])
def test_the_ports_that_are_there_are_offered(reader_on, port):
    shop = reader_on(port)
    shop.link(BY_ID, "/dev/ttyACM0")
    shop.write("/dev/ttyUSB0")
    assert shop.check() == 1
    shop.says(f'port = "{BY_ID}"', 'port = "/dev/ttyUSB0"')


def test_the_uart_is_off(reader_on):
    shop = reader_on("/dev/serial0")
    assert shop.check() == 1
    shop.says("no /dev/serial0", "Serial Port")


def test_the_uart_is_off_on_a_pi_5(reader_on):
    shop = reader_on("/dev/ttyAMA0")
    shop.model = "5B"
    assert shop.check() == 1
    shop.says("dtoverlay=uart0-pi5")


def test_serial0_on_a_pi_5(reader_on):
    shop = reader_on("/dev/serial0")
    shop.link("/dev/serial0", "/dev/ttyAMA10")
    assert shop.check() == 1
    shop.says("debug connector", "/dev/ttyAMA0")


@pytest.mark.parametrize("console", ["ttyS0", "serial0"])
def test_the_console_is_on_the_readers_port(reader_on, console):
    shop = reader_on("/dev/serial0")
    shop.link("/dev/serial0", "/dev/ttyS0")
    shop.write("/proc/cmdline", f"console={console},115200 console=tty1")
    assert shop.check() == 1
    shop.says("FAULT Serial console It uses ttyS0", "No to the login shell")
    shop.write("/proc/cmdline", "console=tty1")
    assert shop.check() == 0
    shop.units["serial-getty@ttyS0"] = "active"
    assert shop.check() == 1
    shop.says("mask --now serial-getty@ttyS0")


def test_the_console_is_on_a_pin_of_the_station(build):
    shop = build("[buzzer]\npin = 14")
    assert shop.check() == 1
    shop.says("FAULT Serial console", "GPIO 14 (pin 8, buzzer)")


@pytest.mark.parametrize(("port", "warned"), [("auto", True), ("", False)])
def test_modemmanager_and_brltty_matter_only_to_a_usb_reader(reader_on, port, warned):
    shop = reader_on(port)
    shop.write("/dev/ttyUSB0")
    shop.write("/usr/bin/brltty")
    shop.units["ModemManager"] = "active"
    assert shop.check() == 0
    assert ("warning ModemManager" in shop.output) == ("warning brltty" in shop.output) == warned
