"""The prompts that take dice, and setting a round's secret with them."""

from string import digits

from msgspec.structs import replace

from hardware.events import Input, Released, Rolled
from kiosk.game.actions import ANY_DIGIT, Action, Actions, tap
from kiosk.game.prompts import Draw, Prompt
from kiosk.game.round import Context, Round
from kiosk.game.screens import Card, Dice, Screen
from kiosk.words import tr

KIOSK_ROLLS = -1  # This answer is stored in the journal, so it must never change.

_TAKE_BACK = tap("*", tr("undo"))
_START = tap("#", tr("go")).unshown  # The title names this key.
# Few guesses begin with a 9, so a Guesser who starts too soon is unlikely to lean on this key.
PEEK = Action("peek", tr("peek"), "9", held=True)
_HIDE = Action("hide", tr("hide"), purpose=tr("Let go of [9] to hide it"))


async def roll_dice(round: Round, race: bool = False) -> int:
    """Set the round's secret, and its dice if the children rolled them."""
    secret = await Roll(round.whole.digits, round.context, race)
    if secret == KIOSK_ROLLS:
        secret = await Draw(round.whole)
    else:
        round.dice = str(secret).zfill(round.whole.digits)
    round.secret = secret
    return secret


class Roll(Prompt[int]):
    """Take the dice without showing them, highest place first.

    The answer is their number, or KIOSK_ROLLS if `#` is pressed before any die.
    """

    kind = "Roll"
    undo_point = True

    def __init__(self, dice: int, context: Context, race: bool = False) -> None:
        self.longest, self._context, self._race = dice, context, race
        self._peeking = False
        self._roll_again = False

    @property
    def dice_from(self) -> tuple[str, ...]:
        return ("buttons", "reader") if len(self.typed) < self.longest else ()

    @property
    def advice(self) -> str:
        return _roll_die(self) if self.dice_from else tr("All the dice are in")

    def screen(self) -> Screen:
        peek, tray = self.typed if self._peeking else "", self._context.has_tray
        entered, again = len(self.typed), self._roll_again
        return Dice(self.longest, entered, self._offer(), peek, again, self._race, tray)

    def _offer(self) -> Actions:
        if self._peeking:
            return _HIDE, _TAKE_BACK.unshown, _START
        if not self.dice_from:
            return PEEK, _TAKE_BACK, _START
        other = _TAKE_BACK if self.typed else tap("#", tr("kiosk rolls"))
        if not self._context.takes_typed_dice:
            return (other,)
        label = tr("real die") if self._context.has_tray else tr("type it")
        return tap(ANY_DIGIT, label), other.unshown if self._roll_again else other

    def take(self, name: str) -> int | None:
        if name == "#":
            return int(self.typed) if self.typed else KIOSK_ROLLS
        self._roll_again, self._peeking = False, name == PEEK.name
        self._edit(name)
        return None

    def hear(self, event: Input) -> None:
        if event == Released(PEEK.key):
            self._peeking = False
        elif isinstance(event, Rolled) and self.dice_from:
            digit = _digit_of(event, dice_left=self.longest - len(self.typed))
            self._roll_again = digit is None
            if digit is not None:
                self._edit(str(digit))

    def cover(self) -> None:
        """A browser's peek needs no finger on a key, so it would still be there afterwards."""
        self._peeking = False

    def accepts(self, answer: object) -> bool:
        return answer == KIOSK_ROLLS or answer in range(10**self.longest)


class RollUnseen(Prompt[str]):
    """Wait for `#` while dice are rolled under the cup.

    The answer is any digits that a reader saw, followed by `#`. No rule may look at those digits.
    They are kept only so that a simulated cup has something to show. Once a reader has seen one
    die, it waits for the rest. `*` takes a die back, so a reader that misses one stops nobody.
    """

    kind = "Say"  # Stored journals have this prompt under that name.

    def __init__(self, card: Card, dice: int) -> None:
        self._card, self.longest = card, dice

    @property
    def _waits_for_a_die(self) -> bool:
        return 0 < len(self.typed) < self.longest

    @property
    def dice_from(self) -> tuple[str, ...]:
        return ("reader",) if len(self.typed) < self.longest else ()

    @property
    def advice(self) -> str:
        return _roll_die(self) if self._waits_for_a_die else tr("Press [#] when ready")

    def screen(self) -> Screen:
        if self._waits_for_a_die:
            lines = (_roll_die(self), tr("Keep it under the cup."))
            return replace(self._card, lines=lines, actions=(_TAKE_BACK,))
        if self.typed:
            return replace(self._card, actions=(_TAKE_BACK.unshown, *self._card.actions))
        return self._card

    def take(self, name: str) -> str | None:
        self._edit(name)
        return f"{self.typed}#" if name == "#" else None

    def hear(self, event: Input) -> None:
        if isinstance(event, Rolled) and event.part == "reader":
            digit = _digit_of(event, dice_left=self.longest - len(self.typed))
            if digit is not None:
                self._edit(str(digit))

    def accepts(self, answer: object) -> bool:
        return isinstance(answer, str) and answer.lstrip(digits) == "#"


def _roll_die(prompt: Roll | RollUnseen) -> str:
    return tr("Roll die {number} of {count}", number=len(prompt.typed) + 1, count=prompt.longest)


def _digit_of(roll: Rolled, dice_left: int) -> int | None:
    """The digit that a roll gives in the next place, or None if it cannot go there.

    Percentile dice come in pairs of a tens die (00 to 90) and a ones die. The last die is always
    a ones die, so of three dice the first has no partner.
    """
    is_tens_place = dice_left % 2 == 0
    return roll.as_tens if is_tens_place else roll.digit
