"""A Pi's USB sockets: lsblk's answer, and a folder in place of each volume."""

from contextlib import contextmanager

from kiosk.pi.stick.drives import BlockDevice

GB = 10**9


def device(name, *children, tran=None, **facts):
    usual = {"type": "disk", "size": 8 * GB, "ro": False}
    usual |= dict.fromkeys(["fstype", "parttype", "mountpoint"])
    classes = frozenset({"08"} if tran == "usb" else ())
    return BlockDevice(name, children=children, usb_classes=classes, **usual | facts)


def stick(name="/dev/sda", fstype="vfat", **facts):
    return device(name, device(f"{name}1", fstype=fstype, **facts), tran="usb")


def system(name, tran):
    boot = device(f"{name}1", fstype="vfat", mountpoint="/boot/firmware")
    return device(name, boot, device(f"{name}2", fstype="ext4", mountpoint="/"), tran=tran)


class Sockets:
    def __init__(self, top, *plugged):
        top.mkdir()
        self.top = top
        self.plugged = list(plugged)
        self.done = []
        self.waited = 0

    def disks(self):
        return [system("/dev/mmcblk0", "mmc"), *self.plugged]

    def wait(self, seconds):
        self.waited += seconds

    @contextmanager
    def mounted(self, volume):
        self.done.append(f"mount {volume.name}")
        try:
            yield self.top
        finally:
            self.done.append("unmount")

    def files(self):
        paths = (path for path in self.top.rglob("*") if path.is_file())
        return {path.relative_to(self.top).as_posix(): path.read_bytes() for path in paths}
