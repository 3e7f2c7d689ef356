"""The first lesson's numbers, pictures and answers are the game's."""

import re

from kiosk.game.modes.luckproof import dodge
from kiosk.game.round import Round
from kiosk.game.rules import Range, Verdict
from kiosk.game.strategies import counting, halving, score, search, strategies
from kiosk.lesson import slide_html
from kiosk.words import ENGLISH
from tests.lesson.sheets import cells, numbers

HUNDRED = Range.of_dice(2)


def question(pack, number):
    """The numbers in an exit question, and the words of its answer."""
    asked = pack.locator("#exit li").nth(number - 1).inner_text()
    return numbers(asked), pack.locator(".answers li").nth(number - 1).inner_text()


def test_the_worked_games_are_halvings(pack):
    (secret,) = numbers(pack.inner_text("#functions > h2"))
    turns = list(search(halving, HUNDRED, secret))
    then = {
        Verdict.TOO_LOW: "low = {0.low}",
        Verdict.TOO_HIGH: "high = {0.high}",
        Verdict.CORRECT: "return {0.low}",
    }
    assert cells(pack, "#calls tbody tr") == [
        [
            *(str(turn.before.low), str(turn.before.high)),
            f"mean({turn.before.low}, {turn.before.high}) → {turn.guess}",
            f"roller({turn.guess}) → {turn.verdict.words}",
            then[turn.verdict].format(turn.after),
        ]
        for turn in turns
    ]
    drawn = pack.locator("#plan .shrinking g").evaluate_all(
        """rows => rows.map(row => {
            const { x, width } = row.querySelector("rect").getBBox();
            return [x / 3, width / 3, +row.textContent];
        })"""
    )
    assert drawn == [[turn.before.low, turn.before.size, turn.guess] for turn in turns]


def test_the_paper_games_example_crosses_out_what_is_ruled_out(pack):
    too_low, too_high = numbers(pack.inner_text("#crossed-out figcaption"))
    left = HUNDRED.after(too_low, Verdict.TOO_LOW).after(too_high, Verdict.TOO_HIGH)
    crossed = pack.locator("#crossed-out .pencil").evaluate(
        """pencil => [...Array(100).keys()].filter(n =>
            pencil.isPointInStroke(new DOMPoint(n % 10 * 10 + 5, n - n % 10 + 5)))"""
    )
    assert crossed == [number for number in range(100) if number not in left]


def test_sneaky_rollers_leave_what_luck_proof_leaves(pack):
    round = Round("luckproof", HUNDRED)
    while not round.outcome:
        round.count(round.remaining.middle, dodge(round.remaining.middle, round.remaining))
    sizes = [turn.before.size for turn in round.turns]
    assert numbers(pack.inner_text("#worst-case")) == [*sizes, len(sizes)]
    assert f"more than {len(sizes)} guesses" in pack.inner_text("#paper")


def test_the_growth_table_is_the_strategies(pack):
    expected = []
    for dice in (1, 2, 3, 4):
        whole = Range.of_dice(dice)
        best, slowest = score(halving, whole), score(counting, whole).worst
        expected.append([f"{dice}", f"0 to {whole.high}", f"{best.worst}", f"{slowest}"])
    assert cells(pack, "#growth tbody tr") == expected


def test_the_slips_ask_the_same_and_the_answers_are_on_another_page(pack):
    first, second, third = pack.locator("#exit .slip").all_inner_texts()
    assert first == second == third
    assert pack.locator("#exit li").count() == 3 * pack.locator("#answers .answers li").count()


def test_answer_1_is_the_middle(pack):
    bounds, answer = question(pack, 1)
    left = Range(*bounds)
    stay = {n: max(n - left.low, left.high - n) for n in range(left.low, left.high + 1)}
    best = [guess for guess in stay if stay[guess] == min(stay.values())]
    good = list(filter(left.halved_by, stay))
    assert numbers(answer) == [*best, left.size, stay[left.middle], good[0], good[-1]]


