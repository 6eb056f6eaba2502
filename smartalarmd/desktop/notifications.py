"""Notifications, shown by a child so that a frozen notification server holds up nothing."""

import asyncio
import contextlib
import logging
from collections.abc import Callable
from dataclasses import asdict

from smartalarmd.core.ring.desired import Notification
from smartalarmd.desktop.adapter import Adapter
from smartalarmd.desktop.child import Child
from smartalarmd.desktop.session import Session
from smartalarmd.platform import process
from smartalarmd.platform.process import in_background
from smartalarmd.protocol import wire

log = logging.getLogger(__name__)

_LONGEST_BACK_OFF = 15
# A notification that is made at boot cannot be shown until someone logs in, so the tries go on for hours.
_ANNOUNCE_WAITS = (1, 2, 5, 10, 30, 60, 120, 300, 600, 1800, 3600)


class Notifications(Adapter[Notification]):
    """Keeps the ring's notification on the screen, and shows single announcements."""

    def __init__(self, session: Session, act: Callable[[str], None]) -> None:
        super().__init__(session)
        self._on_message = lambda _, message: act(message["action"])

    def announce(self, notification: Notification) -> None:
        """Show a notification once, and leave it there."""
        in_background(self._announce(notification))

    async def converge(self) -> None:
        attempt = 0
        while self.wanted:
            environment = await self._session.for_screen(attempt)
            child = await Child.start(process.worker("notifier"), environment, self.poke, self._on_message)
            while self.wanted and child.status is None:
                child.tell(asdict(self.wanted))
                await self.pause(60)
            await child.stop(2)
            if self.wanted:
                attempt += 1
                await self.pause(min(0.5 * attempt, _LONGEST_BACK_OFF))

    async def _announce(self, notification: Notification) -> None:
        command, message = process.worker("notifier", "--once"), wire.encode(asdict(notification))
        for attempt, wait in enumerate(_ANNOUNCE_WAITS):
            with contextlib.suppress(process.Failed):
                await process.output(command, await self._session.for_screen(attempt), 15, message)
                return
            await asyncio.sleep(wait)
        log.warning("No notification server took %r", notification.title)
