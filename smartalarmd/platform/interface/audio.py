"""The system's sound outputs, their levels, and the programs that can play on them."""

import contextlib
import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from smartalarmd.messages import Message
from smartalarmd.platform import process

CURRENT = "default"  # This names the current output where the mixer has no name of its own for it.
MIXER_ERRORS = (process.Failed, ValueError, KeyError)
_ANSWER_SECONDS = 1.5
HEADPHONES = re.compile(r"head(phone|set)|hands-?free|earbud", re.IGNORECASE)


class Level(NamedTuple):
    """Whether an output is muted, and the volume of each of its channels in percent."""

    muted: bool
    channels: list[float]

    def is_about(self, other: "Level") -> bool:
        """Mixers round, so a level does not read back exactly as it was set."""
        pairs = zip(self.channels, other.spread_over(self).channels, strict=True)
        return self.muted == other.muted and all(abs(ours - theirs) < 1 for ours, theirs in pairs)

    def spread_over(self, other: "Level") -> "Level":
        """This level, for something that may have another number of channels."""
        if len(self.channels) == len(other.channels):
            return self
        return Level(self.muted, [max(self.channels, default=0)] * len(other.channels))


class Output(NamedTuple):
    """A device that plays sound, such as speakers or headphones. With no channels, its level is fixed."""

    name: str
    description: str
    is_default: bool
    is_headphones: bool
    level: Level
    port: str | None = None
    is_dummy: bool = False  # A sound server offers a dummy output when it has no device at all.

    def is_called(self, wanted: str) -> bool:
        return wanted.casefold() in (self.name.casefold(), self.description.casefold())


class Microphone(NamedTuple):
    name: str
    is_muted: bool = False


class Stream(NamedTuple):
    """What one program is playing. The sound server remembers one level for all streams of a `group`."""

    id: str
    group: str
    output: str
    pid: int | None
    is_ours: bool
    is_call: bool
    level: Level


class PortChange(NamedTuple):
    """A change from a card's headphones to its speakers. `setting` is "port" or "profile"."""

    setting: str
    device: str
    before: str
    after: str
    speaker_port: str


class Mixer(ABC):
    """Reads and sets the levels of the outputs, through one command-line tool."""

    tool: str
    has_streams = False
    """Whether it can do more than list the outputs and set their levels."""

    def __init__(self, environment: Mapping[str, str], seconds: float = _ANSWER_SECONDS) -> None:
        self._seconds = seconds
        # In other locales these tools translate their words and write decimal commas.
        self._environment = {**environment, "LC_ALL": "C"}

    async def _run(self, *arguments: str) -> str:
        return await process.output([self.tool, *arguments], self._environment, self._seconds)

    @abstractmethod
    async def outputs(self) -> list[Output]:
        """List the outputs that are there now."""

    @abstractmethod
    async def set_level(self, name: str, level: Level) -> None:
        """Set the level of an output that `outputs` has listed."""

    async def microphone(self) -> Microphone | None:
        """The one that hears the room. It is never a Bluetooth one, which would go into call mode."""
        return None

    async def streams(self) -> list[Stream]:
        """List what is being played now."""
        return []

    async def set_stream_level(self, stream: Stream, level: Level) -> None:
        raise NotImplementedError

    async def move_stream(self, stream: Stream, output: str) -> None:
        raise NotImplementedError

    async def set_remembered_level(self, group: str, stale: Level, level: Level) -> None:  # noqa: B027
        """Set the level at which the next stream of a group will start, if that is now `stale`."""

    async def watch_streams(self, on_new: Callable[[], None]) -> None:  # noqa: B027
        """Report each new stream, until this is cancelled."""

    async def way_to_speakers(self, headphones: Output) -> PortChange | None:
        """Find how to reach the speakers that these headphones have replaced. Nothing is changed yet."""
        return None

    async def change_port(self, switch: PortChange) -> None:
        raise NotImplementedError

    async def restore_port(self, switch: PortChange) -> None:  # noqa: B027
        """Go back to the headphones, unless the user has chosen something else since."""


class Player(NamedTuple):
    """A program that plays a WAV. One that needs no file reads its input, so it works on a full disk."""

    command: tuple[str, ...]
    needs_file: bool = False


class Audio(ABC):
    """A platform's sound tools."""

    mixers: Sequence[type[Mixer]]
    """The mixers to try, with the best first."""

    players: Sequence[Player]
    """The programs to play with when no Python library can, with the best first."""

    signal_player: Player
    """The program that plays the signal that a microphone listens for."""

    no_device_fix: Message
    no_mixer_fix: Message
    no_streams_fix: Message | None = None
    """How to get a mixer that has streams, on a platform that has one."""

    can_pause_media = False
    """Whether the platform's folder has a `media` module."""

    @abstractmethod
    def recorder(self, microphone: str, rate: int) -> list[str]:
        """A command that prints what the microphone hears, as 16-bit mono samples."""

    @abstractmethod
    def voices(self, language: str) -> list[list[str]]:
        """Commands that speak their input, with the best first."""

    def access_fix(self) -> Message | None:
        """What to do, if the user may use the sound card only while logged in."""
        return None

    def is_heard_without_login(self) -> bool:
        """Whether the user may use a sound card while nobody is logged in."""
        return False

    def runs_without_login(self) -> bool:
        return False

    async def find_mixer(self, environment: Mapping[str, str]) -> tuple[Mixer | None, list[Output]]:
        """Return the first mixer that answers, and the outputs that it knows."""
        with contextlib.suppress(process.TimedOut):
            return await self.ask_mixers(environment)
        return None, []

    async def ask_mixers(
        self, environment: Mapping[str, str], seconds: float = _ANSWER_SECONDS
    ) -> tuple[Mixer | None, list[Output]]:
        """Like `find_mixer`, but it raises `TimedOut` if none answers and one may only have been slow."""
        timed_out = None
        for kind in self.mixers:
            try:
                return (mixer := kind(environment, seconds)), await mixer.outputs()
            except process.TimedOut as error:
                timed_out = error
            except MIXER_ERRORS:
                continue
        if timed_out:
            raise timed_out
        return None, []
