"""What the doctor has to say about one thing, and how that is laid out in a terminal."""

import textwrap
from collections.abc import Iterable
from typing import Literal

import click
from msgspec import Struct

WIDTH = 79
_MARGIN = 24
_COLOURS = {"ok": "green", "skipped": None, "warning": "yellow", "FAULT": "red"}


class Finding(Struct, frozen=True):
    """Only a fault changes the exit status. `to_type` holds commands or lines of settings."""

    level: Literal["ok", "skipped", "warning", "FAULT"]
    subject: str
    text: str
    to_type: tuple[str, ...] = ()

    @property
    def names_a_setting(self) -> bool:
        return any(" = " in line for line in self.to_type)

    def __str__(self) -> str:
        label = f"{self.level:9}{self.subject}".ljust(_MARGIN)
        indent = " " * _MARGIN
        # What is to be typed is never wrapped, so that it can be copied.
        to_type = [f"{indent}  {line}" for line in self.to_type]
        return "\n".join([_wrap(self.text, label, indent), *to_type])


def ok(subject: str, text: str) -> Finding:
    return Finding("ok", subject, text)


def skipped(subject: str, text: str, *to_type: str) -> Finding:
    return Finding("skipped", subject, text, to_type)


def warning(subject: str, text: str, *to_type: str) -> Finding:
    return Finding("warning", subject, text, to_type)


def fault(subject: str, text: str, *to_type: str) -> Finding:
    return Finding("FAULT", subject, text, to_type)


def listed(items: Iterable[object]) -> str:
    """Join the items as in "1, 2 and 3"."""
    *others, last = map(str, items)
    return f"{', '.join(others)} and {last}" if others else last


def say(text: str) -> None:
    click.echo(f"\n{_wrap(text)}")


def tell(finding: Finding) -> None:
    """Print a finding, with its first word in colour."""
    level = click.style(finding.level, fg=_COLOURS[finding.level])
    click.echo(f"{level}{str(finding).removeprefix(finding.level)}")


def _wrap(text: str, first: str = "", rest: str = "") -> str:
    # A path or a command that is split in two cannot be copied.
    return textwrap.fill(
        text,
        WIDTH,
        initial_indent=first,
        subsequent_indent=rest,
        break_long_words=False,
        break_on_hyphens=False,
    )
