"""The login session and its clocks on Linux. Heavy imports wait in the methods that the daemon calls."""

import _socket
import contextlib
import os
import time
from collections.abc import Callable, Mapping

from smartalarmd.platform.interface import session
from smartalarmd.protocol.wire import names_a_screen

_TFD_TIMER_ABSTIME, _TFD_TIMER_CANCEL_ON_SET = 1, 2


class Timer(session.Timer):
    """The kernel's timer can be moved without waking the thread that waits on it."""

    def __init__(self, clock: int) -> None:
        import ctypes

        self._libc, self._times = ctypes.CDLL(None), ctypes.c_long * 4
        self._descriptor = self._libc.timerfd_create(clock, os.O_CLOEXEC)

    def set(self, seconds: float | None) -> None:
        # A time of zero turns the timer off.
        nanoseconds = 0 if seconds is None else max(1, int(min(seconds, 2**30) * 1e9))
        self._libc.timerfd_settime(self._descriptor, 0, self._times(0, 0, *divmod(nanoseconds, 10**9)), None)

    def wait(self) -> None:
        os.read(self._descriptor, 8)


class Session(session.Session):
    """An X11 or Wayland desktop, or none."""

    steady_clock = time.CLOCK_BOOTTIME
    peer_credentials = (_socket.SOL_SOCKET, _socket.SO_PEERCRED, 12)  # `struct ucred` has 12 bytes.

    def has_display(self) -> bool:
        return names_a_screen(os.environ)

    def packages_that_qt_lacks(self) -> list[str]:
        from smartalarmd.platform.linux import qt_libraries

        return qt_libraries.missing()

    def screen_on_command(self) -> list[str]:
        from smartalarmd.platform.commands import python

        return python("smartalarmd.platform.linux.screen_on")

    def timer(self) -> Timer:
        return Timer(self.steady_clock)

    def wants_to_run(self, pid: int) -> bool:
        with contextlib.suppress(OSError):
            for thread in os.listdir(f"/proc/{pid}/task"):
                with open(f"/proc/{pid}/task/{thread}/stat", "rb") as file:
                    if file.read().rpartition(b") ")[2].startswith((b"R", b"D")):
                        return True
        return False

    async def desktop_variables(self, environment: Mapping[str, str]) -> dict[str, str]:
        from smartalarmd.platform import process

        with contextlib.suppress(process.Failed):
            printed = await process.output(["systemctl", "--user", "show-environment"], environment)
            pairs = (line.partition("=") for line in printed.splitlines())
            return {name: _unquoted(value) for name, _, value in pairs}
        return {}

    async def idle_seconds(self, environment: Mapping[str, str]) -> float | None:
        from smartalarmd.platform import process
        from smartalarmd.platform.commands import python

        monitor = "org.gnome.Mutter.IdleMonitor"
        gnome = [
            "busctl",
            "--user",
            "call",
            monitor,
            "/org/gnome/Mutter/IdleMonitor/Core",
            monitor,
            "GetIdletime",
        ]
        # On Wayland, the X server sees only the input that goes to its own windows.
        for command in [gnome, *[python("smartalarmd.platform.linux.idle")] * ("DISPLAY" in environment)]:
            with contextlib.suppress(process.Failed, IndexError, ValueError):
                return int((await process.output(command, environment)).split()[-1]) / 1000
        return None

    def watch_clock(self, on_change: Callable[[], None]) -> bool:
        """Set a timer that never expires. Linux cancels it when the clock is set, and on every resume."""
        import asyncio
        import ctypes

        libc = ctypes.CDLL(None)
        descriptor = libc.timerfd_create(time.CLOCK_REALTIME, os.O_NONBLOCK | os.O_CLOEXEC)
        never = (ctypes.c_long * 4)(0, 0, min(2 ** (8 * ctypes.sizeof(ctypes.c_long) - 1) - 1, 2**33), 0)

        def set_timer() -> bool:
            flags = _TFD_TIMER_ABSTIME | _TFD_TIMER_CANCEL_ON_SET
            return bool(libc.timerfd_settime(descriptor, flags, never, None) == 0)

        def on_cancelled() -> None:
            with contextlib.suppress(OSError):
                os.read(descriptor, 8)
            set_timer()
            on_change()

        if is_set := set_timer():
            asyncio.get_running_loop().add_reader(descriptor, on_cancelled)
        return is_set


def _unquoted(value: str) -> str:
    """systemctl prints a value that has spaces or other special characters as $'...'."""
    return value[2:-1].replace("\\'", "'").replace("\\\\", "\\") if value.startswith("$'") else value
