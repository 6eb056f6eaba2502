"""Waking through a systemd user timer, and staying awake through logind and the desktop."""

import contextlib
import os
import time
import zlib
from collections.abc import Callable
from datetime import UTC, datetime
from pathlib import Path

from smartalarmd.core.battery import Battery
from smartalarmd.messages import Message, sentences
from smartalarmd.platform import commands, process
from smartalarmd.platform.interface import power
from smartalarmd.platform.interface.power import EARLY, KEEP_AWAKE, ROLL_AHEAD, Backlight, Dues, Verdict
from smartalarmd.protocol import Refused
from smartalarmd.storage import paths

# The machine may go back to sleep after the first wake, so a second comes this long before the ring.
_SECOND_WAKE_SECONDS = 5
_SYSTEMD_SECONDS = 10  # A machine that has just resumed, or has just begun to ring, can be slow.
SUPPLIES, BACKLIGHTS = "/sys/class/power_supply", "/sys/class/backlight"
_LOGIND = "org.freedesktop.login1"
WHO, WHY = "Smart Alarm", "An alarm is about to ring"
_INHIBIT = ("systemd-inhibit", f"--who={WHO}", f"--why={WHY}")
# logind may refuse some of these locks, so each try asks for fewer.
_LOCKS = ("sleep:idle:handle-lid-switch", "sleep:idle", "idle")
_MUTTER, _MUTTER_PATH = "org.gnome.Mutter.DisplayConfig", "/org/gnome/Mutter/DisplayConfig"


class Power(power.Power):
    """The daemon sets its own wake timer, which needs no root."""

    screen_on_commands = (
        ("xset", "s", "reset", "dpms", "force", "on"),
        ("swaymsg", "output * dpms on"),
        ("kscreen-doctor", "--dpms", "on"),
        ("busctl", "--user", "set-property", _MUTTER, _MUTTER_PATH, _MUTTER, "PowerSaveMode", "i", "0"),
    )
    _is_set = True  # A daemon that was killed may have left its timer behind.

    async def set_wake(self, due: float | None, dawn: float | None = None) -> bool | None:
        return await self._replace_wakes(_wakes_for(due) + ([dawn - _SECOND_WAKE_SECONDS] if dawn else []))

    async def roll_wake(self, due: float | None) -> bool | None:
        # The later ones serve if the machine is suspended again before the daemon has moved the first.
        soon = [time.time() + ROLL_AHEAD * step for step in (1, 2, 3)]
        return await self._replace_wakes(soon + _wakes_for(due))

    def schedule_wakes(self, instants: Callable[[], set[float]]) -> set[float]:
        raise Refused("service.only_for_a_mac", advice=Message("service.see_doctor"))

    def inhibit_commands(self, is_overnight: bool) -> list[list[str]]:
        return [[*_INHIBIT, f"--what={locks}", "cat"] for locks in _LOCKS]

    def desktop_inhibit_command(self) -> list[str]:
        return commands.python("smartalarmd.platform.linux.desktop_inhibitor")

    async def battery(self) -> Battery | None:
        if not any(Path(SUPPLIES).glob("*")):
            return None
        return await process.off_loop(read_battery)  # Some firmware takes a second to answer.

    async def is_lid_shut(self) -> bool:
        command = (
            "busctl",
            "get-property",
            _LOGIND,
            "/org/freedesktop/login1",
            f"{_LOGIND}.Manager",
            "LidClosed",
        )
        with contextlib.suppress(process.Failed):
            return "true" in await process.output(command, self._environment())
        return False

    async def backlights(self) -> list[Backlight]:
        return await process.off_loop(_read_backlights)

    async def set_backlight(self, name: str, level: int) -> bool:
        """logind needs no root for it, but serves only the session that is in front."""
        session = _LOGIND, "/org/freedesktop/login1/session/auto", f"{_LOGIND}.Session"
        return await self._succeeds(
            "busctl", "call", *session, "SetBrightness", "ssu", "backlight", name, str(level)
        )

    async def sleep_until(self, due: float) -> bool:
        if is_set := await self._start_timer(_unit(f"test-{due:.0f}"), [due]):
            commands.run("systemctl", "suspend")
        return is_set

    async def examine(self, wake: bool, keep_awake: bool, dues: Dues, can_wake: bool | None) -> Verdict:
        doubt = doubt_about_clock()
        if wake and (can_wake is None or doubt):
            can_wake = await self._can_start_timer()
        if not wake:
            cause, remedy = Message("checks.waking_is_off"), Message("checks.turn_wake_on")
        elif not can_wake:
            cause = Message("checks.cannot_wake")
            remedy = Message("checks.waking_needs")
        elif doubt:
            cause = Message("checks.may_not_wake", doubt=doubt)
            remedy = Message("checks.try_wake_test")
        else:
            return Message("checks.is_woken", early=EARLY), None
        fix = Message("checks.do_not_sleep")
        if not keep_awake:
            outcome = Message("checks.not_kept_awake")
        elif not await self._succeeds(*_INHIBIT, "--what=sleep", "true"):
            outcome = Message("checks.cannot_keep_awake")
        else:  # KDE suspends when the lid is shut, whoever has asked it not to.
            outcome = Message("checks.kept_awake", span=KEEP_AWAKE)
            fix = Message("checks.leave_lid_open")
        return sentences([cause, outcome]), sentences([fix, remedy])

    async def _replace_wakes(self, instants: list[float]) -> bool | None:
        """The new timer starts before the old ones stop, because the machine could sleep in between."""
        every = f"{_unit('wake')}*.timer"
        if not (ahead := [instant for instant in instants if instant > time.time() + 1]):
            if self._is_set:
                self._is_set = False
                await self._control("stop", every)
            return None
        self._is_set, unit = True, f"{_unit('wake')}-{time.monotonic_ns()}"
        if not await self._start_timer(unit, ahead):
            return False
        if old := [timer for timer in await self._list(every) if timer != f"{unit}.timer"]:
            await self._control("stop", *old)
        return doubt_about_clock() is None

    async def _list(self, pattern: str) -> list[str]:
        command = ("systemctl", "--user", "list-units", "--plain", "--no-legend", "--full", pattern)
        with contextlib.suppress(process.Failed):
            listing = await process.output(command, self._environment(), _SYSTEMD_SECONDS)
            return [line.partition(" ")[0] for line in listing.splitlines()]
        return []

    async def _can_start_timer(self) -> bool:
        unit = _unit(f"probe-{time.monotonic_ns()}")
        if works := await self._start_timer(unit, [time.time() + 3600]):
            await self._control("stop", f"{unit}.timer")
        return works

    async def _start_timer(self, unit: str, instants: list[float]) -> bool:
        is_accepted = await self._succeeds(
            *("systemd-run", "--user", "--quiet", "--collect", f"--unit={unit}"),
            "--description=Wake the machine for Smart Alarm",
            *(f"--on-calendar={datetime.fromtimestamp(instant, UTC):%F %T} UTC" for instant in instants),
            *("--timer-property=WakeSystem=true", "--timer-property=AccuracySec=1s", "true"),
        )
        # A user manager that may not wake the machine accepts the timer, and then fails to start it.
        if is_accepted and await self._control("is-active", f"{unit}.timer"):
            return True
        await self._control("reset-failed", f"{unit}.timer")
        return False

    async def _control(self, verb: str, *units: str) -> bool:
        return await self._succeeds("systemctl", "--user", verb, *units)

    async def _succeeds(self, *command: str) -> bool:
        return await process.succeeds(command, self._environment(), _SYSTEMD_SECONDS)


