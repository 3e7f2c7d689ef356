"""The one call from which the game, the doctor and the installer get their settings.

A kiosk must start whatever has happened to its file, so a mistake is returned and not raised.
The kiosk then plays on with the last good settings, or else the defaults. Those are kept in the
data folder, as the file's own lines, so that a default can change from one release to the next.
"""

import os
from contextlib import suppress
from pathlib import Path
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from hardware.events import Fault
from kiosk.settings import preferences, results, stored
from kiosk.settings.sections import Origin, Settings, SettingsError
from kiosk.settings.text import LARGEST, explain_misnamed, misnamed_copy, parse, read_text
from kiosk.settings.values import as_table, check
from kiosk.words import Message, tr

LAST_GOOD = "last-good-settings.json"


class Loaded(Struct, frozen=True):
    in_file: Settings  # This is what the file says, or what stands in for a broken file.
    settings: Settings  # This is `in_file` with the set-up's results laid over it.
    mistake: Fault | None
    file: Path | None
    data_dir: Path

    @property
    def file_is_sound(self) -> bool:
        return not self.in_file.origin.is_stand_in

    def with_choices(self) -> Settings:
        """Return `settings` with the teacher's stored choices laid over them."""
        return preferences.applied(self.settings, self.data_dir)

    def keep(self) -> None:
        """Make a sound file the last good one, and forget the results that it has overruled.

        Only the holder of the data folder's lock may do this.
        """
        if self.file and self.file_is_sound:
            results.forget_overruled(self.in_file, self.data_dir)
            stored.write(self.data_dir / LAST_GOOD, as_table(self.in_file))


def load(file: Path | None, data_dir: Path) -> Loaded:
    """Work out the settings in force. Nothing is written."""
    in_file, advice = _read_or_stand_in(file, data_dir) if file else (Settings(), None)
    if advice and not in_file.teacher.pin:
        advice = tr(
            "{advice} The teacher's page opens only to a PIN that was set on the kiosk.",
            advice=advice,
        )
    mistake = Fault("settings", tr("Settings mistake"), advice) if advice else None
    return Loaded(in_file, results.applied(in_file, data_dir), mistake, file, data_dir)


def read_file(file: Path | None) -> Settings:
    """Read the file alone, and raise SettingsError for a mistake. No file gives the defaults."""
    try:
        return check(parse(read_text(file), file.name)) if file else Settings()
    except SettingsError:
        raise
    except Exception:  # Hundreds of nested brackets, for one, exhaust the parser's stack.
        raise SettingsError(tr("A line of the settings is too long to be read.")) from None


def _read_or_stand_in(file: Path, data_dir: Path) -> tuple[Settings, Message | None]:
    """Return the settings, and what the teacher must be told about the file."""
    good = _last_good(data_dir)
    try:
        settings = read_file(file)
        # A copy that is damaged still shows that this kiosk once had settings.
        had_lines = good.origin.lines if good else os.path.exists(data_dir / LAST_GOOD)
        if had_lines and not settings.origin.lines:
            emptied = tr(
                '{file} has no setting left, not even pin = "". '
                "The card may have been taken out too soon.",
                file=file.name,
            )
            raise SettingsError(emptied)
    except SettingsError as error:
        return _stand_in(good, error.message)

    lines, warning = settings.origin.lines, None
    # Save As leaves the old file in force, with the teacher's changes in a copy beside it.
    if copy := misnamed_copy(file):
        warning = explain_misnamed(file, copy)
    if good and good.teacher.pin and ("teacher", "pin") not in lines:
        settings = replace(settings, teacher=good.teacher)
        warning = tr(
            "The pin line under [teacher] is gone, so the last PIN is still used. For no PIN, "
            'write: pin = ""'
        )
    new_lines = lines - good.origin.lines if good else frozenset()
    return replace(settings, origin=Origin(lines, new_lines, has_mistake=bool(warning))), warning


def _stand_in(good: Settings | None, mistake: Message) -> tuple[Settings, Message]:
    last = tr("{mistake} Until that is mended, the last good settings are used.", mistake=mistake)
    usual = tr("{mistake} Until that is mended, the usual settings are used.", mistake=mistake)
    settings = good or Settings()
    origin = Origin(settings.origin.lines, is_stand_in=True, has_mistake=True)
    return replace(settings, origin=origin), last if good else usual


def _last_good(data_dir: Path) -> Settings | None:
    """Check the copy like any other settings, since the SD card can damage it too."""
    if table := stored.read(data_dir / LAST_GOOD, dict[str, Any]):
        # Earlier releases copied every default, so only their `text` tells what was written.
        text = table.pop("text", None)
        with suppress(SettingsError):
            settings = check(table)
            if isinstance(text, str) and len(text) <= LARGEST:
                return replace(check(parse(text, LAST_GOOD)), teacher=settings.teacher)
            return settings
    return None
