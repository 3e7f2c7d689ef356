"""`d10-kiosk check`: the checker in a process of its own, which can be killed."""

import multiprocessing
import os
import sys
from contextlib import suppress
from multiprocessing.connection import Connection
from pathlib import Path

from kiosk.game.rules import Range
from kiosk.lesson.checker import CRASHED, MOST_CHARACTERS, PATIENCE, TIMED_OUT, Result, check

MOST_MEMORY = 1 << 30


def read(path: Path) -> str:
    """The program's text. If there is none to check, ValueError says why."""
    if path.suffix.lower() in (".ipynb", ".rtf"):
        raise ValueError(f"{path} is not plain Python. Save or export the program as a .py file.")
    try:
        with path.open(encoding="utf-8-sig") as file:
            source = file.read(MOST_CHARACTERS + 1)
    except OSError as error:
        raise ValueError(f"{path}: {error.strerror}.") from error
    except UnicodeDecodeError as error:
        raise ValueError(f"{path} is not plain UTF-8 text. Use Save As, and pick UTF-8.") from error
    if len(source) > MOST_CHARACTERS:
        raise ValueError(f"{path} is too long. The limit is {MOST_CHARACTERS:,} characters.")
    return source


def check_apart(source: str, whole: Range, patience: float = PATIENCE) -> Result:
    context = multiprocessing.get_context("spawn")
    news, sender = context.Pipe(duplex=False)
    process = context.Process(target=_work, args=(source, whole, sender), daemon=True)
    process.start()
    sender.close()
    try:
        result: Result | None = news.recv()  # The worker's start is not timed.
        while result is None:
            result = news.recv() if news.poll(patience) else TIMED_OUT
        return result
    except (EOFError, BrokenPipeError):
        return CRASHED
    finally:
        process.kill()
        process.join()
        news.close()


def _work(source: str, whole: Range, sender: Connection) -> None:
    if sys.platform != "win32":
        import resource

        with suppress(ValueError):  # macOS refuses, as does a system with a lower limit.
            resource.setrlimit(resource.RLIMIT_AS, (MOST_MEMORY, MOST_MEMORY))
    for stream in (1, 2):  # A program can write to these without going through sys.stdout.
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream)
    sender.send(None)
    sender.send(check(source, whole, on_progress=lambda: sender.send(None)))
