"""The player's page at a child's pace, and over a link that drops."""

from functools import partial
from random import Random

import pytest
from playwright.sync_api import expect

from kiosk.game.modes import MODES
from kiosk.game.prompts import AskNumber
from tests.player import next_keys
from tools.playing.players import Player, eventually, free_port, simulator, touch_screen

RECORD_SOCKETS = """
window.sockets = [];
window.detour = "";
window.WebSocket = class extends WebSocket {
  constructor(address) { super(address + detour); sockets.push(this); }
};"""
# Two separate calls to the browser could be too far apart to make a double tap.
TAP_TWICE = """(key) => {
  for (const kind of ["keydown", "keyup", "keydown", "keyup"]) {
    document.body.dispatchEvent(new KeyboardEvent(kind, { key, bubbles: true }));
  }
}"""


def test_a_child_may_think_for_forty_seconds_in_the_middle_of_a_number(sit_down):
    player = sit_down(script=RECORD_SOCKETS, game={"dice": 3})
    player.type("123#2")
    player.page.wait_for_timeout(40_000)
    player.type("50#")
    player.sees("250 is too high")
    assert player.page.evaluate("sockets.length") == 1


@pytest.mark.parametrize(
    ("before", "unheard", "while_down", "after"),
    [("", "2", "", "50#"), ("2", "", "5", "0#"), ("25", "0#", "", "#")],
)
def test_a_drop_never_turns_part_of_a_number_into_a_guess(
    sit_down, before, unheard, while_down, after
):
    player = sit_down(script=RECORD_SOCKETS, game={"dice": 3})
    player.type(f"123#{before}")
    player.sees(f"{before}. Press" if before else "HAND OVER")
    player.page.evaluate("sockets[0].send = () => {}")  # dead, but nobody knows yet
    player.type(unheard)
    player.page.evaluate("detour = '/nowhere'; sockets[0].close()")
    expect(player.notice).to_contain_text("Looking for")
    player.type(while_down)
    player.page.evaluate("detour = ''")
    expect(player.notice).to_contain_text("type your number again")
    player.type(after)
    expect(player.notice).to_be_empty()
    player.type("250#")
    player.sees("too high")
    assert player.guesses == [250]


def test_a_drop_in_the_middle_of_a_roll_does_not_change_the_secret(sit_down):
    player = sit_down(script=RECORD_SOCKETS)
    player.type("3")
    player.rolled(1)
    player.page.evaluate("sockets[0].send = () => {}")
    player.type("0")
    player.page.evaluate("sockets[0].close()")
    expect(player.notice).to_contain_text("type your number again")
    player.type("#30#30#")
    player.sees("Correct")


def test_a_menu_can_be_left_after_a_lost_key_although_it_has_no_hash(sit_down):
    player = sit_down(script=RECORD_SOCKETS)
    player.ask("Menu", until="Menu")
    player.page.evaluate("sockets[0].send = () => {}")
    player.type("0")
    player.page.evaluate("sockets[0].close()")
    expect(player.notice).to_contain_text("type your number again")
    player.ask("Back", until="Roll")


def test_a_drop_that_lost_nothing_costs_nothing(sit_down):
    player = sit_down(script=RECORD_SOCKETS, game={"dice": 3})
    player.type("123#2")
    player.sees("2. Press")
    player.page.evaluate("sockets[0].close()")
    eventually(lambda: player.page.evaluate("sockets.length") == 2)
    player.sees("2. Press")
    player.type("50#")
    player.sees("250 is too high")


def test_a_clean_stop_and_start_swallows_no_guess(browser, tmp_path):
    port = free_port()
    with browser.new_context(locale="en-GB") as context:
        with simulator(tmp_path, port=port) as running:
            player = Player(context.new_page(), *running)
            player.type("30#50#")
            player.sees("50 is too high")
        expect(player.notice).to_contain_text("has stopped")
        with simulator(tmp_path, port=port) as (player.simulator, _):
            expect(player.notice).to_be_empty()
            player.type("20#")
            player.sees("20 is too low")


class ClumsyChild:
    """Mixes the mouse, a finger and the keyboard, taps twice, and strays into the menu."""

    def __init__(self, player, random):
        self.player, self.random = player, random

    round = property(lambda self: self.player.station._current.round)
    prompt = property(lambda self: self.player.station._layers.prompt)
    screen = property(lambda self: self.player.station.snapshot.screen)

    def press(self, keys):
        for key in keys:
            control = self.player.control(key)
            # A child does not wait for a key to look usable.
            ways = [partial(control.tap, force=True), partial(control.click, force=True)]
            self.random.choice([*ways, partial(self.player.type, key)])()

    def play(self):
        """Returns the numbers that it meant to enter."""
        meant = []
        while not self.round.outcome:
            if self.random.random() < 0.15 and self.prompt.seconds > 1000:
                self.player.ask("Menu", until="MENU")
                self.player.think()
                self.press("*")
                self.player.think()
            turns_before = len(self.round.turns)
            keys = next_keys(self, self.random)
            if isinstance(self.prompt, AskNumber):
                meant.append(int(keys.strip("*#")))
                self.press(self.random.choice(["", "9*"]) + keys[:-1])
                keys = "#"
            self.press(keys[:-1])
            self.player.page.evaluate(TAP_TWICE, keys[-1])
            self.player.think()
            assert len(self.round.turns) >= turns_before, "a double tap skipped the ending"
        return meant


@pytest.mark.parametrize("mode", MODES)
def test_every_game_played_slowly_and_clumsily(sit_down, mode):
    player = sit_down(touch_screen(768, 1024), mode=mode, game={"dice": 1})
    meant = ClumsyChild(player, Random(mode)).play()
    if MODES[mode].charted:
        assert player.guesses == meant
    player.sees_the_picture()
