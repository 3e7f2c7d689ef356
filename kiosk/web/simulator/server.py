"""`d10-kiosk sim`: the real kiosk on mock wires, with a browser for its case.

The page plays through the wires. It closes switches and feeds the serial port, and it shows the
panel controller's memory and sounds the buzzer's pin.
"""

import asyncio
import errno
import signal
import socket
import threading
import webbrowser
from pathlib import Path

from aiohttp import web
from msgspec.structs import replace

from hardware.errors import KioskError
from hardware.mock import MockWires
from hardware.reader.faces import FaceParser
from kiosk.game.actions import Asked
from kiosk.lesson import pack
from kiosk.settings import Settings
from kiosk.station.edition import Edition
from kiosk.station.menus.choices import POWER_OFF
from kiosk.station.runner import Runner
from kiosk.station.snapshot import Snapshot
from kiosk.web import routes
from kiosk.web.broadcast import Broadcast
from kiosk.web.player import messages, tray, view
from kiosk.web.player.form import TeachersForm
from kiosk.web.projector.server import ProjectorServer
from kiosk.web.server import listen, running
from kiosk.web.simulator.contacts import TICK, Contacts, SteadyClock
from kiosk.web.simulator.labels import LABELS
from kiosk.web.simulator.probe import Probe
from kiosk.words import Language, tr

ADDRESS = "127.0.0.1"
HEARD_WITHIN = 0.3  # A line that has changed nothing after this many seconds was ignored.
FRAME = 0.05  # While the Wires panel is open, it is brought up to date this often.


def simulate(
    settings: Settings, data_dir: Path, mode: str | None, port: int, open_browser: bool
) -> int:
    with _listen(port) as listener:
        simulator = Simulator(settings, data_dir, mode)
        for number in (signal.SIGTERM, signal.SIGINT):
            signal.signal(number, lambda *_: simulator.runner.stop())
        address = f"http://{ADDRESS}:{listener.getsockname()[1]}/"
        print(f"The kiosk is at {address}\nPress Ctrl-C to stop it.", flush=True)
        if open_browser:  # It needs a thread, because a text-mode browser does not return.
            threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
        return simulator.run(listener)


def _listen(port: int) -> socket.socket:
    try:
        return listen(ADDRESS, port)
    except OSError as error:
        busy = error.errno == errno.EADDRINUSE
        trouble = "is in use, perhaps by another simulator" if busy else "is closed to this program"
        raise KioskError(
            f"Port {port} {trouble}. Choose another with --port, or any free one with --port 0."
        ) from error


def html(language: Language) -> str:
    page = view.templates("kiosk.web.simulator", language).get_template("simulator.html")
    return page.render(labels=LABELS)


