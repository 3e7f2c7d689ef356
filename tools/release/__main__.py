"""python -m tools.release [PRODUCT...] builds the named products, or all, in dist/."""

from pathlib import Path
from pkgutil import resolve_name

import click

# Each is a function that takes the output folder and writes its files there.
PRODUCTS = {
    "card": "tools.release.card:build",
    "source": "tools.release.source:build",
    "one-file": "tools.one_file.release:build",
    "lessons": "tools.lesson_pdfs:build",
    "case": "tools.case.release:build",
    "die": "tools.microbit.release:build",
    "site": "tools.site.release:build",  # It comes last, because it links to all the others.
}


@click.command(help=__doc__)
@click.argument("products", nargs=-1, type=click.Choice(list(PRODUCTS)))
@click.option(
    "--into",
    type=click.Path(file_okay=False, path_type=Path),
    default=Path(__file__).parents[2] / "dist",
    help="Another folder than dist/.",
)
def main(products, into):
    into.mkdir(parents=True, exist_ok=True)
    for name in products or PRODUCTS:
        click.echo(f"Building {name} in {into}")
        resolve_name(PRODUCTS[name])(into)


if __name__ == "__main__":
    main()
