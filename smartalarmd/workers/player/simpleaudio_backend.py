"""Sound through simpleaudio, if it is installed. It has no queue, and no control over what it has started."""

import time
from typing import Any

import simpleaudio

from smartalarmd.sound.loudness import Cue
from smartalarmd.workers.player.backend import Backend, Read, scaled
from smartalarmd.workers.sources import CHANNELS, FRAME_BYTES, RATE

_NOTICEABLE = 1.6  # A piece must restart to change its gain, so smaller ratios are ignored.
_PIECE_BYTES = 4 * RATE * FRAME_BYTES  # There is a short gap after each piece, so the pieces are long.
_STEP = RATE // 5  # The source is read in small steps, so that its decoder keeps up.


class SimpleaudioBackend(Backend):
    """Plays on the default output, and gathers the next piece while one is playing."""

    is_lesser = True
    _read: Read

    def __init__(self) -> None:
        self._playing: Any = None
        self._audio = bytearray()  # This begins with the piece that is playing.
        self._piece_bytes = 0
        self._began = 0.0
        self._gain = 1.0

    def load(self, read: Read) -> None:
        self._stop()
        self._read = read
        self._audio.clear()

    def obey(self, cue: Cue) -> None:
        if (now := time.time()) < cue.start:
            self._stop()
            return
        if len(self._audio) < self._piece_bytes + _PIECE_BYTES:
            self._audio += self._read(_STEP)
        gain = cue.gain(now)
        if self._playing and self._playing.is_playing() and 1 / _NOTICEABLE < gain / self._gain < _NOTICEABLE:
            return
        self._stop()
        self._audio = self._audio or bytearray(self._read(_STEP))
        piece = scaled(self._audio[:_PIECE_BYTES], gain)
        self._playing = simpleaudio.play_buffer(piece, CHANNELS, 2, RATE)
        self._piece_bytes, self._began, self._gain = len(piece), time.monotonic(), gain

    def _stop(self) -> None:
        if self._playing:
            self._playing.stop()
            played = int((time.monotonic() - self._began) * RATE) * FRAME_BYTES
            del self._audio[: min(played, self._piece_bytes)]
        self._playing, self._piece_bytes = None, 0
