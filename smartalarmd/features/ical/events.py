"""When calendar events ring."""

from collections.abc import Iterator
from datetime import UTC, date, datetime, timedelta

from smartalarmd.core.alarms.records import Listed, Shift
from smartalarmd.features.ical import grouping, outline, reminders, series
from smartalarmd.features.ical.grouping import PAST
from smartalarmd.features.ical.left_out import LeftOut
from smartalarmd.features.ical.parsing import (
    MOST_A_DAY,
    Component,
    Reader,
    aware,
    every,
    expanding,
    title,
)
from smartalarmd.features.ical.whole_days import is_all_day, whole_days
from smartalarmd.messages import Message
from smartalarmd.protocol import Refused

AHEAD = timedelta(days=400)
# An event that ends is followed this far. An endless one is followed for AHEAD, and then renewed.
_FARTHEST = timedelta(days=3653)
_MOST_KEPT = 1000


def shifts(
    text: str, name: str | Message, start: float, end: float, before: float | None
) -> tuple[list[Shift], list[LeftOut]]:
    """The shifts that start or ring from `start` to `end`, in order, and the events that cannot ring.

    A shift that has no reminder is given too, with no rings, since it may still be the first of its day.
    So is each day of an all-day event, since a rule may give it a time.
    """
    found: list[Shift] = []
    left: list[LeftOut] = []
    for source in outline.calendars(text, name):
        reader = Reader(source)
        for group in grouping.groups(source, {}, left):
            if group.is_long_past(start):
                left.append(group.left(PAST))
            elif events := group.read(reader, left, before):
                grouping.as_series(events)
                try:
                    own = _shifts(reader.calendar(events), start, end, before)
                except Refused as refusal:
                    left.append(group.unread(refusal.cause))
                    continue
                found += own
                if reason := why_silent(events, before, group.why_off):
                    left.append(group.left(reason))
                elif not own:
                    left.append(group.left(PAST))
    return sorted(found, key=lambda shift: shift.starts), left


def _shifts(calendar: Component, start: float, end: float, before: float | None) -> list[Shift]:
    found = []
    taken: set[float] = set()  # Every occurrence of a series has the reminders that are at a fixed time.
    with expanding(Message("ical.it")):
        for occurrence, instants in _occurrences(calendar, start, end, before):
            starts = aware(occurrence["DTSTART"].dt).timestamp()
            is_near = any(start <= instant <= end for instant in (starts, *(instants - taken)))
            if is_near and not is_all_day(occurrence):
                ends = reminders.end_of(occurrence).timestamp()
                found.append(Shift(title(occurrence), starts, ends, tuple(sorted(instants - taken))))
                taken |= instants
            elif is_all_day(occurrence) and (days := whole_days(occurrence)):
                first = max(days[0], date.fromtimestamp(start))
                for number in range((min(days[1], date.fromtimestamp(end)) - first).days):
                    midnight = aware(first + timedelta(number)).timestamp()
                    found.append(Shift(title(occurrence), midnight, midnight + 86400, (), is_all_day=True))
    _refuse_too_many(sorted(taken))
    return found


def amended(whole: Component, update: Component) -> Component:
    """An invitation that moves or cancels single days leaves out the rest of their series."""
    changes, master = update.walk("VEVENT"), whole.walk("VEVENT")[0]
    days = {aware(change["RECURRENCE-ID"].dt) for change in changes}
    for change in changes:
        # The organiser does not know the reminders that the guest has set.
        change.subcomponents = change.subcomponents or master.subcomponents
    kept = [
        event
        for event in whole.walk("VEVENT")
        if "RECURRENCE-ID" not in event or aware(event["RECURRENCE-ID"].dt) not in days
    ]
    zones = {zone["TZID"]: zone for source in (whole, update) for zone in source.walk("VTIMEZONE")}
    whole.subcomponents = [*zones.values(), *kept, *changes]
    return whole


def why_silent(events: list[Component], before: float | None, why_off: Message) -> Message | None:
    """Why an event could never ring, whatever its dates."""
    if all(event.get("STATUS") == "CANCELLED" for event in events):
        return why_off
    if before is None and any(event.subcomponents for event in events):
        return None
    if all(map(is_all_day, events)):
        return Message("ical.all_day")
    return Message("ical.no_reminder") if before is None else None


def rings(calendar: Component, start: float, before: float | None) -> Listed:
    """Return the times at which the event rings, from `start` on."""
    events = calendar.walk("VEVENT")
    with expanding(Message("ical.it")):
        rules = [rule for event in events for rule in every(event, "RRULE")]
        is_endless = any("COUNT" not in rule and "UNTIL" not in rule for rule in rules)
        latest = max([datetime.fromtimestamp(start, UTC), *(aware(event["DTSTART"].dt) for event in events)])
        last = (latest + (AHEAD if is_endless else _FARTHEST)).timestamp()
        found = {instant for _, some in _occurrences(calendar, start, last, before) for instant in some}
        text = calendar.to_ical().decode() if is_endless or (found and _is_series(events)) else ""
    instants = sorted(instant for instant in found if start <= instant <= last)
    _refuse_too_many(instants)
    horizon = last if is_endless else None
    if len(instants) > _MOST_KEPT:
        instants, horizon = instants[:_MOST_KEPT], instants[_MOST_KEPT - 1]
    return Listed(tuple(instants), horizon, text, before)


def _is_series(events: list[Component]) -> bool:
    return any(key in event for event in events for key in ("RRULE", "RDATE", "RECURRENCE-ID"))


def _refuse_too_many(instants: list[float]) -> None:
    if any(later - sooner < 86400 for sooner, later in zip(instants, instants[MOST_A_DAY:], strict=False)):
        raise Refused("ical.rings_too_often", most_a_day=MOST_A_DAY)


def _occurrences(
    calendar: Component, start: float, end: float, before: float | None
) -> Iterator[tuple[Component, set[float]]]:
    """Each occurrence that may ring from `start` to `end`, with all the times at which it rings."""
    events = calendar.walk("VEVENT")
    if _is_series(events):
        reach = max(timedelta(seconds=before or 0), *map(reminders.reach, events)) + timedelta(days=2)
        first, last = datetime.fromtimestamp(start, UTC), datetime.fromtimestamp(end, UTC)
        occurrences = series.between(calendar, first - reach, last + reach)
    else:
        occurrences = events
    marks = reminders.Marks.of(events)
    for occurrence in occurrences:
        if occurrence.get("STATUS") == "CANCELLED":
            continue
        if before is None:
            yield occurrence, set(map(round, reminders.instants(occurrence, marks)))
        else:
            starts = aware(occurrence["DTSTART"].dt).timestamp()
            yield occurrence, set() if is_all_day(occurrence) else {round(starts - before)}
