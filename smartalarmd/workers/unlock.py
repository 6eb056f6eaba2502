"""Notices when the screen is unlocked, which shows that someone is at the machine."""

import contextlib
from collections.abc import Callable

from dbus_fast import BusType, Message
from dbus_fast.aio import MessageBus

# Desktops announce it on the session bus, each under a name of its own. Plain lockers tell logind.
_RULES = {
    BusType.SESSION: "type='signal',member='ActiveChanged'",
    BusType.SYSTEM: "type='signal',member='PropertiesChanged',arg0='org.freedesktop.login1.Session'",
}


def is_unlock(message: Message) -> bool:
    if message.member == "ActiveChanged":
        return (message.interface or "").endswith("ScreenSaver") and message.body == [False]
    if message.member == "PropertiesChanged" and "LockedHint" in message.body[1]:
        return not message.body[1]["LockedHint"].value
    return False


async def watch(on_unlock: Callable[[], None]) -> list[MessageBus]:
    """Watching goes on for as long as the connections that are returned are kept."""
    buses = []
    for kind, rule in _RULES.items():
        with contextlib.suppress(Exception):  # either bus may be missing, and the alarm does without
            buses.append(bus := await MessageBus(bus_type=kind).connect())
            bus.add_message_handler(lambda message: on_unlock() if is_unlock(message) else None)
            await bus.call(
                Message(
                    "org.freedesktop.DBus",
                    "/",
                    "org.freedesktop.DBus",
                    "AddMatch",
                    signature="s",
                    body=[rule],
                )
            )
    return buses
