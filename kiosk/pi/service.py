"""`d10-kiosk run`: puts the kiosk together on a Pi, and runs it as systemd expects.

Nobody is watching a terminal, so trouble is explained on the screen wherever that is possible.
"""

import os
import signal
import socket
import sqlite3
from collections.abc import Callable
from contextlib import ExitStack, closing, suppress
from functools import cache
from pathlib import Path

from msgspec.structs import replace

from hardware.display.framebuffer import Framebuffer
from hardware.errors import SetupError
from hardware.events import Fault
from hardware.pi import PiWires, pi_model
from hardware.power import PowerSupply
from hardware.speaker import Speaker
from kiosk.doctor.set_up import SetUp
from kiosk.game.prompts import Wait
from kiosk.history.lock import lock
from kiosk.pi.fault_log import keeping_faults
from kiosk.pi.mirror import mirror
from kiosk.pi.speaker_output import attach_speaker
from kiosk.pi.stick.page import offer_save
from kiosk.settings import Loaded, load, read_file
from kiosk.station.menus.choices import Exit
from kiosk.station.menus.dialogs import explain, pages_of
from kiosk.station.runner import Runner
from kiosk.words import Language, tr

# When the keys cannot work, the pages that say why turn by themselves.
SECONDS_A_PAGE = 4
TIMES_THROUGH = 10


def run(settings_file: Path | None, data_dir: Path, mode: str | None) -> int:
    if not pi_model():
        read_file(settings_file)  # A mistake in the file is worth naming on any machine.
        raise SetupError("This is not a Raspberry Pi, so try d10-kiosk sim instead.")
    with ExitStack() as stack:
        # The lock is given back at once, because the runner's history must take it.
        with _lock_if_writable(data_dir):
            stack.enter_context(keeping_faults(data_dir))
        loaded = load(settings_file, data_dir)
        runner = Runner(loaded.settings, PiWires(loaded.settings.gpio), data_dir, mode)
        stack.callback(runner.close)
        return _play(runner, loaded)


def _lock_if_writable(data_dir: Path) -> ExitStack:
    """Refuse a second kiosk before it has written anything in the first one's folder."""
    held = ExitStack()
    # The game plays without a writable folder, and the history tells the teacher about it.
    with suppress(OSError, sqlite3.Error):
        data_dir.mkdir(parents=True, exist_ok=True)
        held.enter_context(closing(lock(data_dir)))
    return held


def _play(runner: Runner, loaded: Loaded) -> int:
    projector = loaded.settings.projector
    if loaded.mistake:
        runner.emit(loaded.mistake)
        runner.station.interrupt(explain(runner.station.preferences.language, loaded.mistake))
    _claim_pins(runner)
    for number in (signal.SIGTERM, signal.SIGINT):
        signal.signal(number, lambda *_: runner.stop())
    runner.add(PowerSupply())
    offer_save(runner)
    attach_speaker(runner, Speaker(runner.emit))
    if runner.board.keys:
        SetUp(runner, loaded.in_file, loaded.settings, loaded.data_dir).offer()
    if projector.hdmi:
        mirror(runner, Framebuffer())
    if not projector.serve:
        return runner.run(heartbeat=_heartbeat(loaded))
    # aiohttp takes seconds to load on a small Pi, so the first picture is drawn before it.
    runner.start_board()
    from kiosk.web.projector.server import serving

    with serving(runner, projector):
        return runner.run(heartbeat=_heartbeat(loaded))


def _claim_pins(runner: Runner) -> None:
    """If the keypad's pins are busy, say so on the screen, or in the terminal if there is one."""
    try:
        runner.board.claim_pins()
    except SetupError as error:
        if "NOTIFY_SOCKET" not in os.environ:
            raise
        fault = Fault("keypad", tr("The keys cannot work"), error.advice)
        runner.emit(fault)
        runner.station.interrupt(_explain_and_retry(fault, runner.station.preferences.language))


async def _explain_and_retry(fault: Fault, language: Language) -> Exit:
    """Show the advice for a while, and then exit so that systemd starts the kiosk again."""
    for page in pages_of(fault, language) * TIMES_THROUGH:
        await Wait(replace(page, actions=()), SECONDS_A_PAGE)
    return Exit(1)


def _heartbeat(loaded: Loaded) -> Callable[[], None]:
    """Return what the running game calls every two seconds.

    The first call also stores the settings as the last good ones. So an upgrade that fails to
    start has changed nothing.
    """
    keep_once = cache(loaded.keep)

    def beat() -> None:
        _tell_systemd()
        keep_once()

    return beat


def _tell_systemd() -> None:
    """Say that the game is running, and feed the watchdog.

    Only the running loop calls this, so the installer can undo an upgrade that never gets so far.
    """
    address = os.environ.get("NOTIFY_SOCKET")
    if not address:
        return
    if address.startswith("@"):  # This is how systemd writes the name of an abstract socket.
        address = "\0" + address[1:]
    with suppress(OSError), socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as systemd:
        systemd.sendto(b"READY=1\nWATCHDOG=1", address)
