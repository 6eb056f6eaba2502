"""From an alarm's rule to the instants at which it rings."""

import bisect
import heapq
import itertools
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from datetime import UTC, date, datetime, time, timedelta, tzinfo
from zoneinfo import ZoneInfo

from smartalarmd.core.alarms.records import Alarm, At, Cycle, Listed, Once, Schedule, Settled
from smartalarmd.messages import Message, verbatim
from smartalarmd.protocol.replies import SkipCode
from smartalarmd.text.values import as_name
from smartalarmd.text.when import resolve

HOUR, DAY = 3600, 86400
NO_SECOND_RING_WITHIN = 12 * HOUR
# A clock set back by less than this was being corrected; by more, it had been plainly wrong.
WRONG_CLOCK = 1.5 * HOUR
LOOK_BACK = 31 * DAY
# These two are codes. They look like English because stores and exports have always had them so.
SKIPPED = "skipped by you"
WON_EARLY = "already won"
_SKIPS: dict[str, tuple[Message, "SkipCode"]] = {
    SKIPPED: (Message("alarms.skipped"), "skipped"),
    WON_EARLY: (Message("alarms.won_early"), "won_early"),
}
_REMEMBERED = 4
_ZONES_APART = 26 * HOUR  # No two zones differ by more.


@dataclass(frozen=True)
class Place:
    """What gives a wall-clock time its meaning here."""

    zone: tzinfo
    days_off: Mapping[date, str] = field(default_factory=dict)

    def zone_of(self, alarm: Alarm) -> tzinfo:
        try:
            return ZoneInfo(alarm.options.zone) if alarm.options.zone else self.zone
        except (KeyError, ValueError, OSError):  # The zone is not installed now, so use the local one.
            return self.zone


@dataclass(frozen=True)
class Occurrence:
    """One time at which an alarm is due. If it is left out, it has the reason in words and as a code.

    Its key is its nominal local date and time, which no change of zone alters.
    """

    key: str
    due: float
    skipped: Message | None = None
    skip_code: SkipCode | None = None


def offset(instant: float, zone: tzinfo) -> float:
    return (datetime.fromtimestamp(instant, zone).utcoffset() or timedelta()).total_seconds()


def occurrences(alarm: Alarm, after: float, place: Place, with_skipped: bool = True) -> Iterator[Occurrence]:
    """What the rule gives after an instant, in order."""
    zone, start = place.zone_of(alarm), after
    if alarm.paused_until and not with_skipped and isinstance(alarm.schedule, Cycle | Listed):
        # A pause may last for a century, so leap to its last day and do not walk through it.
        start = max(after, resolve(datetime.combine(alarm.paused_until, time()), zone) - DAY)
    regular = (o for o in _by_rule(alarm.schedule, start, zone) if o.key not in alarm.moves)
    moved = [
        replace(o, key=key) for key, target in alarm.moves.items() for o in _by_rule(target, after, zone)
    ]
    for occurrence in heapq.merge(regular, sorted(moved, key=_due), key=_due) if moved else regular:
        skip = _reason_to_skip(alarm, occurrence, zone, place.days_off)
        if not skip:
            yield occurrence
        elif with_skipped:
            yield Occurrence(occurrence.key, occurrence.due, *skip)


def owed(alarm: Alarm, place: Place, since: float = 0, with_skipped: bool = True) -> Iterator[Occurrence]:
    """The occurrences that have not been dealt with, whether their time has come or not."""
    if not alarm.enabled:
        return iter(())
    # A move eastward makes the same wall-clock time an earlier instant, which is still owed.
    eastward = max(0, offset(alarm.armed_at, place.zone_of(alarm)) - alarm.armed_offset)
    match alarm.schedule:
        case Cycle():
            after = max(alarm.armed_at - eastward, since)
        case Listed():
            after = alarm.armed_at
        case _:
            after = 0
    done = {settled.key for settled in alarm.settled}
    return (one for one in occurrences(alarm, after, place, with_skipped) if one.key not in done)


def unskipped(alarm: Alarm, place: Place) -> Iterator[Occurrence]:
    """The occurrences that are owed and will ring."""
    return owed(alarm, place, with_skipped=False)


def moved_instants(alarm: Alarm, place: Place) -> list[float]:
    return [one.due for target in alarm.moves.values() for one in _by_rule(target, 0, place.zone_of(alarm))]


