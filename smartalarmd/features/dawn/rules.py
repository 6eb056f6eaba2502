"""Which dawn comes next, and how far it has come."""

from dataclasses import dataclass

from smartalarmd.core.alarms import schedule
from smartalarmd.core.alarms.agenda import Agenda
from smartalarmd.core.battery import Battery
from smartalarmd.core.ring.state import Member
from smartalarmd.core.slot import Slot

# This is when the ring is due whose hook has run, and the one whose dawn the user has closed.
BEGUN: Slot[float | None] = Slot("dawn_begun", float | None, None)
CLOSED: Slot[float | None] = Slot("dawn_closed", float | None, None)


@dataclass(frozen=True)
class Dawn:
    start: float
    ring: Member

    def progress(self, now: float) -> float:
        return min(1, max(0, (now - self.start) / (self.ring.due - self.start)))


def next_dawn(agenda: Agenda) -> Dawn | None:
    """An alarm that was set too late for its whole dawn gets a shorter one, which still begins dark."""
    dawns = (
        Dawn(start, Member(alarm.id, schedule.name_of(alarm, one), one.key, one.due))
        for alarm, one in agenda.next_rings()
        if alarm.options.dawn and (start := max(one.due - alarm.options.dawn, alarm.changed_at)) < one.due
    )
    return min(dawns, key=lambda dawn: dawn.start, default=None)


def is_affordable(dawn: Dawn, battery: Battery | None, now: float) -> bool:
    """A bright screen may draw twice the usual, and must not use up the charge that the ring needs."""
    left = dawn.ring.due - now
    lit = min(left, dawn.ring.due - dawn.start)
    return battery is None or battery.lasts(left + lit, awake=2 * lit)
