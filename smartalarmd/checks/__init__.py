"""Will it ring? Asked by the daemon, and by `alarm doctor` itself when the daemon is down."""

import asyncio

from smartalarmd.checks import audio, machine, screen
from smartalarmd.checks.finding import Facts, Finding

CHECKS = (
    *(machine.daemon, machine.service, machine.start, machine.wake),
    *(audio.sound, audio.sound_file, audio.volume),
    *(screen.display, screen.notifications),
    *(machine.zone, machine.store, machine.settings, machine.days_off),
)


async def run_all(facts: Facts) -> list[Finding]:
    return [finding for finding in await asyncio.gather(*(check(facts) for check in CHECKS)) if finding]
