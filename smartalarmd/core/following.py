"""A followed calendar is one alarm, whose list of rings is replaced whenever its source changes.

A shift is known by its times and never by its UID, because some publishers make new UIDs each time.
"""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import datetime, time, timedelta, tzinfo
from pathlib import PurePath
from urllib.parse import unquote, urlsplit

from smartalarmd.core import schedule
from smartalarmd.core.records import Alarm, At, Filters, Followed, Listed, Shift, Unread
from smartalarmd.core.schedule import DAY, HOUR, Place
from smartalarmd.protocol import Refused
from smartalarmd.text import words
from smartalarmd.text.calendars import is_path

LOOK_AHEAD = 90 * DAY
# Shifts that have begun are read too, so that the second of a day is not taken for the first.
LOOK_BEHIND = 2 * DAY
_STILL_UP = 6 * HOUR
_SAME_MORNING = 12 * HOUR
_AT_ONCE = 5


@dataclass(frozen=True)
class Reading:
    """What the worker has found. `bad_files` are those of a folder that could not be read."""

    shifts: tuple[Shift, ...] = ()
    left: tuple[Unread, ...] = ()
    version: tuple[str, ...] = ()
    is_unchanged: bool = False
    bad_files: tuple[str, ...] = ()
    problem: str | None = None


def chosen(shifts: Iterable[Shift], filters: Filters, zone: tzinfo) -> list[Shift]:
    """The shifts that pass the filters, in order."""
    found, days = [], set()
    for shift in sorted(set(shifts), key=lambda shift: (shift.starts, shift.title, shift.rings)):
        starts = datetime.fromtimestamp(shift.starts, zone)
        if filters.match.casefold() not in shift.title.casefold():
            continue
        if filters.between and not _is_between(starts.time(), *filters.between):
            continue
        if not (filters.first_of_day and starts.date() in days):
            days.add(starts.date())
            found.append(shift)
    return [shift for shift in found if shift.rings]


def _is_between(clock: time, first: time, last: time) -> bool:
    return first <= clock <= last if first <= last else clock >= first or clock <= last


def check_new(alarms: Iterable[Alarm], followed: Followed) -> None:
    """Refuse a calendar that is followed already, because a skip of one would leave the other to ring."""
    for other in alarms:
        if other.followed and _identity(other.followed) == _identity(followed):
            advice = f"Change its options with `alarm edit {other.id}`, or give other filters."
            raise Refused(f"Calendar {other.id} ({other.name}) follows that already.", advice=advice)


def _identity(followed: Followed) -> tuple[object, Filters]:
    """It is the same for two spellings of one source, such as webcal and https."""
    filters = replace(followed.filters, match=followed.filters.match.casefold())
    if is_path(followed.source):
        return PurePath(followed.source), filters
    parts = urlsplit(followed.source)
    port = None if parts.port in (80, 443) else parts.port
    return (parts.username, parts.hostname, port, unquote(parts.path), parts.query), filters


def known_version(alarm: Alarm, now: float, place: Place) -> tuple[str, ...]:
    """The version that need not be read again. Once a day it is, so that the rings reach a day further."""
    assert alarm.followed
    old = alarm.followed
    return old.version if 0 <= now - old.listed_at < DAY and old.zone == str(place.zone_of(alarm)) else ()


def failed(alarm: Alarm, problem: str) -> Alarm:
    assert alarm.followed
    return replace(alarm, followed=replace(alarm.followed, problem=problem))


def updated(alarm: Alarm, reading: Reading, now: float, place: Place) -> Alarm:
    """The alarm as its source now has it. No guard applies, and `changed_at` stays, so a lock holds on."""
    assert alarm.followed
    old, zone = alarm.followed, place.zone_of(alarm)
    if reading.is_unchanged:
        return replace(alarm, followed=replace(old, read_at=now, problem=None))
    # Some publishers leave out what is over, which must not make a later shift the first of its day.
    read = {shift.starts for shift in reading.shifts}
    over = (one for one in old.shifts if now - LOOK_BEHIND < one.ends <= now and one.starts not in read)
    unread = (one for one in old.shifts if one.file in reading.bad_files)
    shifts = tuple(_rung_once(alarm, old, chosen((*reading.shifts, *over, *unread), old.filters, zone)))
    instants = sorted({ring for shift in shifts for ring in shift.rings})
    keys = set(map(schedule.key_at, instants))

    def holds(key: str) -> bool:
        return key in keys or int(key[1:]) < now - DAY

    new = replace(
        alarm,
        schedule=Listed(tuple(instants), horizon=now + LOOK_AHEAD),
        skips={key: reason for key, reason in alarm.skips.items() if holds(key)},
        moves={key: target for key, target in alarm.moves.items() if holds(key)},
        followed=replace(
            old,
            shifts=shifts,
            left=reading.left,
            version=reading.version,
            zone=str(zone),
            listed_at=now,
            read_at=old.read_at if reading.problem else now,
            problem=reading.problem,
        ),
    )
    return _ringing_if_overtaken(alarm, schedule.armed(new, max(now, alarm.armed_at), place), now, place)


