from contextlib import ExitStack

import pytest

from tests.browser import browser  # noqa: F401
from tools.playing.players import Player, simulator


@pytest.fixture
def sit_down(browser, tmp_path):  # noqa: F811
    """Makes a player. The test also fails on a script's error, or a request to anywhere else."""
    trouble = []

    def make(device=None, script="", **settings):
        running, address = stack.enter_context(simulator(tmp_path, **settings))
        context = stack.enter_context(browser.new_context(**{"locale": "en-GB"} | (device or {})))
        context.on("weberror", lambda error: trouble.append(error.error))
        context.on("request", lambda sent: sent.url.startswith(address) or trouble.append(sent))
        context.add_init_script(script)
        return Player(context.new_page(), running, address)

    with ExitStack() as stack:
        yield make
    assert trouble == []
