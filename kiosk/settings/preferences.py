"""The settings that a teacher can change on the kiosk, which are stored with the history.

Each choice is stored with the value that the file had when it was made. It holds until the file's
value changes, so the later change wins. That is also how a forgotten PIN is reset.
"""

import sqlite3
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from hardware.errors import KioskError
from kiosk.history.check import check as check_store
from kiosk.history.format import FILE_NAME
from kiosk.history.history import Choices, History
from kiosk.settings.sections import Game, Salvaged, Settings, SettingsError, Teacher, UnreadPin
from kiosk.settings.values import check_value
from kiosk.words import Keypad, Language, language_at

# This choice is the game that "This game only" keeps to. The file uses `mode` for that.
ONLY_GAME = "only_game"


class Preferences:
    """The choices in force in a running game."""

    default_language = "en"  # This is used until the file or the teacher chooses one.

    def __init__(self, settings: Settings, history: History, keypad: Keypad | None = None) -> None:
        self.keypad: Keypad = keypad or ("4x4" if len(settings.keypad.columns) == 4 else "3x4")
        self._in_file = self._in_force = settings
        self._history = history
        self._applied: Choices = {}
        self._follow_history()

    @property
    def game(self) -> Game:
        self._follow_history()
        return self._in_force.game

    @property
    def first_game(self) -> str:
        """The game that a new class begins with, as does a start with no round to resume."""
        game = self.game
        if game.one_game and "one_game" in self._applied and ONLY_GAME in self._applied:
            return str(self._applied[ONLY_GAME][0])
        return game.mode

    @property
    def language(self) -> Language:
        return language_at(self.keypad, self.game.language or self.default_language)

    @property
    def pin(self) -> str:
        self._follow_history()
        return self._in_force.teacher.pin

    def choose(self, key: str, value: Any) -> None:
        choice = (value, _file_value(self._in_file, key))
        self._history.remembered.choose(self._history.remembered.choices | {key: choice})

    def _follow_history(self) -> None:
        """Look again at every use, because the history may open late and bring its choices."""
        choices = dict(self._history.remembered.choices)
        if choices == self._applied:
            return
        self._applied = _standing(self._in_file, choices)
        self._in_force = applied(self._in_file, choices)
        if self._applied != choices:
            self._history.remembered.choose(self._applied)


def applied(settings: Settings, choices: Choices) -> Settings:
    """Return the settings with every choice that still holds."""
    standing = _standing(settings, choices)
    standing.pop(ONLY_GAME, None)
    if "pin" in standing:
        pin, file_pin_then = standing.pop("pin")
        # A PIN that cannot be read may be newer than an earlier choice to go without one.
        may_be_overruled = isinstance(settings.teacher, UnreadPin) and file_pin_then is not None
        if pin or not may_be_overruled:
            settings = replace(settings, teacher=Teacher(pin))
    chosen = {key: value for key, (value, _) in standing.items()}
    return replace(settings, game=replace(settings.game, **chosen))


def stored_choices(data_dir: Path) -> Choices:
    """Read the choices without changing the history. One that cannot be read gives none."""
    try:
        state = check_store(data_dir / FILE_NAME, every_round=False)
    except (OSError, sqlite3.Error, KioskError):
        return {}
    return state.choices if state else {}


def _standing(settings: Settings, choices: Choices) -> Choices:
    """Return the choices that are allowed and that the file has not overruled."""
    standing: Choices = {}
    for key, (stored_value, in_file_then) in choices.items():
        try:
            value = check_value("teacher" if key == "pin" else "game", _setting(key), stored_value)
        except SettingsError:  # It is damaged, or comes from a release with other games.
            continue
        in_file_now = _file_value(settings, key)
        if in_file_now is None:
            standing[key] = (value, in_file_then)
        elif in_file_then in (None, in_file_now):
            standing[key] = (value, in_file_now)
    return standing


def _setting(key: str) -> str:
    return "mode" if key == ONLY_GAME else key


def _file_value(settings: Settings, key: str) -> Any:
    """Return what the file says for a key, or None if a mistake in the file hides that."""
    salvaged = isinstance(settings, Salvaged)
    if key != "pin":
        return None if salvaged else getattr(settings.game, _setting(key))
    if isinstance(settings.teacher, UnreadPin) or (salvaged and not settings.teacher.pin):
        return None
    return settings.teacher.pin
