"""Will it ring? Asked by the daemon, and by `alarm doctor` itself when the daemon is down."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Sequence

from smartalarmd.checks import audio, installation, machine, screen
from smartalarmd.checks.finding import Facts, Finding, unchecked
from smartalarmd.messages import Message

log = logging.getLogger(__name__)

Check = Callable[[Facts], Awaitable[Finding | None]]

# This is less than the 20 seconds for which a command waits for a program.
CHECK_SECONDS = 16

CHECKS: tuple[Check, ...] = (
    *(machine.daemon, machine.service, machine.start, machine.wake, machine.battery),
    *(installation.installation, installation.service_setup, installation.folders),
    *(audio.sound, audio.sound_file, audio.playlist, audio.volume),
    *(screen.display, screen.notifications),
    *(machine.zone, machine.store, machine.settings),
)
# These start Python. On a slow machine that would starve the mixer, which has little time to answer.
_HEAVY = (installation.installation, audio.sound_file, screen.display, screen.notifications)


def name_of(check: Check) -> str:
    return check.__name__.replace("_", " ")


async def run(check: Check, facts: Facts, seconds: float = CHECK_SECONDS) -> Finding | None:
    """Run one check. If it raises or hangs, that is its finding."""
    try:
        async with asyncio.timeout(seconds):
            return await check(facts)
    except TimeoutError:
        return unchecked(name_of(check), Message("checks.too_slow"))
    except (Exception, SystemExit) as error:
        log.warning("The check of the %s failed: %r", name_of(check), error)
        return unchecked(name_of(check), error)


async def run_all(facts: Facts, of_features: Sequence[Check] = ()) -> list[Finding]:
    """Run every check within `CHECK_SECONDS` in all. The heavy ones wait until the mixer has answered."""
    every = (*CHECKS, *of_features)
    clock = asyncio.get_running_loop().time
    deadline = clock() + CHECK_SECONDS
    light = {check: asyncio.create_task(run(check, facts)) for check in every if check not in _HEAVY}

    async def after_the_mixer(check: Check) -> Finding | None:
        await light[audio.volume]
        return await run(check, facts, deadline - clock())

    findings = await asyncio.gather(*(light.get(check) or after_the_mixer(check) for check in every))
    return [finding for finding in findings if finding]
