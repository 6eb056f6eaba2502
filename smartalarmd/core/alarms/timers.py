"""What sets a timer apart from a one-off alarm."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from smartalarmd.core.alarms.records import Alarm, At
from smartalarmd.core.alarms.snapshot import Snapshot
from smartalarmd.messages import Message, marked
from smartalarmd.options.kinds import NO_GAME
from smartalarmd.options.table import ROWS
from smartalarmd.protocol import BadInput, Refused
from smartalarmd.text import values

# These hold for every timer, whatever the defaults are, because its user is awake and is waiting for it.
TIMER_OPTIONS: dict[str, Any] = {
    "game": NO_GAME,
    "fade": 0,
    "check": None,
    "lock": None,
    "zone": None,
    "skip_holidays": False,
    "strict": False,
    "dawn": None,
}

# Up to this length, a timer is over before a reboot is likely.
SHORT = values.HOUR

_LONGEST = 30 * 24 * values.HOUR
read_length = values.span(1, _LONGEST)


def check_options(options: Mapping[str, Any]) -> None:
    for name, fixed in TIMER_OPTIONS.items():
        if options.get(name, fixed) != fixed:
            cause = Message("alarms.not_for_timers", label=marked(ROWS[name].label))
            raise BadInput(cause, advice=Message("alarms.use_nap"))


def running(state: Snapshot, reference: int | str | None) -> list[Alarm]:
    """That timer, or with no name all the timers that are counting down."""
    chosen = state.listed() if reference is None else [state.changeable(state.find(reference))]
    return [one for one in chosen if one.timer and state.agenda.next_occurrence(one)]


def pause(state: Snapshot, timer: Alarm) -> Alarm:
    return replace(timer, enabled=False, time_left=_time_left(state, timer))


def resume(state: Snapshot, timer: Alarm) -> Alarm:
    return _ending_in(state, timer, _time_left(state, timer))


def extend(state: Snapshot, timer: Alarm, typed: str) -> Alarm:
    """The timer with more time. One that is paused stays so."""
    if not timer.timer:
        raise Refused("alarms.not_a_timer", who=timer.label)
    left = min(_LONGEST, _time_left(state, state.changeable(timer)) + read_length(typed))
    return _ending_in(state, timer, left) if timer.time_left is None else replace(timer, time_left=left)


def _time_left(state: Snapshot, timer: Alarm) -> float:
    if following := state.agenda.next_occurrence(timer):
        return max(1, following.due - state.now)
    if timer.time_left is None:
        raise Refused("alarms.no_ring_ahead", who=timer.label)
    return timer.time_left


def _ending_in(state: Snapshot, timer: Alarm, seconds: float) -> Alarm:
    return state.rearmed(replace(timer, schedule=At(state.now + seconds), enabled=True, moves={}, skips={}))
