import sys

import pytest

from tests.doctor.workshop import Workshop

if sys.platform == "win32":
    collect_ignore_glob = ["test_*.py"]  # the fake root needs file modes and symbolic links


@pytest.fixture
def build(tmp_path, pi):
    """`build(settings_text)` makes a healthy, installed Pi, for a test to spoil."""
    return lambda settings="", **options: Workshop(tmp_path, pi, settings, **options)


@pytest.fixture
def shop(build):
    return build()
