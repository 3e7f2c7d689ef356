"""The checker, in a worker that the page may end at any moment. page/checker.js sends to it."""

import math
from collections.abc import Callable

import msgspec
from msgspec import Struct

from kiosk import words
from kiosk.game.rules import Range
from kiosk.lesson.checker import CRASHED, PATIENCE, TIMED_OUT, Result, check, replay
from kiosk.web.one_file.watching import watch
from kiosk.words import Language

SECONDS = 10.0  # A search that needs longer is tried on only a spread of the secrets.


class Request(Struct):
    language: str
    source: str | None = None  # Without one, the worker only gets the language ready.
    dice: int = 2
    secret: int | None = None  # With one, the page wants to watch that secret and not to check.
    right: bool = False  # This is what an earlier check said of the search that is to be watched.


class Checking:
    """Answers a check with its `result` and then a `watch`, and a secret with only a `watch`."""

    def __init__(self, post: Callable[[str], object]) -> None:
        self._post = post

    def step(self, now: float, text: str) -> float:
        request = msgspec.json.decode(text, type=Request)
        language = words.language(request.language)
        if request.source is not None:
            self._answer(request.source, request, language)
        return math.inf

    def _answer(self, source: str, request: Request, language: Language) -> None:
        # The page shows one of these results if it hears no more from us.
        alive = {
            "patience": PATIENCE,
            "timedOut": _shown(TIMED_OUT, language),
            "crashed": _shown(CRASHED, language),
        }
        self._say(alive)
        whole, secret, right = Range.of_dice(request.dice), request.secret, request.right
        if secret is None:
            result = check(source, whole, lambda: self._say(alive), SECONDS)
            self._say({"result": _shown(result, language)})
            right = result.right
            secret = result.hardest if right else result.secret
        if secret is None:
            self._say({"watch": None})
            return
        self._say(alive)
        guesses, ending = replay(source, whole, secret)
        self._say({"watch": watch(whole, secret, guesses, ending, right, language)})

    def _say(self, message: object) -> None:
        self._post(msgspec.json.encode(message).decode())


def _shown(result: Result, language: Language) -> dict[str, object]:
    return {
        "right": result.right,
        "line": result.line,
        "failure": list(map(language.say, result.failure())),
        "sentences": list(map(language.say, result.sentences)),
        "table": result.table(language),
        "printed": list(map(language.say, result.printed())),
    }
