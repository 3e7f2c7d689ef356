"""Puts each event, and each line from the dice reader, into one line of text for a maker.

The doctor prints these, and the simulator shows them beside its wires. They are not translated.
"""

from hardware.events import Event, Fault, Held, Pressed, Recovered, Released, Rolled
from hardware.reader.faces import ReaderLine
from hardware.reader.lines import LONGEST_LINE
from hardware.reader.suggestions import face, other_format, other_speed
from hardware.settings import Reader

SHOWN_BYTES = 60


def describe_event(event: Event) -> str:
    match event:
        case Pressed():
            return f"Key {event.key} pressed"
        case Held():
            return f"Key {event.key} held"
        case Released():
            return f"Key {event.key} released"
        case Rolled(part="buttons"):
            return f"Dice button {event.digit} pressed"
        case Rolled():
            return f"Reader rolled {face(event) or 'a face that the die does not have'}"
        case Fault():
            return f"{event.brief}: {event.advice}"
        case Recovered():
            return f"{event.part.capitalize()} works again"


def describe_line(line: ReaderLine, settings: Reader) -> str:
    """Say what the reader sent and, if that was no roll, why it did not count."""
    sent = f'Reader sent "{printable(line.text)}"'
    match line.ignored:
        case None:
            return sent
        case "cut":
            return (
                "Reader sent a line, which did not count: it began before the port was open, or "
                f"is over {LONGEST_LINE} bytes long"
            )
        case "slow":
            why = "[reader] pattern took too long on it"
        case "resting":
            why = "it repeats the last roll within [reader] repeat_gap"
        case "unknown":
            why = _why_unknown(line.text, settings)
    return f"{sent}, which did not count: {why}"


def printable(data: bytes) -> str:
    """Spell out any byte that is not plain text, so that it cannot control a terminal."""
    text = data[:SHOWN_BYTES].decode("latin-1").encode("unicode_escape").decode()
    return f"{text}..." if len(data) > SHOWN_BYTES else text


def _why_unknown(text: bytes, settings: Reader) -> str:
    if other := other_speed(settings, text):
        return f"it is not text. If every line is like this, try [reader] baud = {other.baud}"
    if settings.pattern:
        return "it does not match [reader] pattern"
    if other := other_format(settings, text + b"\n"):
        return f'it needs [reader] format = "{other.format}"'
    return f'it is not a roll in the "{settings.format}" format'
