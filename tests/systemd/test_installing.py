"""The pictures that are drawn while a kit is installed, and the calls that its scripts make."""

import runpy
import subprocess
import sys
from pathlib import Path

import pytest

from hardware.mock import MockWires
from kiosk import installing
from kiosk.render import render
from kiosk.settings import Settings, check, load, results
from kiosk.testing import as_image
from kiosk.words import language

REPO = Path(__file__).parents[2]


@pytest.mark.parametrize("interface", ["i2c", "spi"])
def test_each_step_stays_on_the_panel_of_a_new_card(interface, tmp_path):
    settings = installing.settings_to_draw_with(tmp_path / "not yet made.toml", tmp_path, interface)
    assert settings.display.interface == interface
    for step, card in installing.STEPS.items():
        wires = MockWires(settings)
        assert installing.show(step, settings, wires)
        assert wires.panel.image().tobytes() == render(card).tobytes()


def test_an_upgrade_draws_as_the_set_up_found_in_the_language_that_the_teacher_chose(set_up):
    table = set_up()
    table.runner.station.preferences.choose("language", "fr")
    table.close()
    data = table.runner.history.folder
    found = check({"display": {"controller": "sh1106", "rotate": 180}})
    results.keep(Settings(), found, data)
    (data / "file.toml").write_text("")

    wires = MockWires(found)
    settings = installing.settings_to_draw_with(data / "file.toml", data, "i2c")
    assert installing.show("program", settings, wires)
    picture = render(installing.STEPS["program"], language=language("fr"))
    assert wires.panel.image().tobytes() == as_image(picture).rotate(180).tobytes()


@pytest.mark.filterwarnings("ignore:.*found in sys.modules")
@pytest.mark.parametrize("step", ["packages", "program", "starting", "restarting", "failed"])
def test_the_steps_and_exit_statuses_that_card_sh_uses(step, pi, monkeypatch, tmp_path):
    monkeypatch.setattr("kiosk.cli.INSTALLED_SETTINGS", tmp_path / "d10-kiosk.toml")
    monkeypatch.setattr("kiosk.cli.INSTALLED_DATA", tmp_path)
    monkeypatch.setattr(sys, "argv", ["installing.py", step, "i2c"])
    wires = MockWires(Settings())
    pi(wires)

    def exit_status():
        with pytest.raises(SystemExit) as ending:
            runpy.run_module("kiosk.installing", run_name="__main__")
        return ending.value.code

    assert exit_status() == 0
    assert wires.panel.lit
    wires.panel.unplug()
    assert exit_status() == 3


@pytest.mark.skipif(sys.platform != "linux", reason="the scripts are for a Pi")
def test_the_installer_sets_up_the_bus_that_the_game_will_use(tmp_path):
    (tmp_path / "file.toml").write_text('[display]\ninterface = "spi"')
    load(tmp_path / "file.toml", tmp_path).keep()
    (tmp_path / "file.toml").write_text("[game]\ndice = 7")
    script = 'source systemd/shared.sh; settings=$1/file.toml data=$1; wanted_interface "$2"'
    command = ["bash", "-c", script, "bash", tmp_path, sys.executable]
    assert subprocess.run(command, capture_output=True, text=True, cwd=REPO).stdout == "spi\n"
