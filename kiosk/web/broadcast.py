"""Keeps pages up to date over WebSockets.

Nothing is queued. A viewer gets the newest state whenever it is ready for one, so a slow viewer
skips ahead, costs no memory and holds nobody up.
"""

import asyncio
import math
from collections.abc import Awaitable, Callable
from contextlib import suppress

import msgspec
from aiohttp import WSMsgType, web

MOST_VIEWERS = 64
LONGEST_MESSAGE = 4096
PULSE = 5.0  # Seconds between empty messages. A page that misses three connects again.


class Broadcast:
    """Sends each viewer what `look` returns. It calls `look` on the server's thread.

    It looks after each call of `changed`, and at least once in `every` seconds.
    """

    def __init__(self, look: Callable[[], object], every: float = math.inf) -> None:
        self._look, self._every = look, every
        self._loop: asyncio.AbstractEventLoop | None = None
        self._viewers: set[asyncio.Event] = set()
        self._ended = False

    def changed(self) -> None:
        """Say that there is a new state. Any thread may call this, and it never waits."""
        if self._loop and self._viewers:
            with suppress(RuntimeError):  # The server may have stopped.
                self._loop.call_soon_threadsafe(self._wake)

    def end(self) -> None:
        """Send everyone the last state, and hang up."""
        self._ended = True
        self.changed()

    async def serve(
        self, request: web.Request, hear: Callable[[str], Awaitable[None]] | None = None
    ) -> web.WebSocketResponse:
        """Serve one viewer until it goes. Without `hear`, whatever it says is dropped."""
        if len(self._viewers) >= MOST_VIEWERS:
            raise web.HTTPServiceUnavailable(text="Too many pages are open on this kiosk.")
        socket = web.WebSocketResponse(
            heartbeat=2 * PULSE, max_msg_size=LONGEST_MESSAGE, compress=False
        )
        await socket.prepare(request)
        self._loop = asyncio.get_running_loop()
        news = asyncio.Event()
        self._viewers.add(news)
        telling = asyncio.create_task(self._tell(socket, news))
        try:
            async for message in socket:
                if hear and message.type is WSMsgType.TEXT:
                    await hear(message.data)
        finally:
            self._viewers.remove(news)
            telling.cancel()
            if request.transport and request.transport.get_write_buffer_size():
                request.transport.abort()  # Closing politely would wait for the viewer to read.
        return socket

    def _wake(self) -> None:
        for news in self._viewers:
            news.set()

    async def _tell(self, socket: web.WebSocketResponse, news: asyncio.Event) -> None:
        told, clock = "", asyncio.get_running_loop().time
        # The pulse goes by the clock, because a wake-up may bring nothing new to send.
        pulse_at = clock() + PULSE
        with suppress(ConnectionError):
            while True:
                news.clear()
                last = self._ended
                state = msgspec.json.encode(self._look()).decode()
                if state != told:
                    await socket.send_str(state)
                    told = state
                if last:
                    break
                if clock() >= pulse_at:
                    await socket.send_str("")
                    pulse_at = clock() + PULSE
                with suppress(TimeoutError):
                    async with asyncio.timeout_at(min(pulse_at, clock() + self._every)):
                        await news.wait()
            await socket.close()
