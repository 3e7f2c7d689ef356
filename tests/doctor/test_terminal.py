"""The command itself, with a real terminal, none at all, and real signals."""

import os
import signal
import sys

import pytest
from click.testing import CliRunner

from kiosk.cli import main
from kiosk.doctor.checks.machine import Machine, run
from kiosk.doctor.command import examine
from tests.doctor.workshop import DATA

SIGNALS = (signal.SIGHUP, signal.SIGINT, signal.SIGTERM)


@pytest.fixture
def keyboard(monkeypatch):
    far_end, near_end = os.openpty()
    with open(far_end, "wb", buffering=0) as keys, open(near_end) as stdin:
        monkeypatch.setattr(sys, "stdin", stdin)
        yield keys


@pytest.fixture
def playing(shop, monkeypatch):
    shop.units["d10-kiosk"] = "active"
    monkeypatch.setattr(
        "kiosk.doctor.command.this_machine",
        lambda model: Machine(model, shop.root, shop.run),
    )
    handlers = {number: signal.getsignal(number) for number in SIGNALS}
    yield shop
    for number, handler in handlers.items():
        signal.signal(number, handler)


def test_off_a_pi(monkeypatch):
    monkeypatch.setattr("kiosk.doctor.command.pi_model", lambda: None)
    result = CliRunner().invoke(main, ["doctor"])
    assert result.exit_code == 1
    assert "not a Raspberry Pi" in result.output


@pytest.mark.parametrize("flags", [[], ["--check"]])
def test_with_no_terminal_nothing_is_asked(playing, flags):
    result = CliRunner().invoke(main, ["doctor", *flags, "--data-dir", str(DATA)], input="y\n")
    assert result.exit_code == 0, result.output
    assert ("needs a terminal" in result.output) == (not flags)
    assert "\x1b" not in result.output
    assert not playing.commands


@pytest.mark.parametrize("number", SIGNALS)
def test_a_signal_while_watching_starts_the_game_again(playing, keyboard, number):
    def signal_at_each_picture_write(message):
        if playing.commands == ["stop"]:
            signal.raise_signal(number)

    playing.wires.panel.on_write = signal_at_each_picture_write
    keyboard.write(b"y\n")
    assert examine(None, DATA, watching=True) == 0
    assert playing.commands == ["stop", "start"]


def test_a_command_may_be_missing_or_print_bytes_that_are_not_text():
    assert not run("d10-no-such-program")[0]
    assert run("printf", r"up\377") == (True, "up\ufffd")
