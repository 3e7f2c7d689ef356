"""A teacher takes a class through each lesson, with the slips that a teacher makes."""

import html
import re
import sqlite3

import pytest

from kiosk.game.modes import MODES
from kiosk.game.rules import Range
from kiosk.game.screens import Race, Replay
from kiosk.history.format import FILE_NAME, Place
from kiosk.lesson.plans import LESSONS
from kiosk.render.reading import written
from kiosk.station.live import START_LESSON
from kiosk.web.player.view import PlayerView
from kiosk.web.projector import view as projector
from tools.playing.table import OpenTable

PIN = {"pin": "1234"}
THREE_COLUMNS = {"columns": [12, 16, 20]}
SPOILER = re.compile("middle|halv|centre|½", re.IGNORECASE)


@pytest.fixture
def kiosk(tmp_path):
    """Makes a kiosk. Making another is a power cut, and the new one has the same history."""
    tables = []

    def make(**settings):
        if tables:
            tables[-1].wait(1)
            tables[-1].close()
        tables.append(OpenTable(tmp_path, **settings))
        return tables[-1]

    yield make
    tables[-1].close()


def start(table, number=1):
    table.hold("D")
    table.press(str(number))
    table.hold("#")


def go_to(table, name):
    while table.room.lesson.step.name != name:
        table.hold("D")


def by_the_menu(table, held_key):
    table.menu("#")
    table.hold(held_key)


def go_back(table):
    by_the_menu(table, "2")


def step(table):
    return table.room.lesson and table.room.lesson.step.name


def projected(table):
    return html.unescape(projector.describe(table.room, table.preferences.language)["html"])


@pytest.mark.parametrize(("number", "lesson"), list(enumerate(LESSONS.values(), 1)))
def test_each_step_asks_its_question_and_only_a_step_with_a_game_starts_one(kiosk, number, lesson):
    assert f"start lesson {number}" in START_LESSON
    assert sum(each.minutes for each in lesson.steps) == 45
    table = kiosk(game={"speech": True, "one_game": True, "mode": "classic", "dice": 4})
    start(table, number)
    assert table.history.class_number == 2
    for each in lesson.steps:
        shown, question = table.station.snapshot, each.question
        for words in (table.read(), written(shown.room.screen), shown.speech.text):
            assert each.title in words
            assert question in " ".join(words.split())
        assert question in projected(table)
        before = table.round
        table.press("#")
        if each.game:
            assert (table.round.mode, table.round.whole) == (each.game, Range.of_dice(each.dice))
        else:
            assert table.round is before
        if each.slide:
            where = f"Look at page {lesson.pages[each.sheet]}."
            for words in (table.read(), written(table.room.screen), shown.speech.text):
                assert where in words
            assert 'class="slide"' in projected(table)
            assert "number-line" not in projected(table)
        if not each.replays:
            assert question in projected(table)
        table.hold("D")
    assert table.banner == "This is the last step"
    assert step(table) == lesson.steps[-1].name

    table.menu("#4")
    table.sees("END THE LESSON?")
    table.hold("#")
    assert (step(table), table.round.mode, table.station.dice) == (None, "classic", 4)
    assert table.history.remembered.choices == {}


def test_a_3x4_keypad_does_it_all_through_menus_that_keep_their_numbers(kiosk):
    table = kiosk(keypad=THREE_COLUMNS)
    table.menu("8001")
    table.hold("#")
    table.sees("The bet", "hold [*] menu")
    by_the_menu(table, "1")
    by_the_menu(table, "1")
    assert step(table) == "trick"
    table.menu("2")
    assert (table.round.mode, step(table)) == ("classic", "trick")
    table.menu("#3")
    table.sees("The trick")
    for _ in range(3):
        go_back(table)
    assert (step(table), table.banner) == ("bet", "This is the first step")


def test_starting_and_ending_take_the_pin_and_stepping_does_not(kiosk):
    table = kiosk(teacher=PIN)
    table.hold("D")
    table.press("1#*")
    table.press("*")
    assert step(table) is None
    table.hold("D")
    table.press("1234#1")
    table.hold("#")
    table.hold("D")
    assert step(table) == "try"
    table.menu("#4")
    table.sees("TEACHER'S PIN")
    table.press("*")
    assert step(table) == "try"
    table.menu("#41234#")
    table.hold("#")
    assert step(table) is None


