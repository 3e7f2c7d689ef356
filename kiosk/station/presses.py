"""Works out which action a child meant by a key going down, staying down and coming up.

A key acts as it goes down, so how long it is pressed makes no difference. Only a key that can also
be held must wait, and its tap acts as it comes up. A key that has no action is passed on as it is.

Children tap twice, so a key that has just moved the screen on does not act on the next screen too,
unless that action is repeatable. They also take a moment to see that a screen has moved on by
itself, so a key that was meant for the old one does not act on the new.
"""

import math
from collections.abc import Callable, Iterator

from msgspec import Struct

from hardware.events import Held, Pressed, Released
from kiosk.game.actions import ANY_DIGIT, Action, Actions, Asked

DOUBLE_TAP = 0.4  # A key that is pressed within this many seconds of coming up was tapped twice.
TAP = 0.2  # A click on a browser's button is taken to last for this many seconds.
REACTION = 0.8  # A child takes this many seconds to see that a screen has changed.
STRAIGHT_ON = 0.6  # A digit within this many seconds of another was typed with no pause to look.

KeyEvent = Pressed | Held | Released | Asked


class Press(Struct):
    """One key, from going down to coming up."""

    key: str
    showing: object  # This was on the screen as the key went down.
    hold: Action | None = None
    waiting_tap: KeyEvent | None = None  # This acts as the key comes up, unless it was held.
    up_at: float = math.inf


class Presses:
    """`actions` returns all that can be done now. `showing` is a new object for each screen."""

    def __init__(self, actions: Callable[[], Actions], showing: Callable[[], object]) -> None:
        self._actions, self._showing = actions, showing
        self._down: Press | None = None
        self._counted = Press("", None)  # This is the last press that was not a second tap.
        self._doubted: Press | None = None  # This is a digit that was taken for a second tap.
        self._moved_on_by_itself_at = -math.inf

    @property
    def tap_is_waiting(self) -> bool:
        return bool(self._down and self._down.waiting_tap)

    def meanings(self, event: KeyEvent, now: float) -> Iterator[KeyEvent]:
        """Yield what was meant. Act on each before taking the next, as it may change the screen."""
        if isinstance(event, Pressed | Asked):
            # An earlier key may still be down. It acts first, so that the two keep their order.
            yield from self._let_go(now)
        if isinstance(event, Pressed):
            yield from self._press(event.key, now)
        elif isinstance(event, Asked):
            action = next((one for one in self._actions() if one.name == event.name), None)
            if not self._is_accident(event.name, action, now):
                self._counted = Press(event.name, self._showing(), up_at=now + TAP)
                yield event
        elif self._down and self._down.key == event.key:
            yield from self._hold(self._down) if isinstance(event, Held) else self._let_go(now)

    def woke(self, key: str, holds: Actions) -> None:
        """Note a press that only woke the kiosk. If it stays down, it may be one of `holds`."""
        self._down = self._counted = Press(key, None, _held_by(key, holds))

    def moved_on_by_itself(self, now: float) -> None:
        self._moved_on_by_itself_at = now

    def _is_accident(self, key: str, action: Action | None, now: float) -> bool:
        last = self._counted
        is_second_tap = key == last.key and now - last.up_at < DOUBLE_TAP
        # A letter or a button such as Pause means the same on every screen, so it is never late.
        just_moved_on = now - self._moved_on_by_itself_at < REACTION and not key[:1].isalpha()
        hits_a_new_screen = just_moved_on or (is_second_tap and last.showing is not self._showing())
        return hits_a_new_screen and not (action and action.repeatable)

    def _press(self, key: str, now: float) -> Iterator[KeyEvent]:
        actions = self._actions()
        tap = next((action for action in actions if key in action.keys), None)
        types_a_digit = tap is not None and tap.key == ANY_DIGIT
        press = self._down = Press(key, self._showing(), _held_by(key, actions))
        doubted, self._doubted = self._doubted, None
        if self._is_accident(key, tap, now):
            self._doubted = press if types_a_digit else None
            return
        if doubted and types_a_digit and key != doubted.key and now - doubted.up_at < STRAIGHT_ON:
            # The child typed straight on, as in 5 for a game and then 50, so that digit was meant.
            yield Asked(doubted.key)
        self._counted = press
        meant = Asked(key if types_a_digit else tap.name) if tap else Pressed(key)
        if press.hold:
            press.waiting_tap = meant
        else:
            yield meant

    def _hold(self, press: Press) -> Iterator[KeyEvent]:
        press.waiting_tap = None
        if press.hold in self._actions():
            self._counted = press
            yield Asked(press.hold.name)
        elif press.showing is self._showing():
            yield Held(press.key)

    def _let_go(self, now: float) -> Iterator[KeyEvent]:
        press, self._down = self._down, None
        if press:
            press.up_at = now
            if press.showing is self._showing():
                yield press.waiting_tap or Released(press.key)


def _held_by(key: str, actions: Actions) -> Action | None:
    return next((action for action in actions if action.held and action.key == key), None)
