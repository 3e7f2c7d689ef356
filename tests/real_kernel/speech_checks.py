"""What comes out of a USB speaker, set beside what espeak-ng makes of the same sentence."""

import base64
import math
from array import array
from statistics import correlation

from hardware.speaker import PACE

from .game_checks import win
from .machine import wait_until
from .twin import screen_after

WAV_HEADER = 44
SPEAKING = "pgrep --exact espeak-ng"
SENTENCE = "50 is too high. 0 to 49 remain."


def loudness(sound, samples_a_second):
    """Return the level of each 20 ms of 16-bit sound, without the silence at either end."""
    samples, step = array("h", sound), samples_a_second // 50
    levels = [
        math.hypot(*samples[n : n + step]) / math.sqrt(step) for n in range(0, len(samples), step)
    ]
    heard = [n for n, level in enumerate(levels) if level > 100]
    assert heard, "there was only silence"
    return levels[heard[0] : heard[-1] + 1]


def likeness(station, heard, sentence):
    wav = base64.b64decode(station.run(f"espeak-ng -v en -s {PACE} --stdout '{sentence}' | base64"))
    made = loudness(wav[WAV_HEADER:], 22050)
    return correlation((heard + [0] * len(made))[: len(made)], made)


def a_usb_speaker_says_the_verdict(station):
    machine = station.machine
    recording = machine.folder / "speaker.wav"

    def await_quiet():
        wait_until("quiet", lambda: not machine.succeeds(f"sleep 2; {SPEAKING}"), 600)

    station.restart_with("s/^#speech = false/speech = true/")
    process = station.service("MainPID")
    station.see_a_new_round("No speaker")
    machine.plug_in_speaker()
    station.see_a_new_round()
    station.press("17#50")
    station.see(screen_after(17, typing="50"))
    await_quiet()
    start = recording.stat().st_size // 4 * 4
    station.press("#")
    speaker = wait_until("espeak-ng", lambda: machine.attempt(SPEAKING)[1].strip())
    assert "d10-kiosk.service" in station.run(f"cat /proc/{speaker}/cgroup")
    await_quiet()
    heard = loudness(recording.read_bytes()[start:], 2 * 44100)
    right, wrong = (
        likeness(station, heard, s) for s in (SENTENCE, "87 is too low. 88 to 99 remain.")
    )
    assert right > 0.9 > wrong, (right, wrong)

    station.hold("0")  # The speaker is pulled out while it says the screen again.
    machine.unplug_speaker()
    station.see(screen_after(17, 50), "No speaker")
    assert station.service("MainPID") == process
    station.restart_with("s/^speech = true/#speech = false/")
    station.see(screen_after(17, 50))
    win(station, 17, 50)
    return f"(loudness correlates {right:.2f} with the sentence, {wrong:.2f} with another)"
