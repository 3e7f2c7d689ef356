"""What earlier releases stored still counts. Each release's own code wrote its folder here.

The teacher chose four dice, no sound and the PIN 2468. The first release had no set-up.
"""

import shutil
from pathlib import Path

import pytest

from kiosk.settings import check, load

WIRING = check(
    {
        "teacher": {"pin": "7395"},
        "display": {"address": 0x3D, "controller": "sh1106", "rotate": 180},
        "keypad": {"rows": [21, 20, 16, 12], "columns": [19, 13, 6, 5]},
        "buttons": {"pins": [25, 24, 8, 7, 26, 23, 22, 27, 17, 4]},
        "buzzer": {"pin": False},
        "reader": {"port": "auto", "baud": 115200},
    }
)
WITH_SET_UP = ["b89d10c", "3b03a84"]
RELEASES = ["532de49", *WITH_SET_UP]


def upgrade(card, release):
    shutil.copytree(Path(__file__).with_name(release), card.data, dirs_exist_ok=True)
    return card.file.read_text()


@pytest.mark.parametrize("release", RELEASES)
def test_all_of_it_counts_at_every_start_and_after_an_edit_elsewhere(card, release):
    text = upgrade(card, release)
    for content in (text, text, text + "[projector]\nhdmi = true"):
        card.write(content).start()
        assert (card.game.dice, card.game.sound, card.pin, card.advice) == (4, False, "2468", "")
        assert release not in WITH_SET_UP or card.settings == WIRING


@pytest.mark.parametrize("release", WITH_SET_UP)
@pytest.mark.parametrize("starts_first", [True, False], ids=["later", "with the upgrade"])
def test_writing_a_default_overrules_it(card, release, starts_first):
    text = upgrade(card, release)
    if starts_first:
        card.start()
    text = text.replace("[display]", 'dice = 2\n[display]\ncontroller = "ssd1306"\nrotate = 0')
    for _ in range(2):
        display = card.write(text).start().settings.display
        assert (display.controller, display.rotate, card.game.dice) == ("ssd1306", 0, 2)
        assert (card.settings.keypad, card.game.sound) == (WIRING.keypad, False)


@pytest.mark.parametrize("release", RELEASES)
def test_its_last_good_copy_stands_in(card, release):
    upgrade(card, release)
    settings = card.write("oops").start().settings
    assert (settings.teacher.pin, settings.display.address) == ("7395", 0x3D)
    assert (card.game.dice, card.pin) == (4, "2468")


def test_a_copy_does_not_bring_back_its_releases_defaults(card):
    upgrade(card, "b89d10c")
    assert '"idle_seconds":120' in (card.data / "last-good-settings.json").read_text()
    assert card.write("oops").start().game.idle_seconds is None


def test_a_locked_game_stays_locked_until_the_teacher_chooses_another(card):
    upgrade(card, "3b03a84")
    assert load(card.file, card.data).with_choices().game.mode == "luckproof"
    for _ in range(2):
        assert (card.start().game.one_game, card.game.mode) == (True, "luckproof")
    card.start(mode="race")
    assert (card.start().game.one_game, card.game.mode) == (True, "race")
