"""Offers the early game to whoever uses the machine shortly before a ring."""

import math

from smartalarmd import messages, platform
from smartalarmd.core.alarms import schedule
from smartalarmd.core.alarms.records import Alarm
from smartalarmd.core.ring.desired import Notification
from smartalarmd.desktop.notifications import Notifications
from smartalarmd.features.evening import rules
from smartalarmd.messages import Message
from smartalarmd.messages.language import tr
from smartalarmd.options.kinds import NO_GAME
from smartalarmd.platform.interface.power import HOLD_FROM
from smartalarmd.platform.process import in_background
from smartalarmd.runtime.engine import Update
from smartalarmd.runtime.feature import Host
from smartalarmd.runtime.reminder import Reminder
from smartalarmd.runtime.scheduler import TICK

# Whoever has just set the alarm is at the machine, and yet wants it to ring.
_AFTER_SETTING = 30
_OFFERED_SECONDS = 600


class EarlyOffer:
    """It looks at each tick of the engine, and makes one offer for a ring."""

    def __init__(self, host: Host) -> None:
        self._engine, self._session = host.engine, host.session
        self._notifications, self._reminder = Notifications(host.session, self._act), Reminder(host.engine)
        self._looked_at = -math.inf
        self._offered: tuple[int, float] | None = None  # This is the alarm's id, and when it is due.
        self._withdraw_at = 0.0

    def observe(self, update: Update) -> None:
        engine, now = self._engine, update.now
        is_near = update.next_due is not None and update.next_due - now <= rules.EARLY_HOURS
        morning = (
            rules.next_morning(engine.agenda) if is_near and not (engine.ring or engine.coming) else None
        )
        ring = morning and (morning[0].id, morning[1].due)
        if ring != self._offered or now >= self._withdraw_at:
            self._notifications.want(None)
        if not morning or ring == self._offered or morning[0].options.game == NO_GAME:
            return
        alarm, occurrence = morning
        since = max(alarm.changed_at + _AFTER_SETTING, occurrence.due - rules.EARLY_HOURS)
        self._reminder.set(since)
        # In the last minutes we wake the machine and its screen ourselves, which would look like a user.
        if since <= now < occurrence.due - HOLD_FROM and abs(now - self._looked_at) >= TICK - 5:
            self._looked_at = now
            in_background(self._look(alarm, occurrence, min(TICK, now - since + _AFTER_SETTING / 2)))

    async def _look(self, alarm: Alarm, occurrence: schedule.Occurrence, within: float) -> None:
        idle = await platform.session().idle_seconds(await self._session.for_screen())
        if idle is None or idle > within:
            return
        now, who = self._engine.clock.now(), messages.label(alarm.id, schedule.name_of(alarm, occurrence))
        when = messages.moment(occurrence.due, now, self._engine.agenda.place.zone)
        self._offered, self._withdraw_at = (alarm.id, occurrence.due), now + _OFFERED_SECONDS
        body, buttons = Message("evening.offer", who=who, when=when).for_window(), (("play", tr("I am up")),)
        self._notifications.want(Notification(tr("Smart Alarm: up already?"), body, buttons, is_quiet=True))
        self._engine.reconcile()  # The ring may have changed meanwhile.

    def _act(self, action: str) -> None:
        if action == "play" and self._offered:
            self._withdraw_at = 0
            self._engine.play_early(self._offered[0])
