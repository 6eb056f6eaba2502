"""Keeps other programs as quiet as they were while an output is raised, and puts them back afterwards."""

import contextlib
from collections.abc import Mapping
from typing import NamedTuple

from smartalarmd.core.slot import Slot
from smartalarmd.desktop.session import Memory
from smartalarmd.platform.interface.audio import MIXER_ERRORS, Level, Mixer, Stream

_LEAST_FOR_A_CALL = 0.1  # An output that was at 0% would otherwise silence the call.


class Raised(NamedTuple):
    """How an output has been changed. `share` is its old volume divided by the new one."""

    was_muted: bool
    share: float


class Lowered(NamedTuple):
    """A stream's own level, and the one that it was given."""

    group: str
    original: Level
    given: Level


_LOWERED: Slot[dict[str, Lowered]] = Slot("lowered_streams", dict[str, Lowered], {})


class OtherStreams:
    """The server starts a stream at the last level of its group, so a lowered level outlives its stream."""

    def __init__(self, memory: Memory) -> None:
        self._memory = memory

    @property
    def are_changed(self) -> bool:
        return bool(self._memory.recall(_LOWERED))

    async def lower(self, mixer: Mixer, streams: list[Stream], outputs: Mapping[str, Raised]) -> None:
        for stream in streams:
            known = self._record_of(stream)
            original = known.original.spread_over(stream.level) if known else stream.level
            was_muted, share = outputs.get(stream.output, Raised(False, 1))
            if stream.is_call:
                was_muted, share = False, share or _LEAST_FOR_A_CALL
            # The server multiplies the percents of a stream and of its output.
            level = Level(original.muted or was_muted, [part * share for part in original.channels])
            if known or not level.is_about(original):
                self._keep({**self._records(), stream.id: Lowered(stream.group, original, level)})
                is_untouched = known is None or stream.level.is_about(known.given)
                if not stream.level.is_about(level) and (is_untouched or _is_louder(stream.level, level)):
                    with contextlib.suppress(*MIXER_ERRORS):  # The stream may have ended just now.
                        await mixer.set_stream_level(stream, level)

    async def restore(self, mixer: Mixer, streams: list[Stream]) -> None:
        """A level that the user has set since is left alone."""
        restored = set()
        for stream in streams:
            if (known := self._record_of(stream)) and stream.level.is_about(known.given):
                await mixer.set_stream_level(stream, known.original)
                restored.add(stream.group)
        for group, known in {known.group: known for known in self._records().values()}.items():
            if group not in restored:
                await mixer.set_remembered_level(group, known.given, known.original)
        self._keep({})

    def _record_of(self, stream: Stream) -> Lowered | None:
        """A stream's own record, or that of the one from which it has inherited a lowered level."""
        records = self._records()
        if (own := records.get(stream.id)) and own.group == stream.group:
            return own
        alike = (
            known for known in reversed(records.values()) if stream.group and known.group == stream.group
        )
        return next((known for known in alike if stream.level.is_about(known.given)), None)

    def _records(self) -> dict[str, Lowered]:
        return self._memory.recall(_LOWERED)

    def _keep(self, records: dict[str, Lowered]) -> None:
        self._memory.remember(_LOWERED, records)


def _is_louder(level: Level, limit: Level) -> bool:
    return not level.muted and (limit.muted or max(level.channels) > max(limit.channels))
