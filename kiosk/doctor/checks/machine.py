"""The operating system, as far as the doctor looks at it: its files and its commands."""

import os
import subprocess
from collections.abc import Callable
from pathlib import Path

from msgspec import Struct

BOOT_CONFIG = "/boot/firmware/config.txt"
SERVICE = "d10-kiosk"  # This is the name of the systemd unit.


class Machine(Struct, frozen=True):
    """`model` is None off a Pi. Paths are looked up under `root`, which a test can move."""

    model: str | None
    root: Path
    run: Callable[..., tuple[bool, str]]

    def path(self, name: str | Path) -> Path:
        return self.root / str(name).lstrip("/")

    def has(self, name: str) -> bool:
        return os.path.exists(self.path(name))

    def find(self, pattern: str) -> list[str]:
        found = self.root.glob(pattern.lstrip("/"))
        return sorted(f"/{path.relative_to(self.root).as_posix()}" for path in found)

    def read(self, name: str) -> bytes:
        """A file that is missing or forbidden reads as empty."""
        try:
            return self.path(name).read_bytes()
        except OSError:
            return b""

    def text(self, name: str) -> str:
        return self.read(name).decode(errors="replace")

    def systemctl(self, verb: str, unit: str) -> tuple[bool, str]:
        return self.run("systemctl", "--no-ask-password", verb, unit)

    def state(self, unit: str) -> str:
        """Return systemd's word for it, such as "active", "activating" or "failed"."""
        return self.systemctl("is-active", unit)[1]

    @property
    def kiosk_running(self) -> bool:
        return self.state(SERVICE) in ("active", "activating", "reloading", "deactivating")


def this_machine(model: str | None) -> Machine:
    return Machine(model, Path("/"), run)


def run(*command: str) -> tuple[bool, str]:
    """Return whether the command succeeded, and what it said."""
    try:
        # It gets its own session, so that a second Ctrl-C cannot stop the game's restart.
        done = subprocess.run(
            command,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            errors="replace",
            timeout=120,
            start_new_session=True,
        )
    except (OSError, subprocess.TimeoutExpired) as error:
        return False, str(error)
    return done.returncode == 0, (done.stdout or done.stderr).strip()
