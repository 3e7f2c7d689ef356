"""Remakes the README's moving picture of a round: `python -m tools.moving_picture`.

It plays the simulator's page in Chromium. The page's animations are stopped, and moved on by hand
between screenshots, so the picture is as smooth on a busy computer as on an idle one.
"""

import io
import json
import tempfile
from pathlib import Path
from unittest.mock import patch

from PIL import Image

from kiosk.web.player import tray
from tools.pictures import IMAGES
from tools.playing.browser import chromium
from tools.playing.players import Player, simulator

DICE = (3, 1)
GUESSES = ("50", "25", "37", "31")
WINDOW = {"width": 1280, "height": 720}
SCALE = 0.5  # The picture leaves room for two commands on the README's first screen.
STEP_MS = 80

STOP_ANIMATIONS = """
const animate = Element.prototype.animate;
Element.prototype.animate = function (...how) {
  const animation = animate.apply(this, how);
  animation.pause();
  return animation;
};
"""
# This returns whether anything moved. The glow on the next key stays still, to keep the file small.
MOVE_ON = """(ms) => {
  let moved = false;
  for (const animation of document.getAnimations()) {
    const end = animation.effect.getComputedTiming().endTime;
    if (animation.playState === "finished") continue;
    animation.pause();
    if (end > 2000) continue;
    moved = true;
    if (animation.currentTime + ms < end) animation.currentTime += ms;
    else animation.finish();
  }
  return moved;
}"""


class Camera:
    """It holds back the kiosk's messages to the page, so that it can photograph each in turn."""

    def __init__(self, page):
        self.page, self.frames, self.waiting, self.holding = page, [], [], False
        page.add_init_script(STOP_ANIMATIONS)
        page.route_web_socket("**", self._connect)

    def _connect(self, socket):
        self.socket = socket
        socket.connect_to_server().on_message(self._hear)

    def _hear(self, message):
        if self.holding and message:
            self.waiting.append(message)
        else:
            self.socket.send(message)

    def film(self, rest_ms, moving=False):
        """Film what the last press did, and then rest on the last frame."""
        heard = 0
        while not heard or heard < len(self.waiting):
            heard = len(self.waiting)
            self.page.wait_for_timeout(900)
        messages, self.waiting = self.waiting, []
        # Unless the screen is moving, its earlier pictures are only half drawn.
        messages = messages if moving else messages[-1:]
        pictures = {str(json.loads(message)["pixels"]): message for message in messages}
        for message in pictures.values():
            self.socket.send(message)
            self.page.wait_for_timeout(100)
            self.page.evaluate(MOVE_ON, 2 * STEP_MS)
            self.shoot(2 * STEP_MS)  # This is about the pace of the win's own motion.
        while self.page.evaluate(MOVE_ON, STEP_MS):
            self.shoot(STEP_MS)
        self.shoot(rest_ms)

    def shoot(self, milliseconds):
        shot = Image.open(io.BytesIO(self.page.screenshot())).convert("RGB")
        self.frames.append((shot, milliseconds))

    def save(self, file):
        """All frames share one palette, so that the GIF stores only what changes."""
        shots, durations = zip(*self.frames, strict=True)
        width, height = shots[0].size
        sample = Image.new("RGB", (width, height * len(shots[::8])))
        for n, shot in enumerate(shots[::8]):
            sample.paste(shot, (0, n * height))
        palette = sample.quantize(255, Image.Quantize.MAXCOVERAGE, kmeans=2)
        first, *rest = [shot.quantize(palette=palette, dither=Image.Dither.NONE) for shot in shots]
        first.save(file, save_all=True, append_images=rest, duration=durations, loop=0)


def play(player, camera):
    camera.holding = True
    camera.shoot(900)
    for _ in DICE:
        player.click(["Roll a die"])
        camera.film(300)
    player.click("#")
    camera.film(800)
    for guess in GUESSES:
        for key in guess:
            player.click(key)
            camera.film(150)
        player.click("#")
        won = guess == GUESSES[-1]
        camera.film(3000 if won else 1100, moving=won)
    player.sees("Correct")


def main():
    throws = [tray.throw("auto", digit, tens=False).line for digit in DICE]
    with (
        tempfile.TemporaryDirectory() as folder,
        chromium() as browser,
        simulator(Path(folder)) as (running, address),
        patch.object(tray, "roll", side_effect=throws),  # The dice are loaded, to fit the guesses.
    ):
        page = browser.new_page(viewport=WINDOW, device_scale_factor=SCALE, locale="en-GB")
        camera = Camera(page)
        play(Player(page, running, address), camera)
    camera.save(IMAGES / "round.gif")


if __name__ == "__main__":
    main()
