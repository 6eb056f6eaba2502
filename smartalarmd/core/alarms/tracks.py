"""Which track of a folder or a playlist an occurrence starts with."""

from bisect import bisect_left
from datetime import UTC

from smartalarmd.core.alarms.records import Alarm, Cycle, Listed
from smartalarmd.core.alarms.schedule import DAY, Occurrence, months_between, nominal


def track_number(alarm: Alarm, occurrence: Occurrence) -> int:
    """It rises by one with each occurrence. A count of days would give a weekly alarm one track of seven."""
    match alarm.schedule:
        case Cycle(_, anchor, months=months) if months:
            return alarm.id + months_between(anchor, nominal(occurrence.key, UTC)) // months
        case Cycle(_, anchor, days):
            cycles, day = divmod((nominal(occurrence.key, UTC).date() - anchor).days, len(days))
            return alarm.id + cycles * sum(days) + sum(days[:day])
        case Listed(instants):
            dropped = alarm.followed.rings_before if alarm.followed else 0
            return alarm.id + dropped + bisect_left(instants, occurrence.due)
        case _:
            return int(occurrence.due // DAY)
