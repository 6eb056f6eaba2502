"""The built-in tones, in the stream's form. They need no decoder, so they play even if it is broken."""

import functools
import math
from array import array

from smartalarmd.sound import tones
from smartalarmd.workers.sources.pcm import CHANNELS, FRAME_BYTES, RATE


class Tone:
    """A tone that goes round for ever."""

    def __init__(self, name: str) -> None:
        self._loop = _loop(name)
        self._position = 0

    def rewind(self) -> None:
        self._position = 0

    def read(self, frames: int) -> bytes:
        samples, size = b"", frames * FRAME_BYTES
        while len(samples) < size:
            part = self._loop[self._position : self._position + size - len(samples)]
            self._position = (self._position + len(part)) % len(self._loop)
            samples += part
        return samples


@functools.lru_cache(maxsize=3)
def _loop(name: str) -> bytes:
    """Raise the tone's rate, by drawing a straight line from each sample to the next."""
    old = tones.samples(name)
    frames = len(old) * RATE // tones.RATE
    old = old + old[:1]
    # The two rates meet again after a few hundred samples, so each place in that turn is one quick pass.
    common = math.gcd(RATE, tones.RATE)
    turn, old_turn = RATE // common, tones.RATE // common
    mono = array("h", [0]) * frames
    for place in range(turn):
        at, part = divmod(place * old_turn, turn)
        pairs = zip(old[at::old_turn], old[at + 1 :: old_turn], strict=False)
        between = array("h", [left + (right - left) * part // turn for left, right in pairs])
        mono[place::turn] = between[: len(range(place, frames, turn))]
    stereo = mono * CHANNELS
    stereo[0::2] = stereo[1::2] = mono
    return stereo.tobytes()
