"""The words that users see. A language is one gettext catalogue in this folder, such as `es.po`.

Code makes messages with `tr` and `trn` and hands them on untranslated. Whatever shows them asks a
`Language`, so the language can change at any moment and no rule can depend on it.
"""

import gettext
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Literal, cast

from hardware.messages import Message, tr, trn
from kiosk.words.catalogue import read

__all__ = [
    "ENGLISH",
    "LANGUAGES",
    "Keypad",
    "Language",
    "Message",
    "deferred",
    "language",
    "language_at",
    "tr",
    "trn",
]

CATALOGUES = Path(__file__).parent


def _own_name(catalogue: Path) -> str:
    """A catalogue gives its language's name in its first line, such as `# Español`."""
    with catalogue.open(encoding="utf-8-sig", errors="replace") as file:
        return file.readline().lstrip("#").strip()


LANGUAGES = {"en": "English"} | {po.stem: _own_name(po) for po in sorted(CATALOGUES.glob("*.po"))}


Keypad = Literal["3x4", "4x4", "browser"]


class _Deferred(Message):
    put: Callable[["Language"], str]


def deferred(put: Callable[["Language"], str]) -> Message:
    """A message that is put together only when the language and the keypad are known."""
    message = _Deferred(english := put(ENGLISH))
    message.id, message.values, message.put = "{words}", {"words": english}, put
    return message


class Language:
    """The words for one language, as they are put to a player who has `keypad`."""

    def __init__(
        self, code: str, translations: gettext.NullTranslations, keypad: Keypad = "4x4"
    ) -> None:
        self.keypad = keypad
        self.code = code
        self.translations = translations

    def say(self, words: object) -> str:
        """A message in this language, or in English if it has none. Anything else is unchanged."""
        if isinstance(words, _Deferred):
            return words.put(self)
        if not isinstance(words, Message):
            return str(words)
        if words.plural:
            n = cast(int, words.values["n"])
            template = self.translations.ngettext(words.id, words.plural, n)
        else:
            template = self.translations.gettext(words.id)
        values = {
            name: self.say(value) if isinstance(value, Message) else value
            for name, value in words.values.items()
        }
        return template.format_map(values)


ENGLISH = Language("en", gettext.NullTranslations())


@cache
def language(code: str) -> Language:
    if code == ENGLISH.code:
        return ENGLISH
    return Language(code, read(CATALOGUES / f"{code}.po"))


@cache
def language_at(keypad: Keypad, code: str) -> Language:
    usual = language(code)
    return usual if keypad == usual.keypad else Language(code, usual.translations, keypad)
