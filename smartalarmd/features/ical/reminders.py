"""When an event's own reminders ring, once those that were dismissed or snoozed are allowed for."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime, timedelta

from smartalarmd.features.ical.parsing import MOST_A_DAY, SNOOZE, Component, aware


@dataclass(frozen=True)
class Marks:
    """Thunderbird notes a dismissal or a snooze on the series, and not on the reminder."""

    dismissed: float
    snoozes: list[float]

    @staticmethod
    def of(events: list[Component]) -> "Marks":
        snoozes = [_stamp(event, key) for event in events for key in event if key.startswith(SNOOZE)]
        return Marks(max(_stamp(event, "X-MOZ-LASTACK") for event in events), snoozes)


def reach(event: Component) -> timedelta:
    """How far from the event its reminders can be."""
    triggers = (reminder["TRIGGER"].dt for reminder in event.subcomponents)
    return max((abs(span) for span in triggers if isinstance(span, timedelta)), default=timedelta())


def end_of(occurrence: Component) -> datetime:
    start = occurrence["DTSTART"].dt
    if "DTEND" in occurrence:
        return aware(occurrence["DTEND"].dt, getattr(start, "tzinfo", None))
    usual = timedelta(days=0 if isinstance(start, datetime) else 1)
    length: timedelta = occurrence["DURATION"].dt if "DURATION" in occurrence else usual
    return aware(start) + length


def instants(occurrence: Component, marks: Marks) -> Iterator[float]:
    """By RFC 9074, a snooze is one more reminder, and none rings at or before its ACKNOWLEDGED."""
    for reminder in occurrence.subcomponents:
        trigger = reminder["TRIGGER"]
        if isinstance(trigger.dt, timedelta):
            is_from_end = trigger.params.get("RELATED") == "END"
            base = end_of(occurrence) if is_from_end else aware(occurrence["DTSTART"].dt)
            # Days are calendar days and hours are real time. The two differ when the clocks change.
            days = timedelta(days=int(trigger.dt / timedelta(days=1)))
            first = (base + days).timestamp() + (trigger.dt - days).total_seconds()
        else:
            first = aware(trigger.dt).timestamp()
        gap = reminder["DURATION"].dt.total_seconds() if "DURATION" in reminder else 0
        dismissed = max(marks.dismissed, _stamp(reminder, "ACKNOWLEDGED"))
        for repeat in range(1 + min(int(reminder.get("REPEAT", 0)), MOST_A_DAY)):
            if (instant := first + repeat * gap) > dismissed:
                yield instant
    if occurrence.subcomponents:
        yield from marks.snoozes


def _stamp(component: Component, key: str) -> float:
    return aware(component[key].dt).timestamp() if key in component else -math.inf
