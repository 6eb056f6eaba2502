"""Alarms as calendar events, each with an audio reminder at its start."""

import functools
import itertools
import zoneinfo
from datetime import UTC, date, datetime, time, timedelta, tzinfo

from icalendar import Alarm as Reminder
from icalendar import Calendar, Event

from smartalarmd import __version__
from smartalarmd.core.alarms import rescheduling, schedule
from smartalarmd.core.alarms.records import Alarm, Cycle, Once
from smartalarmd.core.alarms.schedule import Place
from smartalarmd.features.exchange.rules import calendar_uid
from smartalarmd.features.ical.events import AHEAD
from smartalarmd.features.ical.parsing import Component
from smartalarmd.messages import words
from smartalarmd.platform.zone import local_zone
from smartalarmd.protocol import Json
from smartalarmd.storage.codec import alarm_from_json

_SHORTEST_MONTH = 28
_zone_names = functools.cache(lambda: zoneinfo.available_timezones() - {"localtime"})


def write(alarms: list[Json], days_off: dict[str, str], now: float) -> str:
    place = Place(local_zone(), {date.fromisoformat(day): name for day, name in days_off.items()})
    calendar: Component = Calendar()
    calendar.add("PRODID", f"-//Smart Alarm//{__version__}//EN")
    calendar.add("VERSION", "2.0")
    for alarm in map(alarm_from_json, alarms):
        for number, times in enumerate(_series(alarm, place)):
            calendar.add_component(_event(alarm, number, times, now))
    calendar.add_missing_timezones(first_date=date.fromtimestamp(now) - timedelta(366))
    return str(calendar.to_ical().decode())


def _event(alarm: Alarm, number: int, times: Json, now: float) -> Component:
    event: Component = Event()
    event.add("UID", calendar_uid(alarm.uid, number))
    event.add("DTSTAMP", datetime.fromtimestamp(int(now), UTC))
    event.add("SUMMARY", alarm.name or f"Alarm {alarm.id}")
    for name, value in times.items():
        if value:
            event.add(name, value)
    reminder: Component = Reminder()
    reminder.add("ACTION", "AUDIO")
    reminder.add("TRIGGER", timedelta())
    event.add_component(reminder)
    return event


def _series(alarm: Alarm, place: Place) -> list[Json]:
    """Return the times of the alarm's events. No single rule gives a cycle, so each day gets an event."""
    if (first := next(schedule.unskipped(alarm, place), None)) is None:
        return []
    zone, rule = place.zone_of(alarm), alarm.schedule
    # A reader may take a time with no zone for UTC, and would then shift it when the clocks change.
    # Only a zone that has no name is left out.
    named: tzinfo | None = zone if getattr(zone, "key", None) in _zone_names() else None
    if isinstance(rule, Once) and not alarm.moves:
        return [{"DTSTART": rule.local.replace(tzinfo=named)}]
    if not isinstance(rule, Cycle):
        start, *rest = (datetime.fromtimestamp(ring.due, UTC) for ring in schedule.unskipped(alarm, place))
        return [{"DTSTART": start, "RDATE": rest}]

    # Look a whole turn past the last exception, so that every day of a cycle has a start.
    exceptional = [schedule.nominal(key, zone).date() for key in (*alarm.skips, *alarm.moves)]
    exceptional += (pause.until for pause in alarm.pauses)
    exceptional += place.days_off if alarm.options.skip_holidays else ()
    last = datetime.combine(max(exceptional, default=date(1970, 1, 1)), time(), zone).timestamp()
    turn = (31 * rule.months or len(rule.days)) * schedule.DAY
    horizon = max(first.due, last, *schedule.moved_instants(alarm, place)) + AHEAD.total_seconds() + turn
    ahead = list(
        itertools.takewhile(lambda o: o.due < horizon, schedule.occurrences(alarm, first.due - 1, place))
    )
    moved = [
        {"DTSTART": datetime.fromtimestamp(o.due, UTC)}
        for o in ahead
        if o.key in alarm.moves and not o.skipped
    ]
    left_out = {*alarm.moves, *(o.key for o in ahead if o.skipped)}
    groups: dict[int, list[str]] = {}
    for key in sorted({o.key for o in ahead} | left_out):
        position = (datetime.fromisoformat(key).date() - rule.anchor).days % len(rule.days)
        groups.setdefault(position if rule.name else 0, []).append(key)

    series = []
    for keys in groups.values():
        times = {key: datetime.fromisoformat(key).replace(tzinfo=named) for key in keys}
        if kept := [key for key in keys if key not in left_out]:
            exceptions = [times[key] for key in keys if key in left_out and key > kept[0]]
            series.append({"DTSTART": times[kept[0]], "RRULE": _recurrence(rule), "EXDATE": exceptions})
    return series + moved


def _recurrence(rule: Cycle) -> Json:
    if not rule.name:
        weekdays = [words.DAYS[number][:2].upper() for number in sorted(rescheduling.weekdays(rule))]
        return {"FREQ": "WEEKLY", "BYDAY": weekdays}
    if not rule.months:
        return {"FREQ": "DAILY", "INTERVAL": len(rule.days)}
    recurrence: Json = {"FREQ": "MONTHLY", "INTERVAL": rule.months}
    if rule.nth:
        return recurrence | {"BYDAY": f"{rule.nth}{words.DAYS[rule.weekday][:2].upper()}"}
    if rule.months % 12 == 0:
        recurrence = {"FREQ": "YEARLY", "INTERVAL": rule.months // 12, "BYMONTH": rule.anchor.month}
    if rule.anchor.day > _SHORTEST_MONTH:
        # iCalendar leaves out a month that lacks the day, so ask for the last of these days that it has.
        recurrence |= {"BYMONTHDAY": list(range(_SHORTEST_MONTH, rule.anchor.day + 1)), "BYSETPOS": -1}
    return recurrence
