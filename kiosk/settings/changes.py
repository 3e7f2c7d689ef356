"""The one rule for a setting that was changed both on the kiosk and in the file: the later wins.

A Pi has no clock to trust. So a change made on the kiosk is stored with what the file's line for
that setting said at the time, or None if it had no such line. The change holds until the line is
written or altered. Deleting the line ends it too, unless the line only gave the default.
"""

from collections.abc import Mapping
from typing import Any

from kiosk.settings.sections import SECTIONS, Settings, SettingsError
from kiosk.settings.stored import as_json
from kiosk.settings.values import as_table, check_value

Changes = dict[str, tuple[Any, Any]]  # Each key has its new value, and the file's line at the time.


def made_now(in_file: Settings, section: str, values: Mapping[str, Any]) -> Changes:
    lines = as_table(in_file)[section]
    return {key: (as_json(value), lines.get(key)) for key, value in values.items()}


def standing(in_file: Settings, section: str, stored: Changes) -> Changes:
    """Return the changes that still hold, as they should be stored from now on."""
    held = {}
    for key, (value, line_then) in stored.items():
        try:
            value = as_json(check_value(section, key, value))
        except SettingsError:  # It is damaged, or comes from a release with other games.
            continue
        if in_file.origin.is_stand_in:  # Nobody knows what a broken file means.
            held[key] = (value, line_then)
        elif not _edited(in_file, section, key, line_then):
            held |= made_now(in_file, section, {key: value})
    return held


def values_of(changes: Changes) -> dict[str, Any]:
    return {key: value for key, (value, _) in changes.items()}


def _edited(in_file: Settings, section: str, key: str, line_then: object) -> bool:
    line_now = as_table(in_file)[section].get(key)
    # Earlier releases stored the default where the file had no line, so it may mean either.
    if line_then == as_json(SECTIONS[section][key].default):
        is_new = (section, key) in in_file.origin.new_lines
        return is_new or line_now not in (None, line_then)
    return line_now != line_then
