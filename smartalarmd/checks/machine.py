"""Whether the daemon will be running, on a machine that is awake, when the alarm is due."""

import functools
import os
import time
from datetime import datetime

from smartalarmd import messages, platform
from smartalarmd.checks.finding import Facts, Finding, bad, good
from smartalarmd.core.battery import HORIZON
from smartalarmd.messages import Message, sentences
from smartalarmd.platform.interface.power import HOLD_FROM, KEEP_AWAKE
from smartalarmd.platform.process import exists, off_loop
from smartalarmd.platform.zone import local_zone
from smartalarmd.storage import paths

_INSTALL = Message("service.install")
_START = Message("service.start")


@functools.cache  # It runs a program, and is needed whenever an alarm is set.
def _has_manager() -> bool:
    return platform.service().has_manager()


async def _no_service(check: str, detail: Message) -> Finding:
    if await off_loop(_has_manager):
        fix = Message("checks.set_up")
        return {**bad(check, detail, fix), "code": "no_service"}
    chosen = platform.service()
    lack = Message("checks.no_manager", manager=chosen.name)
    return {**bad(check, detail, sentences([lack, chosen.advice_without_manager()])), "code": "no_manager"}


async def daemon(facts: Facts) -> Finding:
    if not facts.is_running:
        has_service = await exists(platform.service().file)
        fix = _START if has_service else Message("checks.start_daemon")
        return bad("daemon", Message("checks.not_running"), fix, "silent")
    running = Message("checks.running")
    if facts.due is None:
        return good("daemon", sentences([running, Message("checks.no_alarm")]))
    when = messages.moment(facts.due, time.time(), local_zone())
    return good("daemon", sentences([running, Message("checks.rings_next", when=when)]))


async def service(facts: Facts) -> Finding:
    chosen = platform.service()
    if not await exists(chosen.file):
        return await _no_service("service", Message("checks.no_service"))
    if facts.is_supervised:
        return good("service", Message("checks.service_running", manager=chosen.name))
    if (setup := await off_loop(chosen.setup)) and not await off_loop(getattr, setup, "has_our_store"):
        detail = Message("checks.serves_others", folder=setup.data_dir)
        return bad("service", detail, Message("checks.serve_these"))
    fix = sentences([_START, chosen.switch_advice])
    return {**bad("service", Message("checks.service_stopped"), fix), "code": "stopped"}


async def start(facts: Facts) -> Finding:
    if not await exists(platform.service().file):
        return await _no_service("start", Message("checks.no_start"))
    if not await off_loop(platform.service().is_enabled):
        detail = Message("checks.switched_off")
        return bad("start", detail, sentences([_INSTALL, platform.service().switch_advice]))
    if await off_loop(platform.service().is_lingering):
        return good("start", Message("checks.starts_at_boot"))
    return good("start", Message("checks.starts_at_login"))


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
    charge = round(found.charge)
    if not found.lasts(left, awake):
        detail = Message("checks.battery_low", charge=charge)
        return {**bad("battery", detail, Message("checks.plug_it_in")), "code": "battery"}
    if awake == HOLD_FROM:
        return good("battery", Message("checks.battery_lasts_asleep", charge=charge))
    return good("battery", Message("checks.battery_lasts", charge=charge))


async def zone(facts: Facts) -> Finding:
    now = datetime.now(local_zone()).replace(second=0)
    detail = Message("checks.zone", zone=now.tzinfo, now=now.isoformat())
    if "TZ" in os.environ and facts.is_running:
        pinned = Message("checks.zone_pinned")
        fix = Message("checks.unset_zone")
        return bad("zone", sentences([detail, pinned]), fix, "note")
    return good("zone", detail)


async def store(facts: Facts) -> Finding | None:
    if facts.store_news and facts.is_store_whole:
        return good("store", facts.store_news)
    if facts.store_news:
        return bad("store", facts.store_news, Message("checks.check_the_disk", folder=paths.data_dir()))
    return good("store", Message("checks.store_is_in", path=paths.store_file())) if facts.is_running else None


async def settings(facts: Facts) -> Finding:
    if facts.config.problems:
        return bad("settings", sentences(facts.config.problems), Message("checks.mend_settings"), "note")
    return good("settings", Message("checks.settings_are_fine"))
