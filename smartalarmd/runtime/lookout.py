"""Looking at paths that the user chose. They may be on a drive that hangs, so only a child ever does.

A thread would not do. One that waits for a drive may be past killing, and then the daemon could not end,
and would keep its lock from the next one.
"""

import asyncio
import contextlib
import time
from collections.abc import Callable
from subprocess import DEVNULL, PIPE
from typing import NamedTuple

from smartalarmd.platform import process

_PATIENCE_SECONDS = 1
_RETRY_SECONDS = 30
_MOST_STUCK = 3


class Sight(NamedTuple):
    """What the script has printed. `error` is its complaint, if it failed."""

    printed: bytes = b""
    error: str = ""


class Lookout:
    """Runs a shell script on some paths. `seen` is its last answer, and stays while a drive hangs."""

    def __init__(self, script: str, on_change: Callable[[], None] = lambda: None) -> None:
        # The user's own folders come last, because they too may hang.
        self._command = [process.SHELL, "-c", f"PATH=/usr/bin:/bin:$PATH; {script}", "sh"]
        self._on_change = on_change
        self.seen = Sight()
        self.is_stalled = False
        self._children: set[asyncio.subprocess.Process] = set()
        self._began = self._seen_at = 0.0

    async def refresh(self, *paths: str) -> None:
        """Look again. This waits a moment for the answer, unless the last look is still stuck."""
        if not self.is_stalled:
            done, _ = await asyncio.wait([self._start(paths)], timeout=_PATIENCE_SECONDS)
            self.is_stalled = not done and bool(self._children)
        elif time.monotonic() - self._began > _RETRY_SECONDS and len(self._children) < _MOST_STUCK:
            for child in self._children:  # The path may lead somewhere else by now.
                process.kill_group(child)
            self._start(paths)

    def _start(self, paths: tuple[str, ...]) -> asyncio.Task[None]:
        self._began = time.monotonic()
        return process.in_background(self._look(paths, self._began))

    async def _look(self, paths: tuple[str, ...], began: float) -> None:
        with contextlib.suppress(process.Failed):
            streams = {"stdin": DEVNULL, "stdout": PIPE, "stderr": PIPE}
            child = await process.spawn([*self._command, *paths], process_group=0, **streams)
            self._children.add(child)
            try:
                printed, complaint = await child.communicate()
            finally:
                self._children.discard(child)
                await process.end(child)
            if (child.returncode or 0) >= 0 and began >= self._seen_at:
                sight = Sight(printed, complaint.decode(errors="replace").strip() if child.returncode else "")
                before, self.seen, self._seen_at, self.is_stalled = self.seen, sight, began, False
                if sight != before:
                    self._on_change()
