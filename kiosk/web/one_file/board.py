"""A page as the station's board: its screen and its buzzer."""

from hardware.buzzer import TunePlayer
from hardware.media import HEIGHT, WIDTH, Pixels
from kiosk.web.player.view import TONES_KEPT


class PageBoard:
    def __init__(self) -> None:
        self._pin = BuzzerPin()
        self._player = TunePlayer(self._pin)
        self.play = self._player.play
        self.tones: list[tuple[float, float]] = []  # Each is a time and a pitch in hertz.
        self.show(None)

    def show(self, image: Pixels | None) -> None:
        self.pixels = image.tobytes() if image else bytes(WIDTH * HEIGHT // 8)

    def poll(self, now: float) -> float:
        """Returns the seconds until it next has something to do."""
        before, wait = self._pin.frequency, self._player.poll(now)
        if self._pin.frequency != before:
            self.tones = [*self.tones, (now, self._pin.frequency or 0)][-TONES_KEPT:]
        return wait


class BuzzerPin:
    """Stands in for a gpiozero pin, so that the real tune player can drive it."""

    function = "output"
    frequency: int | None = None
    state = 0.0
