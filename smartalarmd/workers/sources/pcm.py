"""The form that all sound is brought to: 48 kHz, stereo, signed 16-bit samples."""

import errno
from typing import NamedTuple

from smartalarmd.messages import Message, verbatim

RATE = 48000
CHANNELS = 2
FRAME_BYTES = 2 * CHANNELS
BLOCKS_PER_SECOND = 20
BLOCK_FRAMES = RATE // BLOCKS_PER_SECOND


class Block(NamedTuple):
    """A short stretch of sound, and whether there is anything in it that could wake someone."""

    samples: bytes
    is_audible: bool


class Unusable(Exception):
    """A sound cannot be played. The message is the cause, such as "it is not a file"."""

    @classmethod
    def because_of(cls, error: object) -> "Unusable":
        if getattr(error, "errno", None) == errno.EPERM:  # This is how macOS keeps us out of a folder.
            return cls(Message("sound.not_permitted"))
        return cls(verbatim(str(getattr(error, "strerror", None) or error).lower()))
