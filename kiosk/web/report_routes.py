"""Serves `/report`, `/report.xlsx` and `/report.csv`.

Another process builds the report into a temporary file, which is then sent. Requests take turns,
so however many arrive there is only ever one builder and one file.
"""

import asyncio
import logging
import os
import shutil
import tempfile
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from subprocess import PIPE
from typing import IO

from aiohttp import IOBasePayload, web

from hardware.errors import KioskError
from kiosk.report import XLSX_TYPE, process
from kiosk.words import ENGLISH, Language, tr

log = logging.getLogger(__name__)

# These limits, in seconds, stop one request from keeping its turn for ever.
LONGEST_BUILD = 600.0
LONGEST_DOWNLOAD = 60.0

ROOM_WANTED = 100_000_000  # The page for 5,000 classes takes less than half this many bytes.

_HEADERS = {
    "html": {"Content-Type": "text/html; charset=utf-8", "Content-Disposition": "inline"},
    "xlsx": {
        "Content-Type": XLSX_TYPE,
        "Content-Disposition": 'attachment; filename="d10-kiosk.xlsx"',
    },
    "csv": {
        "Content-Type": "text/csv; charset=utf-8",
        "Content-Disposition": 'attachment; filename="d10-kiosk.csv"',
    },
}


def report_routes(
    folder: Path, language: Callable[[], Language] = lambda: ENGLISH
) -> list[web.RouteDef]:
    turn = asyncio.Lock()

    async def serve(request: web.Request) -> web.StreamResponse:
        format = request.path.partition(".")[2] or "html"
        async with turn:
            if not request.transport:  # The browser gave up while it waited for its turn.
                return web.Response(status=503)
            try:
                with tempfile.TemporaryFile(dir=_place_for_file(folder)) as file:
                    await _build(process.command(folder, format, language()), file)
                    return await _send(request, file, _HEADERS[format])
            except (KioskError, OSError) as error:
                log.warning("The report was not built: %r", error)
        sorry = tr("The report could not be made. Try again, or ask whoever set the kiosk up.")
        return web.Response(status=503, text=language().say(sorry))

    return [web.get(path, serve) for path in ("/report", "/report.xlsx", "/report.csv")]


def _place_for_file(folder: Path) -> Path | str | None:
    """Prefer the card, since a Pi has little memory and its /tmp may be kept there."""
    writable = folder.is_dir() and os.access(folder, os.W_OK)
    if writable and shutil.disk_usage(folder).free > ROOM_WANTED:
        return folder
    # systemd gives the service this folder in memory. Elsewhere, None means the usual place.
    return os.environ.get("RUNTIME_DIRECTORY")


async def _build(command: list[str], file: IO[bytes]) -> None:
    builder = await asyncio.create_subprocess_exec(
        *command, cwd=process.ROOT, stdout=file, stderr=PIPE
    )
    try:
        # The builder does not lower its own priority, because its imports alone can cost the game
        # a key. Windows has no such call.
        with suppress(OSError, AttributeError):
            os.setpriority(os.PRIO_PROCESS, builder.pid, 19)
        _, stderr = await asyncio.wait_for(builder.communicate(), LONGEST_BUILD)
    finally:
        if builder.returncode is None:  # Time ran out, or the kiosk is stopping.
            builder.kill()
            await builder.wait()
    if builder.returncode:
        raise process.failure(builder.returncode, stderr)


async def _send(request: web.Request, file: IO[bytes], headers: dict[str, str]) -> web.Response:
    file.seek(0)
    response = web.Response(body=IOBasePayload(file), headers=headers)
    try:
        async with asyncio.timeout(LONGEST_DOWNLOAD):
            await response.prepare(request)
            await response.write_eof()
    except (TimeoutError, ConnectionError):
        if request.transport:
            request.transport.abort()
    return response
