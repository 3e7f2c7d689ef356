"""The teacher's form: it shows the station's settings, and changes them if the PIN allows."""

import math
from typing import Any

from kiosk.settings import CONTROLS
from kiosk.station.loop import Station
from kiosk.web.player.messages import ChooseSetting, FormClosed, FormMessage, Hello, TryPin
from kiosk.words import LANGUAGES, tr, trn

# Any child may need the screen read aloud, so that switch is in the top bar and needs no PIN.
IN_THE_FORM = {name: control for name, control in CONTROLS.items() if name != "speech"}


class TeachersForm:
    """Use it only on the game's thread."""

    def __init__(self, station: Station) -> None:
        self._station = station
        self._calls = 0  # The page opens the form each time that this grows.
        self._refusal = ""
        station.replace_teachers_page(self._call)

    @property
    def values(self) -> dict[str, Any]:
        game = self._station.preferences.game
        return {name: getattr(game, name) for name in IN_THE_FORM} | {"dice": self._station.dice}

    def hear(self, message: FormMessage) -> None:
        station = self._station
        match message:
            case Hello(languages, muted):
                codes = (tag.split("-")[0].lower() for tag in languages)
                if code := next((code for code in codes if code in LANGUAGES), None):
                    station.preferences.default_language = code
                if muted:
                    station.preferences.choose("sound", False)
            case ChooseSetting(name, value) if not (self._locked and name in IN_THE_FORM):
                self._choose(name, value)
            case TryPin(pin):
                station.lock.held_open = station.lock.accepts(pin)
                self._refusal = "" if station.lock.held_open else self._why_refused()
            case FormClosed():
                self._refusal = ""
                station.lock.held_open = False

    def describe(self) -> dict[str, object]:
        fields = {
            name: CONTROLS[name].text(value) if CONTROLS[name].heading else value
            for name, value in self.values.items()
        }
        return {
            "settings": fields,
            "locked": self._locked,
            "refusal": self._station.preferences.language.say(self._refusal),
            "calls": self._calls,
        }

    @property
    def _locked(self) -> bool:
        preferences = self._station.preferences
        return preferences.locked or bool(preferences.pin and not self._station.lock.held_open)

    def _call(self) -> None:
        self._calls += 1

    def _choose(self, name: str, given: str | bool) -> None:
        if name not in CONTROLS or (value := CONTROLS[name].read(str(given))) is None:
            return
        if name == "dice":
            self._station.choose_dice(value)
        else:
            self._station.preferences.choose(name, value)

    def _why_refused(self) -> str:
        if self._station.preferences.locked:
            return tr("Mend the settings file first.")
        seconds = math.ceil(self._station.lock.wait)
        wait = trn("Wait {n} second.", "Wait {n} seconds.", seconds)
        return tr("It did not open. {wait} Then type the PIN again.", wait=wait)
