"""How a setting is offered to a teacher: on the kiosk's screen, in a form and in a link."""

from collections.abc import Callable, Mapping
from typing import Any

from msgspec import Struct, field

from kiosk.words import tr

YES = ("on", "true", "yes")
NO = ("off", "false", "no", "none")


class Control(Struct, frozen=True, eq=False):
    keys: str  # These reach it from the teacher's page, on which 0 is More.
    label: str
    line: Callable[[Any], str]  # Given the `Game` in force, this writes its entry on the screen.
    values: Mapping[Any, str] = field(default_factory=lambda: {True: tr("on"), False: tr("off")})
    heading: str = ""  # This stands above the list of values. A switch has no list.

    def text(self, value: object) -> str:
        """Write a value for a link."""
        return str(value) if self.heading else ("on" if value else "off")

    def read(self, text: str) -> Any:
        """Return the value that a link's text means, or None if it makes no sense."""
        word = text.strip().lower()
        if not self.heading and word in (*YES, *NO, "1", "0"):
            return word in (*YES, "1")
        return next((value for value in self.values if self.text(value) == word), None)
