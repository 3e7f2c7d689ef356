import logging
from random import Random

import pytest
from PIL import Image

from hardware.display.framebuffer import Framebuffer
from hardware.display.hdmi import REFRESH, Geometry, Hdmi, strips
from tools.playing.hdmi_screen import MockScreen

pytest.importorskip("fcntl", reason="the framebuffer needs POSIX files")


def noise(seed):
    return Image.frombytes("1", (128, 64), Random(seed).randbytes(1024))


def enlarged(picture, size, scale):
    wall = Image.new("RGB", size)
    big = picture.resize((128 * scale, 64 * scale), Image.Resampling.NEAREST)
    wall.paste(big, ((size[0] - big.width) // 2, (size[1] - big.height) // 2))
    return wall


def show(hdmi, picture):
    hdmi.show(lambda: picture)
    hdmi.poll(0.5)


@pytest.fixture
def screen(tmp_path):
    return MockScreen(tmp_path)


@pytest.fixture
def hdmi(screen):
    hdmi = Hdmi(Framebuffer(screen.root))
    hdmi.show(lambda: noise(1))
    return hdmi


@pytest.mark.parametrize(
    ("size", "bits", "padding", "scale"),
    [
        ((1920, 1080), 16, 0, 14),
        ((1366, 768), 16, 20, 10),
        ((1280, 800), 32, 0, 9),
        ((1024, 768), 24, 64, 7),
        ((720, 1280), 32, 192, 5),
    ],
)
def test_the_picture_is_centred_and_enlarged_exactly(screen, hdmi, size, bits, padding, scale):
    screen.plug_in(*size, bits, padding)
    memory = (screen.root / "dev/fb0").stat().st_size
    hdmi.poll(0)
    assert screen.image() == enlarged(noise(1), size, scale)
    changed = noise(1)
    changed.paste(noise(2).crop((0, 0, 30, 9)), (98, 55))
    show(hdmi, changed)
    assert screen.image() == enlarged(changed, size, scale)
    assert (screen.root / "dev/fb0").stat().st_size == memory


def test_only_the_rows_that_changed_are_written():
    geometry = Geometry(1920, 1080, 2, 3840)
    written = list(strips(geometry, bytes(16) + b"\1" + bytes(1007), bytes(1024)))
    assert [(offset, len(data)) for offset, data in written] == [((92 + 14) * 3840, 14 * 3840)]


def test_a_picture_is_drawn_only_for_a_screen(screen, hdmi):
    drawn = []
    hdmi.show(lambda: drawn.append("unseen"))
    hdmi.poll(0)
    screen.plug_in(640, 480)
    hdmi.show(lambda: drawn.append("newest"))
    hdmi.poll(1)
    assert drawn == ["newest"]


def test_no_screen_is_no_fault_and_a_late_one_is_found(screen, hdmi, caplog):
    assert hdmi.poll(0) == REFRESH
    assert (screen.front(), caplog.text) == (1, "")
    screen.plug_in(800, 600)
    hdmi.poll(REFRESH)
    assert (screen.front(), screen.image()) == (12, enlarged(noise(1), (800, 600), 5))


def test_a_smaller_screen_in_place_of_the_first_gets_the_whole_picture(screen, hdmi):
    screen.plug_in(1920, 1080)
    hdmi.poll(0)
    screen.plug_in(1024, 768)
    show(hdmi, noise(1))
    assert screen.image() == enlarged(noise(1), (1024, 768), 7)


def test_what_the_console_drew_is_wiped_even_during_busy_play(screen, hdmi):
    screen.plug_in(640, 480)
    hdmi.poll(0)
    (screen.root / "dev/fb0").write_bytes(b"U" * 640 * 480 * 2)
    for tenth in range(1, 21):
        hdmi.show(lambda: noise(1))
        hdmi.poll(tenth * REFRESH / 20)
    assert screen.image() == enlarged(noise(1), (640, 480), 4)


def test_no_picture_is_a_black_screen(screen, hdmi):
    screen.plug_in(640, 480)
    hdmi.poll(0)
    show(hdmi, None)
    assert screen.image().getbbox() is None


@pytest.mark.parametrize("console", [2, 7])
def test_a_chosen_login_or_a_desktop_is_left_alone(screen, hdmi, console):
    screen.plug_in(640, 480)
    screen.switch_to(console)
    login = screen.image()
    hdmi.poll(0)
    hdmi.close()
    assert (screen.front(), screen.image()) == (console, login)
    screen.switch_to(1)
    show(hdmi, noise(1))
    assert (screen.front(), screen.image()) == (12, enlarged(noise(1), (640, 480), 4))


def test_closing_gives_the_login_back(screen, hdmi):
    screen.plug_in(640, 480)
    hdmi.poll(0)
    assert screen.front() == 12
    hdmi.close()
    assert screen.front() == 1


@pytest.mark.parametrize("name", ["dev/fb0", "dev/tty12"])
def test_a_device_that_will_not_open_is_logged_once_and_retried(screen, hdmi, caplog, name):
    screen.plug_in(640, 480)
    aside = (screen.root / name).rename(screen.root / "aside")
    hdmi.poll(0)
    hdmi.poll(REFRESH)
    assert [record.levelno for record in caplog.records] == [logging.WARNING]
    aside.rename(screen.root / name)
    assert screen.front() == 1
    hdmi.poll(2 * REFRESH)
    assert screen.image() == enlarged(noise(1), (640, 480), 4)
