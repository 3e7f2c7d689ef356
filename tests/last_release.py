"""The last release's own files, taken from git's history."""

import shutil
import subprocess
from pathlib import Path

LAST_RELEASE = "3b03a84"
REPO = Path(__file__).parents[1]


def unpack_last_release(folder, *paths):
    """Put these paths, or else all its files, in the folder. Return whether git has them."""
    command = ["git", "-C", REPO, "archive", LAST_RELEASE, *paths]
    if not shutil.which("git"):
        return False
    archive = subprocess.run(command, capture_output=True)
    if archive.returncode:
        return False
    folder.mkdir(parents=True, exist_ok=True)
    subprocess.run(["tar", "-x", "-C", folder], input=archive.stdout, check=True)
    return True
