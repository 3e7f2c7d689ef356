"""The projector view. It keeps only the `Room` and the language, and on a Pi it takes no input."""

import logging
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from aiohttp import web

from hardware.events import Alarm
from kiosk.game.actions import Asked
from kiosk.lesson import pack
from kiosk.settings import Projector
from kiosk.station.runner import Runner
from kiosk.station.snapshot import Snapshot
from kiosk.web import routes
from kiosk.web.broadcast import Broadcast
from kiosk.web.player import messages
from kiosk.web.projector import view
from kiosk.web.report_routes import report_routes
from kiosk.web.server import listen, running
from kiosk.words import tr

log = logging.getLogger(__name__)

RETRY = 5.0


class ProjectorServer:
    """Make this before the game's thread starts, since it adds a watcher to the station.

    Set `takes_clicks` only if no other computer can reach it, or any child could change the step.
    """

    def __init__(self, runner: Runner, takes_clicks: bool = False) -> None:
        self._emit = runner.emit
        self._takes_clicks = takes_clicks
        self._folder = runner.history.folder
        self._room, self.language = runner.station.snapshot.room, runner.station.snapshot.language
        self.broadcast = Broadcast(lambda: view.describe(self._room, self.language))
        runner.station.watchers.append(self._watch)

    def routes(self) -> list[web.RouteDef]:
        return [
            routes.page("/projector", lambda: view.html(self.language)),
            routes.redirect("/projector/", "/projector"),
            web.get("/projector/socket", self._serve),
            *routes.folder("/pages/"),
            *routes.folder("/pages/projector/"),
            routes.redirect("/lesson", "/lesson/"),
            *report_routes(self._folder, lambda: self.language),
        ]

    async def _serve(self, request: web.Request) -> web.StreamResponse:
        return await self.broadcast.serve(request, self._hear if self._takes_clicks else None)

    async def _hear(self, text: str) -> None:
        match messages.read(text):
            case messages.Ask("next step" | "step back" as command):
                self._emit(Asked(command))

    def _watch(self, snapshot: Snapshot) -> None:
        if (seen := (snapshot.room, snapshot.language)) != (self._room, self.language):
            self._room, self.language = seen
            self.broadcast.changed()


@contextmanager
def serving(runner: Runner, settings: Projector) -> Iterator[None]:
    """Serve the view beside a real station. Trouble is a fault, and the game goes on."""
    projector = ProjectorServer(runner)
    lesson = routes.page("/lesson/", lambda: pack(projector.language))
    pages = [routes.redirect("/", "/projector"), lesson, *projector.routes()]
    alarm = Alarm("projector", runner.emit)
    server, leaving = ExitStack(), threading.Event()

    def start() -> bool:
        try:
            listener = listen(settings.address, settings.port)
        except OSError as error:
            advice = tr(
                "Port {port} at {address} is busy, or is not this Pi's. "
                "Check the address and port in the settings. The game still works.",
                port=settings.port,
                address=settings.address,
            )
            alarm.ring(tr("No projector view"), advice, cause=error)
            return False
        server.enter_context(running(listener, pages))
        alarm.clear()
        log.info(
            "The projector view is at /projector on %s port %d.", settings.address, settings.port
        )
        return True

    def keep_trying() -> None:
        """At boot, the network may not have given the Pi its address yet."""
        while not (leaving.wait(RETRY) or start()):
            pass

    retrying = threading.Thread(target=keep_trying, name="Projector", daemon=True)
    if not start():
        retrying.start()
    try:
        yield
    finally:
        leaving.set()
        if retrying.is_alive():
            retrying.join()
        projector.broadcast.end()
        server.close()
