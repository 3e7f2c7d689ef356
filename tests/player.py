"""A child who can play every mode, fairly well, in any language."""

from kiosk.game.prompts import AskNumber
from kiosk.game.roles import LOW
from kiosk.game.rolling import Roll
from kiosk.game.screens import Call, Question


def next_keys(table, random):
    """Keys that move the round on."""
    prompt, screen, round = table.prompt, table.screen, table.round
    if isinstance(prompt, Roll):
        return "".join(random.choices("0123456789", k=screen.count - screen.entered)) + "#"
    if isinstance(prompt, AskNumber):
        return "*" * len(prompt.typed) + f"{_number(screen, round.remaining, random)}#"
    if isinstance(screen, Call) and screen.asks_for_bounds:
        return random.choice("12")
    if isinstance(screen, Question) or (isinstance(screen, Call) and prompt.undo_point):
        return random.choice("1122223")
    return random.choice("123#") if prompt.accepts("1") else "#"


def _number(screen, remaining, random):
    if isinstance(screen, Call) and screen.sets:
        return remaining.low if screen.sets is LOW else remaining.high
    if remaining.size == 0:
        return 0
    wild = random.randint(remaining.low, remaining.high)
    return remaining.middle if isinstance(screen, Call) or random.random() < 0.7 else wild
