"""What becomes of the alarms when the clock is set back, put right again, or moved to another zone."""

from collections.abc import Iterable
from dataclasses import replace

from smartalarmd.core.alarms import schedule
from smartalarmd.core.alarms.agenda import Agenda
from smartalarmd.core.alarms.change import Change
from smartalarmd.core.alarms.records import Alarm

# A clock that goes back further than this may have lost its battery, and be put right soon.
CLOCK_RESET = schedule.DAY


def rewind(agenda: Agenda, now: float, set_back: float) -> Change:
    """The clock has gone back, so what was settled at a wrong time is owed again."""
    change = Change()
    for alarm in agenda.healthy():
        if set_back and alarm.options.lock:
            # Otherwise, setting the clock back would reopen the time in which a lock can be corrected.
            change.alarms[alarm.id] = alarm = replace(alarm, changed_at=alarm.changed_at - set_back)
        if alarm.armed_at > now or any(settled.due > now for settled in alarm.settled):
            change.alarms[alarm.id] = schedule.rewound(alarm, now, agenda.place, set_back)
    return change


def far_ahead(agenda: Agenda, now: float) -> dict[int, Alarm]:
    """The alarms as a reset of the clock finds them, to be kept for `catch_up`."""
    return {alarm.id: alarm for alarm in agenda.healthy() if alarm.armed_at - now > CLOCK_RESET}


def catch_up(agenda: Agenda, before_reset: Iterable[Alarm], now: float) -> Change:
    """The days that a reset clock leaps on being put right were lived through, and not missed."""
    change = Change()
    for before in before_reset:
        alarm = agenda.alarms.get(before.id)
        if alarm and alarm.schedule == before.schedule and alarm.armed_at < before.armed_at <= now:
            change.alarms[alarm.id] = schedule.caught_up(alarm, before)
    return change


def relocate(agenda: Agenda, now: float) -> Change:
    change = Change()
    for alarm in agenda.healthy():
        if (moved := schedule.relocated(alarm, now, agenda.place)) != alarm:
            change.alarms[alarm.id] = moved
            change.history |= {(alarm.id, s.key): None for s in alarm.settled if s not in moved.settled}
    return change
