"""Setting and changing an alarm. Each function returns what should be stored, or raises Refused.

`options` holds the options that the request sets, already read and checked.
"""

from dataclasses import replace
from datetime import date
from typing import Any

from smartalarmd.core.alarms import followed, rescheduling, schedule, strict, timers
from smartalarmd.core.alarms.change import LAST_ID, Change
from smartalarmd.core.alarms.records import Alarm, At, Listed, Once
from smartalarmd.core.alarms.snapshot import Snapshot
from smartalarmd.messages import NOTHING, Message
from smartalarmd.protocol import BadInput, Refused, requests
from smartalarmd.text.dates import parse_date
from smartalarmd.text.repeat import parse_repeat
from smartalarmd.text.values import LONGEST_NAME, read_name
from smartalarmd.text.when import When, parse_when

_COPY = " (copy)"


def add(state: Snapshot, request: requests.Add, options: dict[str, Any], uid: str) -> tuple[Change, Message]:
    """The change, in which the new alarm takes the next id, and a note on how its time was understood."""
    name, config = read_name(request.name or ""), state.config
    defaults = replace(config.defaults, dawn=None) if request.nap else config.defaults
    alarm = Alarm(
        state.last_id + 1, uid, At(0), name, strict.with_options(defaults, options), nap=request.nap
    )
    when = parse_when(request.when, state.now, state.zone_of(alarm))
    if (repeat := request.repeat) is None:
        repeat = "once" if when.dated else config.repeat
    rule = rescheduling.new_schedule(when, repeat, _starting(state, request.starting))
    alarm = state.without_clash(state.rearmed(replace(alarm, schedule=rule)))

    replaced = [other.id for other in state.listed() if _gives_way(state, other, when)]
    return adding(state, alarm, replaced), when.note


def add_timer(state: Snapshot, request: requests.Timer, options: dict[str, Any], uid: str) -> Change:
    timers.check_options(options)
    due, name = At(state.now + timers.read_length(request.span)), read_name(request.name or "")
    chosen = replace(state.config.defaults, **options | timers.TIMER_OPTIONS)
    return adding(state, state.rearmed(Alarm(state.last_id + 1, uid, due, name, chosen, timer=True)), [])


def duplicate(state: Snapshot, original: Alarm, uid: str) -> tuple[Change, Message]:
    """The change that adds a copy with no skips or moves, and a note if the copy had to be turned off."""
    if original.followed:
        advice = Message("alarms.follow_again")
        raise Refused("alarms.calendar_not_copied", advice=advice)
    # With the same name, neither could be found by it.
    name = original.name and original.name[: LONGEST_NAME - len(_COPY)] + _COPY
    copy = replace(original, id=state.last_id + 1, uid=uid, name=name, skips={}, moves={}, settled=())
    copy, why_off = state.rearmed(copy), NOTHING
    if schedule.is_spent(original) or not state.has_time_ahead(copy):
        why_off = Message("alarms.time_passed")
    elif isinstance(copy.schedule, Listed) or state.agenda.clash(copy):
        why_off = Message("alarms.time_taken")
    note = Message("alarms.copy_is_off", why_off=why_off) if why_off and copy.enabled else NOTHING
    return adding(state, replace(copy, enabled=copy.enabled and not why_off), []), note


def adding(state: Snapshot, alarm: Alarm, replaced: list[int]) -> Change:
    if (count := len(state.listed())) - len(replaced) >= state.config.max_alarms:
        raise Refused("alarms.too_many", count=count)
    return Change({**dict.fromkeys(replaced), alarm.id: alarm}, values={LAST_ID: alarm.id})


def edit(state: Snapshot, request: requests.Edit, options: dict[str, Any]) -> tuple[Alarm, Message]:
    """The alarm, and a note on how its time was understood."""
    before = state.find(request.alarm)
    is_rescheduled = any(typed is not None for typed in (request.when, request.repeat, request.starting))
    if not (options or is_rescheduled or request.name is not None):
        raise BadInput("alarms.nothing_to_change", advice=Message("alarms.try_changes"))
    if before.followed and is_rescheduled:
        advice = Message("alarms.add_next_only")
        raise Refused("alarms.times_from_calendar", advice=advice)
    if before.timer:
        timers.check_options(options)
        if request.repeat is not None and parse_repeat(request.repeat):
            raise BadInput("alarms.timer_repeats")
    name = before.name if request.name is None else read_name(request.name)
    chosen = strict.with_options(before.options, options, is_new=False)
    alarm = replace(
        before, name=name, options=chosen, changed_at=state.now, nap=before.nap and not request.repeat
    )
    when = None if request.when is None else parse_when(request.when, state.now, state.zone_of(alarm))
    if is_rescheduled or alarm.options.zone != before.options.zone:
        starting = _starting(state, request.starting)
        alarm = rescheduling.rescheduled(state, alarm, when, request.repeat, starting)
    return state.without_clash(state.guarded(before, alarm)), when.note if when else NOTHING


def rename(alarm: Alarm, name: str) -> Alarm:
    """A name is no way out of a ring, so it may be changed at any time."""
    return replace(alarm, name=read_name(name))


def turn_on(state: Snapshot, alarm: Alarm) -> Alarm:
    if alarm.time_left is not None:
        return timers.resume(state, alarm)
    if isinstance(alarm.schedule, Once) and not alarm.schedule.dated:
        renewed = rescheduling.next_time_of_day(alarm.schedule.local.time(), state.now, state.zone_of(alarm))
        alarm = replace(alarm, schedule=renewed, settled=(), skips={}, moves={})
    if not state.has_time_ahead(alarm):
        advice = Message("alarms.give_another_time", id=alarm.id)
        raise Refused("alarms.its_time_has_passed", advice=advice)
    return state.without_clash(state.rearmed(replace(alarm, enabled=True)))


def turn_off(state: Snapshot, alarm: Alarm) -> Alarm:
    return replace(state.changeable(alarm), enabled=False)


def switch_all(state: Snapshot, alarms: list[Alarm], to: bool | None) -> list[Alarm]:
    """The alarms, turned on or off. None means whichever each is not."""
    going_off = [one for one in alarms if to is False or (to is None and state.is_on(one))]
    switched = {one.id: turn_off(state, one) for one in going_off}
    # Each that goes on must not clash with the others as they will be.
    ahead, pending = state, list(switched.values())
    for alarm in alarms:
        if alarm.id not in switched and not state.is_on(alarm):
            ahead = replace(ahead, agenda=ahead.agenda.including(pending))
            switched[alarm.id] = turn_on(ahead, alarm)
            pending = [switched[alarm.id]]
    return [switched.get(alarm.id, alarm) for alarm in alarms]


def restore(state: Snapshot, deleted: Alarm) -> Alarm:
    """A deleted alarm comes back turned off if its time has passed, or another alarm has taken it."""
    if deleted.followed:
        followed.check_new(state.listed(), deleted.followed)
    alarm = state.rearmed(deleted)
    can_ring = state.has_time_ahead(alarm) and not state.agenda.clash(alarm)
    return alarm if can_ring else replace(alarm, enabled=False)


def _gives_way(state: Snapshot, old: Alarm, when: When) -> bool:
    """A nameless one-off that has rung gives way to a new alarm at its time."""
    is_same_time = isinstance(old.schedule, Once) and old.schedule.local.time() == when.local.time()
    return is_same_time and not old.name and schedule.is_spent(old) and not state.is_on(old)


def _starting(state: Snapshot, typed: str | None) -> date | None:
    return None if typed is None else parse_date(typed, state.today)
