"""Watch your search play: a search's guesses as frames of the projector's number line."""

from collections.abc import Sequence

from msgspec import Struct

from kiosk.game.rules import Range, judge
from kiosk.game.strategies import counting, halving, search
from kiosk.web.projector.number_line import LineMark, html, mark_at, number_line, pin
from kiosk.words import Language, tr, trn

MOST_STEPS = 100  # After this many guesses, the frames jump to the end of each search.


class Frame(Struct):
    caption: str
    html: str


class WatchedSearch(Struct):
    """One search. Frames with the same index show the same moment in every lane."""

    name: str
    frames: list[Frame]


class Watch(Struct):
    whole: Range
    secret: int
    lanes: list[WatchedSearch]


def watch(
    whole: Range,
    secret: int,
    guesses: list[int],
    ending: Sequence[str],
    right: bool,
    language: Language,
) -> Watch:
    """A right search is drawn beside halving and counting, and a wrong one is drawn alone."""
    games = {tr("your search"): (guesses, ending)}
    for name, strategy in ((tr("halving"), halving), (tr("counting"), counting)) if right else ():
        theirs = [turn.guess for turn in search(strategy, whole, secret)]
        games[name] = theirs, [trn("Found in {n} guess.", "Found in {n} guesses.", len(theirs))]
    steps = {*range(1, MOST_STEPS), *(len(game) for game, _ in games.values())}
    lanes = [
        WatchedSearch(language.say(name), _frames(whole, secret, *game, steps, language))
        for name, game in games.items()
    ]
    return Watch(whole, secret, lanes)


def _frames(
    whole: Range,
    secret: int,
    guesses: Sequence[int],
    ending: Sequence[str],
    steps: set[int],
    language: Language,
) -> list[Frame]:
    """The start, then each guess whose number is in `steps`. The last frame has the `ending`."""

    def frame(sentences: Sequence[str], left: Range, *marks: LineMark) -> Frame:
        line = number_line(whole, left, mark_at(whole, secret, "middle", ""), *marks)
        return Frame(" ".join(map(language.say, sentences)), html(line, language))

    left = whole
    start = (
        [tr("The dashed line is the secret.")] if guesses else [tr("It made no guess."), *ending]
    )
    frames = [frame(start, left)]
    for step, guess in enumerate(guesses, 1):
        verdict = judge(guess, secret)
        was_possible = guess in left
        if was_possible:
            left = left.after(guess, verdict)
        if step not in steps:
            continue
        if step == len(guesses):
            news = ending
        elif was_possible:
            news = [trn("{n} number is left.", "{n} numbers are left.", left.size)]
        else:
            news = [tr("That was ruled out already.")]
        answer = verdict.words.lower()  # It stays in English, as the pupil's program hears it.
        call = tr('Guess {n}: roller({guess}) → "{answer}".', n=step, guess=guess, answer=answer)
        frames.append(frame([call, *news], left, pin(whole, guess, verdict)))
    return frames
