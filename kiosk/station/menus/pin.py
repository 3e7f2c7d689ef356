"""The PIN that keeps children out of the teacher's page."""

from collections.abc import Callable

from kiosk.game.actions import ANY_DIGIT, BACK, ENTER, Action, tap
from kiosk.game.prompts import TIME_UP, Choose, Prompt, Say
from kiosk.game.screens import Card, Screen
from kiosk.settings.preferences import Preferences
from kiosk.words import tr, trn

PIN_LENGTH = 4
LONGEST_WAIT = 60  # Waits stop growing at this many seconds, or mashing could lock a teacher out.

LOCKED = Card(tr("LOCKED"), (tr("Mend the settings file first."),), (BACK,), "lock")
NO_PIN = Action("no pin", tr("no PIN"), "#", held=True, purpose=tr("for no PIN"), in_body=True)
# A PIN may begin with 8, which is the key that opened this screen, so a second tap must count.
_TYPE = tap(ANY_DIGIT, "", repeatable=True).unshown


class AskPin(Prompt[str]):
    """Take a PIN that is typed and then entered with `#`.

    The answer is "" for going back. If the PIN is `removable`, it may be the name of NO_PIN.
    """

    longest = 2 * PIN_LENGTH  # Extra digits are taken and shown, so that they make the PIN wrong.

    def __init__(self, title: str, removable: bool = False) -> None:
        self._title = title
        self._removable = removable

    def screen(self) -> Screen:
        slots = "  ".join(("X" * len(self.typed)).ljust(PIN_LENGTH, "_"))
        ask = tr("Type four digits:")
        actions = (BACK, NO_PIN if self._removable and not self.typed else ENTER, _TYPE)
        return Card(self._title, (ask, slots), actions, "lock", True, aloud=(self._title, ask))

    def take(self, name: str) -> str | None:
        if name == NO_PIN.name:
            return name
        if name == ENTER.name and len(self.typed) >= PIN_LENGTH:
            return self.typed
        if name == BACK.name and not self.typed:
            return ""
        self._edit(name)
        return None


class Lock:
    """Each wrong PIN brings a longer wait, which leaving the menu does not escape."""

    def __init__(self, preferences: Preferences, clock: Callable[[], float]) -> None:
        self._preferences, self._clock = preferences, clock
        self._wrong = 0
        self._until = 0.0
        self.held_open = False  # A browser sets this while its form is open, behind the same PIN.

    @property
    def wait(self) -> float:
        """The seconds until another PIN may be tried."""
        return max(0, self._until - self._clock())

    def accepts(self, typed: str) -> bool:
        if self._preferences.locked or self.wait:
            return False
        if self._preferences.pin in (typed, ""):
            self._wrong = 0
            return True
        self._wrong += 1
        self._until = self._clock() + min(2**self._wrong, LONGEST_WAIT)
        return False

    async def open(self) -> bool:
        """Ask until the PIN is typed, if there is one. Return False if they go back."""
        if self._preferences.locked:
            await Choose(LOCKED)
            return False
        while self._preferences.pin and not self.held_open:
            if wait := self.wait:
                again = trn("Wait {n} second.", "Wait {n} seconds.", max(1, round(wait)))
                card = Card(tr("WRONG PIN"), (tr("That was not the PIN."), again), (BACK,), "lock")
                if await Choose(card, "oops", wait) != TIME_UP:
                    return False
            if not (typed := await AskPin(tr("TEACHER'S PIN"))):
                return False
            if self.accepts(typed):
                break
        return True


async def ask_new_pin(removable: bool) -> str | None:
    """Return the four new digits, "" for no PIN, or None for no change."""
    pin = await AskPin(tr("NEW PIN"), removable)
    if pin == NO_PIN.name:
        return ""
    if not pin:
        return None
    if len(pin) > PIN_LENGTH:
        await _say_not_changed(tr("A PIN has four digits, no more."))
        return None
    again = await AskPin(tr("ONCE MORE"))
    if again == pin:
        return pin
    if again:
        await _say_not_changed(tr("The two PINs were not the same."))
    return None


async def _say_not_changed(reason: str) -> None:
    await Say(Card(tr("NOT CHANGED"), (reason,), icon="lock"), "oops")
