"""An endless stream of sound, in which the built-in tone stands in for whatever is missing."""

import threading
from collections import deque
from collections.abc import Callable, Iterator

from smartalarmd.messages import Message, verbatim
from smartalarmd.sound import tones
from smartalarmd.sound.address import is_address, shown
from smartalarmd.workers.sources.pcm import BLOCK_FRAMES, FRAME_BYTES, RATE, Block, Unusable
from smartalarmd.workers.sources.tone import Tone

# These are numbers of frames.
_LONGEST_SILENCE = 3 * RATE
_LONGEST_STALL = RATE // 2
_DECODED_AHEAD = 4 * RATE
_ENOUGH_TO_START = RATE  # With less in hand, a slow radio and the tone would keep taking turns.
# Sound makes up for this many times as much silence. So a lone click does not keep the tone away.
_SOUND_WEIGHT = 10
_RETRY_SECONDS = 5
_CHECK_SECONDS = 20  # A slow station may answer first with a playlist, and then with its sound.


class Stream:
    """Decodes on its own thread, which also calls `on_problem`. Only one thread may read.

    `source` is a tone's name, a path or an address. `track` says where a folder or a playlist starts.
    """

    def __init__(self, source: str, track: int, on_problem: Callable[[str], None]) -> None:
        self._tone = Tone(source if source in tones.EVERY else tones.DEFAULT)
        self._blocks: deque[Block] = deque()
        self._decoded = self._taken = 0  # Each thread adds to one of these counts, so they need no lock.
        self._unread = b""
        # The stream opens as if after a long silence, so that the tone is on time if nothing else is.
        self._silence, self._stall = _LONGEST_SILENCE, _LONGEST_STALL
        self._has_begun = self._is_resting = False
        self._ready, self._closed = threading.Event(), threading.Event()
        if source in tones.EVERY:
            self._ready.set()
        else:
            threading.Thread(target=self._decode, args=(source, track, on_problem), daemon=True).start()

    def wait_until_ready(self, seconds: float) -> bool:
        """Wait until the source can start or has failed. Return whether that happened in time."""
        return self._ready.wait(seconds)

    def read(self, frames: int) -> bytes:
        """Give exactly this many frames, at once."""
        size = frames * FRAME_BYTES
        while len(self._unread) < size:
            self._unread += self._next_samples()
        samples, self._unread = self._unread[:size], self._unread[size:]
        return samples

    def close(self) -> None:
        self._closed.set()

    @property
    def _in_hand(self) -> int:
        return self._decoded - self._taken

    def _next_samples(self) -> bytes:
        is_filling = self._stall and self._in_hand < _ENOUGH_TO_START and not self._is_resting
        if is_filling or not self._blocks:
            self._stall += BLOCK_FRAMES
            if self._stall > _LONGEST_STALL:
                self._silence = _LONGEST_SILENCE
            return self._after_silence(bytes(BLOCK_FRAMES * FRAME_BYTES))
        block = self._blocks.popleft()
        frames = len(block.samples) // FRAME_BYTES
        self._taken += frames
        self._stall = 0
        if not block.is_audible:
            return self._after_silence(block.samples)
        self._silence = max(0, self._silence - frames * _SOUND_WEIGHT) if self._has_begun else 0
        self._has_begun = True
        if self._silence < _LONGEST_SILENCE // 2:
            self._tone.rewind()
        return block.samples

    def _after_silence(self, samples: bytes) -> bytes:
        frames = len(samples) // FRAME_BYTES
        self._silence = min(self._silence + frames, _LONGEST_SILENCE)
        return self._tone.read(frames) if self._silence == _LONGEST_SILENCE else samples

    def _decode(self, source: str, track: int, on_problem: Callable[[str], None]) -> None:
        reported = None
        while not self._closed.is_set():
            try:
                for block in _play(source, track):
                    if not self._offer(block):
                        return
                if not is_address(source):
                    continue
                cause = Message("sound.ended")
            except Unusable as problem:
                cause = verbatim(problem)
            if cause != reported:
                reported = cause
                on_problem(shown(f"{source}: {cause}, so a built-in tone plays"))
            self._is_resting = True
            self._ready.set()
            self._closed.wait(self._in_hand / RATE + _RETRY_SECONDS)
            self._is_resting = False

    def _offer(self, block: Block) -> bool:
        """Wait until there is room for more. Return whether the stream is still open."""
        self._blocks.append(block)
        self._decoded += len(block.samples) // FRAME_BYTES
        if self._in_hand >= _ENOUGH_TO_START:
            self._ready.set()
        while self._in_hand >= _DECODED_AHEAD and not self._closed.is_set():
            self._closed.wait(0.05)
        return not self._closed.is_set()


def check(source: str) -> Message | None:
    """Why the sound cannot be used, or None if it can."""
    if source in tones.EVERY:
        return None
    causes: list[Message | None] = []

    def listen() -> None:
        try:
            next(_play(source, 0))
            causes.append(None)
        except Unusable as problem:
            causes.append(verbatim(problem))

    listener = threading.Thread(target=listen, daemon=True)
    listener.start()
    listener.join(_CHECK_SECONDS)
    return causes[0] if causes else Message("sound.too_slow", check_seconds=_CHECK_SECONDS)


def _play(source: str, track: int) -> Iterator[Block]:
    try:
        from smartalarmd.workers.sources import tracks  # The tones must play even if this import fails.

        yield from tracks.play(source, track)
    except Unusable:
        raise
    except Exception as error:
        raise Unusable(Message("sound.decoder_failed", error=shown(str(error)))) from error
