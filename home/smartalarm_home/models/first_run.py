"""Whether the guided first run has been offered, by the window or by `alarm setup`."""

import contextlib
import os

from smartalarmd.storage import paths


def has_been_offered() -> bool:
    return os.path.exists(_marker())


def mark_offered() -> None:
    # A disk that takes no writes is no reason to stop. The guide is then only offered again.
    with contextlib.suppress(OSError):
        paths.make_private(paths.data_dir())
        with open(_marker(), "a"):
            pass


def _marker() -> str:
    return os.path.join(paths.data_dir(), "guide-offered")
