"""Looking at paths that the user chose. They may be on a drive that hangs, so the event loop never does."""

import asyncio
import contextlib
import queue
import threading
import time
from collections.abc import Callable
from typing import Generic, TypeVar

from smartalarmd.faults import contained

T = TypeVar("T")
_PATIENCE_SECONDS = 1


class Lookout(Generic[T]):
    """Calls `look` on a thread of its own. `value` is its last answer, and stays while a look hangs.

    `on_change` is called on the event loop. A look that finds nothing new does not wake the loop.
    """

    def __init__(self, look: Callable[[], T], value: T, on_change: Callable[[], None] = lambda: None) -> None:
        self.value, self.on_change, self._look = value, on_change, look
        self._waiters: queue.SimpleQueue[asyncio.Event | None] = queue.SimpleQueue()
        self._loop: asyncio.AbstractEventLoop | None = None
        self._began: float | None = None

    @property
    def is_stalled(self) -> bool:
        began = self._began
        return began is not None and time.monotonic() - began > _PATIENCE_SECONDS / 2

    def poke(self, waiter: asyncio.Event | None = None) -> None:
        """Have it look again, and do not wait."""
        if self._loop is None:
            self._loop = asyncio.get_running_loop()
            threading.Thread(target=self._run, args=[self._loop], daemon=True).start()
        if not self.is_stalled:
            self._waiters.put(waiter)

    async def refresh(self) -> None:
        """Have it look again, and wait a moment for the answer, unless it is known to hang."""
        if not self.is_stalled:
            self.poke(answered := asyncio.Event())
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(_PATIENCE_SECONDS):
                    await answered.wait()

    def _run(self, loop: asyncio.AbstractEventLoop) -> None:
        seen = self.value
        while True:
            waiter, before = self._waiters.get(), seen
            self._began = time.monotonic()
            with contained(f"Looking at {self._look.__qualname__}"):
                seen = self._look()
            self._began = None
            if waiter or seen != before:
                with contextlib.suppress(RuntimeError):  # The daemon is stopping, and its loop has closed.
                    loop.call_soon_threadsafe(self._take, seen, waiter)

    def _take(self, seen: T, waiter: asyncio.Event | None) -> None:
        if waiter:
            waiter.set()
        if seen != self.value:
            self.value = seen
            self.on_change()
