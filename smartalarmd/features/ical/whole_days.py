"""Which days an event fills. Many programs write an all-day event with times."""

from datetime import date, datetime, time, timedelta

from smartalarmd.features.ical.parsing import ALL_DAY, Component
from smartalarmd.platform.zone import local_zone

_NEARLY_A_DAY = timedelta(hours=22)  # A day is shorter when the clocks go forward.


def is_all_day(event: Component) -> bool:
    start = event["DTSTART"].dt
    if not isinstance(start, datetime) or ALL_DAY in event:
        return True
    end = event["DTEND"].dt if "DTEND" in event else None
    if isinstance(end, datetime) and end.tzinfo is start.tzinfo and end - start < _NEARLY_A_DAY:
        return False  # This is nearly every event, and it is quick to tell.
    return bool((days := whole_days(event)) and days[2])


def whole_days(event: Component) -> tuple[date, date, bool] | None:
    """The first day that the event fills, the day after the last, and whether it has no other hours."""
    if "DTSTART" not in event:
        return None
    start = event["DTSTART"].dt
    length = event["DURATION"].dt if "DURATION" in event else timedelta()
    end = event["DTEND"].dt if "DTEND" in event else start + length
    if not isinstance(start, datetime):
        return start, max(date(end.year, end.month, end.day), start + timedelta(1)), True
    if not isinstance(end, datetime):
        end = datetime.combine(end, time(), start.tzinfo)
    # Some programs end a day at 23:59, and some write the local midnight in UTC.
    for zone in (start.tzinfo, local_zone()):
        begins, ends = (one.astimezone(zone) if one.tzinfo and zone else one for one in (start, end))
        after = (ends + timedelta(minutes=1)).date()
        is_at_midnight = ends.time() == time() or ends.date() < after
        if begins.time() == time() and is_at_midnight and begins.date() < after:
            return begins.date(), after, True
    first = begins.date() + timedelta(begins.time() != time())
    return (first, after, False) if first < after else None
