"""The Wires panel in Chromium."""

from playwright.sync_api import expect


def test_it_starts_closed_and_has_a_link_only_while_it_is_open(sit_down):
    player = sit_down()
    page = player.page
    player.buttons("7")
    player.rolled(1)
    expect(page.locator("#wires")).to_be_hidden()
    expect(page.locator("#open-wires")).to_contain_text("shows the dice")
    with page.expect_websocket(lambda socket: socket.url.endswith("/wires")) as opened:
        player.wires()
    page.keyboard.down("5")
    expect(page.locator("#pins .lit", has_text="keypad").locator("span")).to_have_text(
        ["keypad row 2", "keypad column 2"]
    )
    page.keyboard.up("5")
    expect(page.locator("#log")).to_contain_text("Key 5 released")
    expect(page.locator("#log")).not_to_contain_text("Dice button 7")
    game, wires = (page.locator(part).bounding_box() for part in ("main", "#wires"))
    assert game["x"] + game["width"] <= wires["x"]
    with opened.value.expect_event("close"):
        page.locator("#log").press("Escape")
    expect(page.locator("#open-wires")).to_be_focused()
    assert "Key 5" not in page.content()


def test_below_the_game_it_leaves_room_for_the_screen(sit_down):
    player = sit_down({"viewport": {"width": 768, "height": 950}})
    before = player.page.locator("#panel").bounding_box()["height"]
    player.wires()
    assert player.page.locator("#panel").bounding_box()["height"] > before / 2


def test_it_pulls_plugs_and_sends_lines(sit_down):
    player = sit_down()
    page = player.page
    player.wires()
    for line in ("<b>boot</b>", "You rolled a 7!"):
        page.get_by_label("Send a line").fill(line)
        page.keyboard.press("Enter")
    player.rolled(1)
    expect(page.locator("#log")).to_contain_text('Reader sent "<b>boot</b>", which did not count')
    player.plug("Dice reader", False)
    player.sees("No dice reader")
    player.plug("Screen", False)
    expect(player.notice).to_contain_text("The screen is unplugged")
    expect(player.screen).to_be_empty()
    assert player.canvas().getchannel("A").getbbox() is None
    player.type("1#71#")
    player.plug("Screen", True)
    player.sees("CORRECT")
    player.sees_the_picture()
