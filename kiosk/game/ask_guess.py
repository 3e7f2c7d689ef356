"""The prompt for a guess, which also takes a request for a hint."""

from msgspec.structs import replace

from kiosk.game.actions import HINT, Action
from kiosk.game.prompts import AskNumber, Sound
from kiosk.game.screens import Guessing
from kiosk.words import tr

CHANGE = Action("change", tr("change"), "*")

# These answers are stored in the journal, so they must never change.
WANTS_HINT = -1
WANTS_CHANGE = -2
_ANSWERS = {HINT.name: WANTS_HINT, CHANGE.name: WANTS_CHANGE}


class AskGuess(AskNumber):
    """Show `news` until a digit is typed, and then the digits on `typing`."""

    def __init__(self, news: Guessing, typing: Guessing, sound: Sound | None) -> None:
        super().__init__(news.whole, self._show, sound)
        self._news, self._typing = news, typing

    def take(self, name: str) -> int | None:
        if name in _ANSWERS:
            return _ANSWERS[name]
        if name == "*":
            # A child who is rubbing out may press `*` once too often, which must then do nothing.
            others = tuple(action for action in self._news.actions if action.key != "*")
            self._news = replace(self._news, actions=others)
        return super().take(name)

    def accepts(self, answer: object) -> bool:
        return answer in _ANSWERS.values() or super().accepts(answer)

    def _show(self, typed: str) -> Guessing:
        return replace(self._typing, number=typed) if typed else self._news
