"""What can be done just now. The keys and a browser's buttons follow this, and nothing else."""

from msgspec import Struct
from msgspec.structs import replace

from kiosk.game.actions import ANY_DIGIT, MENU, Action, Actions, takes_digits
from kiosk.lesson.plans import LESSONS
from kiosk.station.edition import Edition
from kiosk.station.layers import Layer, Layers
from kiosk.station.lesson import GuidedLesson
from kiosk.station.menus.choices import Command
from kiosk.station.menus.lesson import NEXT_STEP
from kiosk.station.menus.menu import GO_ON
from kiosk.words import tr

PAUSE = Action(Command.PAUSE, tr("Pause"), letter="C")
SAY_AGAIN = Action(Command.SAY_AGAIN, tr("Repeat"), "0", held=True)
START_LESSON = {f"start lesson {number}": name for number, name in enumerate(LESSONS, 1)}

# The menu can end a pause, so on a shared table a tap must not open it then. A hold still does.
_MENU_IN_A_PAUSE = replace(MENU, letter="")
_LESSONS = Action(Command.LESSONS, tr("Lessons"), "D", held=True)
_IN_A_LESSON = (
    NEXT_STEP,
    Action(Command.STEP_BACK, tr("Previous step")),
    Action(Command.ASK_TO_END_LESSON, tr("End the lesson")),
)
_FOR_THE_TEACHER = (
    Action(Command.TEACHER, tr("Teacher")),
    Action(Command.ASK_FOR_NEW_CLASS, tr("Start a new class")),
    *(
        Action(name, tr("Start lesson {number}", number=number))
        for number, name in enumerate(START_LESSON, 1)
    ),
)
_WITH_PARTS = (
    Action(Command.HARDWARE_TEST, tr("Hardware test")),
    Action(Command.CHANGE_PIN, tr("Change the PIN")),
    Action(Command.ASK_TO_SHUT_DOWN, tr("Shut down")),
)
_REAL_DICE = Action(Command.REAL_DICE, tr("We have real dice"))
_JOIN = Action(Command.JOIN_LESSON, tr("Join lesson 1"))
_MOVE_ON = Action(Command.MOVE_ON, tr("Move on to Luck-proof"))


class Live(Struct, frozen=True):
    """Pressing anything else does no harm, and in a browser the banner then says what to do."""

    actions: Actions = ()  # The prompt offers these.
    commands: Actions = ()  # The station offers these, whatever the prompt is.
    buttons: bool = False  # The dice buttons would enter a die.
    tray: bool = False  # A roll from the tray, or from any other reader, would enter a die.
    escape: str | None = None  # The action of this name closes the menu or dialog that is open.
    next: str | None = None  # The action of this name is the one way to take the round on.

    @property
    def everything(self) -> Actions:
        return self.actions + self.commands

    @property
    def keys(self) -> str:
        """The keys that the prompt has a use for, when they are tapped."""
        return "".join(key for action in self.actions for key in action.keys)

    def offers(self, name: str) -> bool:
        if len(name) == 1 and name.isdigit() and takes_digits(self.actions):
            return True
        return name != ANY_DIGIT and any(action.name == name for action in self.actions)


def live_now(layers: Layers, lesson: GuidedLesson, edition: Edition, speech: bool) -> Live:
    layer = layers.beneath_idling
    if layer is Layer.GOODBYE:
        return Live()
    prompt = layers.script_of(layer).prompt
    actions, dice_from = prompt.actions, prompt.dice_from
    commands = [_MENU_IN_A_PAUSE if layers.is_open(Layer.PAUSE) else MENU]
    if layer is not Layer.PAUSE:
        commands.append(PAUSE)
    if speech:
        commands.append(SAY_AGAIN)
    if edition.own_device and "buttons" in dice_from and not takes_digits(actions):
        commands.append(_REAL_DICE)
    # The hardware test has its own use for the letter that moves a lesson.
    if not any(NEXT_STEP.key in action.keys for action in actions):
        commands += _lesson_commands(layers, lesson, edition)
    if edition.browser and not edition.pupil:
        commands += _FOR_THE_TEACHER if edition.own_device else _FOR_THE_TEACHER + _WITH_PARTS
    tapped = {action.key: action.name for action in actions if not action.held}
    is_a_free_choice = dice_from or any(action.in_body for action in actions)
    way_on = None if is_a_free_choice or layer > Layer.PAUSE else tapped.get("#")
    return Live(
        actions,
        tuple(commands),
        buttons="buttons" in dice_from,
        tray="reader" in dice_from,
        escape=tapped.get("*") if layer > Layer.PAUSE else None,
        next=GO_ON.name if layer is Layer.PAUSE else way_on,
    )


def _lesson_commands(layers: Layers, lesson: GuidedLesson, edition: Edition) -> Actions:
    if lesson.has_joined:
        return (_MOVE_ON,)
    if edition.pupil:
        return ()
    if lesson.progress:
        return _IN_A_LESSON
    if edition.browser:
        return (_JOIN,) if edition.own_device else ()
    # The list of lessons would take the place of a dialog that is open, such as the set-up.
    return () if layers.is_open(Layer.DIALOG) else (_LESSONS,)


def advice(actions: Actions, in_a_browser: bool) -> str:
    """What to tell a child who has pressed something that is not among these actions."""
    named = [action for action in actions if action.shown_on and action.key]
    keys = [f"[{action.key}]" for action in named if not action.held]
    if len(named) == 1 and named[0].held:
        return named[0].words
    if not actions:
        return tr("One moment.")
    if takes_digits(actions) and in_a_browser and not any(action.held for action in named):
        return tr("Type a number now")
    if takes_digits(actions) or not 1 <= len(keys) <= 3:
        return tr("Use the keypad now")
    *others, last = keys
    if others:
        return tr("Press {keys} or {last}", keys=" ".join(others), last=last)
    return tr("Press {button}", button=last)
