import atexit
import errno
import sys
from random import Random

import luma.oled.device
import pytest
from PIL import Image, ImageDraw

from hardware.display import commands
from hardware.display.oled import REFRESH, Oled
from hardware.mock import MockWires, WiringError
from hardware.mock.panel import COMMAND, DATA, PanelBus, Sh1106
from hardware.settings import Display, Parts

controllers = pytest.mark.parametrize("controller", ["ssd1306", "ssd1309", "sh1106"])


def scribble(image, random):
    image = image.copy()
    for _ in range(random.randint(1, 4)):
        ends = [(random.randint(-5, 132), random.randint(-5, 68)) for _ in range(2)]
        ImageDraw.Draw(image).line(ends, random.choice([0, 255]), random.randint(1, 9))
    return image


@controllers
def test_the_model_shows_what_lumas_own_driver_draws(controller):
    panel = MockWires(Parts(display=Display(controller))).panel
    device = getattr(luma.oled.device, controller)(PanelBus(panel, 0x3C))
    image = scribble(Image.effect_noise((128, 64), 99).convert("1"), Random(0))
    device.display(image)
    assert panel.image().tobytes() == image.tobytes()


@pytest.mark.parametrize("controller", ["ssd1306", "sh1106"])
def test_the_set_up_is_lumas_own_without_switching_the_panel_off(controller):
    panel, sent = MockWires(Parts(display=Display(controller))).panel, []
    panel.on_write = lambda message: sent.append(message[1:])
    getattr(luma.oled.device, controller)(PanelBus(panel, 0x3C))
    set_up, contrast = sent[:2]
    assert set_up + contrast == bytes([commands.OFF, *commands.SET_UP[controller]])


@pytest.mark.parametrize(
    "display",
    [
        Display("ssd1306"),
        Display("ssd1306", interface="spi", rotate=180),
        Display("ssd1309", mirror=True),
        Display("sh1106", rotate=180, mirror=True),
    ],
)
def test_sending_only_changes_always_leaves_the_whole_picture_right(display):
    wires, random = MockWires(Parts(display)), Random(3)
    oled = Oled(display, lambda _: wires.open_panel(1, 0x3C), lambda high: None, pytest.fail)
    for second in range(-4, 0):  # An SPI panel is reset first.
        oled.poll(second)
    image = Image.new("1", (128, 64))
    for _ in range(200):
        image = scribble(image, random)
        oled.show(image)
        oled.poll(0)
        assert wires.panel.image().rotate(display.rotate).tobytes() == image.tobytes()


@pytest.mark.parametrize("controller", ["ssd1306", "sh1106"])
def test_a_typed_digit_costs_about_a_tenth_of_a_frame(set_up, controller):
    table, sent = set_up(display={"controller": controller}), []
    table.press("30#5")
    table.wires.panel.on_write = sent.append
    table.press("0")
    assert 0 < sum(len(message) + 1 for message in sent) <= 110


def test_a_die_costs_under_a_third_of_a_frame(table):
    for digit in "30":
        sent = []
        table.wires.panel.on_write = sent.append
        table.press(digit)
        assert 0 < sum(len(message) + 1 for message in sent) < 1034 / 3


def test_a_digit_that_wipes_a_verdict_costs_under_two_thirds_of_a_frame(table):
    sent = []
    table.press("30#50#")
    table.wires.panel.on_write = sent.append
    table.press("2")
    assert 0 < sum(len(message) + 1 for message in sent) <= 620


def test_steady_typing_does_not_put_off_the_refresh(table):
    table.wires.panel.lose_power()
    table.tap("3*3*3", gap=0.6)
    table.sees("ROLL DIE 2")


def test_a_new_picture_waits_for_no_more_than_one_page_of_a_refresh():
    wires = MockWires(Parts())
    oled = Oled(Display(), lambda _: wires.open_panel(1, 0x3C), pytest.fail, pytest.fail)
    oled.show(Image.new("1", (128, 64)))
    oled.poll(0)
    sent = []
    wires.panel.on_write = sent.append
    assert oled.poll(REFRESH) == 0
    assert 128 < sum(map(len, sent)) < 2 * 128
    oled.show(white := Image.new("1", (128, 64), 255))
    oled.poll(REFRESH)
    assert wires.panel.image().tobytes() == white.tobytes()


@controllers
def test_nothing_flickers_while_the_picture_is_kept_fresh(set_up, controller):
    table = set_up(display={"controller": controller})
    panel, pictures = table.wires.panel, []
    before = panel.image().tobytes()
    panel.on_change = lambda: pictures.append(panel.image().tobytes())
    table.wait(10)
    assert set(pictures) == {before}


@pytest.mark.parametrize(
    ("controller", "moment"), [("ssd1306", 0.1), ("ssd1309", 2.9), ("sh1106", 3.1)]
)
def test_a_panel_reset_with_no_bus_error_is_back_within_five_seconds(set_up, controller, moment):
    table = set_up(display={"controller": controller})
    table.wait(moment)
    table.wires.panel.lose_power()
    table.press("30#50#")
    table.wait(4)
    table.sees("TOO HIGH 50")


@pytest.mark.parametrize(
    ("control", "error"),
    # luma wraps a command's EIO in its own error, and lets the other two through.
    [(COMMAND, errno.EIO), (COMMAND, errno.ETIMEDOUT), (DATA, errno.EIO)],
)
def test_a_failed_write_is_logged_once_and_redrawn(set_up, pi, caplog, control, error):
    table = set_up(before=pi)
    table.press("30#50")

    def fail_once(message):
        if message[0] == control:
            table.wires.panel.on_write = lambda message: None
            raise OSError(error, "bus trouble")

    table.wires.panel.on_write = fail_once
    table.press("#")
    table.wait(1.1)
    table.sees("TOO HIGH 50")
    assert caplog.text.count("Screen not answering") == 1


def test_a_panel_absent_at_start_leaks_nothing_and_joins_the_round(set_up, pi, caplog):
    def without_panel(wires):
        wires.panel.unplug()
        wires.panel.address = 0x3D
        return pi(wires)

    table = set_up(before=without_panel)
    hooks = atexit._ncallbacks()
    table.press("30#50#")
    table.wait(100)
    assert (atexit._ncallbacks(), sys.modules["smbus2"].SMBus.open) == (hooks, 0)
    table.wires.panel.plug_in()
    table.wait(1.1)
    table.sees("TOO HIGH 50")
    assert caplog.text.count("Screen not answering") == caplog.text.count("not found") == 1


def test_an_unplugged_panel_comes_back(table):
    table.press("30#")
    table.wires.panel.unplug()
    table.press("50#")
    table.wires.panel.plug_in()
    table.wait(1.1)
    table.sees("TOO HIGH 50")


def test_the_bordered_picture_shows_up_a_mislabelled_sh1106_and_one_setting_mends_it(set_up):
    def edges(controller):
        def really_an_sh1106(wires):
            wires.panel = Sh1106()
            wires.panel.strict = False

        table = set_up(before=really_an_sh1106, display={"controller": controller})
        table.menu("87")
        image = table.wires.panel.image()
        return all(image.getpixel((x, y)) for x in (0, 127) for y in range(64))

    assert not edges("ssd1306")
    assert edges("sh1106")


def test_the_model_rejects_a_command_that_its_controller_lacks():
    with pytest.raises(WiringError, match="0x21"):
        PanelBus(Sh1106(), 0x3C).command(0x21, 0, 127)
