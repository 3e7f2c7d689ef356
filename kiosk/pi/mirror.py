"""Shows the kiosk's screen on HDMI.

It draws what the room may see, because the kiosk's own screen may be showing a secret.
"""

from hardware.display.hdmi import Hdmi, Monitor
from hardware.worker import PANEL_FIRST
from kiosk.render import render
from kiosk.station.runner import Runner
from kiosk.station.snapshot import Snapshot


def mirror(runner: Runner, screen: Monitor) -> None:
    hdmi = Hdmi(screen)
    wake = runner.add(hdmi, lag=PANEL_FIRST)

    def watch(snapshot: Snapshot) -> None:
        room, language = snapshot.room, snapshot.language
        hdmi.show(lambda: render(room.screen, room.banner, language))
        wake()

    runner.station.watchers.append(watch)
    watch(runner.station.snapshot)
