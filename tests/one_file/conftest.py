from contextlib import ExitStack

import pytest

from tests.one_file.pupil import UNHURRIED, Pupil
from tests.programs import need
from tools.one_file.release import NAME, build


@pytest.fixture(scope="session")
def one_file(tmp_path_factory):
    need("npm")
    build(folder := tmp_path_factory.mktemp("dist"))
    return folder / NAME


@pytest.fixture
def open_file(one_file, browser):
    """Makes a pupil on a new device. A script's error or any request fails the test."""
    trouble = []

    def make(address=None, before="", **device):
        context = stack.enter_context(browser.new_context(offline=not address, **device))
        address = address or one_file.as_uri()
        context.add_init_script(UNHURRIED + before)
        context.on("weberror", lambda error: trouble.append(error.error))
        context.on("console", lambda said: "crashed" in said.text and trouble.append(said.text))
        in_memory = (address.partition("?")[0], "blob:", "data:")
        context.on("request", lambda sent: sent.url.startswith(in_memory) or trouble.append(sent))
        return Pupil(context.new_page(), address)

    with ExitStack() as stack:
        yield make
    assert trouble == []
