"""Draws on Linux's framebuffer, which its text consoles share. None of this needs root.

If there is no screen at boot, there is no fb0 until one is plugged in. From then on its size is
fixed, and a smaller screen shows only its top left (see the kernel's drm_fb_helper_hotplug_event).

The picture is drawn over a spare console, which stays in text mode. In graphics mode, the kernel
would not light a screen that was plugged in late (see fbcon_init), and Alt+F2 would not work.
"""

import os
import re
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from hardware.display.hdmi import Geometry, Strip

SPARE = 12  # systemd/70-d10-kiosk.rules lets the kiosk use this console.
IN_USE = range(2, 8)  # If one of these consoles is in front, somebody is at a login or a desktop.
LOGIN = 1  # This console is in front after booting.

# These codes are from console_codes(4). The kernel prints on whichever console is in front, so its
# messages are made black on black and kept to the top two lines.
_HIDE_TEXT = "\x1b[?25l\x1b[30m\x1b[1;2r"
_UNBLANK = "\x1b[13]"
_TO_FRONT = "\x1b[12;{}]"


class Framebuffer:
    def __init__(self, root: Path = Path("/")) -> None:
        self._dev, self._sys = root / "dev", root / "sys/class"

    def take(self) -> Geometry | None:
        facts = self._sys / "graphics/fb0"
        if not facts.exists() or self._console_in_front() in IN_USE:
            return None
        width, height = map(int, (facts / "virtual_size").read_text().split(","))
        for modes in self._sys.glob("drm/card*-HDMI-*/modes"):
            # The first mode in the list is the one in use.
            if mode := re.match(r"(\d+)x(\d+)", modes.read_text()):
                width, height = min(width, int(mode[1])), min(height, int(mode[2]))
        bits = int((facts / "bits_per_pixel").read_text())
        stride = int((facts / "stride").read_text())
        # If we may not draw, this fails before the login has been hidden.
        os.close(os.open(self._dev / "fb0", os.O_WRONLY))
        self._tell_console(_HIDE_TEXT + _UNBLANK + _TO_FRONT.format(SPARE))
        return Geometry(width, height, bits // 8, stride)

    def write(self, strips: Iterable[Strip]) -> None:
        # It is opened each time, because the kernel replaces it when the graphics driver loads.
        device = os.open(self._dev / "fb0", os.O_WRONLY)
        try:
            for offset, data in strips:
                os.pwrite(device, data, offset)
        finally:
            os.close(device)

    def give_back(self) -> None:
        with suppress(OSError):
            if self._console_in_front() == SPARE:
                self._tell_console(_TO_FRONT.format(LOGIN))

    def _console_in_front(self) -> int:
        return int((self._sys / "tty/tty0/active").read_text().removeprefix("tty"))

    def _tell_console(self, codes: str) -> None:
        # Scroll Lock would stop a blocking write for ever.
        flags = os.O_WRONLY | os.O_APPEND | os.O_NOCTTY | os.O_NONBLOCK
        console = os.open(self._dev / f"tty{SPARE}", flags)
        try:
            os.write(console, codes.encode())
        finally:
            os.close(console)
