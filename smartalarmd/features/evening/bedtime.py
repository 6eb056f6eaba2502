"""Says goodnight: when it rings, whether it will be heard, and what to do now."""

from smartalarmd import messages, platform
from smartalarmd.core.alarms import schedule
from smartalarmd.core.alarms.records import Alarm
from smartalarmd.core.ring.desired import Notification
from smartalarmd.core.ring.state import Member
from smartalarmd.features.evening import rules
from smartalarmd.messages import Message, sentences
from smartalarmd.messages.language import tr
from smartalarmd.platform.process import in_background
from smartalarmd.runtime.engine import Update
from smartalarmd.runtime.feature import Host
from smartalarmd.runtime.reminder import Reminder


class Bedtime:
    def __init__(self, host: Host) -> None:
        self._host, self._reminder = host, Reminder(host.engine)

    def observe(self, update: Update) -> None:
        engine = self._host.engine
        if not ((goal := engine.config().sleep_goal) and (morning := rules.next_morning(engine.agenda))):
            engine.remember(rules.AWAITED, None)
            return
        alarm, occurrence = morning
        awaited, is_now = rules.bedtime_step(engine.recall(rules.AWAITED), occurrence.due, goal, update.now)
        engine.remember(rules.AWAITED, awaited)
        self._reminder.set(occurrence.due - goal)
        if is_now:
            ring = Member(alarm.id, schedule.name_of(alarm, occurrence), occurrence.key, occurrence.due)
            self._host.run_hook("on_bedtime", ring)
            in_background(self._announce(alarm, ring))

    async def _announce(self, alarm: Alarm, ring: Member) -> None:
        host, power = self._host, platform.power(self._host.session.for_sound)
        threats = [one for one in await host.threats(alarm) if one["severity"] != "note"]
        advice = [sentences([one["detail"], one["fix"]]) for one in threats]
        if await power.battery() and not any(one["check"] == "battery" for one in threats):
            advice.append(Message("evening.plug_in"))
        if is_shut := await power.is_lid_shut():
            advice.append(Message("evening.open_lid"))
        if any(one["fatal"] for one in threats):
            answer = Message("evening.silent")
        else:
            answer = Message("evening.at_risk") if threats or is_shut else Message("evening.ready")
        now = host.engine.clock.now()
        when = messages.moment(ring.due, now, host.engine.agenda.place.zone)
        rings = Message(
            "evening.rings", who=messages.label(ring.alarm, ring.name), when=when, left=ring.due - now
        )
        body = "\n".join(line.for_window() for line in (rings, answer, *advice))
        host.announce(Notification(tr("Smart Alarm: time for bed"), body, is_quiet=not (threats or is_shut)))
