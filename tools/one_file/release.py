"""d10-kiosk.html: the player's page, with Pyodide and the kiosk's Python at its end."""

import base64
import gzip
import tempfile
from pathlib import Path

import click

from kiosk.lesson import programs
from kiosk.web.one_file.class_link import LESSON_NUMBERS
from kiosk.web.one_file.covers import COVERS, NO_SCRIPTS, PROJECTOR_LOST
from kiosk.web.one_file.labels import LABELS
from kiosk.web.player.view import templates
from kiosk.web.projector import view as projector
from kiosk.words import ENGLISH, LANGUAGES, language
from tools.one_file import pages, parts
from tools.release.licences import of_wheel

NAME = "d10-kiosk.html"
MOST_BYTES = 12_000_000
# The progress bar moves each time that this many bytes arrive. It is a multiple of three, so that
# the pieces' base64 can be joined before it is decoded.
PIECE = 300_000


def build(dist: Path) -> None:
    with tempfile.TemporaryDirectory() as folder:
        parts.fetch(Path(folder))
        page = _page(Path(folder)).encode()
    if len(page) > MOST_BYTES:
        raise click.ClickException(f"{NAME} is {len(page):,} bytes. The limit is {MOST_BYTES:,}.")
    (dist / NAME).write_bytes(page)


def _page(scratch: Path) -> str:
    unpacked = {**parts.gather(scratch), "code-box.mjs": pages.code_box(scratch)}
    packed = {name: gzip.compress(part, mtime=0) for name, part in unpacked.items()}
    environment = templates("kiosk.web.one_file", ENGLISH)
    extras = environment.get_template("projector-extras.html")
    wall = projector.html(ENGLISH).replace(
        "</body>", extras.render(way_back=_in_every_language(PROJECTOR_LOST)) + "</body>"
    )
    page = environment.get_template("device.html").render(
        labels=LABELS,
        programs=programs,
        lesson_numbers=LESSON_NUMBERS,
        covers={
            code: {key: language(code).say(words) for key, words in COVERS.items()}
            for code in LANGUAGES
        },
        no_scripts=_in_every_language(NO_SCRIPTS),
        projector=pages.whole(wall, "projector-link.js", scratch),
        licences=_licences(scratch),
        pieces=[
            (name, base64.b64encode(part[at : at + PIECE]).decode())
            for name, part in packed.items()
            for at in range(0, len(part), PIECE)
        ],
    )
    return pages.whole(page, "link.js", scratch)


def _in_every_language(message: str) -> dict[str, str]:
    return {code: language(code).say(message) for code in LANGUAGES}


def _licences(scratch: Path) -> str:
    texts = [
        *sorted(Path(__file__).with_name("licences").iterdir()),
        *sorted(parts.REPO.glob("kiosk/render/fonts/LICENSE*")),
    ]
    named = {text.name: text for text in texts}
    named |= {name: scratch / "node_modules" / name / "LICENSE" for name in parts.CODEMIRROR}
    return "\n\n".join(
        [f"==== {name}\n\n{text.read_text('utf-8')}" for name, text in named.items()]
        + [of_wheel(wheel).decode() for wheel in sorted((scratch / "wheels").iterdir())]
    )
