"""A client's look at a path that the user chose, which may be on a drive that has stopped answering."""

import functools
import subprocess
import time
from subprocess import DEVNULL

_PATIENCE_SECONDS = 0.3
_FRESH_SECONDS = 2
_stuck: list[subprocess.Popen[bytes]] = []


def is_missing(path: str) -> bool:
    """Whether the path is known to be gone. While one look is stuck, nothing is known of any path."""
    return all(child.poll() is not None for child in _stuck) and _look(path, time.time() // _FRESH_SECONDS)


@functools.lru_cache(maxsize=1000)
def _look(path: str, period: float) -> bool:
    """A child looks, because a thread that waits for a drive can keep its process from ending."""
    child = subprocess.Popen(
        ["/bin/sh", "-c", '[ -e "$0" ]', path], stdin=DEVNULL, stdout=DEVNULL, stderr=DEVNULL
    )
    try:
        return child.wait(_PATIENCE_SECONDS) == 1
    except subprocess.TimeoutExpired:
        _stuck[:] = [child]
        return False