def read_battery(supplies: str = SUPPLIES) -> Battery | None:
    # A mouse has a battery too, but its scope is Device.
    own = [supply for supply in Path(supplies).glob("*") if _read(supply, "scope") != "Device"]
    batteries = [one for one in own if _read(one, "type") == "Battery" and _read(one, "present") != "0"]
    is_plugged_in = any(_read(supply, "online") == "1" for supply in own if supply not in batteries)
    if is_plugged_in or not any(_read(supply, "status") == "Discharging" for supply in batteries):
        return None

    def numbers(name: str) -> list[int]:
        texts = (_read(battery, name).removeprefix("-") for battery in batteries)
        return [int(text) for text in texts if text.isdecimal()]

    # A battery counts either in watt-hours or in ampere-hours, and some give only a percent.
    for amount, flow in (("energy", "power"), ("charge", "current")):
        if (full := sum(numbers(f"{amount}_full"))) and (now := numbers(f"{amount}_now")):
            return Battery(min(100, 100 * sum(now) / full), 100 * sum(numbers(f"{flow}_now")) / full or None)
    return Battery(sum(percents) / len(percents)) if (percents := numbers("capacity")) else None


def _read_backlights() -> list[Backlight]:
    found = (
        (one.name, _read(one, "brightness"), _read(one, "max_brightness"))
        for one in Path(BACKLIGHTS).glob("*")
    )
    return [
        Backlight(name, int(now), int(most))
        for name, now, most in found
        if now.isdecimal() and most.isdecimal()
    ]


def doubt_about_clock(clocks: str = "/sys/class/rtc") -> Message | None:
    """Why the hardware clock may not wake the machine, if there is a reason. A timer does not show that."""
    # The kernel shows `wakealarm` only for a clock that has an alarm and is wired to wake the machine.
    able = [alarm.parent for alarm in Path(clocks).glob("*/wakealarm")]
    if not able:
        return Message("checks.no_hardware_clock")
    if not any(_read(clock, "device/power/wakeup") == "enabled" for clock in able):
        return Message("checks.wakeup_disabled", able=able[0])
    return None


def _wakes_for(due: float | None) -> list[float]:
    """The last one covers a suspend in the final seconds, before the wake has begun to roll."""
    return [] if due is None else [due - EARLY, due - _SECOND_WAKE_SECONDS, due + ROLL_AHEAD]


def _unit(purpose: str) -> str:
    """The name depends on the store, so that two daemons do not cancel each other's timers."""
    return f"smartalarm-{purpose}-{zlib.crc32(os.fsencode(paths.data_dir())):08x}"


def _read(device: Path, name: str) -> str:
    try:
        return (device / name).read_text().strip()
    except OSError:
        return ""
