"""Handing over when the installation changes. A daemon from memory cannot work with other files on disk."""

import asyncio
import contextlib
import logging
import os
import sys
from collections.abc import Callable, Iterator
from importlib.util import find_spec

from smartalarmd import __version__
from smartalarmd.messages.language import _
from smartalarmd.platform import process
from smartalarmd.platform.interface.service import DAEMON_COMMAND
from smartalarmd.protocol.wire import is_earlier
from smartalarmd.runtime import turns
from smartalarmd.runtime.engine import Engine, Update
from smartalarmd.storage import paths

log = logging.getLogger(__name__)
_PACKAGES = ("smartalarmd", "smartalarm_games")
# An installer is taken to have finished when no file has changed for this long.
_SETTLE_SECONDS = 3
_START_SECONDS = 60
_CLEAR_OF_RING = 15


class Installation:
    """It looks at every tick and when a ring begins. `leave` is given the command that takes our place."""

    def __init__(self, engine: Engine, leave: Callable[[list[str]], None]) -> None:
        self._engine, self._leave = engine, leave
        specs = filter(None, map(find_spec, _PACKAGES))
        self._folders = [folder for spec in specs for folder in spec.submodule_search_locations or ()]
        self._accepted = sum(self._marks())
        self._looking: asyncio.Task[None] | None = None

    def look(self) -> None:
        if self._looking is None or self._looking.done():
            self._looking = process.in_background(self._hand_over_if_changed())

    def observe(self, update: Update) -> None:
        if update.result.begun:
            asyncio.get_running_loop().call_later(1, self.look)  # The first sound comes first.

    def _marks(self) -> Iterator[int]:
        """A number for each file, which changes when the file does."""
        folders = list(self._folders)
        with contextlib.suppress(OSError):
            yield os.stat(sys.executable).st_mtime_ns
            while folders:
                for entry in list(os.scandir(folders.pop())):
                    if entry.name.endswith(".py"):
                        yield entry.stat().st_mtime_ns + entry.inode()
                    elif entry.is_dir() and entry.name != "__pycache__":
                        folders.append(entry.path)

    async def _hand_over_if_changed(self) -> None:
        judged, successor = self._accepted, None
        while (stamp := sum(await turns.collect(self._marks()))) != judged:
            judged = stamp
            await asyncio.sleep(_SETTLE_SECONDS)
            successor = await self._successor(stamp)
            while 0 < (self._engine.agenda.next_due() or 0) - self._engine.clock.now() < _CLEAR_OF_RING:
                await asyncio.sleep(1)
        if successor:
            self._leave(successor)

    async def _successor(self, stamp: int) -> list[str] | None:
        """With None, this daemon is still the best that there is. It then asks again at the next tick."""
        try:
            version = (await process.output([*DAEMON_COMMAND, "--version"], None, _START_SECONDS)).split()[-1]
        except process.TimedOut:
            return None
        except process.Failed as failure:
            # No window or command could end a ring now, but the last resort's tone can be stopped.
            log.error("The installation is gone (%s), so the last resort stands in", failure)
            script = paths.last_resort_script()
            return (
                [process.SHELL, script, _("the installation is gone or broken"), "wait"]
                if os.path.exists(script)
                else None
            )
        if is_earlier(version, __version__):
            log.warning("Version %s is installed now. It cannot read the store, so this one runs on", version)
            self._accepted = stamp
            return None
        if not await process.succeeds(
            [sys.executable, "-P", "-c", "import smartalarmd.daemon"], None, _START_SECONDS
        ):
            return None
        log.info("The installation has changed, so version %s takes over", version)
        return DAEMON_COMMAND
