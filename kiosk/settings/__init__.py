"""Decides which settings hold. `load` is the way in, and `sections.py` describes each setting.

The file is laid over the defaults, and the changes made on the kiosk are laid over the file.
While the file has a mistake, its last good copy stands in for it. No message ever shows a PIN.
"""

from kiosk.settings.control import Control
from kiosk.settings.loader import Loaded, load, read_file
from kiosk.settings.preferences import in_browser
from kiosk.settings.sections import CONTROLS, Game, Projector, Settings, SettingsError, Teacher
from kiosk.settings.values import check

__all__ = [
    "CONTROLS",
    "Control",
    "Game",
    "Loaded",
    "Projector",
    "Settings",
    "SettingsError",
    "Teacher",
    "check",
    "in_browser",
    "load",
    "read_file",
]
