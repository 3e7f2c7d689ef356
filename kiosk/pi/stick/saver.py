"""Saves the report to a USB stick, once. systemd/d10-kiosk-stick@.service runs this module.

It is root only in order to mount. It takes only a language from the game, reads the game's folder
only as that folder's owner, and reads nothing from the stick but the names in its top folder.
"""

import errno
import os
import re
import shutil
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO

import msgspec

from hardware.stick import SaveReply
from kiosk import words
from kiosk.files import replace_file, sync_folder
from kiosk.pi.fault_log import LOG, OLDER_LOG
from kiosk.pi.stick.drives import BlockDevice, Drives, Refused, choose
from kiosk.report import process

ONE_FILE = Path(sys.prefix, "d10-kiosk.html")  # The installer puts it there, if it has one.
ATTEMPTS = 6  # They are a second apart, since a stick takes a few seconds to appear.

Files = dict[str, bytes]


def save(drives: Drives, gather: Callable[[], tuple[Files, str]]) -> SaveReply:
    """`gather` returns the files to save, and the reason if the report could not be made."""
    volume = None
    try:
        volume = _find(drives)
        files, trouble = gather()
        with drives.mounted(volume) as top:
            folder = _write(top, files)
        return SaveReply("no report" if trouble else "saved", folder, trouble)
    except Refused as refusal:
        return SaveReply(refusal.result)
    except OSError as error:
        if error.errno == errno.ENOSPC:
            return SaveReply("full")
        drives.wait(2)  # When a stick is pulled, a write fails a moment before the disk goes.
        pulled = volume and not any(volume in disk.with_partitions() for disk in drives.disks())
        return SaveReply("pulled" if pulled else "failed", cause=str(error))


def gather(data_dir: Path, language: words.Language, page: Path) -> tuple[Files, str]:
    """If the report cannot be made the log still goes, as that is when it is wanted most."""
    owner = data_dir.stat()

    def run_as_owner(*command: str | Path) -> subprocess.CompletedProcess[bytes]:
        return subprocess.run(
            command, capture_output=True, cwd=process.ROOT, user=owner.st_uid, group=owner.st_gid
        )

    files, trouble = {}, ""
    for format in ("html", "xlsx", "csv"):
        done = run_as_owner(*process.command(data_dir, format, language))
        if done.returncode:
            trouble = str(process.failure(done.returncode, done.stderr))[-500:]
        else:
            files[f"report.{format}"] = done.stdout
    faults = run_as_owner("cat", data_dir / OLDER_LOG, data_dir / LOG).stdout
    files[LOG] = faults or b"No faults have been logged.\n"
    if trouble:
        files[LOG] += f"The report could not be made: {trouble}".encode()
    if page.exists():
        files[page.name] = page.read_bytes()
    return files, trouble


def _find(drives: Drives) -> BlockDevice:
    for _ in range(ATTEMPTS - 1):
        try:
            return choose(drives.disks())
        except Refused as refusal:
            # The kernel lists a new disk a moment before it knows the disk's format.
            if refusal.result not in ("no stick", "format"):
                raise
        drives.wait(1)
    return choose(drives.disks())


def _write(top: Path, files: Files) -> str:
    """Write a new folder, which is called unfinished until all of it is on the stick."""
    name = f"d10-kiosk-{_last_number(top) + 1}"
    draft = top / f"{name}-unfinished"
    draft.mkdir()
    try:
        for file_name, content in files.items():
            replace_file(draft / file_name, content)
    except OSError:
        with suppress(OSError):
            shutil.rmtree(draft)
        raise
    draft.rename(top / name)
    sync_folder(top)  # Unmounting would write it too, but would not say if that failed.
    return name


def _last_number(top: Path) -> int:
    """Return the number of the newest saved folder. FAT takes names in any case as the same."""
    matches = (re.match(r"d10-kiosk-([0-9]+)", name.lower()) for name in os.listdir(top))
    return max((int(match[1]) for match in matches if match), default=0)


def serve(request: BinaryIO, drives: Drives, data_dir: Path) -> bytes:
    code = request.readline(20).decode(errors="replace").strip()
    language = words.language(code) if code in words.LANGUAGES else words.ENGLISH
    return msgspec.json.encode(save(drives, lambda: gather(data_dir, language, ONE_FILE)))


if __name__ == "__main__":
    sys.stdout.buffer.write(serve(sys.stdin.buffer, Drives(), Path(sys.argv[1])))
