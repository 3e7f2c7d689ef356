"""The commands of `d10-kiosk`.

`sim`, `run`, `doctor` and `check` import their own code only when they are called. That keeps the
web server out of a Pi's memory, and the drivers' libraries away from commands that need none.
"""

import logging
import sys
from pathlib import Path
from typing import Any

import click
from platformdirs import user_data_path

from hardware.errors import KioskError
from kiosk import __version__
from kiosk.game.compare import as_json, as_table, parse_range
from kiosk.game.modes import MODES
from kiosk.game.rules import Range
from kiosk.report import write_report
from kiosk.report.output import deliver
from kiosk.report.reading import has_history
from kiosk.settings import load, read_file
from kiosk.words import ENGLISH, language

INSTALLED_SETTINGS = Path("/boot/firmware/d10-kiosk.toml")
INSTALLED_DATA = Path("/var/lib/d10-kiosk")

# click is told not to check that a file is readable, because our own message says how to mend it.
_PATH = click.Path(path_type=Path, readable=False)
_config = click.option("--config", type=_PATH, metavar="FILE", help="The settings file (TOML).")
_data_dir = click.option("--data-dir", type=_PATH, metavar="DIR", help="The history's folder.")
_mode = click.option("--mode", type=click.Choice(list(MODES)), help="The game to start in.")
_dice = click.option("--dice", type=click.IntRange(1, 4), help="How many dice: 2 gives 0 to 99.")
_range = click.option(
    "--range",
    "range_text",
    metavar="LOW-HIGH",
    help="A range such as 1-500, of up to 250,000 numbers.",
)


class CommandGroup(click.Group):
    """Prints an error that was written for the user without a traceback."""

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except KioskError as error:
            raise click.ClickException(str(error)) from error


@click.group(cls=CommandGroup)
@click.version_option(__version__)
def main() -> None:
    """A tabletop kiosk that teaches binary search with ten-sided dice."""
    logging.basicConfig(level=logging.INFO, format="%(message)s")


@main.command()
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=8010,
    help="The port to use. 0 picks a free one.",
)
@click.option("--no-browser", is_flag=True, help="Print the address, and open no browser.")
@_config
@_data_dir
@_mode
def sim(
    port: int, no_browser: bool, config: Path | None, data_dir: Path | None, mode: str | None
) -> None:
    """Play the kiosk in a browser, with no Raspberry Pi."""
    from kiosk.web.simulator.server import simulate

    folder = data_dir or _user_data("simulator")
    sys.exit(simulate(read_file(config), folder, mode, port, open_browser=not no_browser))


@main.command()
@_config
@_data_dir
@_mode
def run(config: Path | None, data_dir: Path | None, mode: str | None) -> None:
    """Run the kiosk on a Raspberry Pi."""
    from kiosk.pi import service

    sys.exit(service.run(_kiosk_settings(config), _kiosk_data(data_dir), mode))


@main.command()
@click.option("--check", is_flag=True, help="Stop after the checks. Exit with 1 on a fault.")
@_config
@_data_dir
def doctor(check: bool, config: Path | None, data_dir: Path | None) -> None:
    """Check a kiosk, and then print each key, dice button and reader line."""
    from kiosk.doctor.command import examine

    # The doctor takes every path from the machine's root, so a relative one is completed here.
    folder = _kiosk_data(data_dir).absolute()
    sys.exit(examine(_kiosk_settings(config), folder, watching=not check))


@main.command()
@_dice
@_range
@click.option("--json", "want_json", is_flag=True, help="Print every count as JSON.")
def compare(dice: int | None, range_text: str | None, want_json: bool) -> None:
    """Count the guesses that each search strategy needs."""
    whole = _range_to_search(dice, range_text)
    deliver([f"{as_json(whole) if want_json else as_table(whole)}\n".encode()])


@main.command()
@click.argument("file", type=_PATH)
@_dice
@_range
def check(file: Path, dice: int | None, range_text: str | None) -> None:
    """Check a pupil's search program.

    FILE must define search(low, high, roller), which is tried on every secret. The secrets are 0
    to 99, unless --dice or --range gives others.
    """
    from kiosk.lesson.checker.command import check_apart, read

    whole = _range_to_search(2 if dice is None and range_text is None else dice, range_text)
    try:
        source = read(file)
    except ValueError as error:
        raise click.BadParameter(str(error), param_hint="FILE") from error
    result = check_apart(source, whole)
    deliver([f"{result.text(ENGLISH)}\n".encode()])
    sys.exit(0 if result.right else 1)


@main.command()
@click.option(
    "--format",
    type=click.Choice(["html", "xlsx", "csv"]),
    help="By default, html or xlsx if FILE ends so, and otherwise csv.",
)
@click.option(
    "-o",
    "--output",
    type=_PATH,
    metavar="FILE",
    help="Where to write. By default, standard output.",
)
@_config
@_data_dir
def report(
    format: str | None, output: Path | None, config: Path | None, data_dir: Path | None
) -> None:
    """Write the history as a printable page or a spreadsheet."""
    read_file(config)  # A mistake in a file that was asked for is named, and not worked around.
    folder = _kiosk_data(data_dir)
    # On a laptop, the only history is likely to be the simulator's.
    if not (data_dir or folder == INSTALLED_DATA or has_history(folder)):
        folder = _user_data("simulator")
    settings = load(_kiosk_settings(config), folder).with_choices()
    write_report(folder, format, output, language(settings.game.language or ENGLISH.code))


def _range_to_search(dice: int | None, range_text: str | None) -> Range:
    if (dice is None) == (range_text is None):
        raise click.UsageError("Give either --dice N or --range LOW-HIGH.")
    try:
        return Range.of_dice(dice) if dice else parse_range(range_text or "")
    except ValueError as error:
        raise click.BadParameter(str(error), param_hint="--range") from error


def _kiosk_settings(given: Path | None) -> Path | None:
    # The installer makes the file, so on an installed kiosk a missing one is a mistake to explain.
    installed = INSTALLED_SETTINGS.exists() or INSTALLED_DATA.exists()
    return given or (INSTALLED_SETTINGS if installed else None)


def _kiosk_data(given: Path | None) -> Path:
    return given or (INSTALLED_DATA if INSTALLED_DATA.exists() else _user_data("station"))


def _user_data(name: str) -> Path:
    return user_data_path("d10-kiosk", appauthor=False) / name
