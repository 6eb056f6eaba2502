"""Which ring the night ends with, and when to speak of it."""

from smartalarmd.core.alarms.agenda import Agenda
from smartalarmd.core.alarms.records import Alarm
from smartalarmd.core.alarms.schedule import HOUR, Occurrence
from smartalarmd.core.slot import Slot

EARLY_HOURS = 2 * HOUR
# This is when the ring is due whose bedtime is still to be told.
AWAITED: Slot[float | None] = Slot("bedtime", float | None, None)


def next_morning(agenda: Agenda) -> tuple[Alarm, Occurrence] | None:
    rings = (ring for ring in agenda.next_rings() if not (ring[0].timer or ring[0].nap))
    return min(rings, key=lambda ring: ring[1].due, default=None)


def bedtime_step(awaited: float | None, due: float, goal: float, now: float) -> tuple[float | None, bool]:
    """What is awaited from now on, and whether it is bedtime.

    A ring that came next only after its bedtime, as a second alarm does, has none.
    A machine that was asleep at bedtime still tells it when it wakes, unless half of the night is over.
    """
    if now < due - goal:
        return due, False
    return None, awaited == due and now < due - goal / 2
