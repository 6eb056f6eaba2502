"""What an edit is made against."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import date, datetime, tzinfo

from smartalarmd import messages
from smartalarmd.core.alarms import guards, schedule
from smartalarmd.core.alarms.agenda import Agenda
from smartalarmd.core.alarms.records import Alarm
from smartalarmd.core.ring.state import Ring
from smartalarmd.core.settings import Config
from smartalarmd.messages import Message, sentences, words
from smartalarmd.protocol import Refused
from smartalarmd.text.typed import normalise


@dataclass(frozen=True)
class Snapshot:
    """The engine's state at one instant, and the questions that edits ask about it."""

    agenda: Agenda
    ring: Ring | None
    now: float
    config: Config
    last_id: int

    @property
    def today(self) -> date:
        return datetime.fromtimestamp(self.now, self.agenda.place.zone).date()

    def zone_of(self, alarm: Alarm) -> tzinfo:
        return self.agenda.place.zone_of(alarm)

    def listed(self) -> list[Alarm]:
        """The alarms that the user sees."""
        alarms = self.agenda.alarms.values()
        return [one for one in alarms if not schedule.is_gone(one) or guards.is_ringing(one, self.ring)]

    def find(self, reference: int | str) -> Alarm:
        """The alarm with that id, or else the only one with that name."""
        if found := self.matching(reference, self.listed()):
            return found
        quoted = words.quoted(str(reference))
        raise Refused("alarms.no_such_alarm", quoted=quoted, advice=Message("alarms.see_list"))

    def matching(self, reference: int | str, alarms: list[Alarm]) -> Alarm | None:
        wanted, quoted = normalise(str(reference)), words.quoted(str(reference))
        by_id = [alarm for alarm in alarms if str(alarm.id) == wanted]
        found = by_id or [alarm for alarm in alarms if alarm.name and normalise(alarm.name) == wanted]
        if len(found) > 1:
            ids = [alarm.id for alarm in found]
            raise Refused("alarms.ambiguous_name", quoted=quoted, ids=ids)
        return found[0] if found else None

    def is_on(self, alarm: Alarm) -> bool:
        return guards.is_ringing(alarm, self.ring) or (alarm.enabled and not schedule.is_spent(alarm))

    def has_time_ahead(self, alarm: Alarm) -> bool:
        """A followed calendar always has, since a shift may be added to it."""
        return bool(alarm.followed) or any(schedule.occurrences(alarm, self.now, self.agenda.place))

    def locked(self) -> list[int]:
        alarms, following = self.agenda.alarms.values(), self.agenda.next_occurrence
        return [
            one.id for one in alarms if one.options.lock and guards.is_locked(one, following(one), self.now)
        ]

    def rearmed(self, alarm: Alarm) -> Alarm:
        """The alarm as changed just now, owing nothing from before."""
        alarm = replace(alarm, changed_at=self.now, time_left=None if alarm.enabled else alarm.time_left)
        return schedule.armed(alarm, self.now, self.agenda.place)

    def changeable(self, alarm: Alarm) -> Alarm:
        """The same alarm, unless it is ringing or locked."""
        guards.check_changeable(alarm, self.ring, self.agenda.next_occurrence(alarm), self.now)
        return alarm

    def check_may_weaken(self, alarms: Iterable[Alarm], why: Message) -> None:
        """A change to what these alarms rely on is a change to each of them, so their guards hold."""
        try:
            for alarm in alarms:
                self.changeable(alarm)
        except Refused as refusal:
            raise Refused(sentences([why, refusal.cause]), advice=refusal.advice) from None

    def guarded(self, before: Alarm, after: Alarm) -> Alarm:
        """The alarm after a change. A lock allows one that only makes it stricter, and then holds on."""
        was = self.agenda.next_occurrence(before)
        if was and guards.is_locked(before, was, self.now) and not guards.is_ringing(before, self.ring):
            will = next(schedule.unskipped(after, self.agenda.place), None)
            is_no_later = will and will.due <= was.due
            is_same_rule = guards.keeps_its_days(before.schedule, after.schedule)
            if is_no_later and is_same_rule and guards.is_no_easier(before.options, after.options):
                return replace(after, changed_at=min(before.changed_at, after.changed_at))
        self.changeable(before)
        return after

    def without_clash(self, alarm: Alarm) -> Alarm:
        """The same alarm, unless another rings at one of its instants."""
        if clash := self.agenda.clash(alarm):
            other, instant = clash
            when = messages.moment(instant, self.now, self.agenda.place.zone)
            who = other.label
            raise Refused("alarms.clash", who=who, when=when)
        return alarm
