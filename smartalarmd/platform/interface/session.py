"""The login session and its clocks. Every command imports this, so it must import nothing heavy."""

import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping


class Timer:
    """One thread waits on it, and any thread may set it. This one looks at the clock every two seconds."""

    def __init__(self, clock: int) -> None:
        self._clock, self._end = clock, float("inf")

    def set(self, seconds: float | None) -> None:
        """End the wait in this many seconds, counting any time asleep. None means never."""
        self._end = float("inf") if seconds is None else time.clock_gettime(self._clock) + seconds

    def wait(self) -> None:
        while (left := self._end - time.clock_gettime(self._clock)) > 0:
            time.sleep(min(left, 2))


class Session(ABC):
    """What a process can learn from the system about where and when it runs."""

    steady_clock: int
    """The id, for `time.clock_gettime`, of a clock that is never set and that runs on during sleep."""

    peer_credentials: tuple[int, int, int]
    """The arguments of `getsockopt` that ask who is at the other end of a Unix socket."""

    @abstractmethod
    def has_display(self) -> bool:
        """Whether this process could open a window."""

    def packages_that_qt_lacks(self) -> list[str]:
        """The system's packages whose libraries the home window needs, and cannot load."""
        return []

    @abstractmethod
    def screen_on_command(self) -> list[str]:
        """A command that keeps the screen from going dark, until its input ends."""

    def peer_uid(self, getsockopt: Callable[[int, int, int], bytes]) -> int:
        """The user at the other end of a socket. It is the second number of the credentials."""
        return memoryview(getsockopt(*self.peer_credentials)).cast("I")[1]

    async def desktop_variables(self, environment: Mapping[str, str]) -> dict[str, str]:
        """The environment variables that the desktop has published for services, if it does that."""
        return {}

    async def clock_style(self) -> str | None:
        """It is "12h" or "24h", where the system keeps that choice outside the POSIX locale."""
        return None

    def watch_clock(self, on_change: Callable[[], None]) -> bool:
        """Have the event loop call back when the clock is set or the machine resumes.

        Return False if the platform cannot tell.
        """
        return False

    @abstractmethod
    async def idle_seconds(self, environment: Mapping[str, str]) -> float | None:
        """How long ago the keyboard or the mouse was last used, or None if the desktop does not tell."""

    def timer(self) -> Timer:
        return Timer(self.steady_clock)

    def wants_to_run(self, pid: int) -> bool:
        """Whether a thread of that process is at work, or waits only for a processor or a disk.

        Return False if the platform cannot tell.
        """
        return False
