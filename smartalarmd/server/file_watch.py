"""Keeps the daemon's lock, store and sockets in place when someone removes or replaces them."""

import asyncio
import logging
import os
import sys
from collections.abc import Callable

from smartalarmd import platform
from smartalarmd.platform.interface.folders import FolderWatch
from smartalarmd.protocol import Refused
from smartalarmd.server.listener import Server
from smartalarmd.storage import files, paths
from smartalarmd.storage.lock import Lock
from smartalarmd.storage.store import Store

log = logging.getLogger(__name__)

# `rm -r` fails if files come back while it works. Commands use the spare socket meanwhile.
_QUIET_SECONDS = 0.2


class FileWatch:
    """It looks when the system reports a change in the data folder, and whenever `look` is called."""

    def __init__(self, lock: Lock, store: Store, server: Server, after_repair: Callable[[], None]) -> None:
        self._lock, self._store, self._server, self._after_repair = lock, store, server, after_repair
        self._loop = asyncio.get_running_loop()
        self._watch: FolderWatch | None = None
        self._watched: object = None
        self._timer: asyncio.TimerHandle | None = None
        self._failure = ""

    def look(self) -> None:
        """While all is well, this is a few `stat`s."""
        try:
            if self._lock.take():
                self._watch_folder()
                self._server.stay_reachable()
                self._store.stay_whole()
        except (OSError, Refused) as error:
            if str(error) != self._failure:
                log.error("The daemon's files cannot be put back: %s", error)
            self._failure = str(error)

    def close(self) -> None:
        self._stop_watching()
        if self._timer:
            self._timer.cancel()

    def _watch_folder(self) -> None:
        if (folder := files.stamp(paths.data_dir()).identity) == self._watched:
            return
        self._watched = folder
        self._stop_watching()
        try:
            self._watch = platform.watch_folder(paths.data_dir())
            self._loop.add_reader(self._watch, self._changed, self._watch)
            _reopen_log()
        except OSError as error:
            log.warning("Files that vanish may take a minute to come back: %s", error)

    def _stop_watching(self) -> None:
        if self._watch:
            self._loop.remove_reader(self._watch)
            self._watch.close()
        self._watch = None

    def _changed(self, watch: FolderWatch) -> None:
        watch.clear()
        self._look_in(_QUIET_SECONDS)

    def _look_in(self, seconds: float) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = self._loop.call_later(seconds, self._look_and_report)

    def _look_and_report(self) -> None:
        before = self._store.repair
        self.look()
        if self._store.repair != before:
            self._after_repair()


def _reopen_log() -> None:
    """A detached daemon's log goes with the folder."""
    if os.path.isfile("/dev/stderr") and not os.fstat(sys.stderr.fileno()).st_nlink:
        with open(paths.log_file(), "a") as file:
            for stream in (sys.stdout, sys.stderr):
                os.dup2(file.fileno(), stream.fileno())
