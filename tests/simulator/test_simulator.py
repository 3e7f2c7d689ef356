"""The simulator's server and its command, without a browser."""

import re
import signal
import subprocess
import sys

import aiohttp
import pytest

from hardware.errors import KioskError
from kiosk.settings import Settings
from kiosk.web.broadcast import LONGEST_MESSAGE
from kiosk.web.server import listen
from kiosk.web.simulator.server import simulate
from tests.web.sockets import UPGRADE, converse, fetch, state_where, tap
from tools.playing.players import PATIENCE, simulator

NONSENSE = [
    "",
    "null",
    "[" * 2000,
    '{"type": "erase", "x":' + "[" * 2000,
    '{"type": "explode"}',
    '{"type": "key"}',
    '{"type": "ask", "command": "explode"}',
    '{"type": "choose", "setting": "speech", "value": "loud"}',
    '{"type": "choose", "setting": "pin", "value": "1234"}',
    '{"type": "choose", "setting": "dice", "value": true}',
    '{"type": "key", "part": "keypad", "key": "Z", "down": true}',
    '{"type": "key", "part": "keypad", "key": "5", "down": false}',
    '{"type": "key", "part": "buttons", "key": ["5"], "down": true}',
    '{"type": "choose", "setting": "language", "value": "../xx"}',
    '{"type": "hello", "languages": ["xx", ""]}',
    '{"type": "plug", "part": "keypad", "plugged": false}',
    '{"type": "line", "text": "\\ud800"}',
    '{"type": "line", "text": "\\u0000 <b>é</b>"}',
]


@pytest.fixture(scope="module")
def address(tmp_path_factory):
    with simulator(tmp_path_factory.mktemp("data")) as (_, address):
        yield address


@pytest.fixture
def command(tmp_path):
    main = "from kiosk.cli import main; main()"
    options = ["sim", "--port", "0", "--no-browser", "--data-dir", tmp_path]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, "-c", main, *options], **pipes) as process:
        yield process, re.search(r"http://127\.0\.0\.1:\d+", process.stdout.readline())[0]
        process.kill()


def says(words):
    return lambda state: words in state["words"]


@pytest.mark.parametrize("path", ["/", "/projector", "/report", "/report.csv", "/lesson/"])
def test_the_public_routes_answer_to_no_other_site(address, path):
    assert fetch(address, path).status == 200
    assert fetch(address, path, Host="localhost:9999").status == 200
    assert fetch(address, path, Host="elsewhere.example").status == 403
    assert fetch(address, path, Origin="http://elsewhere.example").status == 403


@pytest.mark.parametrize("path", ["/socket", "/wires", "/projector/socket"])
def test_sockets_open_only_for_our_own_pages(address, path):
    assert fetch(address, path, Origin=address, **UPGRADE).status == 101
    for origin in ("null", "http://127.0.0.1:1", "http://elsewhere.example"):
        assert fetch(address, path, Origin=origin, **UPGRADE).status == 403


@pytest.mark.parametrize("path", ["/pages/../server.py", "/lesson/..%2fserver.py", "/pages/"])
def test_no_other_file_is_served(address, path):
    assert fetch(address, path).status == 404


def test_nonsense_changes_nothing(address):
    async def babble(socket):
        for text in NONSENSE:
            await socket.send_str(text)
        await socket.send_bytes(b"\xff")
        await tap(socket, "30#31#")
        return await state_where(socket, says("too"))

    assert "31 is too high" in converse(address + "/socket", babble)["words"]


def test_a_huge_message_is_refused(address):
    async def shout(socket):
        await socket.send_str("5" * (LONGEST_MESSAGE + 1))
        async for _ in socket:
            pass
        return socket.close_code

    assert converse(address + "/socket", shout) == aiohttp.WSCloseCode.MESSAGE_TOO_BIG
    assert fetch(address, "/").status == 200


def test_a_busy_port_is_explained(tmp_path):
    with listen("127.0.0.1", 0) as taken:
        port = taken.getsockname()[1]
        with pytest.raises(KioskError, match=f"Port {port} is in use.*--port"):
            simulate(Settings(), tmp_path, None, port, open_browser=False)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot send these signals")
@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_stops_it_cleanly(command, number):
    process, address = command

    async def stop(socket):
        await state_where(socket, says("Roll"))
        process.send_signal(number)
        await state_where(socket, lambda state: state["notice"] == "stopped")

    converse(address + "/socket", stop)
    assert process.communicate(timeout=PATIENCE)[1] == ""
    assert process.returncode == 0


def test_the_teacher_shuts_it_down(command):
    process, address = command

    async def shut_down(socket):
        for command in ("shut down", "yes"):
            await socket.send_json({"type": "ask", "command": command})
        await state_where(socket, lambda state: state["notice"] == "off")

    converse(address + "/socket", shut_down)
    assert process.wait(PATIENCE) == 0
