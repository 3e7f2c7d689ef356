"""What reaches the framebuffer while the station is played."""

import pytest
from PIL import Image

from hardware.display.framebuffer import Framebuffer
from kiosk.pi.mirror import mirror
from kiosk.render import render
from tools.playing.hdmi_screen import MockScreen

pytest.importorskip("fcntl", reason="the framebuffer needs POSIX files")


class Wall(Framebuffer):
    """Keeps all that was ever written, so that not even one frame of a secret is missed."""

    def __init__(self, table):
        self.screen, self.written = MockScreen(table.folder / "root"), []
        self.screen.plug_in(320, 160)
        super().__init__(self.screen.root)
        mirror(table.runner, self)
        table.wait(0.1)

    def write(self, strips):
        self.written += (strips := list(strips))
        super().write(strips)

    def picture(self):
        wall = self.screen.image().crop((32, 16, 288, 144)).convert("1")
        return wall.resize((128, 64), Image.Resampling.NEAREST).tobytes()


def panel(table):
    return table.wires.panel.image().tobytes()


def test_the_wall_shows_what_the_panel_shows(table):
    wall = Wall(table)
    for keys in ("", "30", "#", "5", "0#", "30#", "#"):
        table.press(keys, gap=0.1)
        assert wall.picture() == panel(table)


def test_the_panel_is_drawn_before_the_wall(table):
    wall = Wall(table)
    before = panel(table)
    table.wires.keypad.press("3")
    while panel(table) == before:
        table.wait(0.001)
    table.wait(0.02)
    assert wall.picture() == before


def test_the_wall_is_upright_when_the_panel_is_not(set_up):
    table = set_up(display={"rotate": 180})
    assert Wall(table).picture() == render(table.screen).tobytes() != panel(table)


def peek(set_up, secret):
    table = set_up(game={"dice": 4})
    yield table
    table.press(secret)
    table.wires.keypad.press("9")
    table.wait(3)
    assert table.screen.peek == secret


def enter_the_pin(set_up, secret):
    table = set_up(teacher={"pin": secret})
    yield table
    table.menu("8" + secret)
    table.wait(3)
    table.press("#")
    table.sees("TEACHER")


def change_the_pin(set_up, secret):
    table = set_up()
    yield table
    table.menu(f"88{secret}#{secret}#")
    table.wait(3)
    assert table.preferences.pin == secret


@pytest.mark.parametrize("story", [peek, enter_the_pin, change_the_pin])
def test_the_wall_is_the_same_whatever_the_secret(set_up, story):
    walls = []
    for secret in ("1234", "9870"):
        for table in story(set_up, secret):
            walls.append(Wall(table))
    assert walls[0].written == walls[1].written != []


def test_the_wall_stays_lit_over_a_finished_round_while_the_panel_sleeps(table):
    wall = Wall(table)
    table.press("30#30#", gap=0.1)
    finished = panel(table)
    table.clock.now += 700
    table.wait(3)
    assert not table.wires.panel.lit
    assert wall.picture() == finished


def test_a_dead_panels_fault_is_on_the_wall_and_play_goes_on_there(table):
    wall = Wall(table)
    table.wires.panel.unplug()
    table.press("30#50#", gap=0.1)
    assert [turn.guess for turn in table.round.turns] == [50]
    named = render(table.screen, table.faults["panel"].brief).tobytes()
    assert wall.picture() == named != render(table.screen).tobytes()
    table.wires.panel.plug_in()
    table.wait(5)
    assert wall.picture() == panel(table)


def test_the_wall_shows_a_lessons_question_even_while_the_panel_sleeps(table):
    wall = Wall(table)
    table.hold("D")
    table.press("1")
    table.hold("#")
    table.sees("Can I find your number")
    question = panel(table)
    table.leave(700)
    assert wall.picture() == question != panel(table)
