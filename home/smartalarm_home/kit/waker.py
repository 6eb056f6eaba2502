"""Brings news from other threads and processes to the thread that draws."""

import contextlib
import socket
from collections.abc import Callable

from PySide6.QtCore import QObject, QSocketNotifier, Qt, Signal


class Waker(QObject):
    """Any thread may call `wake`. This has no parent, so that it outlives whatever it wakes."""

    _woken = Signal()

    def __init__(self, on_wake: Callable[[], None]) -> None:
        super().__init__()
        self._on_wake = on_wake
        self._woken.connect(self._deliver, Qt.ConnectionType.QueuedConnection)

    def wake(self) -> None:
        with contextlib.suppress(RuntimeError):  # Qt deletes it as the program ends, while threads still run.
            self._woken.emit()

    def listen(self, ear: socket.socket, take: Callable[[str], None]) -> None:
        """Pass on the wishes of later processes, as `only_one` sends them."""
        notifier = QSocketNotifier(ear.fileno(), QSocketNotifier.Type.Read, self)
        notifier.activated.connect(
            lambda *_: take(ear.recv(4096).decode(errors="replace").removesuffix("\n"))
        )

    def _deliver(self) -> None:
        self._on_wake()
