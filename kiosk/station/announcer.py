"""Decides when there is something new to say aloud.

`kiosk.render.sentences` chooses the words, and a speaker or a browser says them.
"""

from msgspec import Struct

from kiosk.game.screens import Dark
from kiosk.render.sentences import as_sentence, spoken
from kiosk.settings.preferences import Preferences
from kiosk.station.layers import Layer, Layers
from kiosk.station.menus.idle import WARNING
from kiosk.words import tr

_WAITING = tr("I am waiting for a player. Press [#] to play.")


class Announcement(Struct, frozen=True):
    """What to say now. A new announcement cuts the one before it short."""

    serial: int = 0  # It counts up, so that the same text can be said twice.
    text: str = ""  # It is empty while speech is off.


class Announcer:
    def __init__(self, layers: Layers, preferences: Preferences) -> None:
        self._layers, self._preferences = layers, preferences
        self.words = ""  # A screen reader is given these even while speech is off.
        self.announcement = Announcement()
        self._last_sentences = ""
        self._last_banner = ""
        self._last_presses = 0

    def update(self, banner: str, presses: int) -> None:
        """Announce a new screen or banner.

        `presses` counts the keys so far. Every press repeats the screen, so none ends in silence.
        """
        sentences = self._describe_screen()
        self.words = f"{as_sentence(banner, self._preferences.language)} {sentences}".strip()
        has_news = (
            sentences != self._last_sentences
            or banner not in ("", self._last_banner)
            or presses != self._last_presses
        )
        was_speaking = bool(self.announcement.text)
        if not self._preferences.game.speech:
            if was_speaking:
                self._announce("")
        elif has_news or not was_speaking:
            self._announce(self.words)
        self._last_sentences, self._last_banner, self._last_presses = sentences, banner, presses

    def _describe_screen(self) -> str:
        language, screen = self._preferences.language, self._layers.screen
        if self._layers.top is Layer.IDLE and screen is not WARNING and screen != Dark():
            # The demonstration gets one sentence, or the kiosk would talk to an empty room.
            return as_sentence(_WAITING, language)
        return spoken(screen, language)

    def _announce(self, text: str) -> None:
        self.announcement = Announcement(self.announcement.serial + 1, text)
