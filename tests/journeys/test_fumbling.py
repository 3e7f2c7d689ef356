"""Children tap twice, hold a key too long, and type on without looking."""

from random import Random

import pytest

from kiosk.game.modes import MODES
from kiosk.game.screens import Race
from tests.player import next_keys
from tools.gallery import TOURS, play


def state(table):
    return table.read(), table.round.record(), table.history.journal, table.room


@pytest.mark.parametrize(("settings", "steps"), TOURS, ids=range(len(TOURS)))
def test_opening_and_leaving_the_menu_changes_no_screen(set_up, settings, steps):
    table = set_up(**settings)
    for step in map(str.strip, steps.split(";")):
        if not step.startswith("= "):
            play(table, step)
        elif step[2:] not in NOT_AT_REST and not (table.banner or table.layers.motion.frame):
            before = state(table)
            table.hold("*")
            table.sees("MENU")
            table.press("*", gap=0.7)
            assert state(table) == before, step


# A key is down, time is running, or the menu itself is open.
NOT_AT_REST = {
    *("roll-peek", "anyone-there", "demo", "demo-guess", "goodbye", "pin-wrong", "race-running"),
    *("menu", "menu-more", "menu-last", "end-round", "typed-on", "one-game", "lesson-menu"),
}


def test_holding_star_does_not_finish_a_race(set_up):
    table = set_up(mode="race")
    table.press("99#")
    table.hold("*")
    table.leave(60)
    table.press("*")
    assert isinstance(table.screen, Race)
    assert (table.round.outcome, table.stored()) == (None, [])


def test_holding_star_does_not_cancel_goodbye(table):
    table.menu("89")
    table.hold("#")
    table.menu("1")
    table.sees("GOODBYE")
    table.wait(5)
    assert table.exit_status == 80


@pytest.mark.parametrize("seconds", [125, 500])
def test_holding_star_opens_the_menu_of_an_idle_kiosk(table, seconds):
    table.press("30#50#2")
    table.leave(seconds)
    table.menu("*")
    table.sees("GUESS 2 2" if seconds < 150 else "ROLL DIE 1")


def test_typing_on_after_holding_star_too_long_loses_nothing(set_up):
    table = set_up(mode="classic")
    table.press("250#2")
    before = table.round.record(), table.history.class_number
    for guess in [*range(100), 250, 822, 890]:
        table.menu(f"{guess}#")
        if guess in range(10, 70):
            table.hold("#")  # even a heavy finger, once a digit has shown that nobody is looking
        assert (table.round.record(), table.history.class_number) == before, guess
        assert "GOODBYE" not in table.read()
        table.layers.close(*table.layers.open_layers[1:])


@pytest.mark.parametrize(("down", "gap"), [(0.1, 0.06), (0.1, 0.35), (1.2, 0.3), (2.5, 0.3)])
@pytest.mark.parametrize(
    ("mode", "keys", "twice", "words"),
    [
        ("roll", "30#30", "#", "CORRECT 30"),
        ("classic", "1#2#3#4#5#6#7#8#9#10", "#", "GOOD TRY!"),
        ("roll", "30#30##*", "#", "ROLL DIE 1"),
        ("race", "99", "#", "skip"),
        ("mind", "#", "1", "IS IT 24?"),
        ("scopes", "", "#", "search(0, 99)"),
        ("scopes", "", "1", "Roller: children"),
    ],
)
def test_a_double_tap_is_one_step(set_up, mode, keys, twice, words, down, gap):
    table = set_up(mode=mode)
    table.press(keys)
    table.wait(1)
    table.tap(twice, down, gap)
    table.tap(twice, 0.1, gap)
    while table.layers.motion.frame:
        table.wait(0.05)
    table.sees(words)


@pytest.mark.parametrize(
    ("keys", "words"), [("550", "tries 50 "), ("55", "LUCK-PROOF"), ("117", "READY?")]
)
def test_a_digit_that_chose_the_game_counts_again_only_if_typing_goes_straight_on(
    table, keys, words
):
    table.press("A")
    table.tap(keys, down=0.1, gap=0.2)
    table.sees(words)


def test_a_double_tap_on_a_game_leaves_no_digit_in_the_first_guess(table):
    table.press("A")
    table.tap("55", down=0.1, gap=0.2)
    table.wait(1)
    table.press("49")
    table.sees("tries 49 ")


def test_a_double_tap_that_skips_the_dice_stays_on_the_result(table):
    table.press("30#30")
    table.tap("#", gap=0.5)
    table.tap("##", gap=0.2)
    table.sees("CORRECT 30 in 1 guess")


def test_steady_tapping_still_gets_somewhere(table):
    table.press("30#50#20#30")
    seen = []
    for _ in range(10):
        table.tap("#", down=0.1, gap=0.3)
        seen.append(table.words)
    assert any("OF 3 HALVED" in words for words in seen)


def test_star_gives_the_rollers_their_turn_back_until_a_guess_is_begun(table):
    table.press("#*")
    table.sees("ROLL DIE 1")
    table.press("#5***")
    table.sees("I ROLLED IT")
    assert table.stored() == []


@pytest.mark.parametrize("mode", MODES)
def test_slow_and_clumsy_children_store_the_round_that_brisk_ones_do(set_up, mode):
    def round_by(clumsy):
        table, ideas, fingers = set_up(mode=mode), Random(1), Random(2)
        # A round whose ending can still be undone is stored only once that is accepted.
        while not table.round.outcome or table.prompt.undoable:
            for key in next_keys(table, ideas):
                prompt = table.prompt
                if clumsy and prompt.seconds > 1000:
                    table.leave(fingers.choice([1, 20, 110]))
                    if fingers.random() < 0.3:
                        table.menu("*")
                table.press(key, down=fingers.uniform(0.1, 1.5) if clumsy else 0.03)
                if clumsy and table.prompt is not prompt and not table.prompt.longest:
                    table.tap(key)
        return table.stored()

    assert round_by(clumsy=True) == round_by(clumsy=False) != []


def test_a_double_tap_does_not_cover_the_news_that_nothing_fits(set_up):
    table = set_up(mode="mind")
    table.press("#11111")
    table.wait(1)
    table.tap("11", down=0.08, gap=0.15)
    table.sees("NO NUMBER FITS")


def test_a_third_key_is_ignored_while_two_are_leant_on(set_up):
    """These three share no row or column, so no ghost key gives the third away."""
    table = set_up(game={"dice": 4})
    for key in "159":
        table.wires.keypad.press(key)
        table.wait(0.1)
    assert table.prompt.typed == "15"
