"""The language can change at any key of any game, and nothing else does."""

from itertools import cycle
from random import Random

import pytest

from kiosk.game.modes import MODES
from kiosk.render.sentences import spoken
from kiosk.words import LANGUAGES, language
from tests.player import next_keys


def change_to(table, code):
    """As the teacher does it, and then back to the round."""
    table.menu(f"803{list(LANGUAGES).index(code) + 1}**")


@pytest.mark.parametrize("mode", MODES)
def test_changing_language_after_every_key_loses_nothing(set_up, mode):
    changed, control = (set_up(mode=mode, game={"dice": 1}) for _ in range(2))
    random, codes = Random(3), cycle(["es", "fr", "de", "en"])
    while not control.stored():
        for key in next_keys(control, random):
            for table in (changed, control):
                table.press(key)
                if table.prompt.seconds < 1:  # the race, which would run on meanwhile
                    table.wait(10)
            change_to(changed, code := next(codes))
            changed.read()
            assert changed.screen == control.screen
            assert changed.prompt.typed == control.prompt.typed
            assert changed.station.snapshot.words == spoken(control.screen, language(code))
    assert changed.stored() == control.stored()


def test_a_round_and_its_half_typed_guess_resume_in_another_language(set_up, tmp_path):
    table = set_up(tmp_path, game={"language": "fr"})
    table.press("30#50#2")
    table.close()
    table = set_up(tmp_path, game={"language": "es"})
    table.press("0#")
    assert table.station.snapshot.words.startswith("20 es demasiado bajo. Quedan de 21 a 49.")
    table.press("30#")
    assert [record.guesses for record in table.stored()] == [(50, 20, 30)]
