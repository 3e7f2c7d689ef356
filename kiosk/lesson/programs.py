"""The second lesson's Python. The sheets, the slides and the editor all take it from here."""

from msgspec import Struct

GAP = "___"  # This is a name to Python, so a program with gaps left in it can still be read.


class Listing(Struct, frozen=True):
    """A program with gaps for pupils to fill. In `marked`, each gap's answer is between two @."""

    marked: str

    @property
    def parts(self) -> list[str]:
        """Text that is given, then a gap's answer, and so on in turn."""
        return self.marked.split("@")

    @property
    def solved(self) -> str:
        return "".join(self.parts)

    @property
    def gapped(self) -> str:
        return GAP.join(self.parts[::2])


MEAN = Listing("""\
def mean(low, high):
    return @(low + high) // 2@
""")

SEARCH = Listing("""\
def search(low, high, roller):
    while True:
        guess = @mean(low, high)@
        answer = roller(guess)
        if answer == "correct":
            return @guess@
        if answer == "too high":
            high = @guess - 1@
        else:
            low = @guess + 1@
""")

# Sam's search keeps each guess in the range, so it never finds the highest number.
SAM = Listing("""\
def search(low, high, roller):
    guess = mean(low, high)
    answer = roller(guess)
    while answer != "correct":
        if answer == "too high":
            high = guess
        else:
            low = guess
        guess = mean(low, high)
        answer = roller(guess)
    return guess
""")

MENDED = Listing(
    SAM.marked.replace("high = guess", "high = @guess - 1@").replace(
        "low = guess", "low = @guess + 1@"
    )
)

COUNTING = Listing("""\
def search(low, high, roller):
    for guess in range(low, high + 1):
        if roller(guess) == "correct":
            return guess
""")

# These are what the editor loads. Sam's search calls `mean`, so that comes with it.
STARTER = f"{MEAN.gapped}\n{SEARCH.gapped}"
SAMS_SEARCH = f"{MEAN.solved}\n{SAM.solved}"
