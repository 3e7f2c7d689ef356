"""Every screen, reached through the keypad with four dice and the widest numbers.

To record the pictures again after a change: python -m tools.gallery
"""

import logging
import shutil
import tempfile
from functools import cache
from pathlib import Path

from PIL import Image

from hardware.keys.debounce import HOLD
from hardware.stick import SaveReply
from kiosk.render import render
from kiosk.settings import results
from kiosk.testing import as_image
from tools.playing.builder import Build
from tools.playing.stick_service import Service
from tools.playing.table import OpenTable

PICTURES = Path(__file__).parents[1] / "tests" / "render" / "screens"
SCALE = 3

# A tour is its settings, then steps. A step is keys to tap, "hold #", seconds to wait, a line from
# the reader, or "= name" to take a picture.
TOURS = [
    (
        {"game": {"dice": 4}, "reader": {"port": "loop://"}},
        "= roll-start; 88; = roll-half; reader 42; = roll-again; 80; = roll-ready; down 9;"
        "= roll-peek; up 9; #; = hand-over; 9000; = typing; 0; = typing-too-long; #;"
        "= out-of-range; 9000#; = too-high; 5000#; = too-low; 4000#; = ruled-out; hold #; = hint;"
        "hold #; = hint-again; 8879#8881#; = one-left; hold #; = hint-one-left; 8880#; = correct;"
        "#; = replay-off-centre; #; = replay-halved; ###; = replay-found; ##; = coach",
    ),
    (
        {},
        "= two-dice-start; 30#5; = two-dice-typing; 0#; = two-dice-too-high; 20#;"
        "= two-dice-too-low; wait 121; = anyone-there; wait 30; = demo; wait 8; = demo-guess; 1;"
        "#; = kiosk-rolled; hold *; = menu; #; = menu-more; #; = menu-last; 9; = no-fault; *7;"
        "= chart-empty; #2; = end-round; 0; = typed-on; **; button 4; = button-ignored",
    ),
    (
        {"game": {"show_range": False}},
        "30#50#; = range-hidden; hold #; = hint-hidden; 100#; = refused-hidden",
    ),
    (
        {"game": {"mode": "classic"}},
        "= classic-start; 1#2#3#4#5#6#7#8#9#; = classic-verdict; 10; = classic-typing; #;"
        "= classic-lost; #*; = coach-no-halving",
    ),
    (
        {},
        "62#; hold #; hold #; 49#; hold #; hold #; 74#62#; #*; = coach-hinted; #; hold *; 7;"
        "= class-chart-hinted",
    ),
    (
        {"game": {"mode": "luckproof", "dice": 4}},
        "= luckproof-start; 9997#1#9990#9988#9989#9986#2#9000#8000#7000#100#; halve;"
        "= luckproof-correct; #; = ladder-missed; #; = ladder-costliest; ##; = ladder-try-again; 1;"
        "= luckproof-proof; **#; halve; #; = ladder-earned; #; = ladder-top; *; hold *; 7;"
        "= class-chart",
    ),
    (
        {"game": {"mode": "luckproof"}},
        "*; = ladder-choose; 2; hold #; = ladder-hint-price; halve; ##; = ladder-next; #;"
        "= ladder-climbed; 10; = ladder-typing; #; = ladder-verdict;"
        "20#; = ladder-verdict-hint",
    ),
    (
        {"game": {"mode": "luckproof"}},
        "40#65#80#88#92#96#94#93#; ##; = ladder-near; #1*; = replay-near",
    ),
    ({}, "62#49#10#20#30#40#74#62#; #*; = coach-wrong-way; #; = coach-after-wrong-way"),
    (
        {"game": {"mode": "luckproof", "dice": 1}},
        "hold #; hold #; halve; #; = ladder-hinted; #1*; = replay-hinted",
    ),
    (
        {"game": {"dice": 4}},
        "8097#8097; tap #; wait 0.2; = win-tumbling; wait 0.3; = win-landing; wait 0.3;"
        "= win-landed; wait 1; #; = first-guess",
    ),
    (
        {"game": {"mode": "scopes", "dice": 4}},
        "= scopes-cast; #; = search-calls; #; = mean-asks; 9999; = mean-typing; #; = mean-retry;"
        "1#; = mean-helped; 5000#; = roller-returns; #; = search-which-bound; 2;"
        "= search-other-bound; 1; = search-new-bound; 1000; = search-typing; #;"
        "= search-bound-retry; 5000#; = search-tightened",
    ),
    (
        {"game": {"mode": "scopes", "dice": 4}},
        "123#; = under-the-cup; ##; = mean-returns; #; = roller-asks; 2; = search-moves; ###3;"
        "= search-returns",
    ),
    (
        {"game": {"mode": "mind", "dice": 4}},
        "#; = mind-asks; 2; = mind-asks-again; 2222222222222; = nothing-fits; 10000#;"
        "= slip-out-of-range; 8888; = slip-typing; #; = slip-found; ##23; = mind-found",
    ),
    (
        {"game": {"mode": "race", "dice": 4}},
        "= race-dice; 9999; = race-ready; #; wait 2; = race-running; #; = race-finished; #;"
        "= race-worst; #; = race-tie; #; = race-near-tie; #; = growth-halving; #;"
        "= growth-counting; #; = growth-random; ###; = race-moral",
    ),
    (
        {"teacher": {"pin": "1234"}},
        "3; hold *; 811; = pin; 11#; = pin-wrong; wait 3; 1234#; = teacher; #; = teacher-2; #;"
        "= teacher-3; 2; = new-class; *3; = teacher-dice; 4; = dice-changed; 0; = teacher-more;"
        "*6; = teacher-mode; *81111#2222#; = pin-not-changed; #8; = pin-new; 11111;"
        "= pin-too-long; #; = pin-refused; #8; hold #; = pin-removed; #81111#1111#; wait 1;"
        "= pin-changed; #7; = test-border; #159#D; = test-parts; hold *; 81111#1; = paused;"
        "hold #; hold *; 81111#9; = shut-down; hold #; = goodbye",
    ),
    (
        {},
        "save; = stick-saving; *; = stick-offered; stick saved; = stick-saved; stick no report;"
        "= stick-no-report; stick no stick; = stick-none; stick two sticks; = stick-two;"
        "stick format; = stick-format; stick locked; = stick-locked; stick full; = stick-full;"
        "stick pulled; = stick-pulled; stick failed; = stick-failed; stick no service;"
        "= stick-no-service",
    ),
    (
        {},
        "hold D; = lessons; 1; = lesson-start; hold #; = lesson-bet; A#; = lesson-menu; hold 2;"
        "= lesson-first-step; D; hold D; = lesson-try; #30#90#B; 30##; = lesson-replay; ##;"
        "= lesson-coach; #55#55##; = lesson-luck; A7; = lesson-not-yet; hold D; = lesson-trick;"
        "hold D; = lesson-slide; hold D; hold D; #987##; = lesson-race; #; = lesson-worst; hold D;"
        "= lesson-exit; hold D; A#4; = lesson-end",
    ),
    (
        {},
        "30#; hold D; 1; = lesson-start-ends-round; hold #; hold D; #30#; hold D; #;"
        "= lesson-no-round; A#4; = lesson-end-ends-round",
    ),
    ({"game": {"one_game": True}}, "hold *; 2; = one-game"),
    (
        {},
        "down D; *; wait 11; = stuck-key; hold *; 9; = fault-explained; **30#30#; up D; down D; *;"
        "wait 11; = fault-over-a-card",
    ),
]

