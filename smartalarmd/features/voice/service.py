"""Speaks through the system's own voice, in a process of its own that nothing waits for."""

import asyncio
import contextlib
import time
from datetime import datetime

from smartalarmd import platform
from smartalarmd.checks.finding import Facts, Finding, bad
from smartalarmd.core.ring.state import Phase
from smartalarmd.desktop import Desktop
from smartalarmd.desktop.adapter import Adapter
from smartalarmd.messages import Message, language
from smartalarmd.platform import process
from smartalarmd.platform.interface.audio import CURRENT
from smartalarmd.runtime.engine import Engine, Update

# The first words come after the microphone has listened.
_FIRST_AFTER, _EVERY, _LONGEST = 5, 60, 20


class Voice(Adapter[float]):
    """What it wants is the start of the sound to speak over. It is silent while somebody plays."""

    def __init__(self, engine: Engine, desktop: Desktop) -> None:
        super().__init__(desktop.session)
        self._engine, self._desktop = engine, desktop

    def observe(self, update: Update) -> None:
        ring, sound = self._engine.ring, update.desired.sound
        is_wanted = ring and ring.phase is Phase.RINGING and ring.options.speak
        self.want(sound.start if sound and is_wanted and not sound.low else None)

    async def converge(self) -> None:
        while start := self.wanted:
            speaking = process.in_background(self._speak_from(start))
            while self.wanted == start:
                await self.pause(None)
            speaking.cancel()

    async def _speak_from(self, start: float) -> None:
        await asyncio.sleep(max(0, start - time.time()) + _FIRST_AFTER)
        while ring := self._engine.ring:
            now = datetime.fromtimestamp(time.time(), self._engine.agenda.place.zone).replace(second=0)
            names = list(dict.fromkeys(member.name for member in ring.members if member.name))
            # Every voice takes what stands in double brackets for a command.
            text = str(Message("voice.says", now=now.isoformat(), names=names)).replace("[", " ")
            held = [output.name for output in self._desktop.volume.held] or [ring.options.output or CURRENT]
            await asyncio.gather(*(self._say(text, output) for output in held), asyncio.sleep(_EVERY))

    async def _say(self, text: str, output: str) -> None:
        environment = self._session.for_output(None if output == CURRENT else output)
        for command in platform.audio().voices(language.current()):
            with contextlib.suppress(process.Failed):
                await process.output(command, environment, _LONGEST, f"{text}\n".encode())
                return


async def voice(facts: Facts) -> Finding | None:
    if not facts.options.speak:
        return None
    for command in platform.audio().voices(language.current()):
        with contextlib.suppress(process.Failed):
            await process.output(command, facts.session.for_sound(), 3)  # With no input, it says nothing.
            return None
    return bad("voice", Message("voice.none"), Message("voice.install"), "note")
