from contextlib import closing, contextmanager

import pytest

from kiosk.history.history import History
from kiosk.settings import load
from kiosk.settings.preferences import Preferences


class Card:
    """A kiosk's memory card, with its settings file and its data folder."""

    def __init__(self, folder):
        self.file, self.data = folder / "d10-kiosk.toml", folder

    def write(self, content):
        """None deletes the file."""
        self.file.unlink(missing_ok=True)
        if content is not None:
            self.file.write_bytes(content if isinstance(content, bytes) else content.encode())
        return self

    @contextmanager
    def running(self):
        self.loaded = load(self.file, self.data)
        self.loaded.keep()
        self.settings = self.loaded.settings
        self.advice = self.loaded.mistake.advice if self.loaded.mistake else ""
        with closing(History(self.data, lambda event: None)) as history:
            preferences = Preferences(self.settings, history)
            yield preferences
            self.game, self.pin, self.locked = preferences.game, preferences.pin, preferences.locked

    def start(self, **choices):
        """Start the kiosk, make these choices on the teacher's page, and switch it off."""
        with self.running() as preferences:
            for name, value in choices.items():
                preferences.choose(name, value)
        return self


@pytest.fixture
def card(tmp_path, monkeypatch):
    monkeypatch.setattr("os.fsync", lambda file: None)
    return Card(tmp_path)
