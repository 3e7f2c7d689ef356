"""Remakes the settings template and the table in docs/settings.md: python -m tools.settings"""

import json
import re
import textwrap
from pathlib import Path

from hardware.settings import Parts
from kiosk.settings.sections import SECTIONS

PROJECT = Path(__file__).parents[1]
TEMPLATE = PROJECT / "systemd/d10-kiosk.toml"
PAGE = PROJECT / "docs/settings.md"
START, END = "<!-- table of settings -->", "<!-- end of table -->"

OPENING = """\
# Settings for the d10 kiosk. Any text editor will do, Notepad included.
# Changes take effect when the kiosk next starts.
#
# A line that starts with # is ignored. The settings below show their usual
# values. To change one, delete the # in front of it and edit the value.
# If you make a mistake, the kiosk's screen says where it is.
#
# The teacher and the set-up can change some of these on the kiosk too.
# The newer change wins.
#
# A BCM pin number is a GPIO number, not a position on the Pi's header.
# The build guide (wiring.md) gives both.
"""

# What a teacher is likely to look for comes before the wiring.
ORDER = sorted(SECTIONS, key=lambda name: (name in Parts.__struct_fields__, name != "teacher"))


def template():
    lines = OPENING.splitlines()
    for section in ORDER:
        lines += ["", "", f"[{section}]"]
        for key, row in SECTIONS[section].items():
            lines += ["", *comment(row.about.help)]
            if not isinstance(row.default, bool):
                lines += comment(f"It must be {allowed(row)}.")
            if row.default is None:
                lines.append(f"# For example: {key} = {row.about.example}")
            else:
                # The installer writes a PIN into the teacher's line, so that one has no #.
                mark = "" if section == "teacher" else "#"
                lines.append(f"{mark}{key} = {json.dumps(row.default)}")
    return "\n".join(lines) + "\n"


def allowed(row):
    """A game's or a language's name in the file is given with the name that the screen shows."""
    if row.control and isinstance(row.default, str):
        return "one of " + ", ".join(
            f'"{name}" ({words})' for name, words in row.control.values.items()
        )
    return row.about.allowed


def comment(words):
    return textwrap.wrap(words, 88, initial_indent="# ", subsequent_indent="# ")


def table():
    lines = []
    for section in ORDER:
        lines += [
            f"### [{section}]",
            "",
            "| Setting | Default | Allowed | Meaning |",
            "|---" * 4 + "|",
        ]
        for key, row in SECTIONS[section].items():
            default = "not set" if row.default is None else f"`{json.dumps(row.default)}`"
            meaning = re.sub(r"^(true|false)|http\S+\w", r"`\g<0>`", row.about.help)
            if row.control:
                place = "More, then " if len(row.control.keys) > 1 else ""
                meaning += f" Or, on the teacher's page, press {place}{row.control.keys[-1]}."
            lines.append(f"| `{key}` | {default} | {allowed(row)} | {meaning} |")
        lines.append("")
    return "\n".join(lines)


def files():
    """What each generated file should hold."""
    page = PAGE.read_text("utf-8")
    before, after = page[: page.index(START)], page[page.index(END) :]
    return {TEMPLATE: template(), PAGE: f"{before}{START}\n\n{table()}\n{after}"}


if __name__ == "__main__":
    for path, content in files().items():
        path.write_text(content, "utf-8", newline="\n")
        print(f"Wrote {path.relative_to(PROJECT)}")
