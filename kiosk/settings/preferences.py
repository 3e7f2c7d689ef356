"""The settings that a teacher can change on the kiosk, which are stored with the history."""

import sqlite3
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from hardware.errors import KioskError
from kiosk.history.check import check as check_store
from kiosk.history.format import FILE_NAME
from kiosk.history.history import Choices, History
from kiosk.settings import changes
from kiosk.settings.sections import Game, Origin, Settings, Teacher
from kiosk.words import Keypad, Language, language_at


def in_browser(link: Mapping[str, Any]) -> Settings:
    """Return the settings of a kiosk that runs in a pupil's own browser, where no PIN counts.

    The link's values win over what the browser remembers, and are not stored.
    """
    return Settings(origin=Origin(link=link))


class Preferences:
    """The choices in force in a running game."""

    default_language = "en"  # This is used until the file or the teacher chooses one.

    def __init__(self, settings: Settings, history: History, keypad: Keypad | None = None) -> None:
        self.keypad: Keypad = keypad or ("4x4" if len(settings.keypad.columns) == 4 else "3x4")
        self._in_file = self._in_force = settings
        self._remembered = history.remembered
        self._applied: Choices = {}
        self._link = dict(settings.origin.link or {})
        self._follow_history()

    @property
    def game(self) -> Game:
        game = replace(self._follow_history().game, **self._link)
        return replace(game, language=game.language or self.default_language)

    @property
    def first_game(self) -> str:
        """The game that a new class begins with, and that "This game only" keeps to."""
        return self.game.mode

    @property
    def language(self) -> Language:
        return language_at(self.keypad, self.game.language)

    @property
    def pin(self) -> str:
        return self._follow_history().teacher.pin if self._in_file.origin.link is None else ""

    @property
    def locked(self) -> bool:
        """Whether nothing opens the teacher's page, because a mistake may be hiding the PIN."""
        return self._in_file.origin.has_mistake and not self.pin

    def choose(self, name: str, value: Any) -> None:
        self._follow_history()
        self._link.pop(name, None)
        choice = changes.made_now(self._in_file, _section_of(name), {name: value})
        self._use(self._applied | choice)

    def _follow_history(self) -> Settings:
        """Look again at every use, because the history may open late and bring its choices."""
        if (stored := self._remembered.choices) != self._applied:
            new = {name: kept for name, kept in stored.items() if kept != self._applied.get(name)}
            self._use(self._applied | _standing(self._in_file, new))
        return self._in_force

    def _use(self, choices: Choices) -> None:
        self._applied = choices
        self._in_force = _laid_over(self._in_file, choices)
        self._remembered.choose(choices)


def applied(settings: Settings, data_dir: Path) -> Settings:
    """Lay the stored choices over the settings, without changing the history."""
    try:
        state = check_store(data_dir / FILE_NAME, every_round=False)
    except (OSError, sqlite3.Error, KioskError):
        return settings
    return _laid_over(settings, _standing(settings, state.choices)) if state else settings


def _standing(in_file: Settings, stored: Choices) -> Choices:
    # An earlier release stored the game that "This game only" kept to under a name of its own.
    if "only_game" in stored and "one_game" in stored and stored["one_game"][0] is True:
        stored = stored | {"mode": stored["only_game"]}
    standing: Choices = {}
    for name, choice in stored.items():
        standing |= changes.standing(in_file, _section_of(name), {name: choice})
    return standing


def _laid_over(settings: Settings, choices: Choices) -> Settings:
    values = changes.values_of(choices)
    teacher = Teacher(values.pop("pin", settings.teacher.pin))
    return replace(settings, game=replace(settings.game, **values), teacher=teacher)


def _section_of(name: str) -> str:
    return "teacher" if name == "pin" else "game"