def moved_ahead(alarm: Alarm, now: float, place: Place) -> list[Occurrence]:
    """The moved occurrences that are still to come, with those that are skipped."""
    zone, done = place.zone_of(alarm), {settled.key for settled in alarm.settled}
    ahead = (replace(o, key=key) for key, to in alarm.moves.items() for o in _by_rule(to, now, zone))
    return [
        Occurrence(one.key, one.due, *(_reason_to_skip(alarm, one, zone, place.days_off) or ()))
        for one in sorted(ahead, key=_due)
        if one.key not in done
    ]


def is_spent(alarm: Alarm) -> bool:
    """Whether its last occurrence is dealt with. This is derived, so a corrected clock brings it back."""
    match alarm.schedule:
        case Cycle():
            return False
        case Listed(instants, horizon):
            return bool(alarm.settled) and horizon is None and max(instants, default=0) <= alarm.armed_at
        case _:
            return bool(alarm.settled)


def is_gone(alarm: Alarm) -> bool:
    """Whether it has left the list. A one-off that was set by its time of day stays, to be used again."""
    stays = isinstance(alarm.schedule, Once) and not alarm.schedule.dated
    return is_spent(alarm) and not stays


def armed(alarm: Alarm, instant: float, place: Place) -> Alarm:
    """The alarm, owing nothing that was due up to `instant`."""
    return replace(alarm, armed_at=instant, armed_offset=offset(instant, place.zone_of(alarm)))


def settle(alarm: Alarm, occurrence: Occurrence, heard: bool, now: float, place: Place) -> Alarm:
    mark = Settled(occurrence.key, occurrence.due, offset(occurrence.due, place.zone_of(alarm)), heard, now)
    # What was heard outlasts what was not, so a long run of misses does not push it out.
    kept = sorted(alarm.settled, key=lambda settled: (settled.heard, settled.due))[-_REMEMBERED:]
    alarm = replace(alarm, settled=(*kept, mark))
    return armed(alarm, occurrence.due, place)


def rewound(alarm: Alarm, now: float, place: Place, set_back: float = 0) -> Alarm:
    """The alarm once the clock has been set back to `now`, by `set_back` seconds if that is known."""
    kept = tuple(
        s for s in alarm.settled if s.due <= now or (s.heard and max(set_back, s.due - now) < WRONG_CLOCK)
    )
    alarm = replace(alarm, settled=kept)
    return armed(alarm, now, place) if alarm.armed_at > now else alarm


def caught_up(alarm: Alarm, before: Alarm) -> Alarm:
    """The alarm once a clock that was reset is right again. `before` is how the reset found it."""
    return replace(alarm, settled=before.settled, armed_at=before.armed_at, armed_offset=before.armed_offset)


def relocated(alarm: Alarm, now: float, place: Place) -> Alarm:
    """The alarm in a new zone. An occurrence that was passed over is owed again if it is still to come."""
    if (
        isinstance(alarm.schedule, Cycle)
        and offset(alarm.armed_at, place.zone_of(alarm)) < alarm.armed_offset
    ):
        alarm = _moved_west(alarm, now, place)
    if all(settled.heard or now - settled.due > _ZONES_APART for settled in alarm.settled):
        return alarm
    near = itertools.takewhile(lambda o: o.due < now + _ZONES_APART, occurrences(alarm, now, place))
    ahead = {occurrence.key for occurrence in near}
    return replace(alarm, settled=tuple(s for s in alarm.settled if s.heard or s.key not in ahead))


def _moved_west(alarm: Alarm, now: float, place: Place) -> Alarm:
    """A time of day that had passed when the alarm was armed is owed here only if it is still to come.

    What this makes owed stays owed on the way back, as a late ring.
    """
    wall = datetime.fromtimestamp(alarm.armed_at + alarm.armed_offset, UTC).replace(tzinfo=None)
    # A ring that was moved to an instant has no time of day, and must not be passed over.
    fixed = (to.instant for to in alarm.moves.values() if isinstance(to, At) and to.instant > alarm.armed_at)
    instant = min(now, resolve(wall, place.zone_of(alarm)), *(due - 0.001 for due in fixed))
    return armed(alarm, max(instant, alarm.armed_at), place)


