"""`d10-kiosk compare`: every strategy on every secret, as a table or as JSON."""

import json
import re

from kiosk.game.rules import Range
from kiosk.game.strategies import MEANINGS, Needs, Score, needs, score, strategies

MOST_NUMBERS = 250_000
BAR_WIDTH = 36


def parse_range(text: str) -> Range:
    """Read a range such as 1-500, or raise ValueError with a message for the user."""
    match = re.fullmatch(r"\s*([0-9]{1,15})\s*[-–]\s*([0-9]{1,15})\s*", text)
    if not match:
        raise ValueError(
            f"{text[:40]!r} is not a range. Write two whole numbers of up to 15 digits: 1-500."
        )
    whole = Range(int(match[1]), int(match[2]))
    if whole.size < 1:
        raise ValueError(f"{text} is backwards. Put the lower first: {whole.high}-{whole.low}.")
    if whole.size > MOST_NUMBERS:
        raise ValueError(f"{text} has {whole.size:,} numbers. The limit is {MOST_NUMBERS:,}.")
    return whole


def as_json(whole: Range) -> str:
    results: dict[str, dict[str, object]] = {}
    for name, result in _scores(whole).items():
        results[name] = {"worst": result.worst, "mean": result.mean, "guesses": result.guesses}
        if name == "scopes":
            results[name]["passes"] = result.passes
    return json.dumps({"low": whole.low, "high": whole.high, "strategies": results})


def as_table(whole: Range) -> str:
    scores = _scores(whole)
    rows: dict[str, Score | Needs] = {}
    for name, result in scores.items():
        if name == "random":
            rows[name] = needs(name, whole)
            rows["(one run)"] = result
        else:
            rows[name] = result
    # A worst case of every number would squash the other bars to nothing, so it runs off the end.
    longest = max(result.worst for name, result in scores.items() if name != "counting")
    passes = scores["scopes"].passes
    return "\n".join(
        [
            f"How many guesses it takes to find a secret from {whole}",
            "",
            f"{'strategy':<9}{'worst':>8}{'mean':>12}",
            *(
                f"{name:<9}{result.worst:>8,}{result.mean:>12,.2f}  {_bar(result, longest)}"
                for name, result in rows.items()
            ),
            "",
            *(f"{name + ':':<10}{meaning}" for name, meaning in MEANINGS.items()),
            "",
            "A bar is # up to the mean and - up to the worst. >> marks one too long to fit.",
            "The random row allows for every kind of luck. The row under it is one run of",
            "random on each secret, so its figures depend on the luck of that run.",
            "",
            "The Binary Scopes handout counts passes of its loop, not guesses.",
            f"Counted that way, scopes has a worst of {max(passes)} "
            f"and a mean of {sum(passes) / len(passes):.2f}.",
        ]
    )


def _scores(whole: Range) -> dict[str, Score]:
    return {name: score(strategy, whole) for name, strategy in strategies().items()}


def _bar(result: Score | Needs, longest: int) -> str:
    mean = round(BAR_WIDTH * result.mean / longest)
    worst = round(BAR_WIDTH * result.worst / longest)
    bar = ("#" * mean).ljust(worst, "-")
    return bar[:BAR_WIDTH] + (">>" if worst > BAR_WIDTH else "")
