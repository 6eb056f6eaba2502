"""Shows the notification that it was last sent, and reports its buttons. Clears it when its input ends.

With --once it shows one notification, leaves it there and exits. It exits 1 if no server took it.
With --probe it only checks that a server answers.
"""

import asyncio
import contextlib
import json
import logging
import os
import signal
import sys
import time

from smartalarmd import platform
from smartalarmd.platform.interface.notifier import Notifier
from smartalarmd.protocol import Json, wire


def report(action: str) -> None:
    with contextlib.suppress(BrokenPipeError):
        os.write(sys.stdout.fileno(), wire.encode({"action": action}))


async def show(notifier: Notifier, notification: Json) -> None:
    await notifier.clear()
    await notifier.connect()  # Connecting takes time, so it is done before the notification is due.
    await asyncio.sleep(max(0, notification["at"] - time.time()))
    await notifier.send(notification, report)


async def serve(notifier: Notifier) -> None:
    loop, lines = asyncio.get_running_loop(), asyncio.StreamReader()
    await loop.connect_read_pipe(lambda: asyncio.StreamReaderProtocol(lines), sys.stdin)
    loop.add_signal_handler(signal.SIGTERM, lines.feed_eof)
    showing: asyncio.Task[None] | None = None
    try:
        async with asyncio.TaskGroup() as tasks:
            watching = tasks.create_task(notifier.watch_for_unlock(lambda: report("unlocked")))
            while line := await lines.readline():
                notification = json.loads(line)
                if showing:
                    await showing
                showing = tasks.create_task(show(notifier, notification))
            watching.cancel()
            if showing and time.time() < notification["at"]:
                showing.cancel()
    finally:
        await notifier.clear()


async def main() -> None:
    notifier = platform.notifier()
    if "--probe" in sys.argv:
        await notifier.connect()
    elif "--once" in sys.argv:
        await show(notifier, json.load(sys.stdin))
    else:
        await serve(notifier)


if __name__ == "__main__":
    logging.disable()  # The library would log a traceback whenever there is no server.
    try:
        asyncio.run(main())
    except Exception:
        sys.exit(1)
