"""Keeps days off and imported events current, through a worker that holds the heavy libraries."""

import asyncio
import json
import logging
import os
import zlib
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import date, datetime, time, timedelta
from time import monotonic
from typing import Any

from smartalarmd.core import days_off, schedule
from smartalarmd.core.change import Change, Slot
from smartalarmd.core.days_off import MARKS, Day
from smartalarmd.core.desired import Notification
from smartalarmd.core.records import Alarm, Listed
from smartalarmd.desktop import Desktop
from smartalarmd.platform import process
from smartalarmd.protocol import Refused, wire
from smartalarmd.runtime import turns
from smartalarmd.runtime.engine import Engine, Update
from smartalarmd.runtime.lookout import Lookout
from smartalarmd.storage import codec
from smartalarmd.text import words

log = logging.getLogger(__name__)

YEARS_BACK, YEARS_AHEAD = 1, 10
EVENING = time(18)
WORKER_SECONDS = 120
_RENEW_WITHIN = 7 * schedule.DAY
_FIRST_RETRY_SECONDS, _LONGEST_RETRY_SECONDS = 50, 3600
# A request waits this long for new days off, and then goes on with the old ones.
_PATIENCE_SECONDS = 10
_LOOK_SECONDS = 50
# Raise this when sources are judged in a new way, so that the stored days are worked out afresh.
_EDITION = 2


@dataclass(frozen=True)
class DaysOff:
    """The name of each day off by its ISO date. `stamp` changes whenever their sources do.

    `listed` is what the sources say, and `days` is what holds after the user's marks and the locks.
    If the worker `has_failed` for that stamp, the days are the last good ones.
    """

    days: dict[str, str] = field(default_factory=dict)
    problems: list[str] = field(default_factory=list)
    stamp: list[int | str] = field(default_factory=list)
    has_failed: bool = False
    listed: list[Day] = field(default_factory=list)
    edition: int = 0

    @property
    def is_outdated(self) -> bool:
        """Whether another version worked these out. It may have taken working days for days off."""
        return bool(self.stamp) and self.edition != _EDITION


@dataclass(frozen=True)
class _Pause:
    """The time for which a job is left alone after a try."""

    since: float = 0
    seconds: float = 0

    def is_over(self, now: float) -> bool:
        return not 0 <= now - self.since < self.seconds  # A clock that is set back ends it too.

    def doubled(self, now: float) -> "_Pause":
        return _Pause(now, min(max(2 * self.seconds, _FIRST_RETRY_SECONDS), _LONGEST_RETRY_SECONDS))


DAYS_OFF = Slot("days_off", DaysOff, DaysOff())
_ANNOUNCED: Slot[list[str]] = Slot("announced", list[str], [])


async def ask_worker(job: str, **arguments: Any) -> Any:
    command = process.worker("calendars", job)
    try:
        reply = await process.output(command, None, WORKER_SECONDS, wire.encode(arguments))
    except process.Failed as failure:
        raise Refused(f"The calendar could not be worked on: {failure}.") from None
    return wire.result_of(json.loads(reply))


