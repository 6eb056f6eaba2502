"""Keeps the days off current, through a worker that holds the heavy libraries."""

import asyncio
import logging
import os
import zlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from datetime import date, datetime, time, timedelta
from time import monotonic
from typing import Any

from smartalarmd.core.alarms import schedule
from smartalarmd.core.ring.desired import Notification
from smartalarmd.core.slot import Slot
from smartalarmd.faults import contained
from smartalarmd.features.days_off import rules
from smartalarmd.features.days_off.rules import MARKS, Day
from smartalarmd.messages import Message, sentences, words
from smartalarmd.messages.language import tr
from smartalarmd.platform import jobs, process
from smartalarmd.protocol import Refused
from smartalarmd.runtime import turns
from smartalarmd.runtime.back_off import BackOff
from smartalarmd.runtime.engine import Engine, Update
from smartalarmd.runtime.lookout import Lookout
from smartalarmd.storage import codec

log = logging.getLogger(__name__)

YEARS_BACK, YEARS_AHEAD = 1, 10
EVENING = time(18)
WORKER_SECONDS = 120
# A request waits this long for new days off, and then goes on with the old ones.
_PATIENCE_SECONDS = 10
_LOOK_SECONDS = 50
_DOWNLOAD_SECONDS = 6 * 3600
# Raise this when sources are judged in a new way, so that the stored days are worked out afresh.
_EDITION = 2


@dataclass(frozen=True)
class DaysOff:
    """The name of each day off by its ISO date. `stamp` changes whenever their sources do.

    `listed` is what the sources say, and `days` is what holds after the user's marks and the locks.
    If the worker `has_failed` for that stamp, the days are the last good ones.
    """

    days: dict[str, str] = field(default_factory=dict)
    problems: list[Message] = field(default_factory=list)
    stamp: list[int | str] = field(default_factory=list)
    has_failed: bool = False
    listed: list[Day] = field(default_factory=list)
    edition: int = 0
    notes: list[Message] = field(default_factory=list)

    @property
    def is_outdated(self) -> bool:
        """Whether another version worked these out. It may have taken working days for days off."""
        return bool(self.stamp) and self.edition != _EDITION


DAYS_OFF = Slot("days_off", DaysOff, DaysOff())
_ANNOUNCED: Slot[list[str]] = Slot("announced", list[str], [])


class DayFinder:
    """It looks about once a minute at whether the sources have changed."""

    def __init__(self, engine: Engine, announce: Callable[[Notification], None]) -> None:
        self._engine, self._announce = engine, announce
        self._finding = asyncio.Lock()
        self._looked_at, self._revision = 0.0, -1
        self._days_off_pause = BackOff()
        self._files: tuple[str, ...] = ()
        self._changes = Lookout('exec cksum "$@"')
        self._patience_ends = 0.0
        self._adopt()

    def problems(self) -> list[Message]:
        stalled = Message("days_off.stalled", files=self._files)
        return [
            *self._engine.recall(DAYS_OFF).problems,
            *[stalled] * bool(self._files and self._changes.is_stalled),
        ]

    def observe(self, update: Update) -> None:
        if abs(update.now - self._looked_at) > _LOOK_SECONDS or self._engine.revision != self._revision:
            self._looked_at, self._revision = update.now, self._engine.revision
            process.in_background(self.look())

    async def catch_up(self) -> None:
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
                self._days_off_pause = BackOff()
            elif not (old.has_failed and self._days_off_pause.is_over(engine.clock.now())):
                return
            found = DaysOff()
            try:
                if sources:
                    years = {"first_year": stamp[0] - YEARS_BACK, "last_year": stamp[0] + YEARS_AHEAD}
                    listed = await jobs.run(
                        f"{__package__}.worker:find", WORKER_SECONDS, sources=sources, **years
                    )
                    found = codec.decode(DaysOff, listed)
                    if unreached := listed["unreached"]:  # A laptop is often offline, which ends no holiday.
                        kept = [day for day in old.listed if day.source in unreached]
                        found = replace(found, listed=found.listed + kept, has_failed=True)
                        self._days_off_pause = self._days_off_pause.doubled(engine.clock.now())
            except Exception as failure:
                log.warning("The days off could not be found: %s", failure)
                self._days_off_pause = self._days_off_pause.doubled(engine.clock.now())
                found = _after_failure(old, sources, failure)
            if found.listed != old.listed:
                await turns.clear_of_rings(engine, len(engine.agenda.alarms))
            # A day off that is declared under a lock would be a way round it.
            guarded = rules.guarded(engine.agenda, engine.ring, engine.clock.now())
            held = guarded.keys() - engine.recall(DAYS_OFF).days.keys()
            named = rules.names_by_date(found.listed, engine.recall(MARKS))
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
        if any("://" in source for source in sources):
            stamp.append(int(self._engine.clock.now() // _DOWNLOAD_SECONDS))
        known = self._engine.recall(DAYS_OFF).stamp
        if self._changes.is_stalled and known[: len(stamp)] == stamp:
            return known
        return [*stamp, zlib.crc32(self._changes.seen.printed)] if self._files else stamp

    def _adopt(self) -> None:
        known = self._engine.recall(DAYS_OFF)
        days = {} if known.is_outdated else known.days
        self._engine.use_days_off({date.fromisoformat(day): name for day, name in days.items()})

    async def look(self) -> None:
        with contained("Bringing the days off up to date"):
            await self._find_days_off()
            await self._announce_skips()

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
                    lines[f"{alarm.id} {first.key}"] = tr(
                        "{who} will not ring {when} ({why}). To ring anyway: `alarm holidays working {day}`.",
                        who=alarm.label,
                        when=words.moment(due, now),
                        why=first.skipped,
                        day=day,
                    )
        if news := [line for key, line in lines.items() if key not in engine.recall(_ANNOUNCED)]:
            engine.remember(_ANNOUNCED, list(lines))
            self._announce(Notification(tr("Smart Alarm: a day off"), "\n".join(news[:5])))


def _after_failure(old: DaysOff, sources: Sequence[str], failure: Exception) -> DaysOff:
    """The last good days stay, unless the user has taken away a source that they came from."""
    is_wanted = all(source in sources for source in old.stamp if isinstance(source, str))
    listed = old.listed if is_wanted and not old.is_outdated else []
    problem = (
        failure.message
        if isinstance(failure, Refused)
        else Message("service.worker_failed", failure=repr(failure))
    )
    then = Message("days_off.old_days_count") if listed else Message("days_off.tried_again")
    return DaysOff(problems=[sentences([problem, then])], has_failed=True, listed=listed)