def _rung_once(alarm: Alarm, old: Followed, shifts: Iterable[Shift]) -> Iterable[Shift]:
    """A shift that has rung gains no new rings, as it would when its reminder is snoozed on a phone."""
    heard = {settled.key for settled in alarm.settled if settled.heard}
    rung = {one.starts: one.rings for one in old.shifts if heard & set(map(schedule.key_at, one.rings))}
    return (replace(shift, rings=rung.get(shift.starts, shift.rings)) for shift in shifts)


def _ringing_if_overtaken(old: Alarm, new: Alarm, now: float, place: Place) -> Alarm:
    """If news of a shift comes after the time for its ring, the sleeper is woken at once."""
    assert old.followed and new.followed
    if not new.enabled or any(one.heard and now - one.at < _STILL_UP for one in old.settled):
        return new
    known = {shift.starts for shift in old.followed.shifts if max(shift.rings) <= now}
    has_lost_a_ring = bool(_due(old, now + _SAME_MORNING, place) - _due(new, now + _SAME_MORNING, place))
    for shift in new.followed.shifts:
        ring, is_in_time = max(shift.rings), now < (shift.ends if has_lost_a_ring else shift.starts)
        if shift.starts not in known and old.changed_at < ring <= now and is_in_time:
            passed = next(schedule.occurrences(new, ring - 0.001, place), None)
            if passed and passed.due == ring and not passed.skipped:
                return replace(new, moves=new.moves | {passed.key: At(int(now) + _AT_ONCE)})
    return new


def _due(alarm: Alarm, until: float, place: Place) -> set[float]:
    found = set()
    for occurrence in schedule.unskipped(alarm, place):
        if occurrence.due >= until:
            break
        found.add(occurrence.due)
    return found


def news(old: Alarm, new: Alarm, now: float, place: Place) -> str | None:
    """What has changed about the rings of today and tomorrow."""
    today = datetime.fromtimestamp(now, place.zone).date()
    until = datetime.combine(today + timedelta(2), time(), place.zone).timestamp()
    before, after = _due(old, until, place), _due(new, until, place)
    gained, lost = (
        " and ".join(words.moment_at(due, now, place.zone) for due in sorted(dues)[:3])
        for dues in (after - before, before - after)
    )
    who = words.label(new.id, new.name)
    if gained:
        return f"{who} now rings {gained}, and not {lost}." if lost else f"{who} now rings {gained}."
    return f"{who} no longer rings {lost}." if lost else None


def trouble(alarm: Alarm, now: float) -> str | None:
    """Why the calendar could not be read, and how old its rings are."""
    if not (alarm.followed and alarm.followed.problem):
        return None
    read_at = alarm.followed.read_at
    age = f" It keeps its rings as they were {words.span(now - read_at)} ago." if read_at else ""
    return f"Calendar {alarm.id} ({alarm.name}) could not be read. {alarm.followed.problem}{age}"


def detached(alarm: Alarm) -> Alarm:
    """The alarm with the rings that it has now, and without the secret address."""
    if alarm.followed and isinstance(alarm.schedule, Listed):
        coming = (instant for instant in alarm.schedule.instants if instant > alarm.armed_at)
        return replace(alarm, schedule=Listed(tuple(coming)), followed=None)
    return alarm


def end_of_copy(alarm: Alarm) -> float | None:
    """The last ring of an alarm that an export has made of a calendar. Nothing ever adds to its rings."""
    listed = alarm.schedule
    if alarm.followed or not isinstance(listed, Listed) or listed.horizon or not listed.instants:
        return None
    is_an_event = alarm.uid.startswith("ics:") and not (alarm.uid.endswith("@smartalarm") and listed.calendar)
    return None if is_an_event else listed.instants[-1]


def note_on_copy(alarm: Alarm, now: float, place: Place) -> str | None:
    if not (end := end_of_copy(alarm)):
        return None
    who, when = words.label(alarm.id, alarm.name), words.moment_at(end, now, place.zone)
    return f"{who} is a fixed copy of a calendar. It gets no new shifts, and runs out {when}."


def with_rota_of(current: Alarm, earlier: Alarm) -> Alarm:
    """An earlier form of the alarm with today's shifts, because `undo` does not take back the rota."""
    if not (current.followed and isinstance(current.schedule, Listed)):
        return earlier
    keys = set(map(schedule.key_at, current.schedule.instants))
    return replace(
        earlier,
        schedule=current.schedule,
        followed=current.followed,
        skips={key: reason for key, reason in earlier.skips.items() if key in keys},
        moves={key: target for key, target in earlier.moves.items() if key in keys},
    )
