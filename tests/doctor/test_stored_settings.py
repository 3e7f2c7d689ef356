"""The doctor sees the settings as the game does."""

from click.testing import CliRunner

from kiosk.cli import main
from kiosk.settings import Settings, check, load, read_file, results
from tests.doctor.workshop import DATA


def test_the_keys_are_read_with_what_the_set_up_found(build):
    backwards = "[keypad]\nrows = [21, 20, 16, 12]\ncolumns = [19, 13, 6, 5]"
    shop = build(backwards)
    found = read_file(shop.settings_file)
    shop.settings_file.write_text("")
    results.keep(Settings(), found, shop.path(DATA))
    assert shop.watch(shop.tap(shop.wires.keypad, "1")) == 0
    shop.says("ok Set-up", "rows = [21,20,16,12]", "Key 1 pressed")


def test_a_file_cut_to_nothing_is_a_fault(build):
    shop = build('[teacher]\npin = "7395"')
    load(shop.settings_file, shop.path(DATA)).keep()
    shop.settings_file.write_text("")
    assert shop.check() == 1
    shop.says("has no setting left", "last good settings are used")


def test_the_checks_use_the_last_good_settings_as_the_game_does(build):
    shop = build("[display]\naddress = 0x3D")
    load(shop.settings_file, shop.path(DATA)).keep()
    shop.settings_file.write_text("[game]\ndice = 7")
    assert shop.check() == 1
    shop.says("dice = 7", "0x3D")


def test_a_relative_data_folder_is_in_the_current_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    results.keep(Settings(), check({"display": {"rotate": 180}}), tmp_path / "data")
    output = CliRunner().invoke(main, ["doctor", "--check", "--data-dir", "data"]).output
    assert "rotate = 180" in output
