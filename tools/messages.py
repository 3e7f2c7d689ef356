"""Keeps the catalogues in kiosk/words in step with the code.

python -m tools.messages        updates every catalogue
python -m tools.messages it     also starts one for Italian
"""

import ast
import io
from collections.abc import Iterator
from functools import cache
from pathlib import Path

import click
import polib
from babel import Locale, UnknownLocaleError
from babel.messages import Catalog
from babel.messages.plurals import get_plural
from babel.messages.pofile import read_po, write_po
from jinja2.ext import extract_from_ast

from kiosk.words import CATALOGUES, ENGLISH
from kiosk.words.templates import templates

ROOT = Path(__file__).parents[1]
FOLDERS = ("kiosk", "hardware", "tools/case", "tools/site")
TEXTS = {"tr": 1, "gettext": 1, "trn": 2, "ngettext": 2}  # how many each call starts with

HEADER = r"""# {name}
# The line above is this language's name in the menus. See docs/extending.md.
msgid ""
msgstr ""
"Language: {code}\n"
"Content-Type: text/plain; charset=utf-8\n"
"Plural-Forms: {plurals}\n"
"""

Call = tuple[str, tuple[object, ...]]  # a function, and its arguments or None for each variable


def _in_python(source: str) -> Iterator[Call]:
    """Babel's own reader misses a message inside an f-string, or deep in another's values."""
    calls = [node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Call)]
    for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
        if (name := getattr(call.func, "id", "")) in TEXTS:
            yield name, tuple(a.value if isinstance(a, ast.Constant) else None for a in call.args)


def _in_jinja(source: str) -> Iterator[Call]:
    parsed = templates("kiosk", "words", ENGLISH).parse(source)  # trimmed as it is when shown
    for _, name, texts in extract_from_ast(parsed, tuple(TEXTS)):
        yield name, texts if isinstance(texts, tuple) else (texts,)


@cache
def extract(root: Path = ROOT) -> Catalog:
    """Every message, with the files that use it."""
    readers = {".py": _in_python, ".html": _in_jinja}
    english = Catalog()
    for path in (path for folder in FOLDERS for path in sorted((root / folder).rglob("*.*"))):
        if path.suffix not in readers or path == root / "hardware/messages.py":
            continue
        file = path.relative_to(root).as_posix()
        for name, arguments in readers[path.suffix](path.read_text("utf-8")):
            texts = arguments[: TEXTS[name]]
            if not all(isinstance(text, str) for text in texts):
                raise click.ClickException(f"{file}: {name}() needs its text written out.")
            english.add(texts if len(texts) > 1 else texts[0], locations=[(file, None)])
    return english


def start(code: str, folder: Path) -> None:
    try:
        locale = Locale.parse(code)
    except (ValueError, UnknownLocaleError):
        raise click.ClickException(f"{code} is not a language's code, such as it.") from None
    if (path := folder / f"{locale}.po").exists() or str(locale) == ENGLISH.code:
        raise click.ClickException(f"The kiosk already has {locale.english_name}.")
    name, plurals = str(locale.language_name).capitalize(), get_plural(locale).plural_forms
    path.write_text(HEADER.format(name=name, code=locale, plurals=plurals), "utf-8")


def update(path: Path, english: Catalog) -> int:
    """Returns how many messages await a translator. A reworded one keeps its old text, as fuzzy."""
    before = path.read_text("utf-8")
    catalogue = read_po(io.StringIO(before), abort_invalid=True)
    catalogue.update(english)
    for message in catalogue:
        message.flags &= {"fuzzy"}  # Babel would take "50% halved" for a format
    entries = io.BytesIO()
    write_po(entries, catalogue, width=0, omit_header=True, ignore_obsolete=True)
    header = before.partition("\n\n")[0].rstrip()  # Babel's own has dates, which would churn
    path.write_text(f"{header}\n\n{entries.getvalue().decode().rstrip()}\n", "utf-8")
    return len(english) - len(polib.pofile(path).translated_entries())


@click.command(help=__doc__)
@click.argument("code", required=False)
def main(code: str | None) -> None:
    english = extract()
    if code:
        start(code, CATALOGUES)
    for path in sorted(CATALOGUES.glob("*.po")):
        click.echo(f"{path.name}: {update(path, english)} of {len(english)} to translate")


if __name__ == "__main__":
    main()
