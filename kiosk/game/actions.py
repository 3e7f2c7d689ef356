"""What a player can do, as values.

A screen lists its actions. Its footer, its spoken words, a browser's buttons and the keys that
work are all drawn from that list, and each kind of keypad names an action in its own way.
"""

from collections.abc import Iterable
from string import digits
from typing import get_args

from msgspec import Struct
from msgspec.structs import replace

from kiosk.words import Keypad, Language, deferred, tr

ANY_DIGIT = "0-9"


class Action(Struct, frozen=True):
    name: str  # The prompt is given this name when the action is chosen.
    label: str  # The label says what the action does. With no label, a browser shows no button.
    key: str = ""
    held: bool = False  # Whether the key must be held down.
    letter: str = ""  # On a keypad with letters, a tap of this letter chooses the action too.
    purpose: str = ""  # A purpose such as "to go on" makes a sentence: "Hold [#] to go on".
    in_body: bool = False  # Whether the action is a line of the screen, and not in the footer.
    shown_on: tuple[Keypad, ...] = get_args(Keypad)  # These keypads name it. It works on them all.
    repeatable: bool = False  # Whether the second tap of a double tap counts, as it loses nothing.

    @property
    def keys(self) -> tuple[str, ...]:
        """The keys that choose it with a tap."""
        tapped = digits if self.key == ANY_DIGIT else "" if self.held else self.key
        return (*tapped, *self.letter)

    @property
    def unshown(self) -> "Action":
        return replace(self, shown_on=())

    @property
    def words(self) -> str:
        """How the screen names it, such as "[#] next", "hold [#] hint" or "Press Hint"."""
        return deferred(self._words_in)

    def button(self, language: Language) -> str:
        """What a browser writes on its button."""
        label = language.say(self.label)
        return label[:1].upper() + label[1:]

    def tapped_key(self, keypad: Keypad) -> str:
        """The key to tap on this keypad, or "" if it takes a hold or a browser's button."""
        if self.letter and keypad == "4x4":
            return self.letter
        return "" if self.held else self.key

    def _words_in(self, language: Language) -> str:
        if language.keypad not in self.shown_on:
            return ""
        tapped = self.tapped_key(language.keypad)
        key, label, purpose = f"[{tapped or self.key}]", self.label, self.purpose
        if language.keypad == "browser" and not tapped:
            words: str = tr("Press {button}", button=self.button(language))
        elif not self.key:
            words = purpose
        elif purpose and tapped:
            words = tr("Press {key} {purpose}", key=key, purpose=purpose)
        elif purpose:
            words = tr("Hold {key} {purpose}", key=key, purpose=purpose)
        elif tapped:
            words = f"{key} {language.say(label)}".rstrip()
        else:
            words = tr("hold {key} {what}", key=key, what=label)
        return language.say(words)


Actions = tuple[Action, ...]


class Asked(Struct, frozen=True):
    """The event that chooses an action by its name. A digit is asked for as itself."""

    name: str


def tap(key: str, label: str, in_body: bool = False, repeatable: bool = False) -> Action:
    """An action that is named after its key, which is what a journal stores."""
    return Action(key, label, key, in_body=in_body, repeatable=repeatable)


def remark(words: str) -> Action:
    """Words for a footer that names no one key, such as "Press any key"."""
    return Action("", "", purpose=words)


def takes_digits(actions: Actions) -> bool:
    return any(action.key == ANY_DIGIT for action in actions)


def body_of(actions: Actions) -> tuple[str, ...]:
    return tuple(action.words for action in actions if action.in_body and action.shown_on)


def at_the_foot(actions: Actions) -> tuple[str, ...]:
    return tuple(action.words for action in actions if not action.in_body and action.shown_on)


def footer_of(actions: Actions) -> str:
    return joined(at_the_foot(actions), "  ")


def joined(messages: Iterable[str], gap: str) -> str:
    messages = tuple(messages)
    return deferred(lambda language: gap.join(filter(None, map(language.say, messages))))


NEXT = tap("#", tr("next"))
BACK = tap("*", tr("back"))
SKIP = tap("*", tr("skip"))
TURN_PAGE = tap("#", tr("next"), repeatable=True)
ENTER = tap("#", tr("enter"))
ERASE = tap("*", tr("erase"))
DIGITS = tap(ANY_DIGIT, "").unshown
UNDO = Action("undo", tr("undo"), "*")  # The station plays the round again without its last answer.
HINT = Action("hint", tr("hint"), "#", held=True, letter="B")
# A browser always has a button for the menu, so its screen need not name that.
MENU = Action("menu", tr("menu"), "*", held=True, letter="A", shown_on=("3x4", "4x4"))