def test_tapping_neither_starts_nor_moves_nor_ends_a_lesson(kiosk):
    table = kiosk()
    table.hold("D")
    table.press("1##*")
    assert step(table) is None
    start(table)
    table.press("D")
    assert (step(table), table.banner) == ("bet", "Hold [D] for next step")
    table.press("A#4##")
    assert step(table) == "bet"


@pytest.mark.parametrize("keys", ["A", "C", "A7", "A8", "A83", "A88", "30#5", "30#30#"])
def test_the_next_step_comes_from_any_screen(kiosk, keys):
    table = kiosk()
    start(table)
    table.hold("D")
    table.press("#" + keys)
    table.hold("D")
    table.sees("The trick")
    assert not table.room.paused
    assert table.room.asking


def test_going_too_far_and_back_keeps_a_half_played_round(kiosk):
    table = kiosk()
    start(table)
    table.hold("D")
    table.press("#30#50#2")
    go_to(table, "more")
    table.press("#")  # A tap cannot start a game in place of a round that is under way.
    while step(table) != "try":
        go_back(table)
    table.press("#0#")
    assert [turn.guess for turn in table.round.turns] == [50, 20]
    go_to(table, "luck")
    table.hold("#")
    assert [(record.mode, record.outcome) for record in table.stored()] == [("roll", "abandoned")]


@pytest.mark.parametrize("power_cut", [False, True])
@pytest.mark.parametrize(
    ("change", "keys", "game", "dice"),
    [("833*", "5#", "luckproof", 3), ("2", "5#", "classic", 2), ("831*", "5#", "luckproof", 1)],
)
def test_a_round_with_the_teachers_own_dice_or_game_outlasts_a_look_ahead(
    kiosk, change, keys, game, dice, power_cut
):
    table = kiosk()
    start(table)
    go_to(table, "luck")
    table.press("#")
    table.menu(change)
    table.press(keys)
    record = table.round.record()
    assert (record.mode, len(record.guesses)) == (game, 1)
    table.hold("D")
    table = kiosk() if power_cut else table
    go_back(table)
    table.press("#")
    assert not table.room.asking
    assert (table.round.record(), table.station.dice, table.stored()) == (record, dice, [])


def test_after_a_new_class_each_step_starts_its_own_game_again(kiosk):
    table = kiosk()
    start(table)
    table.press("#")
    table.hold("D")
    table.menu("82")
    table.hold("#")
    go_back(table)
    table.press("#")
    assert table.round.mode == "mind"


@pytest.mark.parametrize("language", ["en", "de"])
@pytest.mark.parametrize("under_way", [True, False])
@pytest.mark.parametrize("keys", ["8002", "#4", "82"], ids=["start", "end", "new class"])
def test_the_teacher_is_told_if_a_round_will_end(kiosk, keys, under_way, language):
    table = kiosk(game={"language": language})
    start(table)
    table.hold("D")
    table.press("#30#50#" if under_way else "#")
    table.menu(keys)
    warning = {"en": "The round in play will end.", "de": "Die laufende Runde endet."}[language]
    assert (warning in table.read()) == under_way
    table.hold("#")
    assert len(table.stored()) == under_way


@pytest.mark.parametrize(
    ("keys", "question"),
    [("89", "SHUT DOWN?"), ("82", "NEW CLASS?"), ("8002", "START THE"), ("#4", "END THE")],
)
def test_the_teachers_questions_are_spoken_but_stay_off_the_projector(kiosk, keys, question):
    table = kiosk(game={"speech": True})
    start(table)
    table.menu(keys)
    table.sees(question)
    assert question.lower() in table.station.snapshot.speech.text.lower()
    assert question not in written(table.room.screen) + projected(table)


# These are the steps that a history may name.
STORED_STEPS = {
    "find": ("bet", "try", "trick", "luck", "more", "exit"),
    "write": ("act", "mean", "search", "mend", "more", "why"),
}


def store_place(table, lesson, name):
    table.wait(1)
    place = f'{{"lesson":"{lesson}","step":"{name}","playing":true,"dice":null}}'
    db = sqlite3.connect(table.folder / FILE_NAME)
    with db:
        db.execute("UPDATE state SET value = ? WHERE key = 'lesson'", [place])
    db.close()


