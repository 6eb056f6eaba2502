"""Leaving out or moving occurrences, while the alarm's rule stays as it is."""

import itertools
from dataclasses import replace
from datetime import datetime

from smartalarmd import messages
from smartalarmd.core.alarms import guards, rescheduling, schedule, timers
from smartalarmd.core.alarms.records import Alarm, At, Cycle, Listed, Once, Pause
from smartalarmd.core.alarms.schedule import Occurrence
from smartalarmd.core.alarms.snapshot import Snapshot
from smartalarmd.messages import Message, words
from smartalarmd.protocol import BadInput, Refused
from smartalarmd.text.dates import parse_date
from smartalarmd.text.when import parse_when, resolve

LONGEST_BOOKING = 731  # These are days. The next ring is found by walking through them.


def skip(state: Snapshot, alarm: Alarm) -> tuple[Alarm, Occurrence]:
    skipped = _next_occurrence(state, state.changeable(alarm))
    return replace(alarm, skips=alarm.skips | {skipped.key: schedule.SKIPPED}), skipped


def unskip(state: Snapshot, alarm: Alarm) -> tuple[Alarm, str]:
    """The alarm with its latest skip or early win taken back, and the key of that occurrence."""
    if guards.is_ringing(alarm, state.ring):
        state.changeable(alarm)
    if not (ahead := skips_ahead(state, alarm, schedule.SKIPPED, schedule.WON_EARLY)):
        raise Refused("alarms.no_skip", who=alarm.label)
    return without_skips(alarm, {max(ahead)}), max(ahead)


def skips_ahead(state: Snapshot, alarm: Alarm, *reasons: str) -> set[str]:
    """The keys of the occurrences that are left out for one of these reasons, and have not passed."""
    zone, passed = state.zone_of(alarm), {settled.key for settled in alarm.settled}
    return {
        key
        for key, reason in alarm.skips.items()
        if reason in reasons
        and not (reason == schedule.WON_EARLY and key in passed)
        and (key in alarm.moves or resolve(schedule.nominal(key, zone), zone) >= state.now)
    }


def without_skips(alarm: Alarm, keys: set[str]) -> Alarm:
    return replace(alarm, skips={key: reason for key, reason in alarm.skips.items() if key not in keys})


def move(state: Snapshot, alarm: Alarm, typed: str) -> Alarm:
    """A time with no day moves the next occurrence within its own day."""
    moved, zone = _next_occurrence(state, alarm), state.zone_of(alarm)
    when = parse_when(typed, state.now, zone)
    target = rescheduling.single(when)
    if not when.dated:
        target = Once(datetime.combine(datetime.fromtimestamp(moved.due, zone).date(), when.local.time()))
        if resolve(target.local, zone) <= state.now:
            clock = words.clock(when.local)
            advice = Message("alarms.try_tomorrow", clock=clock)
            raise BadInput("alarms.move_has_passed", clock=clock, advice=advice)
    after = state.guarded(
        alarm, replace(alarm, moves=alarm.moves | {moved.key: target}, changed_at=state.now)
    )
    following = next(itertools.islice(schedule.unskipped(alarm, state.agenda.place), 1, None), None)
    due = target.instant if isinstance(target, At) else resolve(target.local, zone)
    if following and due >= following.due:
        advice = Message("alarms.use_skip", id=alarm.id)
        raise Refused("alarms.move_too_late", advice=advice)
    state.without_clash(replace(alarm, schedule=target, moves={}, settled=()))
    return after


def notes_on_moves(state: Snapshot, before: Alarm, after: Alarm) -> list[Message]:
    """What a change has done to each ring that was moved, so that none rings or vanishes unannounced."""
    place, notes = state.agenda.place, []
    kept = {one.key: one for one in schedule.moved_ahead(after, state.now, place)}
    for old in schedule.moved_ahead(before, state.now, place):
        new = kept.get(old.key)
        when = messages.moment((new or old).due, state.now, place.zone)
        if new and not new.skipped:
            notes.append(Message("alarms.move_kept", when=when))
        elif not old.skipped:
            notes.append(
                Message("alarms.move_left_out", when=when, reason=new.skipped)
                if new
                else Message("alarms.move_dropped", when=when)
            )
    return notes if after.enabled else []


def pause(state: Snapshot, reference: int | str | None, typed: str | None, first: str | None) -> list[Alarm]:
    """With no day to ring again on, only a timer can be paused. With a `first` day, it is booked ahead."""
    if typed is None:
        if first or not (running := timers.running(state, reference)):
            raise BadInput("alarms.pause_needs_day", advice=Message("alarms.add_until"))
        return [timers.pause(state, timer) for timer in running]
    start = max(state.today, parse_date(first, state.today)) if first else state.today
    if (until := parse_date(typed, start)) <= start:
        raise BadInput(
            Message("alarms.pause_backwards") if first else Message("alarms.pause_not_ahead", until=until)
        )
    alarms = [alarm for alarm in _one_or_all(state, reference) if isinstance(alarm.schedule, Cycle | Listed)]
    if not alarms:
        advice = Message("alarms.edit_or_off")
        raise Refused("alarms.one_off_paused", advice=advice)
    if start == state.today:
        return [replace(state.changeable(alarm), paused_until=until) for alarm in alarms]
    if (until - start).days > LONGEST_BOOKING:
        raise BadInput("alarms.booking_too_long", days=LONGEST_BOOKING)
    return [state.guarded(one, _booked(one, Pause(start, until))) for one in alarms]


def _booked(alarm: Alarm, new: Pause) -> Alarm:
    """Pauses that touch become one."""
    touching = [one for one in alarm.pauses if one.first <= new.until and new.first <= one.until]
    joined = Pause(min(one.first for one in (new, *touching)), max(one.until for one in (new, *touching)))
    pauses = sorted(
        [joined, *(one for one in alarm.pauses if one not in touching)], key=lambda one: one.first
    )
    return replace(alarm, pauses=tuple(pauses))


def resume(state: Snapshot, reference: int | str | None, first: str | None) -> list[Alarm]:
    """End the pause that is under way, or cancel the one that is booked from the `first` day."""
    alarms, day = _one_or_all(state, reference), parse_date(first, state.today) if first else state.today
    resumed = [
        replace(
            alarm,
            paused_until=alarm.paused_until if alarm.paused_until and alarm.paused_until <= day else None,
            pauses=tuple(one for one in alarm.pauses if not one.first <= day < one.until),
        )
        for alarm in alarms
        if schedule.paused_until(alarm, day)
    ]
    return resumed + [timers.resume(state, one) for one in alarms if one.time_left is not None and not first]


def _one_or_all(state: Snapshot, reference: int | str | None) -> list[Alarm]:
    return state.listed() if reference is None else [state.find(reference)]


def _next_occurrence(state: Snapshot, alarm: Alarm) -> Occurrence:
    if (found := state.agenda.next_occurrence(alarm)) is None:
        state.changeable(alarm)  # A one-off has none while it rings, and that is the better reason.
        raise Refused("alarms.no_ring_ahead", who=alarm.label)
    return found
