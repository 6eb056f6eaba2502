"""A followed calendar is one alarm, whose list of rings is replaced whenever its source changes.

A shift is known by its times and never by its UID, because some publishers make new UIDs each time.
"""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import datetime, time, tzinfo

from smartalarmd.core.alarms import schedule
from smartalarmd.core.alarms.records import Alarm, At, Filters, Followed, Listed, Shift, Unread
from smartalarmd.core.alarms.schedule import DAY, HOUR, Place
from smartalarmd.features.rota.rules import USUAL_LEAD, ruled
from smartalarmd.messages import NOTHING, Message
from smartalarmd.text.typed import normalise

LOOK_AHEAD = 90 * DAY
# Shifts that have begun are read too, so that the second of a day is not taken for the first.
LOOK_BEHIND = 2 * DAY
_STILL_UP = 6 * HOUR
_SAME_MORNING = 12 * HOUR
_AT_ONCE = 5
_MOST_KINDS = 2000
FILTERED, _NO_REMINDER = Message("rota.filtered"), Message("ical.no_reminder")


@dataclass(frozen=True)
class Reading:
    """What the worker has found. `bad_files` are those of a folder that could not be read.

    `cancelled` are the titles that are meant to give no ring. `silent` are those that give none by mishap,
    and `kinds` are all the kinds of title. A spreadsheet has a `sheet_order`, which is empty if it shows
    none.
    """

    shifts: tuple[Shift, ...] = ()
    left: tuple[Unread, ...] = ()
    version: tuple[str, ...] = ()
    is_unchanged: bool = False
    bad_files: tuple[str, ...] = ()
    problem: Message | None = None
    cancelled: tuple[str, ...] = ()
    caution: Message = NOTHING
    kinds: tuple[str, ...] = ()
    silent: tuple[Unread, ...] = ()
    sheet_order: str | None = None


def judged(
    entries: Iterable[Shift], filters: Filters, zone: tzinfo, now: float
) -> tuple[list[Shift], dict[str, Message]]:
    """The shifts that ring, by the rules and the filters, and why each other coming title does not."""
    outcomes = [(entry, ruled(entry, filters, zone)) for entry in entries]
    shifts = chosen((outcome for _, outcome in outcomes if isinstance(outcome, Shift)), filters, zone)
    ringing = {shift.title for shift in shifts}
    return shifts, {
        entry.title: outcome if isinstance(outcome, Message) else FILTERED if outcome.rings else _NO_REMINDER
        for entry, outcome in outcomes
        if entry.title not in ringing and entry.ends >= now
    }


def chosen(shifts: Iterable[Shift], filters: Filters, zone: tzinfo) -> list[Shift]:
    """The shifts that pass the filters, in order."""
    found, days, ends = [], set(), set()
    for shift in sorted(set(shifts), key=lambda shift: (shift.starts, shift.title, shift.rings)):
        starts = datetime.fromtimestamp(shift.starts, zone)
        # The first half of a night may have left the source, and then only we know of it.
        is_second_half = starts.time() == time() and (shift.title, shift.starts) in ends
        ends |= {(shift.title, shift.ends)} if shift.ends > shift.starts else set()
        hours = zip(filters.between[::2], filters.between[1::2], strict=True)
        if is_second_half or not matches(filters, shift.title):
            continue
        if filters.between and not any(_is_between(starts.time(), *pair) for pair in hours):
            continue
        if not (filters.first_of_day and starts.date() in days):
            days.add(starts.date())
            found.append(shift)
    return [shift for shift in found if shift.rings]


def matches(filters: Filters, title: str) -> bool:
    return not filters.match or any(normalise(text) in normalise(title) for text in filters.match.split("\n"))


def _is_between(clock: time, first: time, last: time) -> bool:
    return first <= clock <= last if first <= last else clock >= first or clock <= last


def known_version(alarm: Alarm, now: float, place: Place) -> tuple[str, ...]:
    """The version that need not be read again. Once a day it is, so that the rings reach a day further."""
    assert alarm.followed
    old = alarm.followed
    is_fresh = 0 <= now - old.listed_at < DAY and old.zone == str(place.zone_of(alarm))
    return old.version if is_fresh and old.kinds is not None else ()


def unversioned(alarm: Alarm) -> Alarm:
    """The alarm, such that its source is read whether it has changed or not."""
    return replace(alarm, followed=alarm.followed and replace(alarm.followed, version=()))


def failed(alarm: Alarm, problem: Message) -> Alarm:
    assert alarm.followed
    return replace(alarm, followed=replace(alarm.followed, problem=problem, has_lost_shifts=False))