WITHOUT_ROW_2 = "hold 1; wait 2; 1; leave 20; 9*0#23; leave 40; 78"

# These begin as a station installed from the card kit does.
SET_UP_TOURS = [
    (
        {"teacher": {"pin": "8888"}},
        "= set-up-picture; hold 1; = set-up-let-go; wait 2; = set-up-keys; 158*0#; = set-up-slip;"
        "1; hold 1; wait 2; 159*0#; = set-up-language; answer 1; = set-up-picture-again;"
        "answer #; = set-up-any-buttons; answer #; = set-up-buttons;"
        "button 012345678; = set-up-last-button; answer #; = set-up-dead-button; answer #;"
        "= set-up-sound; answer *; = set-up-no-sound; answer #; = set-up-reader; answer #;"
        "wait 1; = set-up-roll; reader 10; = set-up-face; answer *; = set-up-wrong-face; answer #;"
        "= set-up-pen; answer #; = set-up-pin; answer *; = set-up-done; answer #; hold *;"
        "88888#0; set-up; = set-up-again",
    ),
    ({}, "hold 1; wait 2; 1; leave 230; = set-up-unheard; leave 300; = set-up-waiting"),
    ({}, "hold 1; answer 159*0#1#*#; unplug; answer #; wait 4; = set-up-no-reader"),
    ({}, "hold 1; answer 159*0#1#####; = set-up-no-ground"),
    ({}, "jam 3; hold 1; answer 159*0#1##; = set-up-stuck-button"),
    ({}, "hold 1; answer 159*0#1#*##; wait 1; reader 7; answer #; = set-up-still-die"),
    ({}, f"{WITHOUT_ROW_2}; A; = set-up-loose-wire"),
    ({}, f"{WITHOUT_ROW_2}; leave 20; = set-up-loose-wire-or-spare"),
]

