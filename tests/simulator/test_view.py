"""What the player's page is sent, without a browser."""

import msgspec

from kiosk.web.player import view
from kiosk.web.player.labels import LABELS


def state(table):
    return view.describe(table.station.snapshot, table.settings, LABELS, b"", ())


def test_nothing_that_is_sent_depends_on_the_secret_until_it_is_found(set_up):
    table = set_up(page=True)
    sent = []
    for secret in ("12", "37"):
        table.press(f"{secret}#50#")
        sent.append(msgspec.json.encode(state(table)))
        table.ask("menu")
        table.press("1")
        table.ask("yes")
    assert b"50 is too high" in sent[0]
    assert sent[0] == sent[1]


def test_the_number_line_obeys_a_hidden_range(set_up):
    table = set_up(page=True, game={"show_range": False})
    table.press("30#50#")
    line = state(table)["line"]
    assert line["lit"] is None
    assert "band" not in line["html"]
    assert "49" not in line["html"]


def test_the_cup_shows_the_kiosks_own_roll_at_the_reveal(set_up):
    table = set_up(page=True)
    table.press("#")
    assert state(table)["tray"]["faces"] == ["", ""]
    secret = table.round.secret
    table.press(f"{secret}#")
    tray = state(table)["tray"]
    assert tray["revealed"]
    assert tray["faces"] == list(f"{secret:02}")


def test_menu_and_pause_keep_their_places_whatever_else_is_offered(set_up):
    table = set_up(page=True, game={"speech": True})
    for keys, first in [("", "Hint"), ("30", "Peek"), ("#", "Hint")]:
        table.press(keys)
        assert [word for _, word in state(table)["actions"]] == [first, "Menu", "Pause", "Repeat"]
