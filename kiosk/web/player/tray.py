"""The page's dice tray: the dice under the cup, and the line that a reader sends for each."""

from random import randrange

from msgspec import Struct

from kiosk.station.snapshot import Cup, Snapshot
from kiosk.words import tr, trn


class Throw(Struct, frozen=True):
    face: str  # This is what is printed on the die.
    line: bytes


def throw(format: str, digit: int, tens: bool) -> Throw:
    if format == "pixels":
        return Throw(str(digit), b"  Roll state: ON_FACE value: %d\r\n" % (digit + 1))
    if format == "percentile" and tens:
        return Throw(f"{digit}0", b"ROLL %d0\r\n" % digit)
    return Throw(str(digit), b"ROLL %d\r\n" % (digit or 10))


def describe(format: str, snapshot: Snapshot) -> dict[str, object]:
    """A face is empty for a die that is not rolled yet, or that must stay hidden."""
    cup, room = snapshot.cup, snapshot.room
    digits = cup.digits or ""
    if not digits and room.secret is not None:  # The round has ended, and no die was entered.
        digits = str(room.secret).zfill(cup.count)
    if room.paused:  # The Guessers may be looking on, so the cup goes down and stays down.
        digits = ""
    faces = [throw(format, int(digit), _is_tens(cup, n)).face for n, digit in enumerate(digits)]
    return {
        "faces": faces + [""] * (cup.count - len(faces)),
        "rolled": cup.rolled,
        "liftable": bool(faces),
        "revealed": room.outcome is not None,
    }


def roll(format: str, cup: Cup) -> bytes:
    """The reader's line for the next die. The die appears once the game has heard that line."""
    return throw(format, randrange(10), cup.open and _is_tens(cup, cup.rolled)).line


def note(snapshot: Snapshot) -> str:
    cup, secret = snapshot.cup, snapshot.room.secret
    if secret is not None:
        return tr("It was {secret}", secret=secret)
    if cup.digits is None:
        return tr("No peeking until the round is over!")
    if not cup.rolled:
        return tr("Roll in secret!") if cup.open else tr("No dice under the cup")
    if cup.rolled == cup.count and not snapshot.room.paused:
        return tr("Lift the cup and look!")
    return trn("{rolled} of {n} die in", "{rolled} of {n} dice in", cup.count, rolled=cup.rolled)


def _is_tens(cup: Cup, place: int) -> bool:
    return (cup.count - place) % 2 == 0
