"""Keeps every warning and crash in a small file, since a Pi's journal ends at power-off.

Whoever logs only adds to a queue, and another thread writes the file, so a full or slow card costs
the game nothing. Nothing is masked here, and the file is copied to USB sticks, so no log line or
exception anywhere may quote the teacher's PIN.
"""

import faulthandler
import logging
import os
import re
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from logging.handlers import QueueHandler, QueueListener, RotatingFileHandler
from pathlib import Path
from queue import SimpleQueue

log = logging.getLogger(__name__)

LOG = "faults.txt"
OLDER_LOG = f"{LOG}.1"
RUNNING = "running.txt"  # A run that had no time to say why it ended leaves this file behind.
BOOT_ID = Path("/proc/sys/kernel/random/boot_id")

LARGEST = 32 * 1024  # At this many bytes the log replaces the older log, and a new one begins.
REPEATS = 3  # One entry is written at most this often in one boot.


class FaultFile(RotatingFileHandler):
    """Writes each entry through to the card, with its boot, since a Pi's clock may be wrong."""

    def __init__(self, folder: Path, boot: str) -> None:
        super().__init__(
            folder / LOG,
            maxBytes=LARGEST,
            backupCount=1,
            encoding="utf-8",
            errors="replace",
            delay=True,
        )
        self._boot = boot

    def format(self, record: logging.LogRecord) -> str:
        when = time.strftime("%Y-%m-%d %H:%M:%S", time.localtime(record.created))
        return f"{when} {self._entry(record)}"

    def emit(self, record: logging.LogRecord) -> None:
        # Repeats are counted in the file itself, so that neither a loose wire nor a kiosk that
        # keeps restarting can crowd out the other faults or wear the card.
        with suppress(OSError):
            file = Path(self.baseFilename)
            kept = file.read_text("utf-8", errors="replace") if file.exists() else ""
            if kept.count(f"{self._entry(record)}\n") < REPEATS:
                super().emit(record)

    def flush(self) -> None:
        with suppress(OSError):
            super().flush()
            if self.stream:
                os.fsync(self.stream.fileno())

    def close(self) -> None:
        with suppress(OSError):
            super().close()

    def handleError(self, record: logging.LogRecord) -> None:
        """Say nothing if the card is full or failing. The game already has a banner for that."""

    def _entry(self, record: logging.LogRecord) -> str:
        indented = "\n    ".join(record.getMessage().strip().splitlines())
        return f"boot {self._boot}: {indented}"


@contextmanager
def keeping_faults(folder: Path) -> Iterator[None]:
    """Keep whatever is logged meanwhile, and say how the run before this one ended."""
    boot = "unknown"
    with suppress(OSError):
        boot = BOOT_ID.read_text()[:6]
    queue: SimpleQueue[logging.LogRecord] = SimpleQueue()
    handler = QueueHandler(queue)
    handler.setLevel(logging.WARNING)
    with ExitStack() as stack:
        writer = QueueListener(queue, stack.enter_context(closing(FaultFile(folder, boot))))
        writer.start()
        stack.callback(writer.stop)
        logging.root.addHandler(handler)
        stack.callback(logging.root.removeHandler, handler)
        with suppress(OSError):
            stack.enter_context(_marked_as_running(folder / RUNNING, boot))
        try:
            yield
        except Exception:
            # This goes to the file alone, since whoever catches the exception will print it.
            crash = {"msg": "The kiosk stopped", "exc_info": sys.exc_info()}
            handler.handle(logging.makeLogRecord(crash))
            raise


@contextmanager
def _marked_as_running(marker: Path, boot: str) -> Iterator[None]:
    """Keep the boot's id in `marker` until a clean end. An abort adds where each thread was."""
    with marker.open("a+", errors="replace") as file:
        file.seek(0)
        if left_behind := file.read(LARGEST):
            log.warning("%s", _how_it_ended(left_behind, boot))
        file.truncate(0)
        print(boot, file=file, flush=True)
        faulthandler.enable(file)
        try:
            yield
        finally:
            faulthandler.disable()
            with suppress(OSError):
                marker.unlink()


def _how_it_ended(left_behind: str, boot: str) -> str:
    its_boot, _, threads = left_behind.partition("\n")
    if threads:
        # Without the threads' addresses, the same abort reads the same and counts as a repeat.
        threads = re.sub(r" 0x[0-9a-f]+", "", threads)
        return f"The last run was aborted, by the watchdog or a crash.\n{threads}"
    if its_boot == boot:
        return "The last run was killed, perhaps for want of memory."
    return "The power went off without a shut-down."
