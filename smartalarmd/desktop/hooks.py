"""The user's own commands. Nothing waits for them."""

import asyncio
import contextlib
import logging
import os
import signal
from collections.abc import Mapping, Sequence
from subprocess import DEVNULL

from smartalarmd.desktop.adapter import in_background
from smartalarmd.desktop.session import Session

log = logging.getLogger(__name__)

_MOST_AT_ONCE = 8


class Hooks:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._turns = asyncio.Semaphore(_MOST_AT_ONCE)

    def run(self, name: str, command: Sequence[str], details: Mapping[str, str], seconds: float) -> None:
        """The details go in the environment and never into the command, so a name is only ever text."""
        in_background(self._run(name, command, details, seconds))

    async def _run(
        self, name: str, command: Sequence[str], details: Mapping[str, str], seconds: float
    ) -> None:
        async with self._turns:
            environment = await self._session.for_screen() | dict(details)
            try:
                child = await asyncio.create_subprocess_exec(
                    *command,
                    stdin=DEVNULL,
                    env=environment,
                    cwd=os.path.expanduser("~"),
                    start_new_session=True,
                )
            except OSError as error:
                log.warning("%s could not start %s: %s", name, command[0], error.strerror)
                return
            try:
                if status := await asyncio.wait_for(child.wait(), seconds):
                    log.warning("%s ended with status %s", name, status)
            except TimeoutError:
                log.warning("%s was still running after hook_timeout, and was killed", name)
                with contextlib.suppress(ProcessLookupError, PermissionError):
                    os.killpg(child.pid, signal.SIGKILL)
