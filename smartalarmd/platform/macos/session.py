"""The login session and its clocks on macOS."""

import time
from collections.abc import Mapping

from smartalarmd.platform.interface import session


class Session(session.Session):
    """A Mac always has a display, and gives no signal when its clock is set."""

    steady_clock = time.CLOCK_MONOTONIC
    peer_credentials = (0, 1, 76)  # These are SOL_LOCAL, LOCAL_PEERCRED and the size of `struct xucred`.

    def has_display(self) -> bool:
        return True

    def screen_on_command(self) -> list[str]:
        return ["caffeinate", "-d", "cat"]

    async def idle_seconds(self, environment: Mapping[str, str]) -> float | None:
        from smartalarmd.platform import process

        try:
            report = await process.output(["ioreg", "-r", "-c", "IOHIDSystem", "-d", "1"])
            return int(report.partition('"HIDIdleTime" =')[2].split()[0]) / 1e9
        except (process.Failed, IndexError, ValueError):
            return None

    async def clock_style(self) -> str | None:
        """The system writes 15:00 for us, so its region and its 24-hour switch both count."""
        from smartalarmd.platform import process

        script = "set d to current date\nset time of d to 15 * hours\ntime string of d"
        try:
            return "24h" if "15" in await process.output(["osascript", "-e", script], seconds=10) else "12h"
        except process.Failed:
            return None