def test_answer_2_is_what_remains(pack):
    (low, high, guess), answer = question(pack, 2)
    assert Range(*numbers(answer)[:2]) == Range(low, high).after(guess, Verdict.TOO_HIGH)


def test_answer_3_holds_for_every_strategy(pack):
    scores = [score(strategy, HUNDRED) for strategy in strategies().values()]
    lucky = max(sum(count <= 2 for count in result.guesses) for result in scores)
    assert numbers(question(pack, 3)[1]) == [lucky, HUNDRED.size, HUNDRED.guarantee]


def test_the_middles_to_find_have_their_answers(pack):
    asked = [Range(*numbers(text)) for text in pack.locator("#middles b").all_inner_texts()]
    answered = map(numbers, pack.locator("#answer-middles b").all_inner_texts())
    assert {left.size % 2 for left in asked} == {0, 1}
    assert list(answered) == [
        sorted({left.middle, left.high - left.middle + left.low}) for left in asked
    ]


def test_the_childrens_sheet_names_binary_search_and_has_the_slides_steps(pack):
    assert pack.inner_text("#middle h1") == "Binary search"
    steps = pack.locator("#middle .method li").all_inner_texts()
    assert steps == re.findall("<li>(.*)</li>", slide_html("method", ENGLISH))
    assert len(steps) == 3


def test_the_last_slide_shows_the_numbers_that_the_slip_asks_about(pack):
    low, high = question(pack, 1)[0]
    assert numbers(slide_html("numbers_left", ENGLISH)) == list(range(low, high + 1))


def test_a_strip_folds_between_its_two_middles(pack):
    ruler = pack.locator("#middle .ruler").first
    ticks = ruler.locator("path").evaluate_all("all => all.map(tick => tick.getBBox().x)")
    crease = ruler.evaluate("ruler => ruler.viewBox.baseVal.width / 2")
    assert (len(ticks), sum(tick < crease for tick in ticks)) == (100, 50)


def test_the_teacher_is_told_to_expect_the_games_own_numbers(pack):
    def expected(step):
        return numbers(pack.locator(f"#help [data-step={step}] td").first.inner_text())

    thousand = Range.of_dice(3)
    assert expected("name") == [0, 99, HUNDRED.middle, HUNDRED.middle + 1]
    assert expected("luck") == [HUNDRED.guarantee + 1, HUNDRED.guarantee]
    assert expected("more") == [10 * HUNDRED.guarantee, score(halving, thousand).worst]
    assert expected("exit") == numbers(question(pack, 1)[1])[:2]
    assert numbers(pack.inner_text("#one-die"))[-1] == Range.of_dice(1).guarantee


def read_strip(strip, left):
    """What a strip's signs leave, and which of its numbers are crossed out."""
    boxes = strip.locator("[data-number]").evaluate_all(
        """boxes => boxes.map(box => [
            +box.querySelector("text").textContent, box.querySelectorAll("circle").length,
            box.querySelector("[data-verdict]")?.dataset.verdict, !!box.querySelector(".crossed"),
        ])"""
    )
    assert [box[:2] for box in boxes] == [[n, n] for n in range(10)]
    for number, _, verdict, _ in boxes:
        left = left.after(number, Verdict[verdict]) if verdict else left
    return left, [number for number, _, _, crossed in boxes if crossed]


def test_the_circling_slips_answers_follow_from_its_pictures_alone(pack):
    strips = pack.locator(".circling").first.locator(".strip").all()
    (some, _), (one, _), (five, crossed) = (read_strip(s, Range.of_dice(1)) for s in strips)
    assert crossed == [n for n in range(10) if n not in five]
    assert (one.size, five.size) == (1, 5)
    assert list(map(numbers, pack.locator("#circled b").all_inner_texts())) == [
        list(range(some.low, some.high + 1)),
        [one.low],
        [five.middle],
    ]
