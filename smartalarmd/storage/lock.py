"""The locks that let only one daemon run on a store.

One is on the data folder, which needs no write and is the one that earlier releases know. The other
is beside the spare socket, and so outlasts the folder's removal. It is one byte of a file that all of a
user's stores share, so that no store leaves a file behind.
"""

import contextlib
import fcntl
import os

from smartalarmd.storage import paths


class Lock:
    """Both locks are held until `release`, or until the process ends."""

    def __init__(self) -> None:
        self._held: dict[str, int] = {}

    def take(self) -> bool:
        """Take each lock that is not held on what is now at its path. Return False if another has one."""
        # Anyone can put something in the way in /tmp, and that must not keep the daemon from starting.
        with contextlib.suppress(OSError):
            if not self._holds(spare := paths.spare_lock()):
                paths.make_private_unlinked(os.path.dirname(spare))
                if not self._lock(spare, paths.store_number() // 2):
                    return False
        if self._holds(paths.data_dir()):
            return True
        paths.make_private(paths.data_dir())
        return self._lock(paths.data_dir())

    def keep(self) -> None:
        if not self.take():
            raise BlockingIOError("another daemon has locked its folder")

    def release(self) -> None:
        while self._held:
            os.close(self._held.popitem()[1])

    def _holds(self, path: str) -> bool:
        try:
            return path in self._held and os.path.samestat(os.fstat(self._held[path]), os.stat(path))
        except OSError:
            return False

    def _lock(self, path: str, byte: int | None = None) -> bool:
        descriptor = os.open(path, os.O_RDONLY if byte is None else os.O_WRONLY | os.O_CREAT, 0o600)
        try:
            if byte is None:
                fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
            else:
                fcntl.lockf(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB, 1, byte)
        except BlockingIOError:
            os.close(descriptor)
            return False
        if path in self._held:
            os.close(self._held[path])
        self._held[path] = descriptor
        return True