@pytest.mark.parametrize(
    ("lesson", "name"), [(lesson, name) for lesson, names in STORED_STEPS.items() for name in names]
)
def test_a_stored_place_opens_at_its_step_with_its_round(kiosk, lesson, name):
    table = kiosk()
    table.press("30#50#")
    store_place(table, lesson, name)
    table = kiosk()
    (wanted,) = (each for each in LESSONS[lesson].steps if each.name == name)
    table.sees(wanted.title)
    assert [turn.guess for turn in table.round.turns] == [50]


def runners(table):
    assert isinstance(table.screen, Race)
    return [lane.strategy for lane in table.screen.lanes]


def test_a_lesson_races_three_and_the_menu_races_five(kiosk):
    table = kiosk()
    start(table)
    go_to(table, "more")
    table.press("#300#")
    table = kiosk()
    table.press("#")
    assert runners(table) == ["halving", "counting", "random"]
    seen = []
    for _ in range(6):
        table.press("#")
        seen.append(table.read() + projected(table))
    assert "ONE MORE DIE" in seen[-1]
    assert not re.search("parity|scopes", " ".join(seen), re.IGNORECASE)
    table.hold("D")
    table.menu("6")
    table.press("30#")
    assert runners(table) == ["halving", "counting", "random", "parity", "scopes"]


def test_a_stored_race_of_five_goes_on_in_a_lesson(kiosk):
    table = kiosk(mode="race", game={"dice": 3})
    table.press("300#")
    table.wait(2)
    table.press("C")
    store_place(table, "find", "more")
    table = kiosk()
    table.press("#")
    assert len(runners(table)) == 5
    assert table.screen.lanes[0].guesses == 2


def test_a_power_cut_loses_neither_the_step_nor_its_round(kiosk):
    table = kiosk()
    start(table)
    go_to(table, "luck")
    table = kiosk(mode="classic")
    table.sees("No luck allowed")
    table.press("#50#")
    table = kiosk(mode="classic")
    table.sees("No luck allowed")
    table.press("#")
    assert (table.round.mode, len(table.round.turns)) == ("luckproof", 1)
    assert table.history.class_number == 2
    table.menu("#4")
    table.hold("#")
    assert step(kiosk()) is None


def test_a_step_from_another_release_is_no_lesson(kiosk):
    kiosk().history.remembered.keep_place(Place("find", "no such step"))
    kiosk().sees("ROLL DIE 1")


def test_dice_chosen_in_a_lesson_last_for_that_step(kiosk):
    table = kiosk()
    start(table)
    table.menu("831*")
    table.press("#")
    assert table.round.whole == Range(0, 9)
    table.hold("D")
    table.press("#")
    assert table.round.whole == Range(0, 99)
    assert table.history.remembered.choices == {}


def test_a_class_may_talk_for_as_long_as_it_likes(kiosk):
    table = kiosk()
    start(table)
    table.hold("D")
    table.press("#30#50#")
    before = table.room
    table.leave(700)
    assert table.room == before
    table.hold("D")
    table.sees("The trick")


def everything_in(snapshot, settings):
    """All that the screen, HDMI, the voice, the projector and the player's page give out."""
    room, language = snapshot.room, snapshot.language
    yield written(snapshot.screen, snapshot.banner)
    yield written(room.screen, room.banner)
    yield from (snapshot.words, snapshot.speech.text)
    yield projector.describe(room, language)["html"]
    yield str(PlayerView(settings, {}).describe(snapshot, None, b"", ())["line"])


def try_every_route(table):
    table.press("#30#")
    for keys in ("B", "B", "90#", "80#", "B", "B"):
        table.press(keys)
        table.wait(1)
    table.hold("#")
    table.hold("#")
    table.press("40#30#######")  # The win, the replay, the coach and the next round's opening.
    table.press("55#55###")  # A lucky hit.
    table.menu("7*")
    table.press("*")
    for key in "3456":
        table.menu(key + "*")
        table.press("*")
    table.leave(200)


