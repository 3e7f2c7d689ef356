"""Says sentences through a USB speaker, with one espeak-ng process for each.

After a failure, the speaker is tested at zero volume. Once a test passes, the latest sentence is
spoken.
"""

import logging
import math
import os
import re
import shutil
from pathlib import Path
from subprocess import DEVNULL, PIPE, Popen, SubprocessError, run
from typing import NamedTuple

from hardware.events import Alarm, Emit
from hardware.messages import tr

log = logging.getLogger(__name__)

PROGRAM = "espeak-ng"
PACE = 150  # This is in words a minute. The default of 175 is too quick for a child.
LOOK = 1.0  # The speaker is checked this often, in seconds.
LOOK_AFTER_KILL = 0.005  # A process that was cut short is checked this often until it has gone.

# `alsactl init` turns these controls down to -20 dB on a speaker that it has not met before.
VOLUME_CONTROLS = ("Master", "Front", "Speaker", "Headphone", "PCM", "PCM,1")
LEVEL = "80%"  # On alsamixer's scale this is 4 to 6 dB below the loudest.

# espeak-ng reads [[this]] as phonemes, and a control character as a command.
_NOT_WORDS = re.compile(r"[\x00-\x1f\[\]]")

_NO_PROGRAM = tr("No speech"), tr("espeak-ng is missing. Install the kiosk again.")
_NO_SPEAKER = tr("No speaker"), tr("Switch off, then plug in a USB speaker. Or turn speech off.")
_FAILED = tr("No speech"), tr("Switch off, then plug the speaker in again, or try another.")


class Sentence(NamedTuple):
    text: str
    language: str  # The language's code is also the name of espeak-ng's voice.


class SoundDevice(NamedTuple):
    card: str
    number: str


class Speaker:
    def __init__(self, emit: Emit, root: Path = Path("/")) -> None:
        self._alarm = Alarm("speaker", emit)
        self._root = root
        self._wanted: Sentence | None = None
        self._begun: Sentence | None = None  # This is None if the last one was cut short.
        self._process: Popen[bytes] | None = None
        self._trouble: tuple[str, str] | None = None
        self._level_is_set = False

    def say(self, sentence: Sentence | None) -> None:
        """Cut the last sentence short and say this one, even if it has the same words.

        None turns speech off. Any thread may call this.
        """
        self._wanted = sentence

    def poll(self, now: float) -> float:
        wanted = self._wanted
        if (process := self._process) and process.poll() is None:
            is_testing = self._trouble is not None
            if wanted and (is_testing or wanted is self._begun):
                return LOOK
            # Only one process can have the speaker open, so the next must wait for this one to go.
            process.kill()
            self._begun = None
            return LOOK_AFTER_KILL
        if process:
            self._process = None
            complaint = _complaint(process)
            ended_by_itself = wanted is not None and self._begun is not None
            if ended_by_itself and complaint:
                return self._fail(_FAILED if self._find_speaker() else _NO_SPEAKER, complaint)
            if ended_by_itself and self._trouble:
                self._recover()
        if wanted is None:
            self._recover()
            return math.inf
        return self._begin(wanted)

    def close(self) -> None:
        if process := self._process:
            self._process = None
            process.kill()
            process.communicate()

    def _begin(self, wanted: Sentence) -> float:
        """Check the speaker. Then test it if it has failed, or say the sentence if it is new."""
        if not shutil.which(PROGRAM):
            return self._fail(_NO_PROGRAM)
        if not (device := self._find_speaker()):
            return self._fail(_NO_SPEAKER)
        # The system turns a speaker down as it is plugged in. That is over once the test passes.
        if not (self._trouble or self._level_is_set):
            _set_level(device)
            self._level_is_set = True
        if self._trouble or wanted is not self._begun:
            try:
                self._process = _start(device, wanted, silently=bool(self._trouble))
            except OSError as error:
                return self._fail(_FAILED, error)
        self._begun = wanted
        return LOOK

    def _find_speaker(self) -> SoundDevice | None:
        """Return a USB speaker. ALSA's default would be the Pi's jack or HDMI."""
        for node in sorted(self._root.glob("dev/snd/pcmC*D*p")):
            card, number = re.findall(r"\d+", node.name)
            if (self._root / f"proc/asound/card{card}/usbid").exists():
                return SoundDevice(card, number)
        return None

    def _fail(self, trouble: tuple[str, str], cause: object = None) -> float:
        if trouble is not self._trouble:
            self._alarm.clear()  # The old advice no longer applies.
        self._trouble = trouble
        self._alarm.ring(*trouble, cause)
        return LOOK

    def _recover(self) -> None:
        self._trouble = self._begun = None
        self._level_is_set = False
        self._alarm.clear()


def _set_level(device: SoundDevice) -> None:
    """Turn the speaker up. amixer passes over any control that this speaker does not have."""
    if not shutil.which("amixer"):  # It comes with alsactl, so nothing has turned the speaker down.
        return
    lines = "".join(f"sset {control} playback {LEVEL} unmute\n" for control in VOLUME_CONTROLS)
    command = ["amixer", "--card", device.card, "--mapped-volume", "--quiet", "--stdin"]
    try:
        run(command, input=lines.encode(), capture_output=True, timeout=2, check=True)
    except (OSError, SubprocessError) as error:
        log.warning("The speaker's volume could not be set: %s", error)


def _start(device: SoundDevice, sentence: Sentence, silently: bool) -> Popen[bytes]:
    text = "0" if silently else _NOT_WORDS.sub(" ", sentence.text)
    volume = "0" if silently else "100"
    output = f"plughw:{device.card},{device.number}"  # plughw converts the rate and the channels.
    options = ["-d", output, "-v", sentence.language, "-a", volume, "-s", str(PACE)]
    options += ["-b", "1"]  # The text is UTF-8.
    return Popen(
        [PROGRAM, *options, "--", text.encode(errors="replace")],
        stdin=DEVNULL,
        stdout=DEVNULL,
        stderr=PIPE,
        # pcaudiolib tries PulseAudio before ALSA, and would start one if it could.
        env=os.environ | {"PULSE_SERVER": f"unix:{os.devnull}"},
    )


def _complaint(ended: Popen[bytes]) -> str:
    """Return what went wrong, or "". When espeak-ng cannot play, it still exits with 0."""
    said = ended.communicate()[1].decode(errors="replace")
    if ended.returncode or re.search("^error:", said, re.M):
        return said[:300].strip() or f"status {ended.returncode}"
    return ""
