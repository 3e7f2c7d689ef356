"""Keeps an SSD1306, SSD1309 or SH1106 panel showing the newest picture.

Only what changed is sent. A panel that loses power forgets everything and reports nothing, so
every few seconds its set-up and its picture are sent again. This refresh goes a page at a time, so
that a new picture never waits long, and it never turns the panel off or clears it.
"""

import math
from collections.abc import Callable
from contextlib import suppress

from hardware.display import commands
from hardware.display.bus import BUS_ERRORS, Transport
from hardware.display.frames import PAGES, WHOLE_PAGES, Frame, Window, changes, merge, pack
from hardware.errors import SetupError
from hardware.events import Alarm, Emit
from hardware.media import Pixels
from hardware.messages import tr
from hardware.settings import Display

RETRY = 1.0  # A panel that does not answer is tried again after this many seconds.
REFRESH = 3.0  # This many seconds pass between refreshes.
# An SPI panel's reset pin is held low for this many seconds, and the panel then gets as long again
# to start. The controller needs only microseconds, but Waveshare's own driver allows this much.
RESET = 0.1
# Starting a window takes as long as sending this many bytes. On SPI, system calls take that time.
OVERHEAD = {"i2c": 12, "spi": 300}


class Oled:
    """`display` may be replaced from any thread. The panel is then set up afresh."""

    def __init__(
        self,
        display: Display,
        connect: Callable[[Display], Transport],
        set_reset_pin: Callable[[bool], None],
        emit: Emit,
    ) -> None:
        self.display = self._in_use = display
        self.resetting = False
        self._connect = connect
        self._set_reset_pin = set_reset_pin
        self._reset_levels: list[bool] = []  # These are still to be put on the reset pin.
        self._waits_until = -math.inf
        self._alarm = Alarm("panel", emit)
        self._bus: Transport | None = None
        self._wanted: bytes | None = None
        self._shown: bytes | None = None
        self._frame: Frame = ()  # This is the shown picture, as the panel stores it.
        self._refresh_at = 0.0
        self._refresh_page = 0

    def show(self, pixels: Pixels | None) -> None:
        """Ask for a picture, or with None for darkness. Any thread may call this."""
        self._wanted = None if pixels is None else pixels.tobytes()

    def poll(self, now: float) -> float:
        picture, display = self._wanted, self.display
        if display is not self._in_use:
            self._disconnect()
            self._in_use = display
        try:
            if not self._bus:
                self._bus = self._connect(display)
                self._begin_reset()
                if self.resetting:
                    return 0  # Connecting took time, and the reset needs a fresh `now`.
            if self.resetting and (wait := self._carry_on_resetting(now)):
                return wait
            delay = self._update(self._bus, picture, now)
        except (*BUS_ERRORS, SetupError) as error:
            self._disconnect()
            self._alarm.ring(tr("Screen not answering"), _advice(display, error), cause=error)
            return RETRY
        self._alarm.clear()
        return delay

    def close(self) -> None:
        if self._bus:
            with suppress(*BUS_ERRORS):
                self._bus.command(commands.OFF)
        self._disconnect()

    def _begin_reset(self) -> None:
        if self._in_use.interface == "spi":
            self._reset_levels, self._waits_until = [False, True], -math.inf
            self.resetting = True

    def _carry_on_resetting(self, now: float) -> float:
        """Return the seconds until the next part of the reset, or 0 once it is over."""
        if now >= self._waits_until and self._reset_levels:
            self._set_reset_pin(self._reset_levels.pop(0))
            self._waits_until = now + RESET
        self.resetting = now < self._waits_until
        return max(0, self._waits_until - now)

    def _update(self, bus: Transport, picture: bytes | None, now: float) -> float:
        if picture is None:
            bus.command(commands.OFF)
            if self._shown is not None:
                # A reset mends a confused controller, and in the dark it keeps nobody waiting.
                self._begin_reset()
            self._shown = None
            return 0 if self.resetting else math.inf
        if picture != self._shown:
            self._draw(bus, picture, now)
        elif now >= self._refresh_at:
            self._refresh_next_page(bus, now)
        return max(0, self._refresh_at - now)

    def _draw(self, bus: Transport, picture: bytes, now: float) -> None:
        display, old = self._in_use, self._frame
        self._frame = pack(picture, turned=bool(display.rotate), mirrored=display.mirror)
        if self._shown is None:
            bus.command(*commands.SET_UP[display.controller])
            self._send(bus, WHOLE_PAGES)
            self._switch_on(bus, now)
        else:
            self._send(bus, changes(old, self._frame, OVERHEAD[display.interface]))
        self._shown = picture

    def _refresh_next_page(self, bus: Transport, now: float) -> None:
        if self._refresh_page == 0:
            bus.command(*commands.SET_UP[self._in_use.controller])
        self._send(bus, [WHOLE_PAGES[self._refresh_page]])
        self._refresh_page += 1
        if self._refresh_page == PAGES:
            self._switch_on(bus, now)

    def _switch_on(self, bus: Transport, now: float) -> None:
        bus.command(commands.ON)
        self._refresh_at = now + REFRESH
        self._refresh_page = 0

    def _send(self, bus: Transport, windows: list[Window]) -> None:
        display = self._in_use
        if display.controller != "sh1106":  # An SH1106 takes only one page at a time.
            windows = merge(windows, OVERHEAD[display.interface])
        for window in windows:
            bus.command(*commands.select(window, display))
            bus.data(window.cut(self._frame))

    def _disconnect(self) -> None:
        if self._bus:
            self._bus.cleanup()
        self._bus = self._shown = None
        self.resetting = False


def _advice(display: Display, error: Exception) -> str:
    if isinstance(error, SetupError):
        return error.advice
    if display.interface == "spi":
        return tr("SPI is not ready. Switch the kiosk off and on again.")
    return tr(
        "Check the panel's four wires. If it has seven, put {setting} in the settings.",
        setting='interface = "spi"',
    )