@pytest.mark.parametrize("show_range", [True, False])
def test_nothing_names_the_middle_before_the_trick(kiosk, show_range):
    table = kiosk(game={"speech": True, "show_range": show_range})
    seen = []
    table.station.watchers.append(seen.append)
    start(table)
    table.press("##213#")
    table.leave(200)
    table.hold("D")
    try_every_route(table)
    stored = table.stored()
    assert [record.mode for record in stored] == ["mind", "roll", "roll"]
    assert {shown.room.mode for shown in seen} == {MODES["mind"], MODES["roll"]}
    for shown in seen:
        for words in everything_in(shown, table.settings):
            assert not SPOILER.search(words), words


def test_the_same_routes_do_name_it_from_the_trick_on(kiosk):
    table = kiosk(game={"speech": True})
    start(table)
    go_to(table, "trick")
    table.menu("1")
    seen = []
    table.station.watchers.append(seen.append)
    try_every_route(table)
    for outlet in zip(*(everything_in(shown, table.settings) for shown in seen), strict=True):
        assert any(map(SPOILER.search, outlet))


@pytest.mark.parametrize("power_cut", [False, True])
@pytest.mark.parametrize("after", ["", "####", "####12#7#"], ids=["result", "too far", "new round"])
def test_the_trick_replays_the_last_finished_round(kiosk, after, power_cut):
    table = kiosk()
    start(table)
    table.hold("D")
    table.press("#30#90#30#" + after)
    table.hold("D")
    table = kiosk() if power_cut else table
    for _ in range(2):
        table.press("#")
        table.sees("you said 90", "middle: 49 or 50")
        table.leave(200)
        assert "90 was not the middle" in projected(table)
        assert re.findall("<b>(\\d+)</b>", projected(table)) == ["90", "30"]
        table.press("#")
        assert isinstance(table.screen, Replay)
        table.press("#")
        table.sees("The trick")
    assert [record.outcome for record in table.stored()] == ["won"]


def test_the_trick_says_if_this_class_has_no_round_to_replay(kiosk):
    table = kiosk()
    table.press("30#90#30#")
    start(table)
    go_to(table, "trick")
    table.press("#")
    table.sees("NO ROUND YET")


def test_stepping_back_takes_a_hint_off_the_screen(kiosk):
    table = kiosk()
    start(table)
    go_to(table, "trick")
    table.menu("1")
    table.press("30#B")
    table.sees("middle")
    go_back(table)
    table.press("#")
    assert table.round.secret == 30
    for words in everything_in(table.station.snapshot, table.settings):
        assert not SPOILER.search(words)


def test_no_lesson_names_the_middle_in_its_own_words_too_soon():
    for lesson in LESSONS.values():
        hidden = [each for each in lesson.steps if not each.names_middle]
        assert list(lesson.steps[: len(hidden)]) == hidden
        for each in hidden:
            assert not SPOILER.search(f"{lesson.title} {each.title} {each.question}")


def test_a_page_asks_first_only_if_something_would_be_lost(kiosk):
    table = kiosk(browser=True)
    table.ask("next step")
    assert step(table) is None
    table.ask("start lesson 1")
    table.ask("next step")
    assert step(table) == "try"
    table.ask("start lesson 2")
    table.sees("START THE LESSON?")
    table.ask("yes")
    assert step(table) == "act"
    table.press("#")
    assert table.banner == "Look at page 4."
    table.ask("end lesson")
    table.ask("yes")
    assert step(table) is None


def test_a_page_asks_for_the_pin_too(kiosk):
    table = kiosk(browser=True, teacher=PIN)
    table.ask("start lesson 1")
    assert step(table) is None
    table.press("1234#")
    assert step(table) == "bet"


def test_the_projector_shows_the_class_chart_during_a_pause(kiosk):
    table = kiosk()
    table.press("C")
    table.menu("7")
    assert "Finish a round to start the chart." in projected(table)
    table.press("**")
    assert "PAUSED" in projected(table)
    table.hold("#")
    table.press("30#50#30#C")
    table.menu("7")
    assert "histogram" in projected(table)


def test_classic_says_from_next_round_only_after_a_change(kiosk):
    table = kiosk(mode="classic")
    table.press("7#")
    table.menu("8")
    assert "next round" not in table.read()
    table.press("33")
    table.sees("Dice: 3 from next round")
