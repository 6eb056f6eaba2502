"""Listens when the user asks, and at the start of a round if the setting `listen` is on."""

import asyncio
import contextlib
import logging
import math
import time
from dataclasses import replace

from smartalarmd import platform
from smartalarmd.core.advance import new_ring
from smartalarmd.core.ring.state import Member, Phase, Unheard
from smartalarmd.desktop import Desktop, routing
from smartalarmd.desktop.adapter import Adapter
from smartalarmd.messages import Message
from smartalarmd.platform import jobs
from smartalarmd.platform.interface.audio import CURRENT, MIXER_ERRORS, Output
from smartalarmd.protocol import Refused
from smartalarmd.protocol.findings import Finding, bad, good
from smartalarmd.runtime.engine import Engine, Update
from smartalarmd.sound import tones

log = logging.getLogger(__name__)

_CHECK = "hearing"
_LEVEL_SECONDS, _WORKER_SECONDS = 6, 12
# The sound and the window have the processor first.
_AFTER_START_SECONDS = 1


class Hearing(Adapter[float]):
    """What it wants is the start of the round that it should listen to."""

    def __init__(self, engine: Engine, desktop: Desktop) -> None:
        super().__init__(desktop.session)
        self._engine, self._desktop = engine, desktop
        self._listened_to: float | None = None
        self._asked = asyncio.Lock()

    def observe(self, update: Update) -> None:
        ring, sound = self._engine.ring, update.desired.sound
        is_ringing = ring and ring.phase is Phase.RINGING and not (ring.is_timer or ring.unheard_at)
        is_unanswered = self._engine.activity.last_move == -math.inf
        is_wanted = is_ringing and is_unanswered and self._engine.config().listen
        self.want(sound.start if sound and is_wanted else None)

    async def converge(self) -> None:
        while (start := self.wanted) not in (None, self._listened_to):
            assert start
            if (wait := start + _AFTER_START_SECONDS - time.time()) > 0:
                await self.pause(wait)
                continue
            self._listened_to = start
            try:
                output, is_heard = await self._listen()
            except Refused as doubt:
                log.info("It is not known whether the ring is heard: %s", doubt)
                continue
            # A snooze or a hush has changed the level meanwhile, and a move shows that somebody is awake.
            if not is_heard and self.wanted == start:
                log.warning("The microphone does not hear the ring on %s", output.name)
                self._engine.apply(Unheard())
                self._desktop.speakers.restart(output.name)

    async def examine(self) -> Finding:
        """Silence is played as the next alarm's sound would be, so that the mixer is set in the same way."""
        engine = self._engine
        if engine.ring:
            raise Refused("ring.not_over", advice=Message("ring.dismiss_first"))
        async with self._asked:
            first, now = engine.agenda.first_alarms_due(), engine.clock.now()
            options = first[0][0].options if first else engine.config().defaults
            options = replace(
                options, sound=tones.SILENCE, escalate=None, ring=_LEVEL_SECONDS + _WORKER_SECONDS
            )
            preview = new_ring(Member(None, "", "", now), options, now, engine.ring_inputs())
            engine.begin_preview(preview)
            try:
                output, is_heard = await self._listen()
            except Refused as doubt:
                detail = Message("hearing.unknown", cause=doubt.cause)
                return {**bad(_CHECK, detail, Message("hearing.by_ear"), "note"), "code": "unknown"}
            finally:
                engine.end_preview(preview)
        if is_heard:
            return {**good(_CHECK, Message("hearing.heard", output=output.description)), "code": "heard"}
        detail = Message("hearing.not_heard", output=output.description)
        return {**bad(_CHECK, detail, Message("hearing.turn_it_up"), "silent"), "code": "not_heard"}

    async def _listen(self) -> tuple[Output, bool]:
        """The output, and whether it is heard. It raises Refused if that cannot be told."""
        mixer, _ = await platform.audio().find_mixer(self._session.for_sound())
        if mixer is None:
            raise Refused("hearing.no_output")
        output = await self._held_output()
        if routing.is_capped(output, self._engine.config()):
            raise Refused("hearing.headphones", output=output.description)
        microphone = None
        with contextlib.suppress(*MIXER_ERRORS):
            microphone = await mixer.microphone()
        if microphone is None or microphone.is_muted:
            raise Refused("hearing.muted" if microphone else "hearing.no_microphone")
        environment = self._session.for_output(None if output.name == CURRENT else output.name)
        job = "smartalarmd.features.hearing.worker:listen"
        verdict = await jobs.run(job, _WORKER_SECONDS, microphone=microphone.name, environment=environment)
        if verdict == "silent":
            raise Refused("hearing.silent")
        return output, verdict == "heard"

    async def _held_output(self) -> Output:
        for _ in range(10 * _LEVEL_SECONDS):
            if self._desktop.volume.held:
                return self._desktop.volume.held[0]
            await asyncio.sleep(0.1)
        raise Refused("hearing.no_output")
