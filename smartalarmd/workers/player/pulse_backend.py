"""Sound through PulseAudio or PipeWire: the first choice, because it is on time and has no gaps under load.

The server holds the next second of sound, so a player that waits for a processor leaves no gap. The stream
runs from before the start, and the first sample is written at the frame that plays at the start. When the
cue changes, what the server holds is written again.
"""

import time
from collections import deque

from smartalarmd.sound import STREAM_NAME
from smartalarmd.sound.loudness import Cue
from smartalarmd.workers.player.backend import Backend, Read, scaled
from smartalarmd.workers.player.libpulse import PERIOD, Connection, Position
from smartalarmd.workers.sources import FRAME_BYTES, RATE

# These are all counted in frames.
_DEPTH = RATE
_MARGIN = PERIOD + RATE // 50  # The server may take this much before a write reaches it.
_LEAST_WRITE = RATE // 10
_BLOCK = RATE // 200  # The gain is constant within a block.
_GLIDE = RATE // 12  # A change of gain takes this long, because a jump would click.
_TOLERANCE = RATE // 1000

# The start allows for the output's delay. That is an estimate, so it aims this late, never to be early.
_CAUTION = 0.006
# PipeWire may report no delay at all, although a bare stream is heard about this late.
_UNREPORTED_DELAY = 0.008
_STALLED_SECONDS = 3  # A Bluetooth speaker can take two seconds to wake.


class PulseBackend(Backend):
    """Keeps the server's buffer filled ahead, with the sound in its right place."""

    def __init__(self, sink: str) -> None:
        self._server = Connection(STREAM_NAME)
        self._read: Read = lambda frames: bytes(frames * FRAME_BYTES)
        self._cue: Cue | None = None
        self._positions: deque[Position] = deque(maxlen=20)
        self._audio = bytearray()  # This is what was read from the source and not yet played, at full gain.
        self._open(sink)

    def _open(self, sink: str) -> None:
        self._sink = sink
        # The stream always names its output, or the server would use the one that it remembers.
        try:
            self._server.open(sink or self._server.default_sink(), _DEPTH)
        except OSError:
            if not sink:
                raise
            self._server.open(self._server.default_sink(), _DEPTH)
        self._audio_at = 0  # This is the frame of the stream at which `_audio` begins.
        self._written = 0
        self._is_sounding = False
        self._is_outdated = True
        self._glide = (0, 0.0)  # This is a frame, and how far the gain is from the cue's at that frame.
        self._positions.clear()
        self._stalled = 0.0
        while not self._positions:
            self.wait(0.005)

    def route(self, sink: str) -> None:
        if sink != self._sink:
            self._sink = sink
            if (sink or self._server.default_sink()) != self._server.sink:
                self._open(sink)

    def load(self, read: Read) -> None:
        self._read, self._is_outdated = read, True
        self._audio.clear()
        if self._is_sounding:
            self._audio_at = self._taken() + _MARGIN

    def wait(self, seconds: float) -> None:
        for position in self._server.exchange(seconds):
            # Only a stream that has moved tells the time.
            if position.frame > (self._positions[-1].frame if self._positions else 0):
                self._stalled = 0
                self._positions.append(position)
        self._stalled += seconds
        if self._stalled > _STALLED_SECONDS:
            raise OSError("the output has stopped playing")

    def obey(self, cue: Cue) -> None:
        taken = self._taken()
        soonest = taken + _MARGIN  # This is the first frame that can still be changed.
        # The server reports in steps, so a report can make the stream seem later than it is, never earlier.
        origin = min(each.at + each.delay - each.frame / RATE for each in self._positions)
        origin += time.time() - time.perf_counter()
        if self._audio_at <= soonest and self._audio_at < self._written:
            self._is_sounding = True
        if cue != self._cue:
            self._change(cue, soonest, origin)
        if self._is_sounding:
            self._forget_until(taken)
        else:
            caution = _CAUTION if any(each.delay for each in self._positions) else 0
            if not caution and len(self._positions) == self._positions.maxlen:
                caution = -_UNREPORTED_DELAY
            self._place(max(round((cue.start + caution - origin) * RATE), soonest))
        first = max(min(self._written, soonest) if self._is_outdated else self._written, taken)
        end = max(taken + _DEPTH, self._written)
        if self._is_outdated or end - first >= _LEAST_WRITE:
            self._server.write(first, self._render(cue, first, end, origin))
            self._written, self._is_outdated = end, False

    def _taken(self) -> int:
        """How many frames the server has taken by now."""
        latest = self._positions[-1]
        return latest.frame + int(min(max(time.perf_counter() - latest.at, 0), _STALLED_SECONDS) * RATE)

    def _change(self, cue: Cue, frame: int, origin: float) -> None:
        if self._cue and cue.start > max(self._cue.start, time.time()):
            self._is_sounding = False
        distance = 0.0
        if self._cue and self._is_sounding:
            distance = self._gain(self._cue, frame, origin) - cue.gain(origin + frame / RATE)
        self._glide = (frame, distance)
        self._cue, self._is_outdated = cue, True

    def _place(self, start: int) -> None:
        """Move the start, since each report tells the stream's clock better."""
        if abs(start - self._audio_at) > _TOLERANCE or self._is_outdated:
            self._is_outdated |= min(start, self._audio_at) < self._written
            self._audio_at = start

    def _forget_until(self, frame: int) -> None:
        if frame > self._audio_at:
            del self._audio[: (frame - self._audio_at) * FRAME_BYTES]
            self._audio_at = frame

    def _gain(self, cue: Cue, frame: int, origin: float) -> float:
        changed_at, distance = self._glide
        return cue.gain(origin + frame / RATE) + distance * min(max(0, 1 - (frame - changed_at) / _GLIDE), 1)

    def _render(self, cue: Cue, first: int, end: int, origin: float) -> bytes:
        if (lacking := end - self._audio_at - len(self._audio) // FRAME_BYTES) > 0:
            self._audio += self._read(lacking)
        start = min(max(first, self._audio_at), end)
        pieces = [bytes((start - first) * FRAME_BYTES)]
        for frame in range(start, end, _BLOCK):
            low, high = ((edge - self._audio_at) * FRAME_BYTES for edge in (frame, min(frame + _BLOCK, end)))
            pieces.append(scaled(self._audio[low:high], self._gain(cue, frame, origin)))
        return b"".join(pieces)
