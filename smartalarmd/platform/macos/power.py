"""Waking through pmset, and staying awake through caffeinate."""

import contextlib
import re
import subprocess
from collections.abc import Callable
from datetime import datetime

from smartalarmd.core.battery import Battery
from smartalarmd.messages import Message, sentences
from smartalarmd.platform import commands, process
from smartalarmd.platform.interface import power
from smartalarmd.platform.interface.power import EARLY, HOLD_FROM, KEEP_AWAKE, Dues, Verdict
from smartalarmd.protocol import Refused

_OWNER = "smartalarm"
_EVENT = re.compile(rf"wake at (\d\d/\d\d)/(?:20)?(\d\d \d\d:\d\d:\d\d) by '{_OWNER}'")
_FORMAT = "%m/%d/%y %H:%M:%S"


class Power(power.Power):
    """Only root can schedule a wake, so the user schedules them ahead and the daemon only looks."""

    screen_on_commands = (("caffeinate", "-u", "-t", "1"),)

    async def set_wake(self, due: float | None, dawn: float | None = None) -> bool | None:
        return None if due is None else await _has_wake(due, within=HOLD_FROM)

    def schedule_wakes(self, instants: Callable[[], set[float]]) -> set[float]:
        wanted, scheduled = instants(), _our_wakes(commands.run("pmset", "-g", "sched"))
        for instant in sorted(scheduled ^ wanted):
            # This does not use `commands.run`, because sudo must be able to wait for a password.
            if subprocess.call(_schedule_command(instant, cancel=instant in scheduled)):
                raise Refused("service.pmset_failed")
        return wanted

    def inhibit_commands(self, is_overnight: bool) -> list[list[str]]:
        # With -s alone a Mac idles into a dark wake, which has no sound, and -i alone does not hold a
        # dark wake. So both are needed. Ahead of a ring, -u turns a dark wake into a full one.
        # That lasts for five seconds, so -d keeps the screen on.
        return [["caffeinate", "-i", "-s", *([] if is_overnight else ["-u", "-d"]), "cat"]]

    async def battery(self) -> Battery | None:
        try:
            report = await process.output(["pmset", "-g", "batt"])
        except process.Failed:
            return None
        if not (
            re.search("drawing from '(Battery|UPS) Power'", report)
            and (charge := re.search(r"(\d+)%", report))
        ):
            return None
        left = re.search(r"(\d+):(\d\d) remaining", report)
        hours = int(left[1]) + int(left[2]) / 60 if left else 0
        return Battery(int(charge[1]), int(charge[1]) / hours if hours else None)

    async def is_lid_shut(self) -> bool:
        with contextlib.suppress(process.Failed):
            report = await process.output(["ioreg", "-r", "-k", "AppleClamshellState", "-d", "1"])
            return '"AppleClamshellState" = Yes' in report
        return False

    async def sleep_until(self, due: float) -> bool:
        commands.run(*_schedule_command(due))
        commands.run("pmset", "sleepnow")
        return True

    async def examine(self, wake: bool, keep_awake: bool, dues: Dues, can_wake: bool | None) -> Verdict:
        fix = Message("checks.schedule_wakes")
        first, last = dues
        if first is None or not await _has_wake(first, within=2 * EARLY):
            kept = (
                Message("checks.mac_kept_awake", span=KEEP_AWAKE)
                if keep_awake
                else Message("checks.not_kept_awake")
            )
            return sentences([Message("checks.no_wake_scheduled"), kept]), fix
        if last and not await _has_wake(last, within=2 * EARLY):
            return Message("checks.wakes_run_out"), fix
        return Message("checks.mac_is_woken", early=EARLY), None


async def _has_wake(due: float, within: float) -> bool:
    with contextlib.suppress(process.Failed):
        wakes = _our_wakes(await process.output(["pmset", "-g", "sched"]))
        return any(0 < due - wake <= within for wake in wakes)
    return False


def _our_wakes(listing: str) -> set[float]:
    return {datetime.strptime(f"{day}/{rest}", _FORMAT).timestamp() for day, rest in _EVENT.findall(listing)}


def _schedule_command(instant: float, cancel: bool = False) -> list[str]:
    """This never uses `pmset repeat`. A Mac has only one such rule, and ours would replace the user's."""
    moment = datetime.fromtimestamp(instant).strftime(_FORMAT)
    return ["sudo", "pmset", "schedule", *["cancel"] * cancel, "wake", moment, _OWNER]
