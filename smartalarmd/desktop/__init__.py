"""One small adapter for each effect. Each converges on what is desired, and none waits for another."""

import asyncio
import json
from collections.abc import Callable

from smartalarmd.api import words
from smartalarmd.api.protocol import BadInput
from smartalarmd.core.desired import Desired, Notice
from smartalarmd.desktop import process
from smartalarmd.desktop.notices import Notices
from smartalarmd.desktop.session import Memory, Session
from smartalarmd.desktop.sound import Speakers
from smartalarmd.desktop.volume import Volume
from smartalarmd.desktop.window import Window

_CLOSE_SECONDS = 3


class Desktop:
    def __init__(self, memory: Memory, act: Callable[[str], None]) -> None:
        """`act` is told what the user or the window has done: play, snooze, confirm, unlocked, crash."""
        self.session = Session(memory)
        self.speakers = Speakers(self.session)
        self.volume = Volume(self.session, memory, self.speakers.use_outputs)
        self.window = Window(self.session, on_crash=lambda: act("crash"))
        self.notices = Notices(self.session, act)

    def converge(self, desired: Desired) -> None:
        self.speakers.want(desired.sound)
        self.volume.want(desired.sound)
        self.window.want(desired.window or None)
        self.notices.want(desired.notice)

    def announce(self, notice: Notice) -> None:
        self.notices.announce(notice)

    async def warnings(self) -> list[str]:
        return []

    async def check_sound_file(self, path: str) -> None:
        try:
            problem = json.loads(await process.output(process.worker("player", "--check", path), seconds=15))
        except process.Failed as failure:
            problem = f"it could not be read ({failure})"
        if problem:
            raise BadInput(f"Cannot ring with {path}: {problem}.")

    async def check_output(self, wanted: str) -> None:
        outputs = await self.volume.list_outputs()
        if outputs and not any(output.is_called(wanted) for output in outputs):
            names = ", ".join(output.name for output in outputs)
            raise BadInput(f"There is no output {words.quoted(wanted)} now. There are: {names}.")

    async def close(self) -> None:
        self.converge(Desired())
        adapters = (self.speakers, self.volume, self.window, self.notices)
        await asyncio.wait(
            [asyncio.create_task(adapter.idle()) for adapter in adapters], timeout=_CLOSE_SECONDS
        )
