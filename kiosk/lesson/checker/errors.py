"""Python's errors while a program runs, in a beginner's words.

An error shows what went wrong but not what the pupil meant, so these do not guess at that.
"""

import re
from types import FrameType

from kiosk.lesson.checker.program import FILE
from kiosk.lesson.checker.result import Advice, printable
from kiosk.words import Message, tr


def frames_of(error: BaseException) -> list[tuple[FrameType, int]]:
    """The pupil's functions that were running, outermost first, each with its line."""
    frames, entry = [], error.__traceback__
    while entry:
        if entry.tb_frame.f_code.co_filename == FILE:
            frames.append((entry.tb_frame, entry.tb_lineno))
        entry = entry.tb_next
    return frames


def explain(error: BaseException) -> Advice:
    frames = frames_of(error)
    lines = [line for _, line in frames] or [1]
    n = max(lines, key=lines.count) if isinstance(error, RecursionError) else lines[-1]
    return Advice([_in_plain_words(error, [frame for frame, _ in frames], n)], n)


def _in_plain_words(error: BaseException, frames: list[FrameType], n: int) -> Message:
    words = printable(str(error), 200)
    quoted = re.search(r"'(\w+)'", words)
    match error:
        case SystemExit():
            return tr("Line {n} ends the whole program.", n=n)
        case RecursionError():
            return tr("At line {n}, a function has called itself too many times.", n=n)
        case MemoryError():
            return tr("Line {n} needs more memory than there is.", n=n)
        case UnboundLocalError() if quoted and frames:
            return _no_value_yet(quoted[1], frames[-1], n)
        case NameError() if quoted and frames:
            return _unknown_name(quoted[1], frames[-1], n)
        case TypeError() if re.search(r'str \(not "int"|\+: .int. and .str.', words):
            return tr("Line {n} joins words and a number with +. Python cannot mix the two.", n=n)
        case TypeError() if words.startswith("roller() "):
            return tr("Line {n} must give the Roller one number: roller(guess).", n=n)
    return tr("Python stopped at line {n}: {error}", n=n, error=f"{type(error).__name__}: {words}")


def _no_value_yet(name: str, frame: FrameType, n: int) -> Message:
    """The function gives `name` a value somewhere, so Python does not look for it outside."""
    if callable(frame.f_globals.get(name)):
        return tr(
            "Line {n} uses {name} for both a function and a variable. "
            "Give the variable another name.",
            n=n,
            name=name,
        )
    if name in frame.f_globals:
        return tr(
            "Line {n} uses {name}, which was made outside the function. "
            "To change it inside, make this the function's first line: {fix}",
            n=n,
            name=name,
            fix=f"global {name}",
        )
    return tr("Line {n} uses {name} before it has a value here.", n=n, name=name)


def _unknown_name(name: str, frame: FrameType, n: int) -> Message:
    if name == "secret":
        return tr("Line {n} uses secret, but only the Roller knows it.", n=n)
    if name in ("random", "math", "time"):
        fix = f"import {name}"
        return tr("Line {n} uses {name}. Put this at the top: {fix}", n=n, name=name, fix=fix)
    for other in *frame.f_locals, *frame.f_globals, "True", "False", "None", "print", "range":
        if other != name and other.lower() == name.lower():
            return tr(
                "Line {n} uses {name}, but nothing has that name. Did you mean {other}?",
                n=n,
                name=name,
                other=other,
            )
    return tr("Line {n} uses {name}, but nothing here has that name yet.", n=n, name=name)
