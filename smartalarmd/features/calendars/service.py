"""When followed calendars are read. It has no timer, and acts when the engine looks at the clock."""

import asyncio
import logging
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from datetime import datetime, time

from smartalarmd.core.alarms.change import Change
from smartalarmd.core.alarms.records import Alarm
from smartalarmd.core.alarms.schedule import HOUR
from smartalarmd.core.ring.desired import Notification
from smartalarmd.core.slot import Slot
from smartalarmd.features.calendars import news as rota_news
from smartalarmd.features.calendars import rules
from smartalarmd.features.calendars.rules import Reading
from smartalarmd.messages import Message
from smartalarmd.messages.language import tr
from smartalarmd.platform import jobs, process
from smartalarmd.protocol import Refused
from smartalarmd.runtime.engine import Engine, Update
from smartalarmd.runtime.scheduler import TICK
from smartalarmd.storage import codec

log = logging.getLogger(__name__)

REFRESH_SECONDS = 15 * 60
LAST_LOOK_SECONDS = 10 * 60
WORKER_SECONDS = 120
_MOST_WORKERS = 3  # Each takes about 45 MiB.
_FIRST_RETRY_SECONDS = 20
# No worker starts by itself this close to a ring, so that the player has the processor.
_CLEAR_OF_RING = 15
_EVENING = time(18)
_WORTH_A_WARNING = HOUR
# Before a ring that is this near, the health checks give the evening's warning.
_CHECKED_ANYWAY = 18 * HOUR
_WARNED_ON = Slot("calendars_warned_on", str, "")


@dataclass
class _Tries:
    """One calendar's reads. They take turns, so that an older one cannot overwrite a newer one."""

    last: float | None = None
    failures: int = 0
    turn: asyncio.Lock = field(default_factory=asyncio.Lock)


