"""All that a watcher is given: one immutable value, which any thread may keep."""

from msgspec import Struct
from msgspec.structs import replace

from kiosk.game.mode import Mode
from kiosk.game.modes import MODES
from kiosk.game.rolling import Roll, RollUnseen
from kiosk.game.round import Outcome, Round
from kiosk.game.rules import Range, Turn
from kiosk.game.screens import Call, Card, ClassChart, Dark, Dice, Replay, Screen
from kiosk.game.tally import Tally
from kiosk.history.history import History
from kiosk.station.announcer import Announcement
from kiosk.station.current import CurrentRound
from kiosk.station.layers import Layer, Layers
from kiosk.station.lesson import GuidedLesson, Progress
from kiosk.station.live import Live
from kiosk.station.menus.idle import WARNING
from kiosk.words import Language, tr

_PRIVATE = Card(tr("FOR THE TEACHER"), (tr("Look at the kiosk's own screen."),), (), "lock")


class Room(Struct, frozen=True):
    """What the whole room may see. A projector is given this and the language, and no more."""

    screen: Screen  # This is the kiosk's screen without its secrets. It stays while that sleeps.
    banner: str
    topic: Screen  # This is the round, a lesson's question or the class chart, even under a menu.
    paused: bool  # It is false while the class chart lies over the pause.
    warning: bool  # The round is about to be given up.
    mode: Mode
    whole: Range
    remaining: Range | None  # It is None while children are meant to work it out.
    started: bool
    turns: tuple[Turn, ...]
    wrong_way: int  # This many guesses went the wrong way.
    outcome: Outcome | None
    secret: int | None  # It is None until the round is over.
    class_number: int
    chart: tuple[Tally, ...]
    lesson: Progress | None
    asking: bool  # The topic is the lesson's question, and not a game.
    hides_middle: bool


class Cup(Struct, frozen=True):
    """The round's dice, which a kiosk in a browser draws under a cup."""

    count: int
    rolled: int
    digits: str | None  # They are None while the Guessers are looking for the secret.
    open: bool  # A die that is rolled now would count.


class Snapshot(Struct, frozen=True):
    language: Language
    screen: Screen  # This is the kiosk's own screen, which shows the secret during a peek.
    banner: str
    words: str  # These describe the screen in sentences, without its secrets.
    speech: Announcement
    live: Live
    cup: Cup
    room: Room


def room_of(
    current: CurrentRound, layers: Layers, lesson: GuidedLesson, history: History, banner: str
) -> Room:
    round, screen, beneath = current.round, layers.screen, layers.beneath_idling
    if screen == Dark() and (beneath is not Layer.ROUND or current.stays):
        # The class may still be talking about the screen that went to sleep.
        screen = layers.screen_of(beneath)
    playing = layers.screen_of(Layer.ROUND)
    on_show = max(layer for layer in layers.open_layers if _is_for_the_class(layer, layers))
    topic = layers.screen_of(on_show)
    if on_show is Layer.QUESTION and isinstance(topic, Replay) and history.last_round:
        round = Round.of(history.last_round)
    range_is_hidden = not round.context.shows_range and bool(round.turns) and not round.outcome
    range_is_asked_for = isinstance(playing, Call) and playing.asks_for_bounds
    hides_middle = not round.context.names_middle
    return Room(
        screen=_masked(screen),
        banner=banner,
        topic=_masked(topic),
        paused=layers.is_open(Layer.PAUSE) and on_show < Layer.PAUSE,
        warning=screen is WARNING,
        mode=MODES[round.mode],
        whole=round.whole,
        remaining=None if range_is_hidden or range_is_asked_for else round.remaining,
        started=current.script.answered,
        turns=tuple(round.turns),
        wrong_way=len(round.wrong_ways),
        outcome=round.outcome,
        secret=round.secret if round.outcome else None,
        class_number=history.class_number,
        chart=() if hides_middle else tuple(history.chart),
        lesson=lesson.progress,
        asking=on_show is Layer.QUESTION and isinstance(topic, Card),
        hides_middle=hides_middle,
    )


def _is_for_the_class(layer: Layer, layers: Layers) -> bool:
    if layer in (Layer.ROUND, Layer.QUESTION):
        return True
    screen = layers.screen_of(layer)
    return isinstance(screen, ClassChart) or (isinstance(screen, Card) and screen.for_the_class)


def _masked(screen: Screen) -> Screen:
    if isinstance(screen, Dice):
        return replace(screen, peek="")
    if isinstance(screen, Card) and screen.for_the_teacher:
        # The keys are left, for a teacher whose kiosk has a dead screen.
        return replace(_PRIVATE, actions=screen.actions)
    return _PRIVATE if isinstance(screen, Card) and screen.private else screen


def cup_of(current: CurrentRound, layers: Layers) -> Cup:
    round, prompt = current.round, current.script.prompt
    rolling = isinstance(prompt, Roll | RollUnseen)
    digits = prompt.typed if rolling else round.dice
    count = round.whole.digits
    still_secret = round.secret is not None and not round.outcome
    is_open = rolling and layers.beneath_idling is Layer.ROUND and len(digits) < count
    return Cup(count, len(digits), None if still_secret else digits, is_open)
