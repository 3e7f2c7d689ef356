"""The second lesson's programs are taken from the printed page, and tried by the checker."""

import re

import pytest

from kiosk.game.rules import Range, Verdict
from kiosk.game.strategies import halving, score
from kiosk.lesson import slide_html
from kiosk.lesson.checker import check
from kiosk.lesson.plans import LESSONS
from kiosk.words import ENGLISH
from tests.lesson.sheets import cells, numbers

HUNDRED = Range.of_dice(2)


def program(pack, name, sheet="second-answers"):
    return pack.locator(f"#{sheet} [data-program={name}]").text_content() + "\n"


def with_mean(pack, name, sheet="second-answers"):
    return program(pack, "mean") + program(pack, name, sheet)


@pytest.mark.parametrize("name", ["mean", "search"])
def test_the_answers_fill_the_worksheets_gaps(pack, name):
    gapped = pack.locator(f"#write [data-program={name}]").inner_html()
    solved = pack.locator(f"#second-answers [data-program={name}]").inner_html()
    assert "<u></u>" in gapped
    assert re.sub("<b>.*?</b>", "<u></u>", solved) == gapped


def test_the_mean_is_praised_in_the_words_that_the_plan_quotes(pack):
    assert "Your mean works" in pack.inner_text("#second-prepare")
    assert "Your mean works" in check(program(pack, "mean"), HUNDRED).text(ENGLISH)
    asked = map(numbers, pack.locator("#means code").all_inner_texts())
    assert [Range(*pair).middle for pair in asked] == numbers(
        " ".join(pack.locator("#answer-means b").all_inner_texts())
    )


@pytest.mark.parametrize("name", ["search", "mended"])
def test_both_searches_cost_what_the_answers_say(pack, name):
    yours = check(with_mean(pack, name), HUNDRED).rows[0]
    said = pack.locator("#answer-search b").all_inner_texts()
    assert said == [str(yours.worst), f"{yours.mean:.2f}"]


def test_sams_search_fails_only_on_99_and_as_traced(pack):
    result = check(with_mean(pack, "broken", "mend"), HUNDRED)
    assert result.secret == 99  # the first that fails is the last there is
    assert "stuck on one guess: 98" in result.text(ENGLISH)
    (low, high, guess, answer), *empty = cells(pack, "#trace tbody tr")
    at = result.calls.index((int(guess), answer))
    assert (int(low), int(high)) == (result.calls[at - 1][0], 99)
    following = [guess for guess, _ in result.calls[at + 1 :][: len(empty)]]
    assert following == numbers(pack.inner_text("#answer-trace b"))


def test_the_other_mends_do_what_the_teacher_is_told(pack):
    broken = with_mean(pack, "broken", "mend")
    assert check(broken.replace("low = guess", "low = guess + 1"), HUNDRED).right
    assert check(broken.replace("roller):\n", "roller):\n    high = 100\n"), HUNDRED).right


def test_the_tables_for_one_more_die_are_what_the_checker_says(pack):
    asked, answered = cells(pack, "#predict tbody tr"), cells(pack, "#second-growth tbody tr")
    worsts = []
    for (dice, whole, slowest, _, given), answer in zip(asked, answered, strict=True):
        yours, _, counting = check(with_mean(pack, "search"), Range(*numbers(whole))).rows
        assert answer == [dice, whole, f"{yours.worst}", f"{counting.worst}"]
        assert (int(slowest), given) == (counting.worst, str(yours.worst) * (dice == "1"))
        worsts.append(yours.worst)
    assert {worsts[n + 1] - worsts[n] for n in range(3)} == {3, 4}


def test_the_early_finishers_search_counts_up(pack):
    yours, _, counting = check(program(pack, "counting"), HUNDRED).rows
    assert (yours.worst, yours.mean) == (counting.worst, counting.mean)


def test_the_face_down_cards_cost_what_the_answers_say(pack):
    deck = numbers(" ".join(pack.locator(".deck .card").all_inner_texts()))
    assert deck != sorted(deck)
    assert numbers(pack.inner_text("#why .rules")) == [len(set(deck))]
    worst = score(halving, Range(1, len(deck))).worst
    assert numbers(pack.inner_text("#answer-why")) == [len(deck), worst]
    assert numbers(pack.inner_text("#million")) == [Range(1, 10**6).guarantee]


def test_the_slips_answers_follow_from_its_questions(pack):
    first, second, _ = map(numbers, pack.locator("#second-exit li").all_inner_texts()[:3])
    left = Range(*first[:2]).after(first[2], Verdict.TOO_LOW)
    assert second[0] == Range(1, second[1]).guarantee
    assert numbers(" ".join(pack.locator("#answer-slip b").all_inner_texts())) == [
        *(left.low, left.high, Range(1, second[2]).guarantee)
    ]


@pytest.mark.parametrize(
    "step", [s for s in LESSONS["write"].steps if s.slide], ids=lambda s: s.name
)
def test_each_slide_shows_what_is_on_the_page_that_it_names(browser, pack, step):
    with browser.new_page() as page:
        page.set_content(slide_html(step.slide, ENGLISH))
        shown = page.locator("pre, dd, td, .deck .card, p > code").all_text_contents()
    sheet = pack.locator(f"#{step.sheet}").text_content()
    assert shown
    assert [part for part in shown if part.removesuffix(" → ?") not in sheet] == []
