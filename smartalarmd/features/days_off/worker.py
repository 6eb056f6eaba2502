"""The days that the `holidays` setting lists, each judged to be off, working or doubtful."""

import contextlib
import os
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from datetime import date, datetime, timedelta
from pathlib import Path

import recurring_ical_events
from icalendar import Calendar

from smartalarmd.features.days_off import labels, places, regions
from smartalarmd.features.days_off.labels import Verdict
from smartalarmd.features.days_off.rules import Day
from smartalarmd.features.ical import parsing
from smartalarmd.features.ical.parsing import Component
from smartalarmd.features.ical.whole_days import whole_days
from smartalarmd.features.rota.fetching import fetch
from smartalarmd.messages import Message, words
from smartalarmd.protocol import Json, Refused
from smartalarmd.storage.textfile import decode, read_text
from smartalarmd.text.calendars import read_source, shown_source

_UNSAID: Verdict = ("doubtful", Message("days_off.unsaid"))
_NO_LEAVE: Verdict = ("doubtful", Message("days_off.no_leave"))
_TIMED: Verdict = ("doubtful", Message("days_off.timed"))
_TENTATIVE: Verdict = ("doubtful", Message("days_off.tentative"))
_FEW_NAMES = 3
_LONGEST_NAME = 80
_MOST_PROBLEMS = 5


def find(sources: list[str], first_year: int, last_year: int) -> Json:
    """A source that cannot be read gives no days off, so the alarm rings."""
    years = range(first_year, last_year + 1)
    days: list[Day] = []
    problems: list[Message] = []
    notes: list[Message] = []
    unreached = []
    for source in sources:
        try:
            if "://" in source:
                unreached.append(shown := shown_source(read_source(source)))
                days += _from_calendar(_download(source, shown), shown, years, problems)
                unreached.pop()
            elif os.path.isabs(source):
                days += _from_calendar(read_text(source), source, years, problems)
            else:
                days += regions.days(source, years)
                notes += filter(None, [places.note_on_regions(source)])
        except Refused as problem:
            problems.append(problem.message)
    if (more := len(problems) - _MOST_PROBLEMS) > 0:
        problems[_MOST_PROBLEMS:] = [Message("days_off.more_problems", count=more)]
    return {
        "listed": list(_with_make_up_days(days)),
        "problems": problems,
        "notes": notes,
        "unreached": unreached,
    }


def _download(address: str, shown: str) -> str:
    try:
        return decode((fetch(read_source(address), ()).files or {})[""], shown)
    except Refused as refusal:
        raise Refused("days_off.unreached", source=shown, cause=refusal.cause) from None


def _with_make_up_days(days: list[Day]) -> Iterator[Day]:
    """A make-up working day outweighs its own file and the library, but not leave in another file."""
    worked = {day.date: day.source for day in days if (day.state, day.reason) == labels.MAKE_UP}
    for day in dict.fromkeys(days):
        is_worked = day.date in worked and (worked[day.date] == day.source or "/" not in day.source)
        yield replace(day, state="working", reason=labels.MAKE_UP[1]) if is_worked else day


def _from_calendar(text: str, path: str, years: range, problems: list[Message]) -> list[Day]:
    first, last = date(years[0], 1, 1), date(years[-1], 12, 31)
    days = []
    for calendar in parsing.parse(text, path, problems):
        spans = [
            (event, *span)
            for event in _occurrences(calendar, first, last + timedelta(1), path, problems)
            if str(event.get("STATUS", "")).upper() != "CANCELLED" and (span := whole_days(event))
        ]
        judge = _Judge(calendar, path, years)
        for event, start, end, is_exact in spans:
            name = parsing.title(event)[:_LONGEST_NAME] or "a day off"
            for number in range(max(first, start).toordinal(), min(last.toordinal() + 1, end.toordinal())):
                day = date.fromordinal(number)
                days.append(Day(day, name, path, *(judge.verdict(event, day) if is_exact else _TIMED)))
    return days


def _occurrences(
    calendar: Component, first: date, end: date, path: str, problems: list[Message]
) -> Iterator[Component]:
    """Each event is followed alone, so a broken one costs only itself and a shared UID hides none."""
    masters, changes = [], defaultdict(list)
    for event in calendar.walk("VEVENT"):
        if "RECURRENCE-ID" in event:
            changes[str(event.get("UID"))].append(event)
        else:
            masters.append(event)
    groups = [[master, *changes.pop(str(master.get("UID")), [])] for master in masters]
    for group in (*groups, *changes.values()):
        alone: Component = Calendar()
        alone.subcomponents = group
        try:
            with parsing.expanding(
                Message("days_off.event_of_file", path=path, title=words.quoted(parsing.title(group[0])))
            ):
                is_brief = not any(map(whole_days, group))
                found = [] if is_brief else recurring_ical_events.of(alone).between(first, end)
        except Refused as problem:
            problems.append(problem.message)
        else:
            yield from found


class _Judge:
    """A day is off only with proof: its own label or title, or the name of a calendar of leave."""

    def __init__(self, calendar: Component, path: str, years: range) -> None:
        self._is_of_leave = labels.names_leave(str(calendar.get("X-WR-CALNAME") or Path(path).stem))
        # A chore comes round every week or month, and leave does not.
        rules = ((event, rule) for event in calendar.walk("VEVENT") for rule in parsing.every(event, "RRULE"))
        self._repeating = {parsing.title(event) for event, rule in rules if rule["FREQ"] != ["YEARLY"]}
        events = [event for event in calendar.walk("VEVENT") if "DTSTART" in event]
        self._national = labels.national_label(events)
        region = str(calendar.get("X-APPLE-REGION", "")).strip()
        self._public: set[date] = set()
        if region:
            with contextlib.suppress(Refused):  # With no region to ask, the days stay doubtful.
                self._public = {day.date for day in regions.days(region, years) if day.state == "off"}
        self._is_published = bool(region or self._national) or self._looks_published(calendar, events)

    def verdict(self, event: Component, day: date) -> Verdict:
        if str(event.get("STATUS", "")).upper() == "TENTATIVE":
            return _TENTATIVE
        if said := labels.of(event, self._national):
            return said
        if day in self._public or labels.is_leave(event):
            return labels.OFF
        if self._is_published:
            return _UNSAID
        is_odd = labels.is_no_leave(event) or parsing.title(event) in self._repeating
        return labels.OFF if self._is_of_leave and not is_odd else _NO_LEAVE

    def _looks_published(self, calendar: Component, events: list[Component]) -> bool:
        """It has several named single days, and New Year, Christmas or talk of holidays among them."""
        single = [
            event
            for event in events
            if not isinstance(event["DTSTART"].dt, datetime) and not labels.is_leave(event)
        ]
        if len(set(map(parsing.title, single))) < _FEW_NAMES:
            return False
        starts = {(event["DTSTART"].dt.month, event["DTSTART"].dt.day) for event in single}
        return (
            bool(starts & {(1, 1), (12, 25)})
            or labels.speaks_of_holidays(calendar, single)
            or any(labels.of(event, None) for event in single)
        )
