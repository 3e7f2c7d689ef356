import itertools
import sys
from functools import partial

import pytest
from hypothesis import HealthCheck, settings

from hardware.display.framebuffer import Framebuffer
from hardware.pi import PiWires
from hardware.settings import Gpio
from hardware.speaker import Speaker
from kiosk.pi import service
from tests.cable import Cable
from tests.sound_card import SoundCard
from tools.playing.fake_pi import FakeLgpio, fake_smbus
from tools.playing.table import OpenTable

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")

SLOW_FIXTURES = {"browser", "one_file"}
SLOW_TIMEOUT = 3600  # seconds


def pytest_itemcollected(item):
    """A test that opens a browser or builds the one file is slow, without having to say so."""
    if SLOW_FIXTURES & set(item.fixturenames):
        item.add_marker(pytest.mark.slow)
    if item.get_closest_marker("slow"):
        item.add_marker(pytest.mark.timeout(SLOW_TIMEOUT))


@pytest.fixture
def set_up(tmp_path):
    """Makes tables. Each has a data folder of its own unless it is given one."""
    tables, numbers = [], itertools.count()

    def make(folder=None, **options):
        tables.append(OpenTable(folder or tmp_path / f"data-{next(numbers)}", **options))
        return tables[-1]

    yield make
    for table in tables:
        table.close()


@pytest.fixture
def table(set_up):
    return set_up()


@pytest.fixture
def pi(monkeypatch, tmp_path):
    """`pi(mock_wires)` makes this machine a Pi 4 with those wires, and returns its `PiWires`."""

    pytest.importorskip("fcntl", reason="smbus2 does not load on this system")

    def become(wires, chips=None):
        monkeypatch.setitem(sys.modules, "lgpio", FakeLgpio(wires.circuit, chips))
        monkeypatch.delitem(sys.modules, "gpiozero.pins.lgpio", raising=False)  # holds an old fake
        monkeypatch.setattr("smbus2.SMBus", fake_smbus(wires.panel))
        monkeypatch.setattr("gpiozero.pins.local.get_pi_revision", lambda: 0xC03114)
        monkeypatch.setattr("gpiozero.pins.local.LocalPiFactory.pins", {})
        for driver in (Framebuffer, Speaker):  # never this machine's own screen or sound
            elsewhere = partial(driver, root=tmp_path / "root")
            monkeypatch.setattr(service, driver.__name__, elsewhere)
        return PiWires(Gpio())

    return become


@pytest.fixture
def cable(tmp_path):
    pytest.importorskip("termios", reason="this system has no pseudo-terminals")
    cable = Cable(tmp_path / "by-id")
    yield cable
    cable.pull()


@pytest.fixture
def sound_card(tmp_path, monkeypatch):
    card = SoundCard(tmp_path / "root", monkeypatch)
    yield card
    card.unplug()


@pytest.fixture(autouse=True)
def no_oops(request, caplog):
    """The station survives a crash, so a test would not notice one. The mark `oops` asks for it."""
    yield
    crashes = [r for r in caplog.get_records("call") if r.exc_info and "crashed" in r.message]
    if request.node.get_closest_marker("oops"):
        assert crashes, "nothing crashed"
    elif crashes:
        raise crashes[0].exc_info[1]
