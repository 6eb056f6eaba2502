"""Which days are off, from what the sources list and what the user has marked."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import date

from smartalarmd.core.alarms import guards, schedule
from smartalarmd.core.alarms.agenda import Agenda
from smartalarmd.core.alarms.records import Alarm
from smartalarmd.core.ring.state import Ring
from smartalarmd.core.slot import Slot
from smartalarmd.messages import NOTHING, Message
from smartalarmd.protocol.replies import DayState
from smartalarmd.text.typed import normalise

MARKED = Message("days_off.marked")
# The user is asked about the doubtful days within this many days.
DAYS_IN_VIEW = 366
_REMARK = re.compile(r"\s*\([^()]*\)$")


@dataclass(frozen=True)
class Day:
    """One day as one source lists it. Alarms ring on a doubtful day, and `reason` says what the doubt is."""

    date: date
    name: str
    source: str
    state: DayState
    reason: Message = NOTHING
    other_names: tuple[str, ...] = ()  # With these, a mark on a name outlasts a change of language.


@dataclass(frozen=True)
class Marks:
    """The user's choices. Each is True for off and False for working.

    A mark on a date outweighs one on a name. A mark on a source settles only its doubtful days.
    """

    dates: dict[str, bool] = field(default_factory=dict)
    names: dict[str, bool] = field(default_factory=dict)
    sources: dict[str, bool] = field(default_factory=dict)


MARKS = Slot("day_marks", Marks, Marks())


def plain_name(name: str) -> str:
    """The name without a closing remark such as "(observed)", since that day is the same holiday."""
    return _REMARK.sub("", normalise(name))


def marked(listed: Iterable[Day], marks: Marks) -> list[Day]:
    """The days with the user's marks applied, and with the marked dates that no source lists."""
    names = {normalise(name): is_off for name, is_off in marks.names.items()}

    def choice(day: Day) -> bool | None:
        choices = [marks.dates.get(day.date.isoformat())]
        for name in (day.name, *day.other_names) if names else ():
            choices.append(names.get(normalise(name)))
            if day.state != "working":  # A make-up working day bears its holiday's name and a remark.
                choices.append(names.get(plain_name(name)))
        if day.state == "doubtful":
            choices.append(marks.sources.get(day.source))
        return next((one for one in choices if one is not None), None)

    days = list(listed)
    unlisted = {date.fromisoformat(day) for day in marks.dates} - {day.date for day in days}
    days += [Day(day, "", "", "working") for day in unlisted]
    return [
        day
        if (is_off := choice(day)) is None
        else Day(day.date, day.name, day.source, "off" if is_off else "working", MARKED)
        for day in days
    ]


def names_by_date(listed: Iterable[Day], marks: Marks) -> dict[str, str]:
    """The name of each day off, by its ISO date."""
    found: dict[str, str] = {}
    for day in marked(listed, marks):
        if day.state == "off":
            found.setdefault(day.date.isoformat(), day.name or str(MARKED))
    return found


def doubtful(listed: Iterable[Day], marks: Marks, today: date) -> list[Day]:
    """The coming days that are still to be chosen. One that another source gives as off needs no choice."""
    days = marked((day for day in listed if 0 <= (day.date - today).days < DAYS_IN_VIEW), marks)
    off = {day.date for day in days if day.state == "off"}
    return sorted((d for d in days if d.state == "doubtful" and d.date not in off), key=lambda d: d.date)


def guarded(agenda: Agenda, ring: Ring | None, now: float) -> dict[str, Alarm]:
    """The ISO dates that may not become days off now, each with the alarm that is locked or ringing."""
    found = {}
    for alarm in agenda.alarms.values():
        if not alarm.options.skip_holidays:
            continue
        keys = []
        if ring and guards.is_ringing(alarm, ring):
            keys += [member.key for member in ring.members if member.alarm == alarm.id]
        if (following := agenda.next_occurrence(alarm)) and guards.is_locked(alarm, following, now):
            keys.append(following.key)
        for key in keys:
            day = schedule.nominal(key, agenda.place.zone_of(alarm)).date()
            found[day.isoformat()] = alarm
    return found
