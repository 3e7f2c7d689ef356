"""What a lesson says about itself. The kiosk runs these steps, and the pack prints them."""

from msgspec import Struct


class Step(Struct, frozen=True):
    """A step plays a game, replays a round or shows a slide."""

    name: str  # The pack finds the teacher's words by this. It is stored, so it never changes.
    title: str
    question: str  # This is put to the class, on the screen and on the projector.
    minutes: int
    game: str | None = None
    dice: int = 2
    names_middle: bool = True  # If this is false, the game does not give the method away.
    replays: bool = False  # If this is true, it replays the class's last finished round.
    slide: str | None = None  # This names a macro in templates/slides.html.
    sheet: str | None = None  # The children have the slide's content on this sheet.


class Lesson(Struct, frozen=True):
    title: str
    steps: tuple[Step, ...]
    sheets: tuple[str, ...]  # Each is a template that fills one page. The teacher's come first.

    @property
    def pages(self) -> dict[str, int]:
        return {sheet: number for number, sheet in enumerate(self.sheets, 1)}