def without_stale_exceptions(alarm: Alarm, now: float, place: Place) -> Alarm:
    """Forget skips, moves and a pause that are long past."""
    zone, stale = place.zone_of(alarm), now - LOOK_BACK

    def is_live(key: str) -> bool:
        moved = key in alarm.moves and any(_by_rule(alarm.moves[key], stale, zone))
        return moved or resolve(nominal(key, zone), zone) > stale

    stale_day = datetime.fromtimestamp(stale, zone).date()
    paused = alarm.paused_until and alarm.paused_until > stale_day
    return replace(
        alarm,
        skips={key: reason for key, reason in alarm.skips.items() if is_live(key)},
        moves={key: target for key, target in alarm.moves.items() if is_live(key)},
        paused_until=alarm.paused_until if paused else None,
        pauses=tuple(one for one in alarm.pauses if one.until > stale_day),
    )


def key_at(instant: float) -> str:
    return f"@{instant:.0f}"


def name_of(alarm: Alarm, occurrence: Occurrence) -> str:
    """A followed calendar's ring is named after its shift."""
    for shift in alarm.followed.shifts if alarm.followed else ():
        if shift.title and occurrence.key in map(key_at, shift.rings):
            return as_name(shift.title)  # An earlier release stored titles of any length.
    return alarm.name


def nominal(key: str, zone: tzinfo) -> datetime:
    if key.startswith("@"):
        return datetime.fromtimestamp(int(key[1:]), zone).replace(tzinfo=None)
    return datetime.fromisoformat(key)


def _due(occurrence: Occurrence) -> float:
    return occurrence.due


def _by_rule(schedule: Schedule, after: float, zone: tzinfo) -> Iterator[Occurrence]:
    match schedule:
        case At(instant):
            yield from _by_rule(Listed((instant,)), after, zone)
        case Listed(instants):
            for instant in instants[bisect.bisect_right(instants, after) :]:
                yield Occurrence(key_at(instant), instant)
        case Once(local):
            if (due := resolve(local, zone)) > after:
                yield Occurrence(local.isoformat(), due)
        case Cycle(clock):
            # Start from the day before, since a gap in the clock can push a late alarm past midnight.
            for day in days_on(schedule, datetime.fromtimestamp(after, zone).date() - timedelta(1)):
                if day.year > 9000:
                    return
                if (due := resolve(local := datetime.combine(day, clock), zone)) > after:
                    yield Occurrence(local.isoformat(), due)
                    after = due  # Where a zone drops a whole day, two days share an instant.


def days_on(cycle: Cycle, first: date) -> Iterator[date]:
    """The days on which a cycle rings, from `first` on and without end."""
    anchor, days = cycle.anchor, cycle.days
    if not cycle.months:
        for number in itertools.count(max(0, (first - anchor).days)):
            if days[number % len(days)]:
                yield anchor + timedelta(number)
    for turn in itertools.count(max(0, months_between(anchor, first) // cycle.months)):
        year, month = divmod(anchor.year * 12 + anchor.month + turn * cycle.months, 12)
        last_of_month = date(year, month + 1, 1) - timedelta(1)
        day = last_of_month.replace(day=min(anchor.day, last_of_month.day))
        if cycle.nth:
            week = last_of_month - timedelta(6) if cycle.nth < 0 else day.replace(day=7 * cycle.nth - 6)
            day = week + timedelta((cycle.weekday - week.weekday()) % 7)
        if day >= max(first, anchor):
            yield day


def paused_until(alarm: Alarm, day: date) -> date | None:
    """The end of the pause that this day is in."""
    if alarm.paused_until and day < alarm.paused_until:
        return alarm.paused_until
    return next((one.until for one in alarm.pauses if one.first <= day < one.until), None)


def months_between(earlier: date, later: date) -> int:
    return (later.year - earlier.year) * 12 + later.month - earlier.month


def _reason_to_skip(
    alarm: Alarm, occurrence: Occurrence, zone: tzinfo, days_off: Mapping[date, str]
) -> tuple[Message, SkipCode] | None:
    if reason := alarm.skips.get(occurrence.key):
        return _SKIPS.get(reason) or (verbatim(reason), "skipped")  # An export may give a reason of its own.
    if isinstance(alarm.schedule, Once | At):
        return None
    day = nominal(occurrence.key, zone).date()
    if until := paused_until(alarm, day):
        return Message("alarms.paused", paused_until=until), "paused"
    if alarm.options.skip_holidays and day in days_off and occurrence.key not in alarm.moves:
        return Message("alarms.day_off", days_off=days_off[day]), "day_off"
    if isinstance(alarm.schedule, Cycle) and any(
        settled.heard
        and abs(occurrence.due - settled.at) < NO_SECOND_RING_WITHIN
        and settled.offset != offset(settled.due, zone)
        for settled in alarm.settled
    ):
        return Message("alarms.rang_in_other_zone"), "rang_already"
    return None
