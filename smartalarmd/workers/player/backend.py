"""What the libraries that play sound have in common."""

import time
from abc import ABC, abstractmethod
from array import array
from collections.abc import Callable

from smartalarmd.sound.loudness import Cue

Read = Callable[[int], bytes]
"""Gives the source's next frames, as many as were asked for, without waiting."""


class Unavailable(Exception):
    """This machine does not have the library, and that is no fault."""


class Backend(ABC):
    """A library that can play sound on one output."""

    is_lesser = False
    """Whether an earlier player in the chain should work here, and would do better."""

    @abstractmethod
    def load(self, read: Read) -> None:
        """Take the sound from this source from now on."""

    @abstractmethod
    def obey(self, cue: Cue) -> None:
        """Keep to the cue's start and gain. It is called often, and raises OSError if the output has gone."""

    def route(self, sink: str) -> None:  # noqa: B027
        """Play on this output from now on. The daemon replaces a player that cannot change its output."""

    def wait(self, seconds: float) -> None:
        time.sleep(seconds)


def scaled(audio: bytes | bytearray, gain: float) -> bytes:
    if gain >= 1:
        return bytes(audio)
    return array("h", [int(sample * gain) for sample in array("h", audio)]).tobytes()
