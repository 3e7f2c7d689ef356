"""Rules that hold for any play at all. These skip the wires, to try thousands of keys."""

import math
import re
import tempfile
from pathlib import Path
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hardware.events import Held, Pressed, Released, Rolled
from kiosk.game import coach
from kiosk.game.modes import MODES
from kiosk.game.round import Round
from kiosk.game.rules import Range, Verdict, judge
from kiosk.game.screens import Dark, Question
from kiosk.game.script import Script
from kiosk.game.strategies import halving, score
from tests.render.proofread import keys_named, misprints
from tools.playing.table import OpenTable

KEYS = dict(zip(Verdict, "123", strict=True))
ENDLESS = 500  # answers; Hypothesis would go on retrying a round that had timed out


def start(mode, dice):
    round = Round(mode, Range.of_dice(dice))
    return round, Script(MODES[mode].play(round), Random(0))


@given(st.integers(1, 3), st.randoms(use_true_random=True))
def test_luckproof_keeps_the_larger_side_and_never_lies(dice, random):
    round, script = start("luckproof", dice)
    said = []
    while not round.outcome:
        among = round.remaining if random.random() < 0.7 else round.whole
        guess = random.randint(among.low, among.high)
        script.answer(guess)
        said.append((guess, script.prompt.screen().title))
        assert len(said) < ENDLESS
    assert all(verdict == judge(guess, round.secret) for guess, verdict in said)
    assert round.turns[-1].before.size == 1
    assert all(2 * turn.after.size >= turn.before.size - 1 for turn in round.turns)
    assert len(round.turns) >= round.whole.guarantee


def answer_as_roller(round, script, answer):
    script.answer("#")
    while isinstance(screen := script.prompt.screen(), Question):
        script.answer(KEYS[answer(screen.guess)])
        assert len(script.answers) < ENDLESS


@pytest.mark.parametrize(("dice", "bound"), [(1, 4), (2, 7), (3, 10), (4, 14)])
def test_mind_finds_every_secret_within_the_bound(dice, bound):
    for secret in range(10**dice):
        round, script = start("mind", dice)
        answer_as_roller(round, script, lambda guess, secret=secret: judge(guess, secret))
        assert (round.outcome, round.secret) == ("won", secret)
        assert len(round.turns) <= bound


@given(st.integers(0, 99), st.randoms(use_true_random=True))
def test_mind_names_an_answer_that_really_was_wrong(secret, random):
    round, script = start("mind", 2)
    answer_as_roller(round, script, lambda _: random.choice([Verdict.TOO_HIGH, Verdict.TOO_LOW]))
    script.answer(secret)
    text = " ".join(script.prompt.screen().lines)
    guess, heard, truth = re.fullmatch(r"You said (\d+) was (.+), but it was (.+)\.", text).groups()
    assert (int(guess), heard) in [(turn.guess, turn.verdict.words) for turn in round.turns]
    assert heard != truth == judge(int(guess), secret).words


def mash(table, random):
    """One thing that a child might do, as events."""
    key = random.choice("#####1122334567890*A")
    chance = random.random()
    if chance < 0.03:
        table.clock.now += random.choice([1, 30, 200])
        return []
    if chance < 0.08:
        face = random.choice([None, *range(10)])
        return [Rolled(face, face, "reader")]
    if chance < 0.25:
        middle = table.round.remaining.middle + random.randint(-1, 1)
        return [event(key) for key in f"{abs(middle)}#" for event in (Pressed, Released)]
    return [Pressed(key), *[Held(key)] * (chance < 0.35), Released(key)]


@pytest.mark.parametrize("mode", MODES)
@settings(max_examples=8)
@given(dice=st.sampled_from([4, 1, 2, 3]), seed=st.integers())
def test_no_keys_crash_a_mode_misprint_a_screen_or_hide_the_menu(mode, dice, seed):
    random = Random(seed)
    with tempfile.TemporaryDirectory() as folder:
        table = OpenTable(Path(folder), mode, game={"dice": dice})
        station, seen, proofread = table.station, set(), set()
        for _ in range(12):
            for _ in range(random.randrange(120)):
                table.clock.now += random.choice([0.1, 1])
                station.step(table.clock.now, *mash(table, random))
                screen, banner = table.screen, table.banner
                waits_for_a_key = table.prompt.seconds == math.inf
                seen.add(repr(screen))
                if (shown := (repr(screen), banner, waits_for_a_key)) in proofread:
                    continue
                proofread.add(shown)
                assert misprints(screen) == []
                is_moving = getattr(screen, "tumble", None)  # A win's motion ends by itself.
                if screen != Dark() and waits_for_a_key and not is_moving:
                    assert keys_named(screen, banner or "A fault"), screen
            station.step(table.clock.now, Pressed("*"), Held("*"), Released("*"))
            assert table.screen.title in ("MENU", "GOODBYE")
            station.step(table.clock.now, Pressed("*"), Released("*"))
        table.close()
    assert len(seen) > 10


@given(st.integers(1, 4), st.randoms(use_true_random=True))
def test_the_coach_promises_only_what_the_round_bears_out(dice, random):
    round, script = start("luckproof", dice)
    while not round.outcome:
        left = round.remaining
        near = [n for n in range(left.low, left.high + 1) if left.halved_by(n)]
        script.answer(random.choice([left.middle, near[0], near[-1]]))
        assert len(script.answers) < ENDLESS
    replay = Script(coach.replay(round), Random(0))
    replay.answer("*")
    summary = replay.prompt.screen()
    assert summary.title == f"{len(round.turns)} OF {len(round.turns)} HALVED"
    assert "halving" not in " ".join(summary.lines).lower()
    (most,) = re.findall(r"exact middle, (\d+) guesses are enough", summary.lines[-1])
    assert int(most) == score(halving, round.whole).worst
    if len(round.turns) > int(most):
        assert any(turn.guess != turn.before.middle for turn in round.turns)
