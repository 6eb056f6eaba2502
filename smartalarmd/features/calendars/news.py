"""What the user is told about a followed calendar, so that it never loses a ring quietly."""

from collections import Counter
from datetime import datetime, time, timedelta

from smartalarmd import messages
from smartalarmd.core.alarms import schedule
from smartalarmd.core.alarms.followed import note_on_copy
from smartalarmd.core.alarms.records import Alarm, Listed
from smartalarmd.core.alarms.schedule import DAY, Place
from smartalarmd.features.calendars.rules import Reading, due_until
from smartalarmd.features.rota.titles import kind_of
from smartalarmd.messages import Message, sentences, words
from smartalarmd.messages.language import tr

RUNNING_OUT = 7 * DAY
_MOST_NAMED = 3


def changes(old: Alarm, new: Alarm, now: float, place: Place) -> str | None:
    """What has changed about the next ring, and about those of today and tomorrow."""
    today = datetime.fromtimestamp(now, place.zone).date()
    until = datetime.combine(today + timedelta(2), time(), place.zone).timestamp()
    before, after = (
        due_until(one, until, place)
        or {first.due for first in [next(schedule.unskipped(one, place), None)] if first}
        for one in (old, new)
    )
    # A ring that was next, or has become so, may be no change in itself.
    gained, lost = (
        tr(" and ").join(words.moment_at(due, now, place.zone) for due in sorted(dues)[:_MOST_NAMED])
        for dues in (after - _all_due(old, after, place), before - _all_due(new, before, place))
    )
    who = new.label
    if gained and lost:
        return tr("{who} now rings {gained}, and not {lost}.", who=who, gained=gained, lost=lost)
    if gained:
        return tr("{who} now rings {when}.", who=who, when=gained)
    return tr("{who} no longer rings {when}.", who=who, when=lost) if lost else None


def _all_due(alarm: Alarm, others: set[float], place: Place) -> set[float]:
    return due_until(alarm, max(others, default=0) + 1, place)


def _label(alarm: Alarm) -> Message:
    return Message("calendars.label", id=alarm.id, name=alarm.name)


def trouble(alarm: Alarm, now: float) -> Message | None:
    """Why the calendar could not be read, and how old its rings are."""
    if not (alarm.followed and alarm.followed.problem):
        return None
    who, read_at = _label(alarm), alarm.followed.read_at
    age = Message("calendars.keeps_rings", age=now - read_at) if read_at else None
    if alarm.followed.has_lost_shifts:
        advice = Message("calendars.accept_loss", id=alarm.id)
        return sentences([Message("calendars.lost_shifts", who=who), age, advice])
    return sentences([Message("calendars.unreadable", who=who), alarm.followed.problem, age])


def unread(alarm: Alarm, known: Alarm | None = None) -> Message | None:
    """The events that cannot be read, but for those that `known` had already."""
    flaws, old = (
        Counter(one for one in some.followed.left if one.is_flawed) if some and some.followed else Counter()
        for some in (alarm, known)
    )
    if not (new := list(flaws - old)):
        return None
    named = [
        Message("calendars.unread_event", name=words.quoted(one.name), reason=one.reason)
        for one in new[:_MOST_NAMED]
    ]
    if len(new) > _MOST_NAMED:
        named.append(Message("calendars.and_more", count=len(new) - _MOST_NAMED))
    return Message("calendars.unread_events", who=_label(alarm), named=named)


def new_kinds(old: Alarm, reading: Reading) -> Message | None:
    """The kinds of shift that have not been seen before, and give no ring."""
    seen = old.followed.kinds if old.followed else None
    new = {
        kind_of(one.name): one for one in reading.silent if seen is not None and kind_of(one.name) not in seen
    }
    named = [
        Message("calendars.unread_event", name=words.quoted(one.name), reason=one.reason)
        for one in list(new.values())[:_MOST_NAMED]
    ]
    return Message("calendars.new_kinds", who=_label(old), named=named) if new else None


def running_out(alarm: Alarm, now: float, place: Place) -> Message | None:
    if not (alarm.followed and isinstance(alarm.schedule, Listed)):
        return note_on_copy(alarm, now, place)
    who, last = _label(alarm), max(alarm.schedule.instants, default=0)
    if last <= now:
        return Message("calendars.no_ring_ahead", who=who)
    return (
        Message("calendars.runs_out", who=who, when=messages.moment(last, now, place.zone))
        if last - now < RUNNING_OUT
        else None
    )
