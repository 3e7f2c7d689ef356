"""The hardware test on the teacher's page: a bordered picture, a tune, then every key."""

from msgspec.structs import replace

from hardware.events import LAYOUT, Input, Rolled
from kiosk.game.actions import Action, tap
from kiosk.game.prompts import Prompt, Say
from kiosk.game.screens import Border, PartsTest, Screen
from kiosk.words import tr

DONE = Action("done", tr("done"), "#", held=True, purpose=tr("to end"))


class TryEverything(Prompt[str]):
    """Ticks off what it hears. Every tap is a test, so the way out is holding `#`."""

    def __init__(self) -> None:
        every_key = (tap(key, "").unshown for key in "".join(LAYOUT))
        self._seen = PartsTest(frozenset(), frozenset(), "-", (DONE, *every_key))

    @property
    def dice_from(self) -> tuple[str, ...]:
        return ("buttons", "reader")

    def screen(self) -> Screen:
        return self._seen

    def take(self, name: str) -> str | None:
        if name == DONE.name:
            return name
        self._seen = replace(self._seen, keys=self._seen.keys | {name})
        return None

    def hear(self, event: Input) -> None:
        seen = self._seen
        match event:
            case Rolled(int(digit), part="buttons"):
                self._seen = replace(seen, buttons=seen.buttons | {digit})
            case Rolled(digit, as_tens):
                face = as_tens if digit is None else digit
                self._seen = replace(seen, roll="?" if face is None else str(face))


async def test_parts() -> None:
    lines = (tr("See all four edges?"), tr("Hear a tune?"))
    await Say(Border(lines, actions=(tap("#", tr("test the keys")),)), "test")
    await TryEverything()
