"""Works out the order of a keypad's wires from the pins that its keys join.

A keypad's plug has a contact for each row and then one for each column. Every way of joining those
to the Pi's pins predicts which two pins each key joins. The set-up keeps the ways
that fit every key pressed so far.
"""

from collections.abc import Mapping, Sequence, Set
from itertools import permutations

from hardware.events import LAYOUT
from hardware.settings import Keypad

Plug = tuple[int, ...]  # A plug lists the GPIO that each of its contacts reaches.

ROWS = len(LAYOUT)
# Each key joins two contacts of the plug: its row's and its column's.
CONTACTS = {key: (r, ROWS + c) for r, row in enumerate(LAYOUT) for c, key in enumerate(row)}


def labels(columns: int) -> str:
    """Return the keys of a keypad with this many columns, in reading order."""
    return "".join(row[:columns] for row in LAYOUT)


def joins(key: str, plug: Plug) -> frozenset[int]:
    """Return the two GPIOs that this key joins."""
    return frozenset(plug[contact] for contact in CONTACTS[key])


def probed(name: str) -> frozenset[int]:
    """Return the two GPIOs in a name that `KeypadProbe` gave to a key, such as "5-12"."""
    return frozenset(map(int, name.split("-")))


def plugs(pins: Sequence[int], columns: int, joined: Mapping[str, Set[int]]) -> list[Plug]:
    """Return every way to plug a keypad into these pins that fits what the pressed keys joined."""
    found: list[Plug] = list(permutations(pins, ROWS + columns))
    for key, pair in joined.items():
        row, column = CONTACTS[key]
        found = [plug for plug in found if plug[row] in pair and plug[column] in pair]
    return found


def as_settings(plug: Plug) -> Keypad:
    return Keypad(rows=plug[:ROWS], columns=plug[ROWS:])