class Simulator:
    def __init__(self, settings: Settings, data_dir: Path, mode: str | None) -> None:
        settings = replace(settings, reader=replace(settings.reader, port="loop://"))
        self._settings = settings
        self._clock = SteadyClock()
        self._wires = MockWires(settings, self._clock)
        edition = Edition(browser=True)
        self.runner = Runner(settings, self._wires, data_dir, mode, self._clock, edition=edition)
        self._view = view.PlayerView(settings, LABELS)
        self._form = TeachersForm(self.runner.station)
        self._projector = ProjectorServer(self.runner, takes_clicks=True)
        self._contacts = Contacts(self._clock)
        self._broadcast = Broadcast(self._look)
        self._probe = Probe(settings, self._wires, self.runner)
        self._probing = Broadcast(lambda: self._probe.look(self._snapshot.language), every=FRAME)
        self._watch(self.runner.station.snapshot)
        self._tones: tuple[tuple[float, float], ...] = ()  # Each is a time and a pitch in hertz.
        self._power: view.Power = "on"
        # The tray cannot make up a line for a builder's own `pattern`, so it tries the usual one.
        usual = tray.throw(settings.reader.format, 7, tens=False).line
        self._tray_fits = bool(FaceParser(settings.reader).feed(usual, 0))
        self._wires.panel.on_change = self._broadcast.changed
        self._wires.circuit.on_tone = self._sound
        self.runner.station.watchers.append(self._watch)

    def run(self, listener: socket.socket) -> int:
        pages = [
            routes.page("/", lambda: html(self._snapshot.language)),
            web.get("/socket", self._serve),
            web.get("/wires", self._serve_wires),
            *routes.folder("/pages/player/"),
            *routes.folder("/pages/simulator/"),
            web.get("/lesson/", self._serve_pack),
            *self._projector.routes(),
        ]
        # The pins are claimed before a page can connect, or an early key would count as stuck.
        self.runner.board.claim_pins()
        with running(listener, pages):
            status = self.runner.run()
            self._power = "off" if status == POWER_OFF else "stopped"
            self._broadcast.end()
            self._probing.end()
            self._projector.broadcast.end()
        return 0 if status == POWER_OFF else status

    def _watch(self, snapshot: Snapshot) -> None:
        self._snapshot, self._form_shown = snapshot, self._form.describe()
        self._broadcast.changed()

    def _sound(self, hertz: float) -> None:
        self._tones = (*self._tones, (self._clock(), hertz))[-view.TONES_KEPT :]
        self._broadcast.changed()

    def _look(self) -> dict[str, object]:
        panel, reader = self._wires.panel, self._wires.reader
        wires = view.Plugs(panel.plugged, reader.plugged, self._tray_fits, self._contacts.pressed)
        pixels = panel.image().tobytes()
        return self._view.describe(
            self._snapshot, self._form_shown, pixels, self._tones, self._power, wires
        )

    async def _serve(self, request: web.Request) -> web.StreamResponse:
        try:
            return await self._broadcast.serve(request, lambda text: self._hear(request, text))
        finally:
            self._contacts.leave(request)
            self.runner.emit(lambda: self._fill_in(messages.FormClosed()))

    async def _serve_wires(self, request: web.Request) -> web.StreamResponse:
        with self._probe.attached():
            return await self._probing.serve(request, lambda text: self._hear(request, text))

    async def _hear(self, page: web.Request, text: str) -> None:
        wires = self._wires
        match messages.read(text):
            case messages.KeyMoved(part, key, down, key_id):
                switches = wires.keypad if part == "keypad" else wires.buttons
                if not down:
                    self._contacts.release(page, switches, key)
                elif key in switches.ends:
                    self._contacts.press(page, switches, key, key_id)
                self._broadcast.changed()
            case messages.Ask("roll"):
                await self._after_the_keys()
                await self._send(tray.roll(self._settings.reader.format, self._snapshot.cup))
            case messages.Ask(command):
                await self._after_the_keys()
                self.runner.emit(Asked(command))
            case messages.Erase():
                await self._after_the_keys()
                self.runner.emit(self.runner.station.erase_typed)
            case messages.SendLine(line):
                await self._after_the_keys()
                await self._send(line.encode() + b"\r\n")
            case messages.SetPlug(part, plugged):
                device = wires.panel if part == "panel" else wires.reader
                if plugged:
                    device.plug_in()
                else:
                    device.unplug()
                self._broadcast.changed()
            case message if message:
                self.runner.emit(lambda: self._fill_in(message))

    def _fill_in(self, message: messages.FormMessage) -> None:
        self._form.hear(message)
        self._watch(self.runner.station.snapshot)

    async def _serve_pack(self, request: web.Request) -> web.StreamResponse:
        """The lesson pack has the answers, so it opens only while the teacher's form can."""
        language = self._snapshot.language
        if self._form_shown["locked"]:
            refusal = tr("The lesson pack has the answers. Press Teacher and type the PIN first.")
            raise web.HTTPForbidden(text=language.say(refusal))
        return web.Response(text=await asyncio.to_thread(pack, language), content_type="text/html")

    async def _after_the_keys(self) -> None:
        """Wait for the keys that are queued on the wires, so that nothing overtakes them."""
        while self._clock() < self._contacts.free_at:
            await asyncio.sleep(TICK)

    async def _send(self, line: bytes) -> None:
        """Send a line from the reader, and wait for its effect, so that no key overtakes it."""
        before, deadline = self._snapshot, self._clock() + HEARD_WITHIN
        self._wires.reader.send(line)
        while self._snapshot == before and self._clock() < deadline:
            await asyncio.sleep(TICK)
