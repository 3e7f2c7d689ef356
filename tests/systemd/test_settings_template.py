"""The settings file that the installer gives to the teacher."""

import re
import tomllib

from kiosk.settings import Settings, Teacher, check, read_file
from kiosk.settings.sections import SECTIONS
from tools.settings import TEMPLATE, files


def uncommented(pattern):
    return tomllib.loads(re.sub(pattern, "", TEMPLATE.read_text(), flags=re.M))


def test_it_and_the_manuals_table_are_current():
    for path, content in files().items():
        assert path.read_text("utf-8") == content, "Run: python -m tools.settings"


def test_as_shipped_it_gives_the_defaults():
    assert read_file(TEMPLATE) == Settings()


def test_the_usual_values_that_it_shows_are_the_defaults():
    table = uncommented(r"^#(?=\w)")
    assert table["keypad"]["rows"]
    assert check(table) == Settings()


def test_it_shows_every_setting_with_a_value_that_is_allowed():
    table = uncommented(r"^#(?=\w)|^#.*For example: ")
    check(table)
    assert {name: set(keys) for name, keys in table.items()} == {
        name: set(keys) for name, keys in SECTIONS.items()
    }


def test_only_the_teachers_pin_is_on_the_line_that_the_installer_fills_in():
    filled = re.sub(r'^pin = ""', 'pin = "0042"', TEMPLATE.read_text(), flags=re.M)
    assert check(tomllib.loads(filled)) == Settings(teacher=Teacher("0042"))
