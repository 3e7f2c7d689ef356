"""The project's source as one file, from which a maker installs the kiosk on their own card."""

import subprocess
import tarfile
from pathlib import Path

import click

REPO = Path(__file__).parents[2]
ARCHIVE = "d10-kiosk-source.tar.gz"
FOLDER = "d10-kiosk"  # Neither name has a version in it, so the guide's commands never change.


def build(dist):
    """Pack only the files that git tracks, so that nothing private gets published."""
    listing = subprocess.run(["git", "-C", REPO, "ls-files", "-z"], capture_output=True, text=True)
    if not listing.stdout:
        raise click.ClickException(f"{ARCHIVE} can be built only in a git clone of the project.")
    with tarfile.open(dist / ARCHIVE, "w:gz") as archive:
        for name in listing.stdout.split("\0"):
            if (REPO / name).is_file():
                archive.add(REPO / name, f"{FOLDER}/{name}", filter=_without_owner)


def _without_owner(member):
    member.uid = member.gid = 0
    member.uname = member.gname = ""
    return member
