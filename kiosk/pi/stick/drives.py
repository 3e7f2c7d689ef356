"""Finds the one USB volume that may be written to, and mounts it. Runs as root."""

import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import msgspec
from msgspec.structs import replace

from hardware.stick import SaveResult

FORMATS = ("vfat", "exfat")
# Sticks have held 128 MB or more for decades. Anything under this many bytes is no stick, such as
# the 1 MB partition that Rufus adds beside NTFS, or the 64 MB drive of a micro:bit's bootloader.
SMALLEST = 100_000_000
# A computer does not show partitions of these types, so a teacher would never find the report.
EFI = ("c12a7328-f81f-11d2-ba4b-00a0c93ec93b", "0xef")
HIDDEN = (*EFI, "0x11", "0x12", "0x14", "0x16", "0x17", "0x1b", "0x1c", "0x1e", "0x27")
STORAGE = "08"  # This is USB's class for mass storage.

COLUMNS = "name,type,size,ro,fstype,parttype,mountpoint"


class Refused(Exception):
    def __init__(self, result: SaveResult) -> None:
        self.result = result


class BlockDevice(msgspec.Struct, frozen=True):
    """A disk or a partition, in lsblk's words."""

    name: str
    type: str
    size: int
    ro: bool
    fstype: str | None
    parttype: str | None
    mountpoint: str | None
    children: tuple["BlockDevice", ...] = ()
    usb_classes: frozenset[str] = frozenset()  # lsblk does not know these, so they come from sysfs.

    def with_partitions(self) -> list["BlockDevice"]:
        return [self, *(member for child in self.children for member in child.with_partitions())]


def choose(disks: list[BlockDevice]) -> BlockDevice:
    """Return the largest FAT or exFAT volume on the only stick. Raises Refused."""
    sticks = [disk for disk in disks if _is_stick(disk)]
    if len(sticks) != 1:
        raise Refused("two sticks" if sticks else "no stick")
    volumes = [part for part in sticks[0].with_partitions() if _is_usable(part)]
    if not volumes:
        raise Refused("format")
    volume = max(volumes, key=lambda part: part.size)
    if volume.ro:
        raise Refused("locked")
    return volume


def _is_stick(disk: BlockDevice) -> bool:
    """A stick offers storage over USB, and nothing else.

    A board such as a micro:bit, a Calliope mini or a pyboard also has a drive, and a file saved
    there may restart or reprogram it. But it offers a serial port or a debugger as well.
    """
    if disk.usb_classes != {STORAGE}:
        return False
    # Some sticks also pose as a CD, whose type is "rom". A card reader's empty slot has no size.
    if disk.type != "disk" or disk.size < SMALLEST:
        return False
    # A disk that is already mounted belongs to the system, as when a Pi boots from USB.
    return not any(part.mountpoint for part in disk.with_partitions())


def _is_usable(part: BlockDevice) -> bool:
    is_shown = part.size >= SMALLEST and part.parttype not in HIDDEN
    return part.fstype in FORMATS and is_shown and not part.children


def read_disks(listing: str, sys_block: Path) -> list[BlockDevice]:
    """Return the disks in lsblk's listing, each with what its USB device offers."""
    disks = msgspec.json.decode(listing, type=dict[str, list[BlockDevice]])["blockdevices"]
    return [
        replace(disk, usb_classes=_usb_classes(sys_block / Path(disk.name).name)) for disk in disks
    ]


def _usb_classes(link: Path) -> frozenset[str]:
    """In sysfs, a disk lies below one USB interface, and the device's others are beside that."""
    with suppress(OSError):  # The stick may be pulled out at any moment.
        for folder in link.resolve().parents:
            if (folder / "bInterfaceClass").exists():
                files = folder.parent.glob("*:*/bInterfaceClass")
                return frozenset(file.read_text().strip() for file in files)
    return frozenset()


class Drives:
    """The real drives. The service has private mounts, so nothing else sees the stick at /mnt."""

    wait = staticmethod(time.sleep)

    def disks(self) -> list[BlockDevice]:
        listing = _run("lsblk", "--json", "--bytes", "--paths", "--output", COLUMNS)
        return read_disks(listing, Path("/sys/block"))

    @contextmanager
    def mounted(self, volume: BlockDevice) -> Iterator[Path]:
        # These flags stop mount from writing a table of mounts or running a helper program.
        flags = ("--no-mtab", "--internal-only")
        options = ("--rw", "--types", str(volume.fstype), "--options", "nosuid,nodev,noexec")
        _run("mount", *flags, *options, volume.name, "/mnt")
        try:
            yield Path("/mnt")
        finally:
            _run("umount", *flags, "/mnt")


def _run(*command: str) -> str:
    done = subprocess.run(command, capture_output=True, text=True, errors="replace")
    if done.returncode:
        raise OSError(done.stderr.strip())
    return done.stdout
