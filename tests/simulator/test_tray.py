"""The tray in Chromium. Whatever happens, the dice under the cup are the game's."""

import pytest
from playwright.sync_api import expect

from tools.playing.players import Player, eventually, free_port, simulator

RECORD_MOTION = """
window.moved = [];
const animate = Element.prototype.animate;
Element.prototype.animate = function (...given) {
  moved.push(this.closest("[id]").id);
  return animate.apply(this, given);
};"""


def secret_is_under_the_cup(player):
    player.sees("dice are in")
    faces = player.lift_the_cup()
    player.type("#")
    player.sees("HAND OVER")
    player.type(f"{int(''.join(faces))}#")
    player.sees("Correct")
    return faces


@pytest.mark.parametrize("format", ["plain", "percentile", "pixels"])
def test_it_rolls_a_secret_that_guessers_cannot_see(sit_down, format):
    player = sit_down(reader={"format": format})
    player.control("Roll a die").click()
    player.type(" ")
    player.rolled(2)
    tens, ones = player.lift_the_cup()
    secret = int(tens) + int(ones) if format == "percentile" else int(tens + ones)
    player.type("#")
    expect(player.tray).to_contain_text("No peeking")
    player.type("l")
    expect(player.page.locator("#dice li")).to_have_count(0)
    expect(player.control("Lift the cup")).to_be_disabled()
    player.type(f"{secret}#")
    player.sees("CORRECT")
    assert player.dice() == [tens, ones]  # The cup has lifted by itself.


def test_the_cup_agrees_after_the_menu_and_rolls_that_the_game_did_not_hear(sit_down):
    player = sit_down()
    player.type(" ")
    player.rolled(1)
    player.ask("Menu", until="MENU")
    player.type(" *")
    player.sees("die 2 of 2")
    player.plug("Dice reader", False)
    expect(player.tray).to_contain_text("unplugged")
    eventually(lambda: player.station.faults)
    player.type(" ")
    player.plug("Dice reader", True)
    player.type(" ")  # perhaps before the driver has opened the port again
    eventually(lambda: not player.station.faults)
    player.type(" ")
    secret_is_under_the_cup(player)


def test_the_cup_agrees_after_a_roll_that_wakes_the_station(sit_down):
    player = sit_down(game={"idle_seconds": 1})
    player.sees("waiting for a player")
    player.type("  ")
    player.rolled(2)
    assert "".join(player.lift_the_cup()) == player.station.snapshot.cup.digits


def test_the_cup_agrees_after_a_restart(browser, tmp_path):
    port = free_port()
    with browser.new_context() as context:
        with simulator(tmp_path, port=port) as running:
            player = Player(context.new_page(), *running)
            player.type(" ")
            player.rolled(1)
            first, _ = player.lift_the_cup()
        expect(player.notice).to_contain_text("has stopped")
        with simulator(tmp_path, port=port) as (player.simulator, _):
            player.sees("die 2 of 2")
            player.type(" ")
            assert secret_is_under_the_cup(player)[0] == first


@pytest.mark.parametrize("key", ["7", "Button 7"])
def test_the_second_die_can_be_typed_when_the_reader_is_unplugged(sit_down, key):
    player = sit_down()
    player.type(" ")
    player.rolled(1)
    player.plug("Dice reader", False)
    expect(player.control("Roll a die")).to_be_disabled()
    expect(player.screen).not_to_contain_text("Roll a die")
    player.click([key])
    assert secret_is_under_the_cup(player)[1] == "7"


@pytest.mark.parametrize(
    ("motion", "moved"), [("no-preference", {"thrown", "cup", "falling"}), ("reduce", set())]
)
def test_dice_tumble_and_numbers_fall_unless_motion_is_reduced(sit_down, motion, moved):
    player = sit_down({"reduced_motion": motion}, script=RECORD_MOTION)
    player.type("30#50#")
    player.sees("too high")
    expect(player.page.locator("#falling > *")).to_have_count(0)
    assert set(player.page.evaluate("moved")) == moved


def test_rollers_may_look_while_the_kiosk_reads_their_minds(sit_down):
    player = sit_down(mode="mind")
    player.type("  ")
    player.rolled(2)
    faces = player.lift_the_cup()
    player.type("#1")
    player.sees("Is it 24?")
    assert player.dice() == faces
    player.ask("Pause", until="Paused")
    expect(player.page.locator("#dice li")).to_have_count(0)
    expect(player.control("Lift the cup")).to_be_disabled()
    player.ask("Go on", until="Is it 24?")
    expect(player.tray).to_have_text("Lift the cup and look!")
    assert player.lift_the_cup() == faces