# These take no picture. They pass the wordings that the others miss, to be proofread.
DETOURS = [
    ({}, "30#10#30#; #*#; 30#50#30#; #*"),
    ({}, "hold D; 2; hold #; hold D; hold D; hold D; hold D; hold D"),
    ({}, "30#4B; C; button 1; hold #; ##"),
    (
        {"game": {"mode": "mind"}, "reader": {"port": "loop://"}},
        "button 1; reader 4; *#; button 1; B",
    ),
    ({"game": {"mode": "scopes", "dice": 1}}, "23#; button 1; next until over; #"),
    ({"game": {"dice": 1}}, "4#4#; ##; button 11"),
    ({"game": {"dice": 1}}, "7#4#; hold #; hold #; 7##*"),
    ({"game": {"dice": 1}}, "8#4#7#9#8#; #*"),
    ({"game": {"mode": "classic", "show_range": False}}, "0#; hold #; hold #"),
    ({"game": {"mode": "scopes", "dice": 4}}, "1##; #4999#1; 12; 1#1#4998#; #1#1#"),
    ({}, "30#50#60#30#; #*"),
    ({"browser": True, "reader": {"port": "loop://"}}, "reader 4; 2; ask peek; ask hide; #; #"),
    ({}, "hold D; 1; hold #; ##; hold D"),
    ({}, "hold *; 802#3"),
    ({}, "hold *; 84#5#01*; wait 1; 9*; stall; 5#2*; 9; wait 3; *8; 1111#1111#; wait 3"),
]


def play(table, step):
    verb, _, what = step.partition(" ")
    if verb == "hold":
        table.hold(what)
    elif verb in ("down", "up"):
        (table.wires.keypad.press if verb == "down" else table.wires.keypad.release)(what)
        table.wait(HOLD + 0.1 if verb == "down" else 1)
    elif verb == "tap":  # without waiting for any motion to end
        table.tap(what)
    elif verb == "ask":
        table.ask(what)
    elif verb == "button":
        table.buttons(what)
    elif verb == "jam":
        table.wires.buttons.press(what)
    elif verb == "wait":
        table.wait(float(what))
    elif verb == "leave":
        table.leave(float(what))
    elif verb == "answer":
        table.answer(what)
    elif verb == "unplug":
        table.wires.reader.unplug()
    elif verb == "stall":  # as a card that never finishes a write
        table.history.poll = lambda now: 60
    elif verb == "set-up":
        table.choose("Set-up")
    elif verb == "save":
        table.service = Service(table)
        table.service.ask()
    elif verb == "stick":
        table.service.ask()
        table.service.answer(SaveReply(what, "d10-kiosk-888"))
    elif verb == "reader":
        table.roll(what)
    elif verb == "next":
        while not table.round.outcome:
            table.press("#")
    elif verb == "halve":
        while not (round := table.round).outcome:
            table.press(f"{round.remaining.middle}#")
    else:
        table.press(step)


@cache
def _walk():
    stops, snapshots = {}, []
    for settings, steps in TOURS + SET_UP_TOURS + DETOURS:
        with tempfile.TemporaryDirectory() as folder:
            new = (settings, steps) in SET_UP_TOURS
            if new:
                Path(folder, results.WANTED).touch()
            table = (Build if new else OpenTable)(Path(folder), **settings)
            snapshots.append(table.station.snapshot)
            table.station.watchers.append(snapshots.append)
            for step in map(str.strip, steps.split(";")):
                if step.startswith("= "):
                    table.read()
                    stops[step[2:]] = (table.screen, table.banner)
                else:
                    play(table, step)
            table.close()
    return stops, snapshots


def tour():
    """Name to screen and banner."""
    return _walk()[0]


def passed():
    """Every screen and banner on the way, on the panel or on the room's screen."""
    return [(shown.screen, shown.banner) for s in _walk()[1] for shown in (s, s.room)]


def picture(screen, banner):
    return as_image(render(screen, banner)).resize(
        (128 * SCALE, 64 * SCALE), Image.Resampling.NEAREST
    )


if __name__ == "__main__":
    logging.disable(logging.WARNING)  # The tours cause faults on purpose.
    screens = tour()
    shutil.rmtree(PICTURES, ignore_errors=True)
    PICTURES.mkdir()
    for name, shown in screens.items():
        picture(*shown).save(PICTURES / f"{name}.png", optimize=True)
    images = [f'<img src="{name}.png" title="{name}" alt="{name}" width="256">' for name in screens]
    (PICTURES / "README.md").write_text("# Every screen\n\n" + "\n".join(images) + "\n")
