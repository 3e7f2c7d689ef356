"""Lists, questions and long messages, on twelve keys."""

from collections.abc import Sequence
from functools import partial
from typing import Generic, NamedTuple, TypeVar

from msgspec.structs import replace

from hardware.events import Fault
from kiosk.game.actions import BACK, DIGITS, Action, tap
from kiosk.game.prompts import Choose
from kiosk.game.screens import Card, Options
from kiosk.render.layout import pages
from kiosk.words import Language, tr

T = TypeVar("T")

PER_PAGE = 4
MORE = tap("#", tr("more"), repeatable=True)
_MORE_ENTRIES = replace(MORE, shown_on=("3x4", "4x4"))  # A browser lists every entry at once.
YES = Action("yes", tr("yes"), "#", held=True)
NO = Action("no", tr("no"), "*")


class Entry(NamedTuple, Generic[T]):
    key: str
    label: str
    value: T
    held: bool = False  # If this is true, the key must be held down.


async def pick(
    title: str, entries: Sequence[Entry[T]], open_at: T | None = None, note: str = ""
) -> T | None:
    """Return the value that is chosen, or None for `*`. It opens on the page that has `open_at`.

    The `note` is shown on the last page, if that has a line to spare.
    """
    values = [entry.value for entry in entries]
    first = values.index(open_at) // PER_PAGE * PER_PAGE if open_at in values else 0
    turning = _MORE_ENTRIES if len(entries) > PER_PAGE else replace(MORE.unshown, label="")
    while True:
        # When the list opens again after a choice, a double tap must not choose a second time.
        listed = _listed(entries, first, repeatable=not open_at)
        has_room = len(entries) - first < PER_PAGE
        actions = (*listed, replace(BACK, repeatable=True), turning)
        name = await Choose(Options(title, actions, note if has_room else ""))
        if name != MORE.name:
            return dict(zip((action.name for action in listed), values, strict=True)).get(name)
        first = first + PER_PAGE if first + PER_PAGE < len(entries) else 0


def _listed(entries: Sequence[Entry[T]], first: int, repeatable: bool) -> list[Action]:
    """An action for every entry, with those from `first` on shown.

    A key chooses its entry on the page that is showing, or else its first entry on any page.
    """
    shown = range(first, min(first + PER_PAGE, len(entries)))
    owners: dict[str, int] = {}
    for place in (*shown, *range(len(entries))):
        owners.setdefault(entries[place].key, place)
    actions = []
    for place, (key, label, _, held) in enumerate(entries):
        action = Action(f"entry {place}", label, key, held, in_body=True, repeatable=repeatable)
        if place not in shown:
            action = replace(action.unshown, key=key if owners[key] == place else "")
        actions.append(action)
    return actions


async def confirm(question: str, *lines: str, for_the_teacher: bool = False) -> bool:
    """Ask a question, and return whether the answer is yes.

    A child may open the menu by accident and go on typing a guess, which ends in `#`. So yes takes
    a hold of `#`, and a digit is answered by saying where they are.
    """
    answer = await Choose(Card(question, lines, (NO, YES, DIGITS), for_the_teacher=for_the_teacher))
    if answer.isdigit():
        await Choose(Card(tr("THIS IS THE MENU"), (tr("Your round is safe."),), (BACK,)), "oops")
    return answer == YES.name


ask_the_teacher = partial(confirm, for_the_teacher=True)


def pages_of(fault: Fault, language: Language) -> list[Card]:
    """A fault's advice, on as many cards as it needs."""
    texts = pages(fault.advice, language)
    cards = []
    for number, lines in enumerate(texts, 1):
        go_on = replace(MORE, label=tr("done")) if number == len(texts) else MORE
        actions = (BACK.unshown, go_on)
        cards.append(Card(fault.brief, lines, actions, "warning", aloud=(" ".join(lines),)))
    return cards


async def explain(language: Language, *faults: Fault) -> None:
    for fault in faults:
        for page in pages_of(fault, language):
            if await Choose(page) == BACK.name:
                return
