"""The report from another process, over HTTP."""

import asyncio
import io
import logging
import os
import sys
import tempfile
from unittest.mock import Mock

import pytest
from aiohttp import ClientError, web
from aiohttp.test_utils import TestClient, TestServer
from openpyxl import load_workbook

from kiosk.history.store import FILE_NAME
from kiosk.report import html_report, process
from kiosk.web import report_routes as routes
from kiosk.words import ENGLISH
from tests.history.survey import csv_report
from tests.made_up import MADE_UP, untranslated

# Stands in for the builder: notes its start, waits to be let go, and sends a file.
BUILDER = """
import os, pathlib, sys, time
folder = pathlib.Path(sys.argv[1])
(folder / f"{os.getpid()}.pid").touch()
while not (folder / "go").exists():
    time.sleep(0.01)
sys.stdout.buffer.write((folder / "go").read_bytes())
"""


def serve(folder, visit, language=ENGLISH):
    async def main():
        app = web.Application()
        app.add_routes(routes.report_routes(folder, lambda: language))
        async with asyncio.timeout(60), TestClient(TestServer(app)) as client:
            await visit(client)

    asyncio.run(main())


async def until(condition):
    while not condition():
        await asyncio.sleep(0.01)


@pytest.fixture
def builds(tmp_path, monkeypatch):
    """The process ids of the builds that have begun."""
    monkeypatch.setattr(process, "command", lambda *_: [sys.executable, "-c", BUILDER, tmp_path])
    return lambda: [int(file.stem) for file in tmp_path.glob("*.pid")]


def let_go(folder, report):
    (folder / "draft").write_bytes(report)
    (folder / "draft").rename(folder / "go")


def test_the_routes_hold_what_the_functions_give(table):
    table.press("30#50#30#")
    page, sheet = html_report(table.folder), csv_report(table.folder)

    async def visit(client):
        shown = await client.get("/report")
        assert (await shown.text(), shown.headers["Content-Disposition"]) == (page, "inline")
        assert (await client.head("/report")).content_length == len(page.encode())
        download = await client.get("/report.csv")
        assert await download.read() == sheet
        assert "d10-kiosk.csv" in download.headers["Content-Disposition"]
        download = await client.get("/report.xlsx")
        assert load_workbook(io.BytesIO(await download.read())).active["H2"].value == "50, 30"
        assert "d10-kiosk.xlsx" in download.headers["Content-Disposition"]

    serve(table.folder, visit)
    assert b"50 30" in sheet


def test_a_failure_is_one_message_on_the_page_and_its_cause_is_logged(tmp_path, caplog):
    (tmp_path / "file").touch()

    async def visit(client):
        response = await client.get("/report")
        assert (response.status, response.content_type) == (503, "text/plain")
        assert untranslated(await response.text()) == []

    english = type(MADE_UP)("en", MADE_UP.translations)  # The builder must know the code.
    with caplog.at_level(logging.WARNING):
        serve(tmp_path / "file", visit, english)
    assert f"holds {FILE_NAME}" in caplog.text


def test_requests_take_turns_and_one_that_was_given_up_is_never_built(tmp_path, builds):
    async def visit(client):
        first = asyncio.ensure_future(client.get("/report"))
        await until(builds)
        second, given_up = (asyncio.ensure_future(client.get("/report.csv")) for _ in range(2))
        await until(lambda: len(client.server.handler.connections) == 3)
        await client.get("/nothing")
        given_up.cancel()
        await client.get("/nothing")
        assert len(builds()) == 1
        let_go(tmp_path, b"page")
        assert [await (await each).read() for each in (first, second)] == [b"page"] * 2
        assert await (await client.get("/report")).read() == b"page"

    serve(tmp_path, visit)
    assert len(builds()) == 3


def test_a_build_that_never_ends_gives_up_its_turn(tmp_path, builds, monkeypatch):
    async def visit(client):
        with monkeypatch.context() as patch:
            patch.setattr(routes, "LONGEST_BUILD", 0)
            assert (await client.get("/report")).status == 503
        let_go(tmp_path, b"page")
        assert await (await client.get("/report")).read() == b"page"

    serve(tmp_path, visit)


def test_on_a_full_card_the_service_builds_in_its_runtime_folder(tmp_path, monkeypatch):
    monkeypatch.setattr("shutil.disk_usage", lambda _: Mock(free=0))
    monkeypatch.setattr("tempfile.TemporaryFile", opened := Mock(wraps=tempfile.TemporaryFile))
    monkeypatch.setenv("RUNTIME_DIRECTORY", runtime := str(tmp_path / "run"))
    os.mkdir(runtime)

    async def visit(client):
        assert "No rounds yet" in await (await client.get("/report")).text()

    serve(tmp_path, visit)
    opened.assert_called_once_with(dir=runtime)
    assert os.listdir(runtime) == []


@pytest.mark.skipif(os.name != "posix", reason="priorities are POSIX's")
def test_the_builder_gives_way_to_the_game_from_its_start(tmp_path, builds):
    async def visit(client):
        asked = asyncio.ensure_future(client.get("/report"))
        await until(lambda: builds() and os.getpriority(os.PRIO_PROCESS, builds()[0]) == 19)
        let_go(tmp_path, b"page")
        assert await (await asked).read() == b"page"

    serve(tmp_path, visit)


def test_a_stalled_download_gives_up_its_turn(tmp_path, builds, monkeypatch):
    let_go(tmp_path, report := bytes(30_000_000))  # This is more than the sockets can hold.

    async def visit(client):
        with monkeypatch.context() as patch:
            patch.setattr(routes, "LONGEST_DOWNLOAD", 0.1)
            stalled = await client.get("/report")
        assert await (await client.get("/report")).read() == report
        with pytest.raises(ClientError):  # It was cut off, and does not pass for a whole report.
            await stalled.read()

    serve(tmp_path, visit)
