"""The test that suspends the machine, to see whether it wakes by itself."""

import os
import time

from smartalarmd import platform
from smartalarmd.client import ask_if_running
from smartalarmd.messages import Message
from smartalarmd.protocol import Refused, queries
from smartalarmd.protocol.findings import Finding, bad, good

SECONDS = 45


def refuse_while_ringing() -> None:
    if (status := ask_if_running(queries.Status())) and status["state"] != "idle":
        raise Refused("ring.not_over", advice=Message("ring.dismiss_first"))


def run() -> Finding:
    """Call this only when the user has agreed."""
    import asyncio  # It is slow to import, and a plain `alarm doctor` does not need it.

    refuse_while_ringing()
    due = time.time() + SECONDS
    asleep_before = _time_asleep()
    if not asyncio.run(platform.power(os.environ.copy).sleep_until(due)):
        return _failed(Message("checks.no_wake_timer"))
    while time.time() < due and _time_asleep() - asleep_before < 1:
        time.sleep(0.5)
    late = time.time() - due
    if _time_asleep() - asleep_before < 1:
        return _failed(Message("checks.did_not_sleep"))
    if not -5 < late < 30:
        return _failed(Message("checks.woke_otherwise", span=abs(late)))
    return good("wake test", Message("checks.woke_on_time"))


def _failed(detail: Message) -> Finding:
    return bad("wake test", detail, Message("checks.turn_wake_off"), "silent")


def _time_asleep() -> float:
    return time.clock_gettime(platform.session().steady_clock) - time.monotonic()
