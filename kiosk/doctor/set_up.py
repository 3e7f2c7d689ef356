"""The set-up on the kiosk's screen. It finds how the kiosk is wired, with no terminal."""

from pathlib import Path

from kiosk.doctor.screen_guide import NobodyThereError, ScreenGuide
from kiosk.doctor.steps import buttons, buzzer, finish, keypad, picture, reader
from kiosk.settings import Settings, results
from kiosk.station.menus.dialogs import confirm
from kiosk.station.menus.teacher import Tool
from kiosk.station.runner import Runner
from kiosk.words import tr


class SetUp:
    """`in_file` is what the settings file says, and `settings` is what the runner was given."""

    def __init__(
        self, runner: Runner, in_file: Settings, settings: Settings, data_dir: Path
    ) -> None:
        self._guide = ScreenGuide(runner, in_file, settings, data_dir)

    def offer(self) -> None:
        """Put the set-up on the teacher's page, and begin it now if the kiosk needs it."""
        station = self._guide.station
        station.offer([Tool(tr("Set-up"), self._run_if_confirmed)])
        if results.due(self._guide.data_dir):
            station.interrupt(self._run())

    async def _run_if_confirmed(self) -> None:
        explanation = tr("It checks the screen, the keypad and all the other parts.")
        if await confirm(tr("RUN SET-UP?"), explanation):
            await self._run()

    async def _run(self) -> None:
        guide = self._guide
        guide.board.probe_keypad()
        guide.chosen_display = guide.settings.display
        try:
            await _try_each_part(guide)
        except NobodyThereError:
            pass
        finally:
            if guide.board.workers:  # A kiosk that is shutting down has no drivers left.
                self._use_confirmed_settings()

    def _use_confirmed_settings(self) -> None:
        """Take the drivers off any settings that were only tried."""
        board, settings = self._guide.board, self._guide.settings
        board.set_display(settings.display)
        board.set_keypad(settings.keypad)
        if board.keys:
            board.keys.buttons.reorder(settings.buttons)
        if not board.reader or board.reader.settings != settings.reader:
            board.set_reader(settings.reader)


async def _try_each_part(guide: ScreenGuide) -> None:
    # The picture and the keypad come first, because everything else is asked through them.
    await picture.on_screen(guide)
    await keypad.on_screen(guide)
    # A part whose pin is busy cannot be tried. The game's banner names that pin afterwards.
    if guide.settings.buttons.pins and "buttons" not in guide.station.faults:
        await buttons.on_screen(guide)
    if guide.settings.buzzer.pin and "buzzer" not in guide.station.faults:
        await buzzer.on_screen(guide)
    await reader.on_screen(guide)
    await finish.on_screen(guide)
