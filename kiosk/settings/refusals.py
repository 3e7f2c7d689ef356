"""The words in which a name or a value is refused.

Children read the screen, and a PIN can be typed under any name or heading. So a refusal repeats
what was typed only where it is plainly not a PIN.
"""

import difflib
import json
import re
from collections.abc import Iterable

from kiosk.settings.sections import SECTIONS
from kiosk.words import Message, tr

HIDDEN = "..."
LONGEST_SHOWN = 60  # This many characters of a value fit on a page of the screen.


def wrong_value(section: str, key: str, value: object) -> Message:
    return tr(
        "{setting} is not allowed. It must be {allowed}.",
        setting=f"[{section}] {key} = {_safe_value(section, key, value)}",
        allowed=SECTIONS[section][key].about.allowed,
    )


def unknown_key(section: str, key: str, value: object) -> Message:
    meant = key if _sections_with(key) else _nearest(key, SECTIONS[section])
    # Whatever stands under [teacher] and resembles no setting may be the PIN itself.
    name = HIDDEN if section == "teacher" and not meant else _safe_name(key)
    is_small = isinstance(value, int) and 0 <= value < 100  # True and False count as well.
    shown = _safe_value(section, meant, value) if meant and is_small else HIDDEN
    return tr(
        "{setting} is not a setting. {advice}",
        setting=f"[{section}] {name} = {shown}",
        advice=_advice(key, SECTIONS[section]),
    )


def unknown_section(name: str, value: object) -> Message:
    """Explain a heading that is wrong, or a setting that stands above the first heading."""
    heading = f"[{_safe_name(name)}]"
    if name in SECTIONS:
        return tr(
            "Write {section} on a line of its own, in single brackets, above its settings.",
            section=heading,
        )
    advice = _advice(name, SECTIONS)
    if isinstance(value, dict):
        return tr("{section} is not a section. {advice}", section=heading, advice=advice)
    shown = _safe_value("", name, value) if _sections_with(name) else HIDDEN
    setting = f"{_safe_name(name)} = {shown}"
    return tr("{setting} is outside any section. {advice}", setting=setting, advice=advice)


def _advice(name: str, known: Iterable[str]) -> Message:
    if headings := _sections_with(name):
        return tr("It belongs under {section}.", section=" / ".join(headings))
    names = ", ".join(known)
    if nearest := _nearest(name, known):
        return tr("Did you mean {name}? The choices are: {names}.", name=nearest, names=names)
    return tr("The choices are: {names}.", names=names)


def _sections_with(key: str) -> list[str]:
    return [f"[{section}]" for section, keys in SECTIONS.items() if key in keys]


def _nearest(name: str, known: Iterable[str]) -> str | None:
    matches = difflib.get_close_matches(name, known, n=1)
    return matches[0] if matches else None


def _safe_name(name: str) -> str:
    """Cut a name at its first digit or stray mark, or just after `pin` or `teacher`."""
    start = re.split(r"[^a-z_]|(?<=pin)|(?<=teacher)", name[:LONGEST_SHOWN])[0]
    return name if start == name or _sections_with(name) else start + HIDDEN


def _safe_value(section: str, key: str, value: object) -> str:
    """Write out a value that was meant for the real setting `key`, unless it could be a PIN."""
    items = value if isinstance(value, list) else [value]
    if section == "teacher" or any(isinstance(item, list | dict) for item in items):
        return HIDDEN
    if key in ("pin", "pins"):
        # A list of four small numbers could be the PIN's digits.
        are_gpio_pins = len(items) != 4 and all(type(n) is int and n < 100 for n in items)
        if not (are_gpio_pins and section in ("buzzer", "buttons")):
            return HIDDEN
    text = json.dumps(value, default=str, ensure_ascii=False)
    # A lost quote or line end can draw the PIN's line into another value.
    holds_another_line = re.search(r"(?i)pin|teacher|\\n", text)
    if holds_another_line or re.search(r"(?<!\d)\d{4}(?!\d)", text):
        return HIDDEN
    return text if len(text) <= LONGEST_SHOWN else text[:LONGEST_SHOWN] + HIDDEN
