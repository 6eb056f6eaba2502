"""What the adapters share: a task that lives only while there is something to do."""

import asyncio
import contextlib
import logging
from abc import ABC, abstractmethod
from typing import Generic, TypeVar

from smartalarmd.desktop.session import Session
from smartalarmd.platform.process import in_background

log = logging.getLogger(__name__)

T = TypeVar("T")
_RETRY_SECONDS = 1


class Adapter(ABC, Generic[T]):
    """Brings one part of the desktop to the state that is wanted, and tries again after a failure.

    `want` only records the state and returns, so a slow or broken desktop never holds up the engine.
    """

    def __init__(self, session: Session) -> None:
        self._session = session
        self.wanted: T | None = None
        self._changed = asyncio.Event()
        self.last_failure = ""
        self._task: asyncio.Task[None] | None = None

    def want(self, wanted: T | None) -> None:
        if wanted != self.wanted:
            self.wanted = wanted
            self.poke()

    def poke(self) -> None:
        self._changed.set()
        if self._task is None or self._task.done():
            self._task = in_background(self._run())

    async def idle(self) -> None:
        if self._task:
            await asyncio.shield(self._task)

    async def pause(self, seconds: float | None) -> None:
        """Wait that long, or until something changes."""
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                await self._changed.wait()
        self._changed.clear()

    @abstractmethod
    async def converge(self) -> None:
        """Do what is wanted for as long as it is wanted, and then clean up."""

    async def _run(self) -> None:
        while self._changed.is_set():
            self._changed.clear()
            seen = self.wanted
            try:
                await self.converge()
                self.last_failure = ""
            except Exception as error:
                if repr(error) != self.last_failure:
                    self.last_failure = repr(error)
                    log.warning("%s failed: %r", type(self).__name__, error)
                if self.wanted is not None:
                    await asyncio.sleep(_RETRY_SECONDS)
                    self._changed.set()
            if self.wanted is not None and self.wanted != seen:
                self._changed.set()
