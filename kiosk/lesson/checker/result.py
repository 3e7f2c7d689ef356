"""What the checker found, and the plain text that tells the pupil."""

from itertools import groupby

from msgspec import Struct

from kiosk.words import Language, Message, tr, trn

FIRST_CALLS, LAST_CALLS = 15, 3
PRINTED_LINES = 20


class Advice(Struct, frozen=True):
    """Something to tell the pupil, and the line of their program that it is about."""

    sentences: list[Message]
    line: int | None = None


class Effort(Struct, frozen=True):
    """How many guesses one way of searching needs, on the secrets that were tried."""

    name: Message
    worst: int
    mean: float


class Result(Struct, frozen=True):
    sentences: list[Message]
    line: int | None = None  # The line of the pupil's program that is to blame, if one is.
    secret: int | None = None  # The first secret that fails.
    calls: list[tuple[int, str]] = []  # The guesses for that secret, and their answers.
    output: str = ""  # What the program printed on one secret.

    # Only a right search has these.
    rows: list[Effort] = []
    hardest: int | None = None  # A secret that took it the most guesses.

    @property
    def right(self) -> bool:
        return bool(self.rows)

    def text(self, language: Language) -> str:
        """The whole result, for a terminal. It quotes the pupil, so it is never to be HTML."""
        parts = (self.failure(), self.sentences, self._aligned(language), self.printed())
        return "\n\n".join("\n".join(map(language.say, part)) for part in parts if part)

    def failure(self) -> list[str]:
        """A heading that names the secret that fails, then its calls of the Roller."""
        if self.secret is None:
            return []
        lines: list[str] = []
        for (guess, answer), same in groupby(self.calls):
            call, times = f'  roller({guess}) -> "{answer}"', len(list(same))
            again = trn("(and {n} more time)", "(and {n} more times)", times - 2)
            lines += [call] * times if times < 4 else [call, call, again]
        if len(lines) > FIRST_CALLS + LAST_CALLS + 1:
            lines[FIRST_CALLS:-LAST_CALLS] = ["  ..."]
        return [tr("Not yet. It goes wrong when the secret is {n}.", n=self.secret), *lines]

    def table(self, language: Language) -> list[list[str]]:
        """The cells that compare a right search with halving and counting, headings first."""
        rows = [(row.name, str(row.worst), f"{row.mean:.2f}") for row in self.rows]
        heading = (tr("guesses"), tr("at worst"), tr("on average"))
        return [list(map(language.say, row)) for row in (heading, *rows)] if rows else []

    def _aligned(self, language: Language) -> list[str]:
        if not (cells := self.table(language)):
            return []
        a, b, c = (max(map(len, column)) for column in zip(*cells, strict=True))
        return [f"{name:<{a}}   {worst:>{b}}   {mean:>{c}}" for name, worst, mean in cells]

    def printed(self) -> list[str]:
        """A heading, then the first lines that the program printed."""
        lines = [f"  {line}" for line in self.output.splitlines()]
        if len(lines) > PRINTED_LINES:
            lines[PRINTED_LINES:] = ["  ..."]
        return [tr("On one secret, your program printed:"), *lines] if lines else []


def printable(text: str, most: int) -> str:
    """A pupil's text, cut short and with nothing in it that a terminal would obey."""
    kept = "".join(c if c.isprintable() or c in "\n\t" else "?" for c in text[:most])
    return kept + "..." * (len(text) > most)