class Follower:
    """It brings each followed calendar's alarm in line with its source."""

    def __init__(self, engine: Engine, announce: Callable[[Notification], None]) -> None:
        self._engine, self._announce = engine, announce
        self._tries: dict[int, _Tries] = {}
        self._workers = asyncio.Semaphore(_MOST_WORKERS)
        self._revision, self._looked_at = -1, engine.clock.now()

    def observe(self, update: Update) -> None:
        engine, now = self._engine, update.now
        if engine.revision != self._revision:
            self._revision = engine.revision
            ids = (alarm.id for alarm in engine.agenda.alarms.values() if alarm.followed)
            self._tries = {alarm_id: self._tries.get(alarm_id) or _Tries() for alarm_id in ids}
        # The engine looks at every tick, so a longer gap is a resume or a step of the clock.
        has_resumed, self._looked_at = not 0 <= now - self._looked_at < 2 * TICK, now
        is_clear = update.next_due is None or update.next_due - now > _CLEAR_OF_RING
        for alarm_id, tries in self._tries.items():
            if has_resumed:
                tries.last, tries.failures = None, 0
            alarm = engine.agenda.alarms.get(alarm_id)  # The disk may have refused to add it.
            if alarm and is_clear and self._is_due(alarm, tries, now):
                tries.last = now
                process.in_background(self.refresh(alarm_id))

    def _is_due(self, alarm: Alarm, tries: _Tries, now: float) -> bool:
        if not alarm.enabled or tries.turn.locked():
            return False
        if tries.last is None:
            return True
        ring = self._engine.agenda.next_occurrence(alarm)
        if ring and tries.last < ring.due - LAST_LOOK_SECONDS <= now:
            return True
        pause = _FIRST_RETRY_SECONDS << (tries.failures - 1) if tries.failures else REFRESH_SECONDS
        return now - tries.last >= min(pause, REFRESH_SECONDS)

    def note_read(self, alarm_id: int) -> None:
        """A calendar that is about to be added has just been read."""
        self._tries[alarm_id] = _Tries(self._engine.clock.now())

    async def read(self, alarm: Alarm) -> Reading:
        assert alarm.followed
        now, place = self._engine.clock.now(), self._engine.agenda.place
        found = await jobs.run(
            f"{__package__}.worker:read",
            WORKER_SECONDS,
            source=alarm.followed.source,
            filters=alarm.followed.filters,
            known=rules.known_version(alarm, now, place),
            now=now,
            zone=str(place.zone_of(alarm)),
        )
        reading: Reading = codec.decode(Reading, found)
        return reading

    def turn(self, alarm_id: int) -> asyncio.Lock:
        """An edit holds this, so that no read that began with the old choices ends after it."""
        return self._tries.setdefault(alarm_id, _Tries()).turn

    async def refresh(self, alarm_id: int, accepts_loss: bool = False) -> None:
        """Read the source now. A failure is kept as the calendar's problem, and its rings stay."""
        engine, tries = self._engine, self._tries.setdefault(alarm_id, _Tries())
        async with tries.turn, self._workers:
            if not (alarm := engine.agenda.alarms.get(alarm_id)):
                return
            tries.last = engine.clock.now()
            outcome: Reading | Refused
            try:
                outcome = await self.read(rules.unversioned(alarm) if accepts_loss else alarm)
            except Refused as refusal:
                outcome = refusal
            engine.reconcile()  # What has come due meanwhile rings before its shift can be taken away.
            asked, alarm = alarm.followed, engine.agenda.alarms.get(alarm_id)
            if alarm and alarm.followed and asked and alarm.followed.filters == asked.filters:
                has_failed = isinstance(outcome, Refused) or outcome.problem
                tries.failures = tries.failures + 1 if has_failed else 0
                self._take(alarm, outcome, accepts_loss)

    def _take(self, old: Alarm, outcome: Reading | Refused, accepts_loss: bool) -> None:
        engine, now, place = self._engine, self._engine.clock.now(), self._engine.agenda.place
        if isinstance(outcome, Refused):
            new = rules.failed(old, outcome.cause)
        else:
            new = rules.updated(old, outcome, now, place, accepts_loss)
        assert old.followed and new.followed
        if new.followed.problem != old.followed.problem:
            log.warning("Calendar %s: %s", new.id, new.followed.problem or "It can be read again.")
        end = rota_news.running_out(new, now, place) if engine.agenda.next_occurrence(old) else None
        if end and (is_due := not 0 <= now - new.followed.end_told_at < rota_news.RUNNING_OUT):
            new = replace(new, followed=replace(new.followed, end_told_at=now))
        assert new.followed
        is_new_loss = new.followed.has_lost_shifts and not old.followed.has_lost_shifts
        news = {
            tr("Smart Alarm: your calendar has changed"): rota_news.changes(old, new, now, place),
            tr("Smart Alarm: shifts are missing"): rota_news.trouble(new, now) if is_new_loss else None,
            tr("Smart Alarm: a shift cannot be read"): rota_news.unread(new, old),
            tr("Smart Alarm: a new kind of shift"): None
            if isinstance(outcome, Refused)
            else rota_news.new_kinds(old, outcome),
            tr("Smart Alarm: a calendar is running out"): end if end and is_due else None,
        }
        if new != old:
            engine.keep(Change({new.id: new}))
        for title, text in news.items():
            if text:
                self._announce(Notification(title, str(text)))
        if new.followed.problem and now - (new.followed.read_at or 0) > _WORTH_A_WARNING:
            self._warn_in_the_evening(now)

    def _warn_in_the_evening(self, now: float) -> None:
        """With no ring ahead nothing else would warn, and yet the unread source may have a new shift."""
        engine = self._engine
        here, next_due = datetime.fromtimestamp(now, engine.agenda.place.zone), engine.agenda.next_due()
        if here.time() < _EVENING or (next_due and next_due - now < _CHECKED_ANYWAY):
            return
        if engine.recall(_WARNED_ON) != str(here.date()) and (lines := troubles(engine)):
            engine.remember(_WARNED_ON, str(here.date()))
            self._announce(
                Notification(tr("Smart Alarm: a calendar is out of date"), "\n".join(map(str, lines)))
            )


def troubles(engine: Engine) -> tuple[Message, ...]:
    now, alarms = engine.clock.now(), engine.agenda.alarms.values()
    followed = (alarm for alarm in alarms if alarm.enabled and alarm.followed)
    return tuple(
        text for one in followed for text in (rota_news.trouble(one, now), rota_news.unread(one)) if text
    )
