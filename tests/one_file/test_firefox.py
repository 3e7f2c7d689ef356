"""A round in the system's Firefox. Playwright needs a build of its own, so this speaks BiDi."""

import asyncio
import itertools
import re
import subprocess
from contextlib import contextmanager

import aiohttp

from tests.programs import need
from tools.playing.players import PATIENCE


@contextmanager
def firefox(profile):
    options = ["--headless", "--offline", "--no-remote", "--remote-debugging-port=0"]
    command = [need("firefox-esr"), *options, "--profile", profile]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        try:
            yield next(found[0] for line in process.stderr if (found := re.search(r"ws:\S+", line)))
        finally:
            process.terminate()
            process.communicate()


async def play(address, page):
    async with aiohttp.ClientSession() as session, session.ws_connect(f"{address}/session") as line:
        numbers = itertools.count()

        async def ask(method, **params):
            await line.send_json({"id": next(numbers), "method": method, "params": params})
            answer = await line.receive_json()
            assert answer["type"] == "success", answer
            return answer["result"]

        async def run(script):
            where = {"target": {"context": tab}, "awaitPromise": False}
            return (await ask("script.evaluate", expression=script, **where))["result"].get("value")

        async def until(script):
            async with asyncio.timeout(4 * PATIENCE):
                while not await run(script):
                    await asyncio.sleep(0.1)

        async def sees(id, phrase):
            await until(f"window.{id}?.textContent.includes('{phrase}')")

        async def type(keys):
            moves = [{"type": move, "value": key} for key in keys for move in ("keyDown", "keyUp")]
            keyboard = {"type": "key", "id": "keyboard", "actions": moves}
            await ask("input.performActions", context=tab, actions=[keyboard])

        await ask("session.new", capabilities={})
        tab = (await ask("browsingContext.create", type="tab"))["context"]
        await ask("browsingContext.navigate", context=tab, url=page, wait="complete")
        await sees("words", "Roll")
        await run("document.getElementById('real-dice').click()")
        await type("30#50#")
        await sees("words", "too high")
        await type("a")
        await sees("answers", "What is wrong?")
        await type("8")
        await until("teacher.open")
        await run("teacher.close()")
        await sees("words", "too high")
        await run("write.click()")
        await sees("sheet", "1")  # The editor has drawn its first line number.
        await type("while True: pass")
        await run("check.click()")
        await sees("result", "round and round at line 1")
        await ask("browsingContext.reload", context=tab, wait="complete")
        await sees("words", "49")
        await type("30#")
        await sees("words", "2 guesses")
        await run("write.click()")
        await sees("program", "while")
        return await run("program.textContent")


def test_a_round_and_a_program_survive_a_reload(one_file, tmp_path):
    with firefox(tmp_path) as address:
        assert asyncio.run(play(address, one_file.as_uri())) == "while True: pass"
