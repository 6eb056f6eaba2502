"""Keeps to one home window and one tray. A second process hands its wish to the first, and ends."""

import contextlib
import fcntl
import os
import socket
import time

from smartalarmd.storage import paths

_PATIENCE_SECONDS = 2


def _address(role: str) -> str:
    """It is beside the daemon's socket, and no longer than that."""
    return paths.socket_paths()[0].removesuffix("sock") + role


def claim(role: str, wish: str) -> socket.socket | None:
    """The socket on which later wishes will come, or None if this one was handed to another process."""
    ear, address = socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM), _address(role)
    # Where the disk takes no writes, two windows are better than none.
    with contextlib.suppress(OSError):
        paths.make_private(os.path.dirname(address))
        lock = os.open(f"{address}.lock", os.O_CREAT | os.O_RDONLY, 0o600)  # It is held until the exit.
        deadline = time.monotonic() + _PATIENCE_SECONDS
        while not _take(lock) and time.monotonic() < deadline:  # The other may be starting, or ending.
            if tell(role, wish):
                ear.close()
                return None
            time.sleep(0.02)
        with contextlib.suppress(FileNotFoundError):
            os.unlink(address)
        ear.bind(address)
    return ear


def tell(role: str, wish: str) -> bool:
    """Whether there was a process to tell."""
    with contextlib.suppress(OSError), socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as mouth:
        return bool(mouth.sendto(f"{wish}\n".encode(), socket.MSG_DONTWAIT, _address(role)))
    return False


def _take(lock: int) -> bool:
    try:
        fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    return True
