"""The occurrences of one event that repeats."""

import copy
from datetime import datetime, timedelta

import recurring_ical_events
from icalendar import Calendar, vDDDLists

from smartalarmd.features.ical.parsing import Component, aware, every, times_a_day


def between(calendar: Component, first: datetime, last: datetime) -> list[Component]:
    """The library matches an exception by its clock time, both in its zone and in UTC.

    With several occurrences a day, that can remove two. So we apply an exception that names one exactly.
    """
    master, *changes = events = calendar.walk("VEVENT")
    rules = every(master, "RRULE")
    is_dense = "RDATE" in master or sum(map(times_a_day, rules)) > 1
    if not is_dense or "RECURRENCE-ID" in master or not (changes or "EXDATE" in master):
        return _expanded(events, first, last)
    (bare := copy.copy(master)).pop("EXDATE", None)
    bare.subcomponents = master.subcomponents
    starts = {
        _instant(one["DTSTART"].dt) for one in _expanded([bare], first - timedelta(1), last + timedelta(1))
    }
    removed = [moment.dt for value in every(master, "EXDATE") for moment in value.dts]
    moved = [
        one
        for one in changes
        if _instant(one["RECURRENCE-ID"].dt) in starts and "RANGE" not in one["RECURRENCE-ID"].params
    ]
    exact = {*map(_instant, removed), *(_instant(one["RECURRENCE-ID"].dt) for one in moved)} & starts - {None}
    for moment in removed:
        if _instant(moment) not in exact:
            bare.add("EXDATE", vDDDLists([moment]), encode=False)
    others = [one for one in changes if not any(one is other for other in moved)]
    rest = _expanded([bare, *others], first, last)
    return [one for one in rest if _instant(one.get("RECURRENCE-ID", one["DTSTART"]).dt) not in exact] + moved


def _expanded(events: list[Component], first: datetime, last: datetime) -> list[Component]:
    calendar: Component = Calendar()
    calendar.subcomponents = events
    return list(recurring_ical_events.of(calendar).between(first, last))


def _instant(moment: object) -> float | None:
    return aware(moment).timestamp() if isinstance(moment, datetime) else None
