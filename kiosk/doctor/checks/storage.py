"""Checks that the data folder can keep history. It takes no lock, so a kiosk can still start."""

import os
import shlex
import shutil
import sqlite3
from pathlib import Path

from kiosk.doctor.checks.machine import SERVICE, Machine
from kiosk.doctor.findings import Finding, fault, ok, warning
from kiosk.history.check import DamagedStoreError, NewerStoreError, check
from kiosk.history.store import FILE_NAME, set_aside

SERVICE_DATA = Path("/var/lib") / SERVICE
ENOUGH_BYTES = 5_000_000  # SQLite's write-ahead log grows to 4 MB before it is emptied.
_SUBJECT = "History"
_IN_MEMORY = {
    "overlay": "Turn Overlay File System off under Performance Options in raspi-config.",
    "tmpfs": "Choose a --data-dir on the card.",
}


def history(machine: Machine, folder: Path) -> Finding:
    # The kiosk makes a folder that is missing, so it is the nearest one above that counts.
    nearest = next(path for path in (folder, *folder.parents) if machine.has(str(path)))
    if not machine.path(nearest).is_dir():
        return fault(_SUBJECT, f"{nearest} is a file. Move it, or choose another --data-dir.")
    kind, options = _mount(machine, nearest)
    if "ro" in options:
        fix = "If nobody made it so, the card is failing. Copy the history and replace the card."
        return fault(_SUBJECT, f"{folder} is on a read-only disk. {fix}")
    # Only the service's own user needs to write to the service's folder, and systemd sees to that.
    if folder != SERVICE_DATA and not os.access(machine.path(nearest), os.W_OK):
        return fault(_SUBJECT, f"This user may not write to {nearest}. Choose another --data-dir.")
    if _has_anothers_files(machine.path(folder)):
        name = shlex.quote(str(folder))
        text = f"{folder} holds files of another user, perhaps from a run under sudo. Run:"
        return fault(_SUBJECT, text, f"sudo chown -R --reference={name} {name}")
    if (free := shutil.disk_usage(machine.path(nearest)).free) < ENOUGH_BYTES:
        full = f"Only {free // 1000} kB is free for {folder}. Make room, for example with:"
        return fault(_SUBJECT, full, "sudo apt clean")
    try:
        check(machine.path(folder / FILE_NAME))
    except DamagedStoreError as error:
        return warning(_SUBJECT, f"{error}. At its next start the kiosk keeps what can be read.")
    except (NewerStoreError, OSError, sqlite3.Error) as error:
        return fault(_SUBJECT, f"{error}.")
    if cure := _IN_MEMORY.get(kind):
        return warning(_SUBJECT, f"{folder} is kept in memory, and is lost at power-off. {cure}")
    if damaged := set_aside(machine.path(folder)):
        return warning(_SUBJECT, f"Kept in {folder}. A damaged history is in {damaged[-1].name}.")
    return ok(_SUBJECT, f"Kept in {folder}.")


def _has_anothers_files(folder: Path) -> bool:
    files = [folder / name for name in (FILE_NAME, "lock") if os.path.exists(folder / name)]
    return any(file.stat().st_uid != folder.stat().st_uid for file in files)


def _mount(machine: Machine, path: Path) -> tuple[str, list[str]]:
    """Return the type and the options of the file system that holds a path."""
    rows = (line.split() for line in machine.text("/proc/mounts").splitlines())
    # A later mount on the same point hides the earlier one.
    mounts = {
        machine.path(point): (kind, options.split(",")) for _, point, kind, options, *_ in rows
    }
    real = Path(os.path.realpath(machine.path(path)))
    for above in (real, *real.parents):
        if above in mounts:
            return mounts[above]
    return "", []
