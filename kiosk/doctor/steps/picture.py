"""Finds the settings that give a whole, upright picture. Only a person can see whether they do."""

from hardware.display.variants import worth_trying
from kiosk.doctor.prompts import HELD, SECOND_TAP, TapOrHold
from kiosk.doctor.screen_guide import YES_OR_NO, NobodyThereError, ScreenGuide
from kiosk.game.prompts import TIME_UP
from kiosk.game.screens import Border, Card
from kiosk.words import tr

PICTURE_SECONDS = 10
LAPS = 2  # With no key pressed, the set-up goes through all the pictures this many times.

IS_IT_RIGHT = tr("Frame whole and upright?")


async def on_screen(guide: ScreenGuide) -> None:
    """The keys are not known yet, so the person can only tap or hold one of them."""
    while not await _show_each_picture(guide):
        if not guide.first_time:
            raise NobodyThereError
        lines = (
            tr("Press any key to begin."),
            tr("Nothing? Power off, and check the keypad's plug."),
        )
        await TapOrHold(Card(tr("SET-UP"), lines, ()))


async def confirm_on_screen(guide: ScreenGuide) -> None:
    """Ask again once the keys are known, because a slow tap passes for a hold."""
    while not await guide.agrees(Border((tr("To be sure:"), IS_IT_RIGHT), actions=YES_OR_NO)):
        await _show_each_picture(guide)


async def _show_each_picture(guide: ScreenGuide) -> bool:
    """Return whether the person chose one, by holding a key."""
    displays = worth_trying(guide.chosen_display, guide.picture_was_seen)
    place, unanswered = 0, 0
    while unanswered < LAPS * len(displays):
        guide.board.set_display(displays[place])
        answer = await _count_down()
        if answer == HELD:
            guide.chosen_display, guide.picture_was_seen = displays[place], True
            return True
        unanswered = unanswered + 1 if answer == TIME_UP else 0
        place = (place + 1) % len(displays)
    guide.board.set_display(displays[0])
    return False


async def _count_down() -> str:
    """Return TAPPED or HELD, or TIME_UP when the count runs out. A key that is down pauses it."""
    # A tap that comes at once was meant for the screen before, and must not skip this one unseen.
    if await TapOrHold(asking(PICTURE_SECONDS), SECOND_TAP) == HELD:
        return HELD
    for seconds_left in range(PICTURE_SECONDS - 1, 0, -1):
        if answer := await TapOrHold(asking(seconds_left), 1):
            return answer
    return TIME_UP


def asking(seconds_left: int) -> Border:
    return Border(
        (IS_IT_RIGHT, tr("Yes: hold any key"), tr("No: wait, or tap a key")), seconds_left
    )
