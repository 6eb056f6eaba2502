"""One small adapter for each effect. Each converges on what is desired, and none waits for another."""

import asyncio
from collections.abc import Callable

from smartalarmd.core.ring.desired import Desired, Notification
from smartalarmd.core.settings import Config
from smartalarmd.desktop.hooks import Hooks
from smartalarmd.desktop.media import Media
from smartalarmd.desktop.notifications import Notifications
from smartalarmd.desktop.power import Power
from smartalarmd.desktop.session import Memory, Session
from smartalarmd.desktop.sound import Speakers
from smartalarmd.desktop.volume import Volume
from smartalarmd.desktop.window import Window
from smartalarmd.faults import contained
from smartalarmd.sound import tones

_CLOSE_SECONDS = 3


class Desktop:
    """All the adapters together: everything that the daemon does to the user's machine."""

    def __init__(self, memory: Memory, act: Callable[[str], None], config: Callable[[], Config]) -> None:
        """`act` is told what the user or the window has done: play, snooze, confirm, unlocked, crash."""
        self.session = Session(memory)
        self.speakers = Speakers(self.session)
        self.volume = Volume(self.session, memory, self.speakers, config)
        self.media = Media(self.session)
        self.window = Window(self.session, on_crash=lambda: act("crash"))
        self.notifications = Notifications(self.session, act)
        self.power = Power(self.session)
        self.hooks = Hooks(self.session)

    def converge(self, desired: Desired) -> None:
        # The other adapters only take note here, and do their work in tasks of their own.
        with contained("Starting the sound"):
            self.speakers.want(desired.sound)
        self.volume.want(desired.sound)
        # Whoever is up and listens to music need not lose it to the awake check's chime.
        self.media.want(
            desired.sound.start if desired.sound and desired.sound.source != tones.CHECK else None
        )
        self.window.want("open" if desired.window else "kept" if desired.keep_window else None)
        self.notifications.want(desired.notification)

    def announce(self, notification: Notification) -> None:
        self.notifications.announce(notification)

    async def close(self) -> None:
        self.converge(Desired())
        self.power.plan(None, False, False, False)
        adapters = (self.speakers, self.volume, self.window, self.notifications, self.power.timer)
        closing = [asyncio.create_task(adapter.idle()) for adapter in adapters]
        await asyncio.wait(closing, timeout=_CLOSE_SECONDS)
