"""Keeps imported events that never end supplied with rings."""

import asyncio
import logging
from dataclasses import replace

from smartalarmd.core.alarms import schedule
from smartalarmd.core.alarms.change import Change
from smartalarmd.core.alarms.records import Alarm, Listed
from smartalarmd.platform import jobs, process
from smartalarmd.runtime.back_off import BackOff
from smartalarmd.runtime.engine import Engine, Update
from smartalarmd.storage import codec

log = logging.getLogger(__name__)

WORKER_SECONDS = 120
_RENEW_WITHIN = 7 * schedule.DAY
_LOOK_SECONDS = 50


class Renewer:
    """It looks about once a minute for events whose rings are running out."""

    def __init__(self, engine: Engine) -> None:
        self._engine, self._renewing = engine, asyncio.Lock()
        self._looked_at, self._revision = 0.0, -1
        self._back_offs: dict[int, BackOff] = {}

    def observe(self, update: Update) -> None:
        if abs(update.now - self._looked_at) > _LOOK_SECONDS or self._engine.revision != self._revision:
            self._looked_at, self._revision = update.now, self._engine.revision
            process.in_background(self.look())

    async def look(self) -> None:
        if self._renewing.locked():
            return
        async with self._renewing:
            now, waits = self._engine.clock.now(), self._back_offs
            ending = [alarm for alarm in self._engine.agenda.alarms.values() if _is_running_out(alarm, now)]
            self._back_offs = waits = {alarm.id: waits.get(alarm.id, BackOff()) for alarm in ending}
            for alarm in ending:
                if waits[alarm.id].is_over(now):
                    try:
                        await self._renew(alarm, now)
                    except Exception as failure:
                        log.warning("Alarm %s could not be renewed: %s", alarm.id, failure)
                    # If this has worked, the alarm is no longer running out and its wait is forgotten.
                    waits[alarm.id] = waits[alarm.id].doubled(self._engine.clock.now())

    async def _renew(self, alarm: Alarm, now: float) -> None:
        if not isinstance(old := alarm.schedule, Listed):
            return
        job, start = f"{__package__}.reading:renew", now - schedule.DAY
        renewed = await jobs.run(job, WORKER_SECONDS, calendar=old.calendar, start=start, before=old.before)
        if (current := self._engine.agenda.alarms.get(alarm.id)) and current.schedule == old:
            current = replace(current, schedule=codec.schedule_from_json(renewed))
            self._engine.commit(Change({alarm.id: current}))


def _is_running_out(alarm: Alarm, now: float) -> bool:
    listed = None if alarm.followed else alarm.schedule
    return isinstance(listed, Listed) and listed.horizon is not None and listed.horizon - now < _RENEW_WITHIN
