"""Turns a table of names and values into settings, or refuses it."""

import ipaddress
import re
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import msgspec
from msgspec.structs import replace

from hardware.pins import Wire, pin_table
from kiosk.settings import refusals
from kiosk.settings.sections import SECTIONS, Origin, Settings, SettingsError
from kiosk.settings.spellings import meanings, name_of
from kiosk.settings.stored import as_json
from kiosk.words import tr

Table = dict[str, dict[str, Any]]  # Values by their section and their key, as in the file.


def check(typed: dict[str, Any]) -> Settings:
    table: Table = {}
    for typed_section, keys in typed.items():
        section = name_of(typed_section)
        if section not in SECTIONS or not isinstance(keys, dict):
            raise SettingsError(refusals.unknown_section(section, keys))
        for typed_key, value in keys.items():
            key = name_of(typed_key)
            if key in table.setdefault(section, {}):
                setting = f"[{section}] {key}"
                raise SettingsError(tr("{setting} is there twice. Keep one.", setting=setting))
            table[section][key] = check_value(section, key, value)
    settings = msgspec.convert(table, Settings)
    _check_no_pin_is_shared(settings)
    lines = frozenset((section, key) for section, keys in table.items() for key in keys)
    return replace(settings, origin=Origin(lines))


def check_value(section: str, key: str, value: object) -> Any:
    """Return one value in the type that the program wants."""
    if key not in SECTIONS[section]:
        raise SettingsError(refusals.unknown_key(section, key, value))
    row, rule = SECTIONS[section][key], _RULES.get((section, key), lambda value: True)
    for meaning in meanings(section, key, value):
        with suppress(msgspec.ValidationError, ValueError, OverflowError, re.error):
            converted = msgspec.convert(meaning, row.type)
            is_offered = not row.control or converted in (*row.control.values, row.default)
            if is_offered and rule(converted):
                return converted
    raise SettingsError(refusals.wrong_value(section, key, value))


def as_table(settings: Settings) -> Table:
    """Return the file's lines, with a line for any other value that is not the default."""
    table: Table = {section: {} for section in SECTIONS}
    for section, rows in SECTIONS.items():
        for key, row in rows.items():
            value = getattr(getattr(settings, section), key)
            if (section, key) in settings.origin.lines or value != row.default:
                table[section][key] = as_json(value)
    return table


def _check_no_pin_is_shared(settings: Settings) -> None:
    first_wire_on: dict[int, Wire] = {}
    for wire in pin_table(settings):
        if (first := first_wire_on.setdefault(wire.bcm, wire)) is not wire:
            message = tr(
                "GPIO pin {pin} is used twice: for {one} in {here} and for {other} in {there}. "
                "Each needs a pin of its own.",
                pin=wire.bcm,
                one=first.name,
                here=f"[{first.part}]",
                other=wire.name,
                there=f"[{wire.part}]",
            )
            raise SettingsError(message)


def _is_usable(pattern: str) -> bool:
    # The reader's library writes out every repeat, so a huge count would use up the Pi's memory.
    return re.compile(pattern).groups > 0 and not re.search(r"\{[1-9]\d{3}", pattern)


# These are the rules that a type cannot state. A bad value returns false or raises.
_RULES: dict[tuple[str, str], Callable[[Any], object]] = {
    ("buttons", "pins"): lambda pins: len(pins) in (0, 10),
    ("reader", "pattern"): lambda pattern: not pattern or _is_usable(pattern),
    ("projector", "address"): ipaddress.ip_address,
}
