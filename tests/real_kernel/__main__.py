"""sudo .venv/bin/python -m tests.real_kernel [bookworm] [trixie] [arm] [--from CHECK] [--to CHECK]

Installs this work tree in emulated Debian machines and plays it. See docs/testing.md.
"""

import argparse
import fcntl
import os
import shutil
import subprocess
import sys
from pathlib import Path

REPO = Path(__file__).parents[2]
RELEASES = ("arm", "trixie", "bookworm")
TOOLS = ("qemu-system-x86_64", "debootstrap", "mke2fs", "swig", "git")
ARM_TOOLS = ("qemu-system-aarch64", "mcopy", "mkfs.vfat", "mkfs.exfat")


def git(*arguments):
    # Root is reading somebody else's clone.
    command = ["git", "-c", f"safe.directory={REPO}", "-C", REPO, *arguments]
    return subprocess.check_output(command, text=True)


def copy_source(destination):
    """Copy the work tree as it is now, except what git ignores."""
    shutil.rmtree(destination, ignore_errors=True)
    for name in git("ls-files", "-z", "--cached", "--others", "--exclude-standard").split("\0"):
        if (REPO / name).is_file():
            (destination / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(REPO / name, destination / name)


def run(releases, cache, first, last):
    # Both the guests and the expected pictures come from one copy, so editing can go on.
    source = cache / "source"
    copy_source(source)
    print("Testing", git("log", "-1", "--format=%h %s").strip())
    if git("--no-optional-locks", "status", "--porcelain"):
        print("and the changes that are not yet committed")
    sys.path.insert(0, str(source))
    sys.dont_write_bytecode = True
    from .story import passes

    results = [passes(release, cache / release, source, first, last) for release in releases]
    return all(results)


def main():
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("releases", nargs="*", default=RELEASES, help="by default, all")
    parser.add_argument(
        "--from", dest="first", metavar="CHECK", help="go on from here, on the last run's disk"
    )
    parser.add_argument("--to", dest="last", metavar="CHECK", help="stop after this one")
    parser.add_argument(
        "--cache",
        type=Path,
        default="/var/cache/d10-kiosk-real-kernel",
        help="where the guests are kept (%(default)s)",
    )
    options = parser.parse_args()
    if unknown := set(options.releases) - set(RELEASES):
        parser.error(f"unknown release: {', '.join(unknown)}")
    if os.geteuid() != 0:
        sys.exit("Building the guests needs root, for debootstrap and chroot.")
    tools = TOOLS + ARM_TOOLS if "arm" in options.releases else TOOLS
    if missing := [tool for tool in tools if not shutil.which(tool)]:
        sys.exit(f"Missing: {', '.join(missing)}. docs/testing.md lists the packages.")
    options.cache.mkdir(parents=True, exist_ok=True)
    with (options.cache / "lock").open("w") as lock:
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            sys.exit(f"Another run is using {options.cache}.")
        passed = run(options.releases, options.cache.resolve(), options.first, options.last)
        sys.exit(0 if passed else 1)


if __name__ == "__main__":
    main()