class Calendars:
    """It follows the engine, and looks about once a minute at what needs renewing."""

    def __init__(self, engine: Engine, desktop: Desktop) -> None:
        self._engine, self._desktop = engine, desktop
        self._finding, self._renewing = asyncio.Lock(), asyncio.Lock()
        self._looked_at, self._revision = 0.0, -1
        self._days_off_pause = _Pause()
        self._renewal_pauses: dict[int, _Pause] = {}
        self._files: tuple[str, ...] = ()
        self._changes = Lookout('exec cksum "$@"')
        self._patience_ends = 0.0
        self._adopt()

    def problems(self) -> list[str]:
        stalled = (
            f"{' or '.join(self._files)} does not answer. The days off that were found before still count."
        )
        return [
            *self._engine.recall(DAYS_OFF).problems,
            *[stalled] * bool(self._files and self._changes.is_stalled),
        ]

    def follow(self, update: Update) -> None:
        if abs(update.now - self._looked_at) > _LOOK_SECONDS or self._engine.revision != self._revision:
            self._looked_at, self._revision = update.now, self._engine.revision
            process.in_background(self._look())

    async def refresh_days_off(self) -> None:
        """Returns at once unless the setting, one of its files or the year has changed."""
        stamp, known = await self._stamp(), self._engine.recall(DAYS_OFF)
        if stamp != known.stamp or known.is_outdated:
            left = self._patience_ends - monotonic() if self._finding.locked() else _PATIENCE_SECONDS
            if left > 0:
                await asyncio.wait([process.in_background(self._find_days_off())], timeout=left)

    async def _find_days_off(self) -> None:
        engine = self._engine
        async with self._finding:
            self._patience_ends = monotonic() + _PATIENCE_SECONDS
            stamp, sources, old = await self._stamp(), engine.config().holidays, engine.recall(DAYS_OFF)
            if stamp != old.stamp or old.is_outdated:
                self._days_off_pause = _Pause()
            elif not (old.has_failed and self._days_off_pause.is_over(engine.clock.now())):
                return
            found = DaysOff()
            try:
                if sources:
                    years = {"first_year": stamp[0] - YEARS_BACK, "last_year": stamp[0] + YEARS_AHEAD}
                    found = codec.decode(DaysOff, await ask_worker("days_off", sources=sources, **years))
            except Exception as failure:
                log.warning("The days off could not be found: %s", failure)
                self._days_off_pause = self._days_off_pause.doubled(engine.clock.now())
                found = _after_failure(old, sources, failure)
            if found.listed != old.listed:
                await turns.clear_of_rings(engine, len(engine.agenda.alarms))
            # A day off that is declared under a lock would be a way round it.
            guarded = days_off.guarded(engine.agenda, engine.ring, engine.clock.now())
            held = guarded.keys() - engine.recall(DAYS_OFF).days.keys()
            named = days_off.names_by_date(found.listed, engine.recall(MARKS))
            days = {day: name for day, name in named.items() if day not in held}
            engine.remember(DAYS_OFF, replace(found, days=days, stamp=stamp, edition=_EDITION))
            self._adopt()
            engine.reconcile()

    async def _stamp(self) -> list[Any]:
        self._files = tuple(filter(os.path.isabs, self._engine.config().holidays))
        if self._files:
            await self._changes.refresh(*self._files)
        if not (sources := self._engine.config().holidays):
            return []
        stamp: list[Any] = [datetime.fromtimestamp(self._engine.clock.now()).year, *sources]
        known = self._engine.recall(DAYS_OFF).stamp
        if self._changes.is_stalled and known[: len(stamp)] == stamp:
            return known
        return [*stamp, zlib.crc32(self._changes.seen.printed)] if self._files else stamp

    def _adopt(self) -> None:
        known = self._engine.recall(DAYS_OFF)
        days = {} if known.is_outdated else known.days
        self._engine.use_days_off({date.fromisoformat(day): name for day, name in days.items()})

    async def _look(self) -> None:
        """The two jobs run side by side, so that one that fails or hangs does not stop the other."""
        for result in await asyncio.gather(self._tend_days_off(), self._renew_all(), return_exceptions=True):
            if result:
                log.error("The calendars could not be brought up to date", exc_info=result)

    async def _tend_days_off(self) -> None:
        await self._find_days_off()
        await self._announce_skips()

    async def _renew_all(self) -> None:
        if self._renewing.locked():
            return
        async with self._renewing:
            now, pauses = self._engine.clock.now(), self._renewal_pauses
            ending = [alarm for alarm in self._engine.agenda.alarms.values() if _is_running_out(alarm, now)]
            self._renewal_pauses = pauses = {alarm.id: pauses.get(alarm.id, _Pause()) for alarm in ending}
            for alarm in ending:
                if pauses[alarm.id].is_over(now):
                    try:
                        await self._renew(alarm, now)
                    except Exception as failure:
                        log.warning("Alarm %s could not be renewed: %s", alarm.id, failure)
                    # If this has worked, the alarm is no longer running out and its pause is forgotten.
                    pauses[alarm.id] = pauses[alarm.id].doubled(self._engine.clock.now())

    async def _renew(self, alarm: Alarm, now: float) -> None:
        if not isinstance(old := alarm.schedule, Listed):
            return
        renewed = await ask_worker(
            "renew", calendar=old.calendar, start=now - schedule.DAY, before=old.before
        )
        if (current := self._engine.agenda.alarms.get(alarm.id)) and current.schedule == old:
            current = replace(current, schedule=codec.schedule_from_json(renewed))
            self._engine.commit(Change({alarm.id: current}))

    async def _announce_skips(self) -> None:
        """Say the evening before that a day off silences an alarm, since holiday data can be wrong."""
        engine, place = self._engine, self._engine.agenda.place
        now = datetime.fromtimestamp(engine.clock.now(), place.zone)
        lines = {}
        alarms = [alarm for alarm in engine.agenda.alarms.values() if alarm.options.skip_holidays]
        firsts = await turns.collect(next(schedule.owed(alarm, place), None) for alarm in alarms)
        for alarm, first in zip(alarms, firsts, strict=True):
            if first and first.skip_code == "day_off":
                due = datetime.fromtimestamp(first.due, place.zone)
                if now >= datetime.combine(due.date() - timedelta(1), EVENING, place.zone):
                    day = schedule.nominal(first.key, place.zone_of(alarm)).date()
                    lines[f"{alarm.id} {first.key}"] = (
                        f"{words.label(alarm.id, alarm.name)} will not ring {words.moment(due, now)} "
                        f"({first.skipped}). "
                        f"To ring anyway: `alarm holidays working {day}`."
                    )
        if news := [line for key, line in lines.items() if key not in engine.recall(_ANNOUNCED)]:
            engine.remember(_ANNOUNCED, list(lines))
            self._desktop.announce(Notification("Smart Alarm: a day off", "\n".join(news[:5])))


def _after_failure(old: DaysOff, sources: Sequence[str], failure: Exception) -> DaysOff:
    """The last good days stay, unless the user has taken away a source that they came from."""
    is_wanted = all(source in sources for source in old.stamp if isinstance(source, str))
    listed = old.listed if is_wanted and not old.is_outdated else []
    problem = str(failure) if isinstance(failure, Refused) else f"The calendar worker failed ({failure!r})."
    kept = ", and the days off that were found before still count" if listed else ""
    return DaysOff(problems=[f"{problem} It will be tried again{kept}."], has_failed=True, listed=listed)


def _is_running_out(alarm: Alarm, now: float) -> bool:
    listed = None if alarm.followed else alarm.schedule
    return isinstance(listed, Listed) and listed.horizon is not None and listed.horizon - now < _RENEW_WITHIN
