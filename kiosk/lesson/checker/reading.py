"""Turns a pupil's text into a program, or says in plain words why Python cannot read it."""

import ast
import re

from kiosk.lesson.checker.program import Program
from kiosk.lesson.checker.result import Advice, printable
from kiosk.words import Message, tr

MOST_CHARACTERS = 20_000

CURLY_QUOTE = "[“”„«»\N{LEFT SINGLE QUOTATION MARK}’\N{ACUTE ACCENT}`]"
UNFINISHED = r"(=|(?<![-+])[-+*/<>]|\b(?:if|elif|while|in|and|or))\s*:?$"
KEYWORD = r"(?i)\b(def|if|elif|else|while|for|in|return|and|or|not|import)\b"


class Unreadable(Exception):
    def __init__(self, advice: Advice) -> None:
        self.advice = advice


def read_program(source: str) -> Program:
    source = re.sub("\r\n?", "\n", source.removeprefix("\N{BYTE ORDER MARK}"))
    if len(source) > MOST_CHARACTERS:
        refusal = tr("Your program is too long. The limit is {n} characters.", n=MOST_CHARACTERS)
        raise Unreadable(Advice([refusal]))
    try:
        return Program(source)
    except (RecursionError, MemoryError) as error:
        refusal = tr("One of your lines is too long for Python. Find it, and make it shorter.")
        raise Unreadable(Advice([refusal])) from error
    except (SyntaxError, ValueError) as error:
        if isinstance(error, SyntaxError) and error.lineno:
            raise Unreadable(_explain(source, error, error.lineno)) from error
        refusal = tr("Python cannot read this. Is it your program, saved as plain text?")
        raise Unreadable(Advice([refusal])) from error


def _explain(source: str, error: SyntaxError, n: int) -> Advice:
    lines = source.split("\n")
    line = "".join(lines[n - 1 : n])
    if colon := re.match(r"expected an indented block.* on line (\d+)", error.msg):
        return _missing_block(lines, int(colon[1]))
    # A slip is named only if mending it lets Python read past the line.
    for mended, message in _mends(line, n):
        if mended != line and _reads_past(n, [*lines[: n - 1], mended, *lines[n:]]):
            return Advice([message], n)
    return Advice([_in_plain_words(error, line, n)], n)


def _missing_block(lines: list[str], n: int) -> Advice:
    """Line `n` ends in a colon. Its block is either not written yet, or not indented."""
    below = "".join([line for line in lines[n:] if line.partition("#")[0].strip()][:1])
    if _indent(below) < _indent(lines[n - 1]) or re.match(r"\s*($|(def|elif|else)\b)", below):
        return Advice([tr("Line {n} has nothing under it yet. Write what it should do.", n=n)], n)
    spaces = tr(
        "Line {n} ends in a colon, so it needs a line under it that starts four spaces further in.",
        n=n,
    )
    return Advice([spaces], n)


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())


def _mends(line: str, n: int) -> list[tuple[str, Message]]:
    """The line with each of the usual slips mended, and the words that name that slip."""
    uncommented = line.partition("#")[0].rstrip()
    colon = ":" if re.match(r"\s*(if|elif|while|for)\b", line) else ""
    start = printable(uncommented.removesuffix(":").strip(), 80)
    in_quotes = re.sub(r"([=!]= *)(too (high|low))\b", r'\1"\2"', line)
    return [
        (
            re.sub(UNFINISHED, r"\1 1" + colon, uncommented),
            tr("Line {n} is not finished. Write what comes after {start}", n=n, start=start),
        ),
        (
            re.sub(r"(?i)\b(else\s*if|elsif)\b", "elif", line),
            tr('Line {n} needs elif. That is how Python writes "else if".', n=n),
        ),
        (
            re.sub(KEYWORD, lambda word: word[0].lower(), line),
            tr("Line {n} has a capital in a word such as if or while. Use small letters.", n=n),
        ),
        (
            uncommented.removesuffix(";") + ":",
            tr("Line {n} needs a colon (:) at its end.", n=n),
        ),
        (
            re.sub(r"\belse\b(?!\s*:)", "elif", line),
            tr("Line {n} has a test after else. Use elif for that.", n=n),
        ),
        (
            in_quotes,
            tr("Line {n} needs quotes. Write: {fix}", n=n, fix=printable(in_quotes.strip(), 80)),
        ),
        (
            re.sub(r"(?<=[\w )])=(?!=)", "==", line)
            if re.match(r"\s*(if|elif|while)", line)
            else line,
            tr("Line {n} has one = sign, which stores a value. To compare, use two: ==.", n=n),
        ),
    ]


def _reads_past(n: int, lines: list[str]) -> bool:
    try:
        ast.parse("\n".join(lines))
    except SyntaxError as error:
        return (error.lineno or 0) > n or error.msg.startswith("expected an indented block")
    except (RecursionError, MemoryError):
        return False
    return True


def _in_plain_words(error: SyntaxError, line: str, n: int) -> Message:
    words = error.msg
    is_open_quote = words.startswith("unterminated string")
    if re.search(CURLY_QUOTE, line.partition("#")[0] if is_open_quote else words):
        return tr('Line {n} has a curly quote. Delete it, and type a straight one (") there.', n=n)
    if is_open_quote:
        return tr("Line {n} opens a quote and does not close it.", n=n)
    if re.search("never closed|unmatched|closing parenthesis", words):
        return tr("Line {n} has a bracket with no partner.", n=n)
    if "non-printable" in words:
        return tr("Line {n} has an invisible character. Delete the line and type it again.", n=n)
    if "outside function" in words:
        return tr("Line {n} is outside your function. Put spaces in front to move it in.", n=n)
    if isinstance(error, TabError):
        return tr("Line {n} and the lines above it mix tabs and spaces. Use only spaces.", n=n)
    is_stray_branch = re.match(r"\s*(elif|else)\b", line) and _reads_past(
        2, ["if 1: pass", line.strip(), " pass"]
    )
    if is_stray_branch:
        return tr("Line {n} must line up with its if, and follow straight on from it.", n=n)
    if isinstance(error, IndentationError):
        return tr("Line {n} does not line up with the line above. Check the spaces on both.", n=n)
    fact = re.split(r"\. (?:Maybe|Perhaps|Did you)", words)[0]  # Python's guess may be false.
    return tr("Python cannot read line {n}: {error}", n=n, error=printable(fact, 200))
