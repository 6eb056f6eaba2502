"""Notifications, and news that the screen was unlocked, over D-Bus."""

import asyncio
import contextlib
import html
from collections.abc import Callable
from functools import partial

from dbus_fast import BusType, Message
from dbus_fast.aio import MessageBus
from desktop_notifier import Button, DesktopNotifier, Urgency

from smartalarmd.platform.interface import notifier
from smartalarmd.protocol import Json

_BUS = "org.freedesktop.DBus"
# A desktop announces an unlock on the session bus, under a name of its own. A plain locker tells logind.
_UNLOCK_RULES = {
    BusType.SESSION: "type='signal',member='ActiveChanged'",
    BusType.SYSTEM: "type='signal',member='PropertiesChanged',arg0='org.freedesktop.login1.Session'",
}


class Notifier(notifier.Notifier):
    """It talks to any freedesktop notification server."""

    def __init__(self) -> None:
        # The library adds no `desktop-entry` hint. With one, GNOME drops a notification as its sender exits.
        self._server = DesktopNotifier("Smart Alarm", app_icon=None)
        self._shown: str | None = None
        self._buses: list[MessageBus] = []  # A bus is watched only for as long as it is kept.

    async def send(self, notification: Json, on_action: Callable[[str], None]) -> None:
        buttons = [Button(label, partial(on_action, action)) for action, label in notification["buttons"]]
        dispatched = asyncio.Event()  # The library returns an id even when no server took the notification.
        async with asyncio.timeout(notifier.ANSWER_SECONDS):
            self._shown = await self._server.send(
                notification["title"],
                html.escape(notification["body"], quote=False),
                urgency=Urgency.Normal if notification["is_quiet"] else Urgency.Critical,
                buttons=buttons,
                on_dispatched=dispatched.set,
                on_clicked=partial(on_action, "play"),
            )
        if not dispatched.is_set():
            raise ConnectionError("no notification server answers")

    async def connect(self) -> None:
        await asyncio.wait_for(self._server.get_capabilities(), notifier.ANSWER_SECONDS)

    async def clear(self) -> None:
        shown, self._shown = self._shown, None
        if shown:
            with contextlib.suppress(Exception):  # This fails if the user has already closed it.
                await asyncio.wait_for(self._server.clear(shown), 1)

    async def watch_for_unlock(self, on_unlock: Callable[[], None]) -> None:
        for kind, rule in _UNLOCK_RULES.items():
            with contextlib.suppress(Exception):  # Either bus may be missing, and the alarm works without it.
                self._buses.append(bus := await MessageBus(bus_type=kind).connect())
                bus.add_message_handler(lambda message: on_unlock() if _is_unlock(message) else None)
                await bus.call(Message(_BUS, "/", _BUS, "AddMatch", signature="s", body=[rule]))


def _is_unlock(message: Message) -> bool:
    if message.member == "ActiveChanged":
        return (message.interface or "").endswith("ScreenSaver") and message.body == [False]
    if message.member == "PropertiesChanged" and "LockedHint" in message.body[1]:
        return not message.body[1]["LockedHint"].value
    return False
