"""The other ways in which people write a setting, where each has only one meaning."""

import re
from collections.abc import Iterator

from kiosk.settings.control import NO, YES
from kiosk.settings.sections import CONTROLS, SECTIONS

_LIST_ITEM = re.compile(r"(?:gpio ?|bcm ?)?[^\s,;\[\]]+")


def name_of(typed: str) -> str:
    """Turn `Show range` or `show-range` into `show_range`."""
    return re.sub(r"[\s-]+", "_", typed.strip().lower())


def meanings(section: str, key: str, value: object) -> Iterator[object]:
    """Yield what a value may mean, likeliest first. The caller takes the first that is allowed."""
    if (section, key) == ("reader", "port"):
        yield _serial_port(value)
        return
    yield value
    if key == "pattern":  # Every character of a pattern matters.
        return
    if section == "teacher" and type(value) is int:
        yield str(value)
    is_switch = isinstance(SECTIONS[section][key].default, bool)
    if is_switch and _number(value) in (0, 1):
        yield _number(value) == 1
    if isinstance(value, list):
        yield [_number(item) for item in value]
    elif not isinstance(value, str):
        yield _number(value)
    elif value.strip():  # Spaces must not pass for "", which would take the PIN away.
        yield from _meanings_of_text(key, value.strip().lower())


def _serial_port(value: object) -> object:
    """Any text is allowed as a port, so the words with a meaning are picked out first."""
    if not isinstance(value, str):
        return "" if value is False else value
    word = value.strip().lower()
    if word in NO:
        return ""
    return word if word == "auto" else value.strip()


def _meanings_of_text(key: str, text: str) -> Iterator[object]:
    yield text
    yield _number(text)
    yield [_number(item) for item in _LIST_ITEM.findall(text)]
    if text in YES + NO:
        yield text in YES
    if key == "controller":
        yield _squashed(text)
    if key in CONTROLS:  # A game or a language may be written as the screen names it.
        for name, words in CONTROLS[key].values.items():
            if isinstance(name, str) and _squashed(text) in (name, _squashed(words)):
                yield name


def _number(value: object) -> object:
    """Return 3 for "3", "0x03", "GPIO 3" or 3.0, and anything else unchanged."""
    if isinstance(value, str):
        text = re.sub(r"^(gpio|bcm) ?", "", value.strip().lower())
        if re.fullmatch(r"0x[0-9a-f]+", text):
            return int(text, 16)
        if re.fullmatch(r"[0-9]+(\.[0-9]+)?", text):
            value = float(text)
    return int(value) if isinstance(value, float) and value.is_integer() else value


def _squashed(text: str) -> str:
    """Keep only letters and digits, so that "Roll & Guess" and "roll and guess" are the same."""
    return re.sub(r"[\W_]|\band\b", "", text.lower())
