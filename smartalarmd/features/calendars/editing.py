"""A followed calendar after the user has changed its source, its filters or its rules."""

from dataclasses import replace
from datetime import date, datetime, tzinfo

from smartalarmd.core.alarms import schedule
from smartalarmd.core.alarms.records import Alarm, At, Shift
from smartalarmd.core.alarms.schedule import Place, key_at
from smartalarmd.features.calendars import rules
from smartalarmd.features.calendars.rules import Reading


def edited(alarm: Alarm, reading: Reading, now: float, place: Place) -> Alarm:
    """`alarm` has the new choices and still the old shifts. A skip or a move stays with its shift."""
    assert alarm.followed
    old, zone = alarm.followed.shifts, place.zone_of(alarm)
    by_start, by_day = (
        {(one.title, one.starts): one for one in reading.shifts},
        {_day_of(one, zone): one for one in reversed(reading.shifts)},
    )
    new_keys: dict[str, str] = {}
    too_late = {}
    for before in old:
        if after := by_start.get((before.title, before.starts)) or by_day.get(_day_of(before, zone)):
            new_keys |= {
                key_at(ring): key_at(max(after.rings)) for ring in before.rings if ring not in after.rings
            }
            if max(after.rings) <= now < max(before.rings):  # It must not be lost to a time that has passed.
                too_late[key_at(max(after.rings))] = At(max(before.rings))
            elif max(before.rings) <= now < max(after.rings) and _was_heard(alarm, before):
                alarm = replace(alarm, skips=alarm.skips | {key_at(max(after.rings)): schedule.WON_EARLY})
    skips = {new_keys.get(key, key): reason for key, reason in alarm.skips.items()}
    moves = too_late | {new_keys.get(key, key): target for key, target in alarm.moves.items()}
    return rules.updated(
        replace(alarm, skips=skips, moves=moves, changed_at=now), reading, now, place, accepts_loss=True
    )


def _day_of(shift: Shift, zone: tzinfo) -> tuple[str, date]:
    """An entry with no hours starts when its rule says, so only its day stays the same."""
    return shift.title, datetime.fromtimestamp(shift.starts, zone).date()


def _was_heard(alarm: Alarm, shift: Shift) -> bool:
    return any(one.heard and one.key in map(key_at, shift.rings) for one in alarm.settled)
