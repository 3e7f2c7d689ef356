"""Carries out the station's own commands, and whatever was chosen in a menu or by idling."""

from collections.abc import Callable

from kiosk.game.script import Story
from kiosk.history.history import History
from kiosk.settings.preferences import Preferences
from kiosk.station.banner import Banner
from kiosk.station.current import CurrentRound
from kiosk.station.edition import Edition
from kiosk.station.layers import Layer, Layers
from kiosk.station.lesson import GuidedLesson
from kiosk.station.live import START_LESSON
from kiosk.station.menus import idle, menu
from kiosk.station.menus.choices import Choice, Command, Exit, Start, StartLesson
from kiosk.station.menus.lesson import (
    ask_then_play,
    ask_then_replay,
    ask_to_end,
    ask_to_start,
    show_slide,
)
from kiosk.station.menus.parts_test import test_parts
from kiosk.station.menus.pin import Lock
from kiosk.station.menus.teacher import TeachersPage, goodbye
from kiosk.words import tr


class Commands:
    def __init__(
        self,
        current: CurrentRound,
        layers: Layers,
        lesson: GuidedLesson,
        history: History,
        preferences: Preferences,
        banner: Banner,
        lock: Lock,
        edition: Edition,
    ) -> None:
        self._current, self._layers, self._lesson = current, layers, lesson
        self._history, self._preferences, self._banner = history, preferences, banner
        self._lock, self._edition = lock, edition
        self._last_menu_choice: Choice = None
        self.teachers_page = TeachersPage(preferences, history, current, lesson)
        self.on_teacher: Callable[[], None] | None = None  # A browser opens its form with this.
        self.exit_status: int | None = None

    def obey(self, name: str) -> None:
        """Carry out one of `Live.commands`."""
        if name == Command.SAY_AGAIN:
            return  # The announcer says the screen again for any press.
        self._layers.click()
        if name == Command.MENU:
            self._open_menu()
        elif lesson := START_LESSON.get(name):
            self._layers.close(Layer.MENU, Layer.DIALOG)
            under_way = self._current.under_way
            loses_something = under_way or bool(self._lesson.progress)
            self._behind_pin(lambda: ask_to_start(lesson, under_way, ask=loses_something))
        else:
            self._carry_out(Command(name), Layer.MENU)
        self.carry_out_choices()

    def carry_out_choices(self) -> None:
        """Do what each script that has ended chose. Call this after moving any script on."""
        while layer := self._layers.finished:
            self._carry_out(self._layers.script_of(layer).result, layer)

    def show_question(self) -> None:
        """Show the question of the step that the class is at, in place of any pause."""
        lesson, current = self._lesson, self._current
        if not (progress := lesson.progress):
            return
        story: Story
        if progress.step.game:
            # The round lasts until the step is played, so looking at another step loses nothing.
            differs = (current.round.mode, current.dice) != (progress.step.game, lesson.dice)
            starts = progress.step.game if lesson.game_is_due and differs else None
            story = ask_then_play(progress, starts, ends_round=bool(starts) and current.under_way)
        elif progress.step.replays:
            story = ask_then_replay(progress, self._history)
        else:
            story = show_slide(progress)
        self._layers.close(Layer.PAUSE)
        self._layers.open(Layer.QUESTION, story)

    def _carry_out(self, choice: Choice, layer: Layer) -> None:
        """Close the layer whose script returned `choice`, and act on it."""
        layers = self._layers
        if isinstance(choice, Start):
            # The game starts while the menu is still open. If it crashes, the menu is given up
            # and the round beneath it is kept.
            self._current.start(choice.mode)
        layers.close(layer)
        if layer is Layer.MENU and choice:
            self._last_menu_choice = choice
            layers.close(Layer.DIALOG)
        match choice:
            case Start():
                layers.close(Layer.PAUSE, Layer.QUESTION)
                self._lesson.play()
            case Command.MENU:
                self._open_menu(open_at=self._last_menu_choice)
            case Command.CHART:
                history, hides_middle = self._history, self._lesson.hides_middle
                chart = menu.class_chart(history.class_number, history.chart, hides_middle)
                layers.open(Layer.DIALOG, chart)
            case Command.FAULTS:
                faults = list(self._banner.faults.values())
                layers.open(Layer.DIALOG, menu.what_is_wrong(self._preferences.language, faults))
            case Command.PAUSE:
                layers.open(Layer.PAUSE, menu.pause())
            case Command.REAL_DICE:
                self._current.allow_typed_dice()
            case Command.GIVE_UP:
                self._current.start()
                layers.open(Layer.IDLE, idle.demonstrate())
            case Exit(status):
                self.exit_status = status
            case _:
                self._serve_teacher(choice)
                self._guide_lesson(choice)

    def _open_menu(self, open_at: Choice = None) -> None:
        story = menu.menu(self._current.under_way, self._lesson, self._edition, open_at)
        self._layers.open(Layer.MENU, story)

    def _serve_teacher(self, choice: Choice) -> None:
        match choice:
            case Command.TEACHER if self.on_teacher:
                self.on_teacher()
            case Command.TEACHER:
                self._behind_pin(self.teachers_page.run)
            case Command.ASK_FOR_NEW_CLASS:
                self._behind_pin(self.teachers_page.ask_for_new_class)
            case Command.HARDWARE_TEST:
                self._behind_pin(test_parts)
            case Command.CHANGE_PIN:
                self._behind_pin(self.teachers_page.change_pin)
            case Command.ASK_TO_SHUT_DOWN:
                self._behind_pin(self.teachers_page.ask_to_shut_down)
            case Command.NEW_CLASS:
                self._start_class()
            case Command.SHUT_DOWN:
                self._layers.open(Layer.GOODBYE, goodbye())

    def _guide_lesson(self, choice: Choice) -> None:
        lesson = self._lesson
        match choice:
            case Command.LESSONS:
                self._behind_pin(self.teachers_page.choose_a_lesson)
            case StartLesson(name):
                lesson.begin(name)
                self._start_class()
            case Command.NEXT_STEP:
                self._move_lesson(1, if_none=tr("This is the last step"))
            case Command.STEP_BACK:
                self._move_lesson(-1, if_none=tr("This is the first step"))
            case Command.QUESTION:
                self.show_question()
            case Command.PLAY_STEP:
                lesson.play()
            case Command.ASK_TO_END_LESSON:
                self._behind_pin(lambda: ask_to_end(self._current.under_way))
            case Command.END_LESSON:
                lesson.end()
                self._current.start(lesson.first_game)
                self._layers.close(Layer.PAUSE, Layer.QUESTION)
            case Command.JOIN_LESSON:
                lesson.join()
                self._keep_to(lesson.first_game)
            case Command.MOVE_ON:
                lesson.move_on()
                self._keep_to(lesson.first_game)

    def _move_lesson(self, by: int, if_none: str) -> None:
        if self._lesson.move(by):
            self.show_question()
        else:
            self._banner.show_notice(if_none)

    def _keep_to(self, game: str) -> None:
        if self._current.round.mode != game:
            self._current.start(game)

    def _start_class(self) -> None:
        self._current.start_class()
        self._lesson.forget_rounds()
        self._layers.close(Layer.PAUSE)
        self.show_question()

    def _behind_pin(self, page: Callable[[], Story]) -> None:
        async def unlock() -> Choice:
            return await page() if await self._lock.open() else None

        self._layers.open(Layer.DIALOG, unlock())
