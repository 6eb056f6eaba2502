"""Having the machine awake for a ring: woken if it can be, and kept from sleeping if not."""

import asyncio
import contextlib
import time
from collections.abc import Callable
from typing import Literal, NamedTuple

from smartalarmd import platform
from smartalarmd.core.battery import RESERVE, Battery
from smartalarmd.desktop.adapter import Adapter
from smartalarmd.desktop.child import Child
from smartalarmd.desktop.session import SCREEN_SOURCES, Session
from smartalarmd.platform import process
from smartalarmd.platform.interface.power import HOLD_FROM, KEEP_AWAKE, ROLL_EVERY

_RETRY_SECONDS = 1800
_BATTERY_FRESH_SECONDS = 20
# A desktop suspends after some minutes of idleness, so a new one must be found sooner than that.
_FIRST_DESKTOP_RETRY, _LONGEST_DESKTOP_RETRY = 5, 240


class Power:
    """Decides when to set a wake, when to hold off sleep, and when to turn the screen on."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._system = platform.power(session.for_sound)
        self.timer = WakeTimer(session)
        self.inhibitor = Inhibitor(session)
        self._desktop_inhibitor = DesktopInhibitor(session)
        self._is_screen_on = False
        self.on_change: Callable[[], None] = lambda: None
        self.battery: Battery | None = None
        self._battery_read_at = float("-inf")
        self._staying_up_for: float | None = None
        self._awake_from: float | None = None

    def be_awake_from(self, instant: float | None) -> None:
        """Be awake from then on, as well as for the rings, whose own wakes stay as they are."""
        if instant != self._awake_from:
            self._awake_from = instant
            asyncio.get_running_loop().call_soon(self.on_change)

    def plan(
        self, due: float | None, is_live: bool, wake: bool, keep_awake: bool, is_test: bool = False
    ) -> None:
        """`due` is when sound is next needed, and `is_live` whether a ring is under way."""
        is_rolling = is_live and not is_test
        self.timer.want(Wakes(due, is_rolling, self._awake_from) if wake and (due or is_rolling) else None)
        left = float("inf") if due is None else due - time.time()
        will_wake = wake and self.timer.works is not False
        is_overnight = keep_awake and not will_wake and left <= KEEP_AWAKE
        if left <= KEEP_AWAKE and time.monotonic() - self._battery_read_at > _BATTERY_FRESH_SECONDS:
            self._battery_read_at = time.monotonic()
            process.in_background(self._read_battery())
        is_dawn = self._awake_from is not None and self._awake_from - time.time() <= HOLD_FROM
        if is_live or ((left <= HOLD_FROM or is_dawn) and (wake or keep_awake)):
            self.inhibitor.want("ring")
        else:
            self.inhibitor.want("overnight" if is_overnight and self._can_stay_up(due, left) else None)
        self._desktop_inhibitor.want(True if self.inhibitor.wanted else None)

    def _can_stay_up(self, due: float | None, left: float) -> bool:
        """Sleep is for good, so one high reading of the drain does not end a hold that the charge allowed."""
        if self.battery is None:
            self._staying_up_for = None
            return True
        if self.battery.lasts(left, awake=left):
            self._staying_up_for = due
        return self._staying_up_for == due and self.battery.charge > RESERVE

    async def _read_battery(self) -> None:
        before, self.battery = self.battery, await self._system.battery()
        if self.battery != before:
            self.on_change()

    def light_screen(self, is_needed: bool) -> None:
        if is_needed and not self._is_screen_on:
            self.turn_screen_on()
        self._is_screen_on = is_needed

    def turn_screen_on(self) -> None:
        process.in_background(self._turn_screen_on())

    async def _turn_screen_on(self) -> None:
        # A source may date from an earlier login, and nothing tells whether the screen came on.
        tried = []
        for attempt in range(SCREEN_SOURCES):
            if (environment := await self._session.for_screen(attempt)) not in tried:
                tried.append(environment)
                for command in self._system.screen_on_commands:
                    await process.succeeds(command, environment)


class Wakes(NamedTuple):
    """When sound is next needed, and whether to keep a wake a short time ahead as well."""

    due: float | None
    is_rolling: bool
    dawn: float | None = None


class WakeTimer(Adapter[Wakes]):
    """Keeps a wake set for the next ring, and calls `on_verdict` when it learns whether wakes work."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._system = platform.power(session.for_sound)
        self.works: bool | None = None  # This is None until a wake has been tried.
        self.on_verdict: Callable[[], None] = lambda: None

    async def converge(self) -> None:
        # A desktop can suspend in mid-ring in spite of every inhibitor.
        while self.wanted and self.wanted.is_rolling:
            self._note(await self._system.roll_wake(self.wanted.due))
            await self.pause(ROLL_EVERY)
        due, _, dawn = self.wanted or Wakes(None, False)
        self._note(await self._system.set_wake(due, dawn))

    def _note(self, works: bool | None) -> None:
        if works not in (None, self.works):
            self.works = works
            self.on_verdict()


class Inhibitor(Adapter[Literal["ring", "overnight"]]):
    """Holds off sleep through a child that ends with its input, and so never outlives the daemon."""

    async def converge(self) -> None:
        while reason := self.wanted:
            for command in platform.power(self._session.for_sound).inhibit_commands(reason == "overnight"):
                if self.wanted == reason:
                    await self._hold(command, reason)
            if self.wanted == reason:
                self._changed.clear()
                await self.pause(_RETRY_SECONDS)

    async def _hold(self, command: list[str], reason: str) -> None:
        with contextlib.suppress(process.Failed):
            child = await Child.start(command, self._session.for_sound(), self.poke, is_quiet=True)
            while self.wanted == reason and child.status is None:
                await self.pause(None)
            # Keep this inhibitor until the next one has started, or the machine could sleep in between.
            if self.wanted:
                asyncio.get_running_loop().call_later(2, child.end_input)
            else:
                await child.stop(1)


class DesktopInhibitor(Adapter[Literal[True]]):
    """Asks the desktop too, through one child that lasts from the evening to the end of the ring."""

    async def converge(self) -> None:
        command, attempt = platform.power(self._session.for_sound).desktop_inhibit_command(), 0
        while command and self.wanted:
            environment = await self._session.for_screen(attempt)
            child = await Child.start(command, environment, self.poke, is_quiet=True)
            while self.wanted and child.status is None:
                await self.pause(None)
            await child.stop(1)
            if self.wanted:  # There is no bus, or it has gone. One may come with the next login.
                self._changed.clear()
                await self.pause(min(_FIRST_DESKTOP_RETRY * 2**attempt, _LONGEST_DESKTOP_RETRY))
                attempt += 1
