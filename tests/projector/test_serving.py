"""The projector's server, as a Pi runs it, without a browser."""

import socket
import subprocess
import sys
from contextlib import ExitStack
from urllib.parse import urlsplit

import pytest
from aiohttp import web

from kiosk.settings import Projector
from kiosk.web.broadcast import MOST_VIEWERS, Broadcast
from kiosk.web.projector.server import serving
from kiosk.web.server import is_our_name, listen, running
from tests.projector.tour import projecting
from tests.web.sockets import UPGRADE, converse, fetch, state_where, tap
from tools.playing.players import PATIENCE, eventually


def deaf_viewer(address, path):
    """Opens a WebSocket, and never reads past the handshake's first line."""
    place = urlsplit(address)
    viewer = socket.create_connection((place.hostname, place.port), PATIENCE)
    headers = "".join(f"{name}: {value}\r\n" for name, value in UPGRADE.items())
    viewer.sendall(f"GET {path} HTTP/1.1\r\nHost: {place.netloc}\r\n{headers}\r\n".encode())
    assert viewer.recv(12) == b"HTTP/1.1 101"
    return viewer


@pytest.mark.parametrize(
    ("host", "on_loopback", "on_a_network"),
    [
        ("localhost:8010", True, True),
        ("127.0.0.1", True, True),
        ("[::1]:8010", True, True),
        ("192.168.4.20:8010", False, True),
        ("raspberrypi:8010", False, True),
        ("RaspberryPi.local.:8010", False, True),
        ("localhost.example.com", False, False),
        ("127.0.0.1.example.com", False, False),
        ("example.com@localhost", False, False),
        ("", False, False),
    ],
)
def test_the_names_it_answers_to(host, on_loopback, on_a_network):
    assert is_our_name(host, loopback=True) is on_loopback
    assert is_our_name(host, loopback=False) is on_a_network


def test_it_serves_the_documents_and_no_station(table):
    table.press("30#50#30#")
    table.stored()
    with projecting(table) as address:
        assert fetch(address, "/").headers["Location"] == "/projector"
        assert fetch(address, "/lesson/").headers["Content-Type"].startswith("text/html")
        assert b"<svg" in fetch(address, "/report").body
        assert b"50 30" in fetch(address, "/report.csv").body
        assert fetch(address, "/socket", **UPGRADE).status == 404
        assert fetch(address, "/projector", "POST").status == 405
        assert fetch(address, "/projector", Host="raspberrypi.local").status == 403


def test_it_takes_no_input(table):
    async def meddle(socket):
        await tap(socket, "30#")
        await socket.close()  # answered only after all that came before it

    with projecting(table) as address:
        converse(address + "/projector/socket", meddle)
        table.wait(1)
    table.sees("0 of 2 in")


def test_nobody_on_the_network_can_change_a_lessons_step(table):
    async def click(socket):
        await socket.send_json({"type": "ask", "command": "next step"})
        await socket.close()

    table.menu("8001")
    table.hold("#")
    with projecting(table) as address:
        converse(address + "/projector/socket", click)
        table.wait(1)
    table.sees("The bet")


def test_it_needs_no_mocks():
    check = "import sys, kiosk.web.projector.server; sys.exit('hardware.mock' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", check]).returncode == 0


def test_a_busy_port_is_a_fault_until_it_is_free(table, monkeypatch):
    monkeypatch.setattr("kiosk.web.projector.server.RETRY", 0.02)
    taken = listen("127.0.0.1", 0)
    port = taken.getsockname()[1]
    with taken, serving(table.runner, Projector(True, "127.0.0.1", port)):
        table.wait(0.1)
        table.sees("No projector view")
        table.press("30#50#")
        table.sees("TOO HIGH")
        taken.close()
        eventually(lambda: table.wait(0.01) or not table.faults)
        assert fetch(f"http://127.0.0.1:{port}", "/projector").status == 200


def test_viewers_are_limited_and_their_places_are_freed(table):
    with projecting(table) as address:
        with ExitStack() as viewers:
            for _ in range(MOST_VIEWERS):
                viewers.enter_context(deaf_viewer(address, "/projector/socket"))
            assert fetch(address, "/projector/socket", **UPGRADE).status == 503
            table.press("30#50#")
            table.sees("TOO HIGH")
        eventually(lambda: fetch(address, "/projector/socket", **UPGRADE).status == 101)


def test_a_viewer_that_never_reads_holds_nobody_up_and_queues_nothing():
    state = {"count": 0, "padding": "x" * 500_000}  # soon fills the kernel's buffers
    broadcast = Broadcast(lambda: state)
    transports = []

    async def serve(request):
        transports.append(request.transport)
        return await broadcast.serve(request)

    async def keep_up(socket):
        for count in range(60):
            state["count"] = count
            broadcast.changed()
            await state_where(socket, lambda seen, count=count: seen["count"] == count)

    listener = listen("127.0.0.1", 0)
    address = f"http://127.0.0.1:{listener.getsockname()[1]}"
    with running(listener, [web.get("/", serve)]), deaf_viewer(address, "/"):
        converse(address, keep_up)
        assert 0 < transports[0].get_write_buffer_size() < 3 * len(state["padding"])


def test_wake_ups_with_no_news_do_not_put_off_the_pulse(monkeypatch):
    monkeypatch.setattr("kiosk.web.broadcast.PULSE", 0.3)

    def look():
        broadcast.changed()  # so it is never left alone for a whole pulse
        return "the same"

    async def two_messages(socket):
        return [await socket.receive_str(), await socket.receive_str()]

    broadcast, listener = Broadcast(look), listen("127.0.0.1", 0)
    address = f"http://127.0.0.1:{listener.getsockname()[1]}"
    with running(listener, [web.get("/", broadcast.serve)]):
        assert converse(address, two_messages) == ['"the same"', ""]


@pytest.mark.parametrize("path", ["/projector", "/report", "/lesson/"])
def test_the_documents_follow_the_stations_language(table, path):
    with projecting(table) as address:
        assert b'<html lang="en"' in fetch(address, path).body
        table.preferences.choose("language", "de")
        table.press("3")
        assert b'<html lang="de"' in fetch(address, path).body
