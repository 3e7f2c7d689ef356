"""Rounds that an earlier release left in play carry on from the same prompt."""

import json
from pathlib import Path

import msgspec
import pytest

from kiosk.history.history import History
from kiosk.history.journal import Journal

LINES = Path(__file__).with_name("rounds-in-play-b89d10c.jsonl").read_text().splitlines()


@pytest.mark.parametrize("left", [json.loads(line) for line in LINES])
def test_a_released_round_resumes(set_up, tmp_path, left):
    journal = msgspec.convert(left["journal"], Journal)
    history = History(tmp_path, lambda event: None)
    history.keep(journal)
    history.poll(0)
    history.close()
    table = set_up(tmp_path)
    script = table.current.script
    assert tuple(script.answers) == journal.answers
    assert (script.prompt.kind, script.prompt.typed) == (left["prompt"], journal.typed)
    assert table.stored() == []
