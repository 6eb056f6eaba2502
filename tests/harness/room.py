"""A room made of a null sink: speakers play into it with an echo and a delay, and a microphone hears it."""

import itertools
import json
import math
import wave
from array import array

from smartalarmd.sound import tones
from tests.harness import need

RATE = 16000
NOISES = ("fan", "snoring", "speech", "tune")
_SPEECH = "Is it time already? Turn that thing off, please. I was dreaming of a ship with seventeen sails."


class Room:
    def __init__(self, user, audio, name="room"):
        self._user, self._audio, self.name = user, audio, name
        self.microphone, self._noise = f"{name}_microphone", None
        audio.pactl("load-module", "module-null-sink", f"sink_name={name}", f"rate={RATE}", "norewinds=1")
        audio.pactl(
            "load-module", "module-remap-source", f"master={name}.monitor", f"source_name={self.microphone}"
        )

    def connect(self, speakers, paths=((0.03, -12), (0.15, -20))):
        """Each path has a delay in seconds and a gain in decibels. Speakers with no path are dead."""
        for delay, gain in paths:
            ends = f"source={speakers}.monitor", f"sink={self.name}", f"latency_msec={round(1000 * delay)}"
            fixed = "adjust_time=0", "source_dont_move=true", "sink_dont_move=true"
            module = self._audio.pactl("load-module", "module-loopback", *ends, *fixed).strip()
            streams = json.loads(self._audio.pactl("--format=json", "list", "sink-inputs"))
            [index] = (one["index"] for one in streams if str(one["owner_module"]) == module)
            self._audio.pactl("set-sink-input-volume", index, round(65536 * 10 ** (gain / 60)))

    def fill_with(self, file, gain=0):
        """It plays for some minutes, in place of the noise before."""
        if self._noise:
            self._noise.kill()
        volume = f"--volume={round(65536 * 10 ** (gain / 60))}"
        self._noise = self._user.start("paplay", f"--device={self.name}", "--latency-msec=100", volume, file)


def noise(user, kind, rng):
    """A file of that noise over a faint hiss, as every microphone has. Its peaks are near full scale."""
    if kind == "speech":
        need(**{"espeak-ng": "espeak-ng"})
        user.run("espeak-ng", "-w", "speech.wav", _SPEECH)
        with wave.open(str(user.home / "speech.wav")) as file:
            rate, samples = file.getframerate(), array("h", file.readframes(file.getnframes()))
    elif kind == "tune":
        rate, samples = tones.RATE, tones.samples(tones.DEFAULT)
    else:
        rate, samples = RATE, made_up(kind, rng, 4 * RATE)
    hissing = array("h", (round(0.9 * sample + rng.uniform(-300, 300)) for sample in samples)).tobytes()
    with wave.open(str(path := user.home / f"{kind}.wav"), "wb") as file:
        file.setparams((1, 2, rate, 0, "NONE", ""))
        file.writeframes(hissing * math.ceil(180 * rate / len(samples)))
    return path


def made_up(kind, rng, length):
    """A fan is a rumble with a whine. A snore is a rattle that swells and fades."""
    rumble = itertools.accumulate((rng.uniform(-1, 1) for _ in range(length)), lambda a, b: 0.7 * a + 0.3 * b)
    if kind == "fan":
        return [24000 * one + 4000 * math.sin(math.tau * 1568 * n / RATE) for n, one in enumerate(rumble)]
    return [
        max(0, math.sin(math.tau * n / RATE / 2)) * (18000 * one + 24000 * (n * 70 / RATE % 1 - 0.5))
        for n, one in enumerate(rumble)
    ]
