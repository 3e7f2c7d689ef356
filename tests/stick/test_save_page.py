import socket
from typing import get_args

import pytest

from hardware import stick
from hardware.stick import PATIENCE, SaveReply, SaveResult
from kiosk.pi.stick.page import card_of, offer_save
from kiosk.words import LANGUAGES
from tools.playing.stick_service import SAVE, Service

SAVED = SaveReply("saved", "d10-kiosk-3")


@pytest.fixture
def service(table):
    return Service(table)


def test_it_says_to_pull_only_once_the_service_has_let_go(table, service):
    service.ask()
    service.say(SAVED)
    table.sees("SAVING", "Leave the stick in.")
    service.hang_up()
    table.sees("SAVED", "Pull the stick out.", "d10-kiosk-3")


@pytest.mark.parametrize("code", LANGUAGES)
def test_the_request_names_the_language_of_the_moment(table, service, code):
    table.preferences.choose("language", code)
    service.ask()
    service.answer(SAVED)
    assert service.request == f"{code}\n".encode()


@pytest.mark.parametrize("result", get_args(SaveResult))
def test_play_goes_on_and_typing_does_not_dismiss_the_answer(table, service, result):
    table.press("30#")
    service.ask()
    table.press("***50#2")
    assert [turn.guess for turn in table.round.turns] == [50]
    service.answer(answer := SaveReply(result, "d10-kiosk-3"))
    table.press("0#")
    assert table.screen == card_of(answer)
    table.press("*0#")
    assert [turn.guess for turn in table.round.turns] == [50, 20]


def test_choosing_save_twice_saves_once_and_a_later_save_works(table, service):
    service.ask()
    table.press("*" + SAVE)
    service.answer(SaveReply("no stick"))
    table.sees("NO STICK")
    assert len(service.calls) == 1
    service.ask()
    service.answer(SAVED)
    table.sees("SAVED", "d10-kiosk-3")


def test_the_cause_is_logged_and_not_shown(table, service, caplog):
    service.ask()
    service.answer(SaveReply("failed", cause="wrong fs type"))
    assert "wrong fs type" in caplog.text
    assert "wrong fs type" not in table.read()


def test_a_service_that_dies_is_a_failed_save(table, service):
    service.ask()
    service.hang_up()
    assert table.screen == card_of(SaveReply("failed"))


def test_a_service_that_hangs_stalls_no_worker_and_is_given_up(table, service):
    service.ask()
    table.clock.now += PATIENCE - 5
    table.wait(1)
    table.sees("SAVING")
    assert not any(worker.stalled for worker in table.workers)
    table.wait(5)
    assert table.screen == card_of(SaveReply("failed"))
    service.hang_up()


@pytest.mark.skipif(not hasattr(socket, "AF_UNIX"), reason="this system has no Unix sockets")
def test_with_no_service_installed_it_says_so(table, tmp_path):
    offer_save(table.runner, lambda: stick.connect(str(tmp_path / "none")))
    table.menu("80" + SAVE)
    table.sees("Saving is not set up.")
