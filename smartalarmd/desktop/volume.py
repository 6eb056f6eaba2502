"""Holds the mixer as the alarm needs it while it sounds, and puts everything back afterwards."""

import asyncio
import contextlib
from collections.abc import Callable

from smartalarmd import platform
from smartalarmd.core.ring.desired import Sound
from smartalarmd.core.settings import Config
from smartalarmd.core.slot import Slot
from smartalarmd.desktop import routing
from smartalarmd.desktop.adapter import Adapter
from smartalarmd.desktop.levels import Levels
from smartalarmd.desktop.other_streams import OtherStreams, Raised
from smartalarmd.desktop.session import Memory, Session
from smartalarmd.desktop.sound import Speakers
from smartalarmd.platform.interface.audio import MIXER_ERRORS, Level, Mixer, Output, PortChange, Stream
from smartalarmd.platform.process import in_background

_PORT_CHANGES: Slot[list[PortChange]] = Slot("switches", list[PortChange], [])
_POLL_SECONDS = 0.5
# The old level may be louder, so it is put back only when the last samples have been played.
_TAIL_SECONDS = 0.15
_RESTORE_WAITS = (0.5, 1, 2, 5, 15, 60, 300)
_MISSES_ALLOWED = 2  # A busy machine can make the mixer late, and that should not restart the players.


class Volume(Adapter[Sound]):
    """Sets the mixer again twice a second during the sound, so that muting or moving it does not last.

    `held` has the outputs whose levels are set for the sound, with the alarm's own first.
    """

    def __init__(
        self, session: Session, memory: Memory, speakers: Speakers, config: Callable[[], Config]
    ) -> None:
        super().__init__(session)
        self._memory, self._speakers, self._config = memory, speakers, config
        self._levels, self._others = Levels(memory), OtherStreams(memory)
        self._began_on: str | None = None
        self.held: list[Output] = []
        self._misses = 0
        self._watching: asyncio.Task[None] | None = None
        if self._is_changed():
            self.poke()  # A daemon that crashed has left the mixer changed, so put it back.

    async def converge(self) -> None:
        waits = iter(_RESTORE_WAITS)
        while True:
            if self.wanted:
                await self._hold(self.wanted)
                await self.pause(_POLL_SECONDS)
                waits = iter(_RESTORE_WAITS)
                continue
            self._began_on, self.held = None, []
            if self._watching:
                self._watching.cancel()
            await asyncio.sleep(_TAIL_SECONDS)
            if self.wanted:
                continue
            with contextlib.suppress(*MIXER_ERRORS):
                await self._restore()
            self._levels.let_go()
            if not self._is_changed() or (wait := next(waits, None)) is None:
                return
            await self.pause(wait)

    @property
    def holds_levels(self) -> bool:
        return self._levels.are_changed

    def _is_changed(self) -> bool:
        return (
            self._levels.are_changed or self._others.are_changed or bool(self._memory.recall(_PORT_CHANGES))
        )

    async def _hold(self, sound: Sound) -> None:
        mixer, outputs = await platform.audio().find_mixer(self._session.for_sound())
        self._misses = 0 if mixer else self._misses + 1
        if mixer is None:
            if self._began_on is None or self._misses > _MISSES_ALLOWED:
                self._speakers.use_outputs({})
            return
        if sound.harsh:
            with contextlib.suppress(*MIXER_ERRORS):
                outputs = await self._reach_speakers(mixer, outputs)
        # The output that the sound began on is kept, so that switching to a dead output cannot silence it.
        kept = [one.name for one in outputs if one.name == self._began_on or self._is_switched_to(one)]
        held = routing.chosen(outputs, sound, kept)
        config = self._config()
        percents = {output.name: routing.percent_on(output, sound, config) for output in held}
        settable = [output for output in held if output.level.channels]
        in_samples = percents | {output.name: 100 for output in settable}
        if self._began_on is None:  # The first sound waits for nothing. Later outputs wait for their levels.
            self._began_on = next(iter(percents), None)
            self._speakers.use_outputs(in_samples)
        self._levels.save(settable, percents)
        with contextlib.suppress(*MIXER_ERRORS):
            await self._hold_streams(mixer, outputs, percents)
        for output in settable:
            level = Level(False, [percents[output.name]]).spread_over(output.level)
            if not output.level.is_about(level):
                with contextlib.suppress(*MIXER_ERRORS):
                    await mixer.set_level(output.name, level)
        self._speakers.use_outputs(in_samples)
        self.held = held
        if mixer.has_streams and (self._watching is None or self._watching.done()):
            self._watching = in_background(mixer.watch_streams(self._changed.set))

    async def _reach_speakers(self, mixer: Mixer, outputs: list[Output]) -> list[Output]:
        """Switch each card from its headphones to its speakers, and return the outputs after that."""
        for output in outputs:
            if routing.is_capped(output, self._config()) and (switch := await mixer.way_to_speakers(output)):
                if switch not in (switches := self._memory.recall(_PORT_CHANGES)):
                    self._memory.remember(_PORT_CHANGES, [*switches, switch])
                await mixer.change_port(switch)
                outputs = await mixer.outputs()
        return outputs

    def _is_switched_to(self, output: Output) -> bool:
        return any(output.port == switch.speaker_port for switch in self._memory.recall(_PORT_CHANGES))

    async def _hold_streams(self, mixer: Mixer, outputs: list[Output], percents: dict[str, int]) -> None:
        raised = {}
        for output in outputs:
            # An output that is no longer held stays raised until the sound ends.
            muted, channels = self._levels.original(output)
            now = percents.get(output.name, min(output.level.channels, default=0))
            share = min(1, min(channels) / now) if channels and now else 1
            is_unmuted = muted and (output.name in percents or not output.level.muted)
            # What was playing in the headphones was not heard in the room.
            raised[output.name] = Raised(is_unmuted or self._is_switched_to(output), share)
        streams = await mixer.streams()
        await self._others.lower(mixer, self._not_ours(streams), raised)
        for stream in streams:
            if (output_name := self._speakers.output_of(stream.pid)) or stream.is_ours:
                # The server would remember a mute of the alarm alone for the next ring.
                if not stream.level.is_about(full := Level(False, [100])):
                    await mixer.set_stream_level(stream, full)
                if output_name and output_name in percents and stream.output != output_name:
                    await mixer.move_stream(stream, output_name)

    def _not_ours(self, streams: list[Stream]) -> list[Stream]:
        others = (one for one in streams if not one.is_ours and not self._speakers.output_of(one.pid))
        return [stream for stream in others if stream.level.channels]

    async def _restore(self) -> None:
        """The outputs go first, so that no other stream is loud for a moment."""
        if not self._is_changed():
            return
        mixer, outputs = await platform.audio().find_mixer(self._session.for_sound())
        if mixer is None:
            return
        await self._levels.restore(mixer, outputs)
        if switches := self._memory.recall(_PORT_CHANGES):
            for switch in reversed(switches):
                await mixer.restore_port(switch)
            self._memory.remember(_PORT_CHANGES, [])
            await self._levels.restore(mixer, await mixer.outputs())
        if self._others.are_changed and mixer.has_streams:
            await self._others.restore(mixer, self._not_ours(await mixer.streams()))
