"""The round in play, as it is stored. See docs/history.md before changing it."""

from msgspec import Struct

from kiosk.game.round import Record
from kiosk.game.script import Answer


class Journal(Struct, frozen=True):
    so_far: Record  # This is stored as the round if the answers can no longer be replayed.
    dice: int
    answers: tuple[Answer, ...]
    typed: str
    revision: int = 1  # Only the same revision of the mode's rules can replay the answers.
    carried: str = ""  # The mode's last round passed this on, such as who plays each role.
