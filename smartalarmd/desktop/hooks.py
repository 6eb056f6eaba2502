"""The user's own commands. Nothing waits for them."""

import asyncio
import logging
from collections.abc import Mapping, Sequence
from subprocess import DEVNULL

from smartalarmd.desktop.session import Session
from smartalarmd.platform import process

log = logging.getLogger(__name__)

_MOST_AT_ONCE = 8


class Hooks:
    """Runs the commands that the settings name, such as on_ring, a few at a time."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._turns = asyncio.Semaphore(_MOST_AT_ONCE)

    def run(self, name: str, command: Sequence[str], details: Mapping[str, str], seconds: float) -> None:
        """The details go in the environment and never into the command, so a name is only ever text."""

        async def in_turn() -> None:
            async with self._turns:
                await _run(name, command, await self._session.for_hooks() | dict(details), seconds)

        process.in_background(in_turn())


async def _run(name: str, command: Sequence[str], environment: Mapping[str, str], seconds: float) -> None:
    command = (process.SHELL, "-c", 'cd; exec "$@"', name, *command)
    try:
        child = await process.spawn(command, stdin=DEVNULL, env=environment, start_new_session=True)
        if status := await asyncio.wait_for(child.wait(), seconds):
            log.warning("%s ended with status %s", name, status)
    except process.Failed as failure:
        log.warning("%s could not start %s", name, failure)
    except TimeoutError:
        log.warning("%s was still running after hook_timeout, and was killed", name)
        process.kill_group(child)
