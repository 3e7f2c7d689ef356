"""What the set-up found, kept in the data folder because the service cannot write its settings."""

import logging
import os
from pathlib import Path
from typing import Any

import msgspec
from msgspec.structs import replace

from hardware.settings import Parts
from kiosk.files import sync_folder
from kiosk.settings import changes, stored
from kiosk.settings.sections import SECTIONS, Settings, SettingsError
from kiosk.settings.stored import as_json
from kiosk.settings.values import Table, as_table, check

log = logging.getLogger(__name__)

RESULTS = "set-up.json"
WANTED = "set-up-wanted"  # The installer makes this file, and finishing the set-up removes it.

Results = dict[str, changes.Changes]  # The changes are listed by their section.


def applied(in_file: Settings, data_dir: Path) -> Settings:
    """Return the settings with every result that still holds."""
    return _lay_over(in_file, data_dir)[0]


def forget_overruled(in_file: Settings, data_dir: Path) -> None:
    if _read(data_dir):  # Damaged results are left, so that the set-up runs again.
        stored.write(data_dir / RESULTS, _lay_over(in_file, data_dir)[1])


def keep(in_file: Settings, settings: Settings, data_dir: Path) -> bool:
    """Store where `settings` differ from the file. Returns whether that reached the disk."""
    changed = _changed(in_file, settings)
    if "keypad" in changed:  # Rows and columns are found together, so both are stored.
        changed["keypad"] = as_json(settings.keypad)
    found = {name: changes.made_now(in_file, name, values) for name, values in changed.items()}
    return stored.write(data_dir / RESULTS, found)


def differences(in_file: Settings, settings: Settings) -> list[str]:
    """Return the wiring that differs from the file's, as lines of a settings file."""
    lines = []
    for section, changed in _changed(in_file, settings).items():
        lines.append(f"[{section}]")
        for key, value in changed.items():
            lines.append(f"{key} = {msgspec.json.encode(value).decode()}")
    return lines


def wanted(data_dir: Path) -> bool:
    """Whether the installer has asked for the set-up."""
    return os.path.exists(data_dir / WANTED)


def due(data_dir: Path) -> bool:
    """Whether to begin with the set-up. If its results are damaged, the keys may be mixed up."""
    return wanted(data_dir) or (os.path.exists(data_dir / RESULTS) and _read(data_dir) is None)


def finish(data_dir: Path) -> bool:
    """Withdraw the installer's request. Returns whether that reached the disk."""
    try:
        (data_dir / WANTED).unlink(missing_ok=True)
        sync_folder(data_dir)
    except OSError as error:
        log.warning("%s cannot be removed: %s", data_dir / WANTED, error.strerror)
        return False
    return True


def _lay_over(in_file: Settings, data_dir: Path) -> tuple[Settings, Results]:
    """Return the settings with the results that still hold, and those results."""
    settings, results, standing = in_file, _read(data_dir) or {}, {}
    for section in Parts.__struct_fields__:
        found = changes.standing(in_file, section, results.get(section, {}))
        # New rows make no sense with the old columns, so use both or neither.
        if not found or (section == "keypad" and found.keys() != SECTIONS[section].keys()):
            continue
        table = as_table(settings)
        table[section] |= changes.values_of(found)
        try:
            settings = replace(settings, **{section: getattr(check(table), section)})
        except SettingsError:  # Its pins now belong to another part.
            continue
        standing[section] = found
    return settings, standing


def _changed(in_file: Settings, settings: Settings) -> Table:
    table = {}
    for section in Parts.__struct_fields__:
        before, after = as_json(getattr(in_file, section)), as_json(getattr(settings, section))
        if changed := {key: value for key, value in after.items() if value != before[key]}:
            table[section] = changed
    return table


def _read(data_dir: Path) -> Any:
    return stored.read(data_dir / RESULTS, Results)