def updated(alarm: Alarm, reading: Reading, now: float, place: Place, accepts_loss: bool = False) -> Alarm:
    """The alarm as its source now has it. No guard applies, and `changed_at` stays, so a lock holds on."""
    assert alarm.followed
    old, zone = alarm.followed, place.zone_of(alarm)
    if reading.is_unchanged:
        return replace(alarm, followed=replace(old, read_at=now, problem=None))
    read = {shift.starts for shift in reading.shifts}
    missing = [one for one in old.shifts if one.starts not in read and one.ends > now - LOOK_BEHIND]
    # Some publishers leave out what is over, which must not make a later shift the first of its day.
    kept = [one for one in missing if one.ends <= now or one.file in reading.bad_files]
    if not accepts_loss:
        kept += _unreadable(old, reading, [one for one in missing if one not in kept])
    is_loss = not accepts_loss and _is_sudden_loss(old, reading, [*reading.shifts, *kept], now)
    shifts = chosen((*reading.shifts, *(missing if is_loss else kept)), old.filters, zone)
    problem = Message("calendars.shifts_gone") if is_loss else reading.problem
    followed = replace(
        old,
        left=reading.left,
        version=() if is_loss else reading.version,
        zone=str(zone),
        listed_at=now,
        read_at=old.read_at if problem else now,
        problem=problem,
        caution=reading.caution,
        has_lost_shifts=is_loss,
        kinds=tuple(dict.fromkeys((*reading.kinds, *(old.kinds or ()))))[:_MOST_KINDS],
        filters=_learnt(old.filters, reading),
    )
    new = with_shifts(replace(alarm, followed=followed), _rung_once(alarm, old, shifts), now, place)
    return _ringing_if_overtaken(alarm, new, now, place)


def _learnt(filters: Filters, reading: Reading) -> Filters:
    """A spreadsheet has no reminders.

    And next week's may not show, as this one does, that the day comes first.
    """
    if reading.sheet_order is None:
        return filters
    before = USUAL_LEAD if filters.before is None else filters.before
    return replace(filters, before=before, sheet=replace(filters.sheet, order=reading.sheet_order))


def _unreadable(old: Followed, reading: Reading, missing: list[Shift]) -> list[Shift]:
    """The missing shifts whose event can no longer be read. An old flaw explains no new absence."""
    before, after = (Counter(one.name for one in left if one.is_flawed) for left in (old.left, reading.left))
    return [
        replace(one, is_kept=True)
        for one in missing
        if after[one.title] > (0 if one.is_kept else before[one.title])
    ]


def _is_sudden_loss(old: Followed, reading: Reading, shifts: list[Shift], now: float) -> bool:
    """A publisher that fails often sends an empty or short calendar, and calls that a success."""
    before, after = (
        [one for one in some if max(one.rings, default=0) > now] for some in (old.shifts, shifts)
    )
    lost = Counter(one.title for one in before) - Counter(one.title for one in after)
    cancelled = sum(lost[title] for title in set(reading.cancelled))
    return 2 * len(after) < len(before) - cancelled


def with_shifts(alarm: Alarm, shifts: Iterable[Shift], now: float, place: Place) -> Alarm:
    """A skip or a move whose shift is missing is put by, and holds again if the shift comes back."""
    assert alarm.followed and isinstance(alarm.schedule, Listed)
    old, shifts = alarm.followed, tuple(shifts)
    instants = sorted({ring for shift in shifts for ring in shift.rings})
    keys = set(map(schedule.key_at, instants))
    skips, moves = old.idle_skips | alarm.skips, old.idle_moves | alarm.moves
    was_live = alarm.skips.keys() | alarm.moves.keys()
    idle = {key for key in (*skips, *moves) if key not in keys and int(key[1:]) >= now - DAY}
    live = (keys | was_live) - idle
    followed = replace(
        old,
        shifts=shifts,
        idle_skips={key: skips[key] for key in skips if key in idle},
        idle_moves={key: moves[key] for key in moves if key in idle},
        rings_before=old.rings_before
        + bisect_left(alarm.schedule.instants, now)
        - bisect_left(instants, now),
    )
    new = replace(
        alarm,
        schedule=Listed(tuple(instants), horizon=now + LOOK_AHEAD),
        skips={key: skips[key] for key in skips if key in live},
        moves={key: moves[key] for key in moves if key in live},
        followed=followed,
    )
    return schedule.armed(new, max(now, alarm.armed_at), place)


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
    has_lost_a_ring = bool(
        due_until(old, now + _SAME_MORNING, place) - due_until(new, now + _SAME_MORNING, place)
    )
    for shift in new.followed.shifts:
        ring, is_in_time = max(shift.rings), now < (shift.ends if has_lost_a_ring else shift.starts)
        if shift.starts not in known and old.changed_at < ring <= now and is_in_time:
            passed = next(schedule.occurrences(new, ring - 0.001, place), None)
            if passed and passed.due == ring and not passed.skipped:
                return replace(new, moves=new.moves | {passed.key: At(int(now) + _AT_ONCE)})
    return new


def due_until(alarm: Alarm, until: float, place: Place) -> set[float]:
    found = set()
    for occurrence in schedule.unskipped(alarm, place):
        if occurrence.due >= until:
            break
        found.add(occurrence.due)
    return found
