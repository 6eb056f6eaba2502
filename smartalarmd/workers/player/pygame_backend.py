"""Sound through pygame's mixer: the first choice on macOS, and on Linux with no sound server."""

import os
import time

from smartalarmd.sound.loudness import Cue
from smartalarmd.workers.player.backend import Backend, Read
from smartalarmd.workers.sources import CHANNELS, RATE

os.environ |= {"PYGAME_HIDE_SUPPORT_PROMPT": "1", "SDL_VIDEODRIVER": "dummy", "SDL_NO_SIGNAL_HANDLERS": "1"}

import pygame

_BUFFER = 512  # The sound is late by about this many frames, so the buffer is small.
_PIECE = RATE // 2  # One piece plays while the next one waits in the channel's queue.
# The gain goes half of the way to the wanted gain in this time, because a jump would click.
_GLIDE_SECONDS = 0.04


class PygameBackend(Backend):
    """Feeds one channel of the mixer, piece by piece."""

    _read: Read

    def __init__(self, output: str) -> None:
        # A driver that plays to nowhere would pass for a working one.
        if os.environ.get("SDL_AUDIODRIVER") in ("dummy", "disk"):
            del os.environ["SDL_AUDIODRIVER"]
        pygame.display.init()  # Without a display, pygame sends no event when the device has gone.
        try:
            pygame.mixer.init(RATE, -16, CHANNELS, _BUFFER, output or None, allowedchanges=0)
        except pygame.error:
            if not output:
                raise
            # SDL knows outputs by description. A sound server's own name for one is in the environment.
            pygame.mixer.init(RATE, -16, CHANNELS, _BUFFER, allowedchanges=0)
        self.is_lesser = pygame.mixer.get_driver() == "pulseaudio"
        self._channel = pygame.mixer.Channel(0)
        self._gain: float | None = None
        self._set_at = 0.0

    def load(self, read: Read) -> None:
        self._read = read
        self._stop()

    def obey(self, cue: Cue) -> None:
        if pygame.event.get(pygame.AUDIODEVICEREMOVED):
            raise OSError("the output has gone")
        pygame.event.clear(pump=False)
        if (now := time.time()) < cue.start:
            self._stop()
            return
        wanted = cue.gain(now)
        left = 0.5 ** ((time.monotonic() - self._set_at) / _GLIDE_SECONDS)
        self._gain = wanted if self._gain is None else wanted + (self._gain - wanted) * left
        self._set_at = time.monotonic()
        self._channel.set_volume(self._gain)
        if self._channel.get_queue() is None:
            # On a channel that is not playing, a queued sound starts at once.
            self._channel.queue(pygame.mixer.Sound(buffer=self._read(_PIECE)))

    def _stop(self) -> None:
        if self._gain is not None:
            self._channel.stop()
            self._channel.stop()  # Stopping one piece may start the one in the queue.
        self._gain = None
