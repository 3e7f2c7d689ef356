"""Runs the game's own drivers with no game, and prints all that the parts send."""

from collections.abc import Callable, Generator, Iterator
from contextlib import closing, suppress

import click

from hardware.board import Board, Wires
from hardware.describe import describe_event, describe_line, printable
from hardware.errors import SetupError
from hardware.pins import PHYSICAL
from hardware.reader.port import ReaderPort
from hardware.worker import Clock
from kiosk.doctor.findings import Finding, fault, say, skipped, warning
from kiosk.game.screens import Border
from kiosk.render import render
from kiosk.settings import Settings
from kiosk.station.sounds import TUNES

Sleep = Callable[[float], None]

FRAME = Border(("The doctor is listening.", "Press a key, and", "watch the terminal."))


def watch(
    settings: Settings, wires: Wires, clock: Clock, sleep: Sleep
) -> Generator[Finding, None, None]:
    """Print until Ctrl-C. Each fault in the wiring is given as soon as it is found."""
    board = Board(settings, wires, lambda event: click.echo(describe_event(event)), clock)
    board.on_line = lambda line: click.echo(describe_line(line, settings.reader))
    with closing(board), suppress(KeyboardInterrupt):
        try:
            board.claim_pins()
        except SetupError as error:
            yield fault("Keypad", f"No key or button can be tried. {error}")
        yield from _closed_at_rest(board, settings)
        say(
            "The screen should show a frame on all four edges, and a buzzer should play four "
            "notes. Press each key and dice button, and roll a die if there is a reader. Ctrl-C "
            "ends this."
        )
        click.echo()
        board.show(render(FRAME))
        board.play(TUNES["test"])
        while True:
            worker = min(board.workers, key=lambda worker: worker.due)
            sleep(min(max(0, worker.due - clock()), 1))
            worker.step()
    click.echo()
    if board.reader:
        yield from _no_line(board.reader)


def _closed_at_rest(board: Board, settings: Settings) -> Iterator[Finding]:
    for digit in sorted(board.keys.buttons.closed() if board.keys else ()):
        pin = PHYSICAL[settings.buttons.pins[int(digit)]]
        yield fault(
            "Dice buttons",
            f"Button {digit}, on pin {pin}, is stuck down. On a button with three legs, the wire "
            "may be on NC: move it to NO. On one with four, use two that are diagonally opposite.",
        )


def _no_line(reader: ReaderPort) -> Iterator[Finding]:
    if not reader.received:
        yield skipped(
            "Reader",
            "It sent nothing. If you rolled a die, check its power and cable, and run the set-up "
            "on the kiosk's screen, which tries other levels of DTR and RTS.",
        )
    elif not set(b"\r\n") & set(reader.received):
        yield warning(
            "Reader",
            f'It sent "{printable(reader.received)}" and no end of line. Have it end each roll '
            "with one. If that is not what it meant to send, [reader] baud is wrong.",
        )
