"""Sorts what the station offers into the page's buttons."""

from msgspec import Struct

from kiosk.game.actions import ANY_DIGIT, HINT, MENU, Action, takes_digits
from kiosk.station.live import PAUSE, SAY_AGAIN, Live
from kiosk.station.menus.dialogs import YES
from kiosk.words import Language


class WordButton(Struct, frozen=True):
    name: str
    label: str
    key: str = ""  # A tap of this key does the same.


def describe(live: Live, language: Language, rolling: bool) -> dict[str, object]:
    """`answers` take the keypad's place while there are any, and `beside` stand next to it."""
    # A screen may name one of the station's commands, which has a button of its own already.
    commands = {command.name for command in live.commands}
    labelled = [
        action
        for action in live.actions
        if action.label and action.key != ANY_DIGIT and action.name not in commands
    ]
    on_keys = [action for action in labelled if action.tapped_key("browser")]
    answers = _answers(live, labelled)
    # Hint fills the first place even when it is not offered, so that Menu and Pause never move.
    keyless = [action for action in labelled if action not in answers + on_keys] or [HINT]
    beside = [*keyless, MENU, PAUSE, *([SAY_AGAIN] if SAY_AGAIN in live.commands else [])]
    words = {action.key: action.button(language) for action in on_keys}
    return {
        "keys": live.keys,
        "dice_buttons": live.buttons,
        "words": {key: words.get(key, "") for key in "*#"},
        "answers": [
            WordButton(action.name, action.button(language), action.tapped_key("browser"))
            for action in answers
        ],
        "beside": [WordButton(action.name, action.button(language)) for action in beside],
        "offered": [action.name for action in live.everything] + (["roll"] if rolling else []),
        "next": "roll" if rolling else live.next,
        "escape": live.escape or MENU.name,
    }


def _answers(live: Live, labelled: list[Action]) -> list[Action]:
    """The choices of a menu or a question, and the keys that the screen names below them."""
    choices = [one for one in labelled if one.in_body]
    if YES in labelled or (choices and not takes_digits(live.actions)):
        # A lesson's entries have no numbers, so they go after the entries that do.
        choices.sort(key=lambda one: not one.key)
        return choices + [one for one in labelled if not one.in_body and "browser" in one.shown_on]
    return []
