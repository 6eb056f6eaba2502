"""Looking at a path that the user chose, which may be on a network drive that has stopped answering."""

import os
import threading

_PATIENCE_SECONDS = 0.3
_stalled: list[threading.Thread] = []


def is_missing(path: str) -> bool:
    """Whether the path is known to be gone. While one look is stuck, nothing is known of any path."""
    if any(thread.is_alive() for thread in _stalled):
        return False
    found: list[bool] = []
    thread = threading.Thread(target=lambda: found.append(os.path.exists(path)), daemon=True)
    thread.start()
    thread.join(_PATIENCE_SECONDS)
    _stalled[:] = [thread]
    return found == [False]
