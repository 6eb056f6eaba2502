"""Whether the daemon will be running, on a machine that is awake, when the alarm is due."""

import functools
import os
import time
from datetime import datetime

from smartalarmd import platform
from smartalarmd.checks.finding import Facts, Finding, bad, good
from smartalarmd.core.battery import HORIZON
from smartalarmd.messages import words
from smartalarmd.platform.interface.power import HOLD_FROM, KEEP_AWAKE
from smartalarmd.platform.process import exists, off_loop
from smartalarmd.platform.zone import local_zone
from smartalarmd.storage import paths
from smartalarmd.storage.store import NOTHING_LOST

_INSTALL = "Run `alarm service install`."


@functools.cache  # It runs a program, and is needed whenever an alarm is set.
def _has_manager() -> bool:
    return platform.service().has_manager()


async def _no_service(check: str, detail: str) -> Finding:
    if await off_loop(_has_manager):
        return {
            **bad(check, detail, "Run `alarm setup`, or only `alarm service install`."),
            "code": "no_service",
        }
    chosen = platform.service()
    fix = f"There is no {chosen.name} here to install it in. {chosen.advice_without_manager()}"
    return {**bad(check, detail, fix), "code": "no_manager"}


async def daemon(facts: Facts) -> Finding:
    if not facts.is_running:
        fix = (
            "Run `alarm service start`."
            if await exists(platform.service().file)
            else "Run `alarm list`, which starts it."
        )
        return bad("daemon", "The daemon is not running, so no alarm rings.", fix, fatal=True)
    if facts.due is None:
        return good("daemon", "The daemon is running. No alarm is set.")
    due = datetime.fromtimestamp(facts.due, local_zone())
    when = words.moment(due, datetime.now(due.tzinfo))
    return good("daemon", f"The daemon is running. It rings next {when}.")


async def service(facts: Facts) -> Finding:
    if not await exists(platform.service().file):
        return await _no_service(
            "service", "There is no service, so nothing rings after a reboot or a crash."
        )
    if not facts.is_supervised:
        if (setup := await off_loop(platform.service().setup)) and not await off_loop(
            lambda: setup.has_our_store
        ):
            detail = (
                f"The service is for the alarms in {setup.data_dir}, so these do not ring after a reboot."
            )
            return bad("service", detail, "To have it serve these instead, run `alarm service install`.")
        fix = f"Run `alarm service start`. {platform.service().switch_advice}".strip()
        return {**bad("service", "The service is installed but is not running.", fix), "code": "stopped"}
    return good("service", f"The {platform.service().name} service is running.")


async def start(facts: Facts) -> Finding:
    if not await exists(platform.service().file):
        return await _no_service("start", "The daemon does not start by itself.")
    if not await off_loop(platform.service().is_enabled):
        fix = f"{_INSTALL} {platform.service().switch_advice}".strip()
        return bad("start", "The service is switched off, so the daemon does not start by itself.", fix)
    if await off_loop(platform.service().is_lingering):
        return good("start", "The daemon starts at boot.")
    return good("start", "The daemon starts at login, so stay logged in. A locked screen is fine.")


async def wake(facts: Facts) -> Finding:
    config, power = facts.config, platform.power(facts.session.for_sound)
    dues = facts.due, facts.last_due
    detail, fix = await power.examine(config.wake, config.keep_awake, dues, facts.can_wake)
    return bad("wake", detail, fix) if fix else good("wake", detail)


async def battery(facts: Facts) -> Finding | None:
    power = platform.power(facts.session.for_sound)
    if (
        facts.due is None
        or (left := facts.due - time.time()) > HORIZON
        or not (found := await power.battery())
    ):
        return None
    can_wake = facts.can_wake if facts.can_wake is not None else (await wake(facts))["ok"]
    awake = HOLD_FROM if (facts.config.wake and can_wake) or not facts.config.keep_awake else KEEP_AWAKE
    state = f"The machine is on battery, at {found.charge:.0f}%"
    if found.lasts(left, awake):
        return good("battery", f"{state}. That lasts until the ring{' if it sleeps' * (awake == HOLD_FROM)}.")
    return {
        **bad("battery", f"{state}, which may not last until the ring.", "Plug it in."),
        "code": "battery",
    }


async def zone(facts: Facts) -> Finding:
    here = local_zone()
    detail = f"Alarms follow {here}, where it is {words.clock(datetime.now(here).replace(second=0))} now."
    if "TZ" in os.environ and facts.is_running:
        fix = "Start the daemon with no TZ, if you travel."
        return bad("zone", f"{detail} TZ pins the daemon there.", fix)
    return good("zone", detail)


async def store(facts: Facts) -> Finding | None:
    if facts.store_problem and facts.store_problem.endswith(NOTHING_LOST):
        return good("store", facts.store_problem)
    if facts.store_problem:
        fix = f"Check `alarm list`, and the disk that holds {paths.data_dir()}."
        return bad("store", facts.store_problem, fix)
    return good("store", f"The alarms are in {paths.store_file()}.") if facts.is_running else None


async def settings(facts: Facts) -> Finding:
    if facts.config.problems:
        return bad("settings", " ".join(facts.config.problems), "Mend the file. Alarms ring meanwhile.")
    return good("settings", "The settings have no mistakes.")
