"""From a time and days, as the user gave them, to an alarm's schedule."""

from dataclasses import replace
from datetime import UTC, date, datetime, time, timedelta, tzinfo

from smartalarmd.core.alarms import schedule
from smartalarmd.core.alarms.records import Alarm, At, Cycle, Listed, Once, Schedule
from smartalarmd.core.alarms.snapshot import Snapshot
from smartalarmd.messages import Message
from smartalarmd.protocol import BadInput, Refused
from smartalarmd.text.repeat import Pattern, describe_week, parse_repeat
from smartalarmd.text.when import When, resolve

_A_MONDAY = date(1970, 1, 5)


def weekdays(cycle: Cycle) -> set[int]:
    """The days on which a weekly alarm rings, with Monday as 0. Any other cycle has none."""
    first = cycle.anchor.weekday()
    return set() if cycle.name else {(first + index) % 7 for index, is_on in enumerate(cycle.days) if is_on}


def repeat_of(cycle: Cycle) -> str:
    """Its days, in words that `parse_repeat` reads back."""
    return cycle.name or describe_week(weekdays(cycle))


def starting_of(cycle: Cycle) -> date | None:
    return None if cycle.anchor == _A_MONDAY and not cycle.name else cycle.anchor


def single(when: When) -> Once | At:
    return Once(when.local, when.dated) if when.instant is None else At(when.instant)


def next_time_of_day(clock: time, now: float, zone: tzinfo) -> Once:
    yesterday = datetime.combine(datetime.fromtimestamp(now, zone).date() - timedelta(1), clock)
    candidates = (yesterday + timedelta(days) for days in range(5))
    return Once(next(local for local in candidates if resolve(local, zone) > now))


def _cycle(clock: time, pattern: Pattern, starting: date | None, first_possible: date) -> Cycle:
    if starting is None and pattern.cycle is None:
        return Cycle(clock, _A_MONDAY, pattern.days)
    if starting is None and pattern.needs_start:
        advice = Message("alarms.try_starting", first_possible=first_possible)
        raise BadInput("alarms.needs_first_day", cycle=pattern.cycle, advice=advice)
    anchor = starting or first_possible
    if not pattern.from_monday:
        return Cycle(clock, anchor, pattern.days, pattern.cycle, pattern.months, pattern.nth, pattern.weekday)
    # The first week on is the one that holds the first chosen day from the anchor.
    turn = anchor.weekday() if any(pattern.days[anchor.weekday() : 7]) else anchor.weekday() - 7
    return Cycle(clock, anchor, pattern.days[turn:] + pattern.days[:turn], pattern.cycle)


def new_schedule(when: When, repeat: str, starting: date | None) -> Schedule:
    if (pattern := parse_repeat(repeat)) is None:
        if starting:
            raise BadInput(
                "alarms.first_day_without_repeat",
                advice=Message("alarms.add_repeat"),
            )
        return single(when)
    day = when.local.date()
    return _cycle(when.local.time(), pattern, starting or (day if when.dated else None), day)


def rescheduled(
    state: Snapshot, alarm: Alarm, when: When | None, repeat: str | None, starting: date | None
) -> Alarm:
    """The alarm with a new time, new days, a new first day or a new zone. What is None stays as it was."""
    old, has_new_time = alarm.schedule, when is not None
    if when is None:
        if isinstance(old, Listed) and repeat is not None:
            advice = Message("alarms.give_own_time")
            raise Refused("alarms.is_imported", advice=advice)
        if isinstance(old, Listed | At) and repeat is None and not starting:
            return alarm
        when = _as_it_was(old, state.now, state.zone_of(alarm))
    elif isinstance(old, Listed) and repeat is None and (len(old.instants) > 1 or old.horizon):
        advice = Message("alarms.move_one_or_all")
        raise Refused("alarms.several_rings", advice=advice)
    else:
        # Whoever gives an alarm a new time means it to ring.
        alarm = replace(alarm, enabled=True)
        if isinstance(old, Once) and old.dated and not when.dated and repeat is None:
            on_its_day = datetime.combine(old.local.date(), when.local.time())
            when = When(on_its_day, dated=True) if on_its_day >= when.local else when

    if isinstance(old, Cycle) and old.name and repeat and not (starting or when.dated):
        pattern = parse_repeat(repeat)
        if pattern and pattern.cycle == old.name:
            repeat = None  # Naming the same cycle again must not shift its days.

    if repeat is not None or not isinstance(old, Cycle):
        new = new_schedule(when, "once" if repeat is None else repeat, starting)
    elif starting:
        new = new_schedule(when, repeat_of(old), starting)
    elif when.dated and when.instant is None:
        raise BadInput("alarms.needs_time_of_day", advice=Message("alarms.or_next_only"))
    else:
        new = replace(old, time=when.local.time())

    if isinstance(new, Cycle) and isinstance(old, Cycle):
        # A skip means that day, whatever its time is now.
        skips = {f"{key[:10]}T{new.time}": reason for key, reason in alarm.skips.items()}
        if new.time != old.time:
            alarm = replace(alarm, moves={}, settled=())
        # A moved ring goes with the day that it was moved from.
        moves = {key: target for key, target in alarm.moves.items() if _falls_on(new, key)}
        return state.rearmed(replace(alarm, schedule=new, skips=skips, moves=moves))
    is_on = alarm.enabled and (has_new_time or not schedule.is_spent(alarm))
    alarm = replace(alarm, schedule=new, enabled=is_on, skips={}, moves={}, settled=())
    alarm = replace(alarm, paused_until=None, pauses=())
    if is_on and not state.has_time_ahead(alarm):
        raise BadInput(
            Message("alarms.past_in_zone", zone=alarm.options.zone)
            if alarm.options.zone
            else Message("alarms.past_here"),
            advice=Message("alarms.give_another"),
        )
    return state.rearmed(alarm)


def _falls_on(cycle: Cycle, key: str) -> bool:
    day = schedule.nominal(key, UTC).date()
    return next(schedule.days_on(cycle, day)) == day


def _as_it_was(old: Schedule, now: float, zone: tzinfo) -> When:
    """The time of an alarm whose days or zone are being changed."""
    match old:
        case Once(local, dated=True):
            return When(local, dated=True)
        case At(instant) | Listed([instant, *_]):
            return When(datetime.fromtimestamp(instant, zone).replace(tzinfo=None), instant, dated=True)
        case Once(local):
            return When(next_time_of_day(local.time(), now, zone).local)
        case Cycle(clock):
            return When(next_time_of_day(clock, now, zone).local)
    raise Refused("alarms.no_time_left", advice=Message("alarms.give_one"))
