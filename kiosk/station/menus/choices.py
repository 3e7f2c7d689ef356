"""What a script that lies over the round can return. None changes nothing."""

from enum import StrEnum

from msgspec import Struct

POWER_OFF = 80  # The systemd unit shuts the Pi down when the kiosk exits with this status.


class Command(StrEnum):
    """A browser asks for a command by its value."""

    MENU = "menu"
    CHART = "chart"
    FAULTS = "faults"
    PAUSE = "pause"
    SAY_AGAIN = "say again"
    REAL_DICE = "real dice"
    GIVE_UP = "give up"  # Nobody answered the warning, so the round is abandoned.

    TEACHER = "teacher"
    HARDWARE_TEST = "hardware test"
    CHANGE_PIN = "change pin"
    ASK_FOR_NEW_CLASS = "new class"
    NEW_CLASS = "new class agreed"
    ASK_TO_SHUT_DOWN = "shut down"
    SHUT_DOWN = "shut down agreed"

    LESSONS = "lessons"
    NEXT_STEP = "next step"
    STEP_BACK = "step back"
    QUESTION = "question"
    PLAY_STEP = "play step"
    ASK_TO_END_LESSON = "end lesson"
    END_LESSON = "end lesson agreed"
    JOIN_LESSON = "join lesson"
    MOVE_ON = "move on"


class Start(Struct, frozen=True):
    mode: str


class StartLesson(Struct, frozen=True):
    name: str


class Exit(Struct, frozen=True):
    status: int


Choice = Command | Start | StartLesson | Exit | None
