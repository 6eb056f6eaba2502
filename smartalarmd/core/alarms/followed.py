"""What the rest of the core must know of an alarm that follows a calendar."""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import PurePath
from urllib.parse import unquote, urlsplit

from smartalarmd import messages
from smartalarmd.core.alarms import schedule
from smartalarmd.core.alarms.records import Alarm, Filters, Followed, Listed
from smartalarmd.core.alarms.schedule import Place
from smartalarmd.messages import Message
from smartalarmd.protocol import Refused
from smartalarmd.text.calendars import is_path


def check_new(alarms: Iterable[Alarm], followed: Followed) -> None:
    """Refuse a calendar that is followed already, because a skip of one would leave the other to ring."""
    for other in alarms:
        if other.followed and _identity(other.followed) == _identity(followed):
            advice = Message("alarms.edit_calendar", id=other.id)
            raise Refused("alarms.followed_already", id=other.id, name=other.name, advice=advice)


def _identity(followed: Followed) -> tuple[object, Filters]:
    """It is the same for two spellings of one source, such as webcal and https."""
    old = followed.filters
    match = "\n".join(sorted(old.match.casefold().split("\n")))
    filters = replace(old, match=match, reads_hours=True, sheet=replace(old.sheet, order=""))
    if is_path(followed.source):
        return PurePath(followed.source), filters
    parts = urlsplit(followed.source)
    port = None if parts.port in (80, 443) else parts.port
    return (parts.username, parts.hostname, port, unquote(parts.path), parts.query), filters


def detached(alarm: Alarm) -> Alarm:
    """The alarm with the rings that it has now, and without the secret address."""
    if alarm.followed and isinstance(alarm.schedule, Listed):
        coming = (instant for instant in alarm.schedule.instants if instant > alarm.armed_at)
        return replace(alarm, schedule=Listed(tuple(coming)), followed=None)
    return alarm


def end_of_copy(alarm: Alarm) -> float | None:
    """The last ring of an alarm that an export has made of a calendar. Nothing ever adds to its rings."""
    listed = alarm.schedule
    if alarm.followed or not isinstance(listed, Listed) or listed.horizon or not listed.instants:
        return None
    is_an_event = alarm.uid.startswith("ics:") and not (alarm.uid.endswith("@smartalarm") and listed.calendar)
    return None if is_an_event else listed.instants[-1]


def with_rota_of(current: Alarm, earlier: Alarm) -> Alarm:
    """An earlier form of the alarm with today's shifts, because `undo` does not take back the rota."""
    if not (current.followed and isinstance(current.schedule, Listed)):
        return earlier
    if earlier.followed and _identity(earlier.followed) != _identity(current.followed):
        # It is an edit that is taken back. The source is read again, whether it has changed or not.
        return replace(earlier, followed=replace(earlier.followed, version=()))
    keys = set(map(schedule.key_at, current.schedule.instants))
    return replace(
        earlier,
        schedule=current.schedule,
        followed=current.followed,
        skips={key: reason for key, reason in earlier.skips.items() if key in keys},
        moves={key: target for key, target in earlier.moves.items() if key in keys},
    )


def note_on_copy(alarm: Alarm, now: float, place: Place) -> Message | None:
    if not (end := end_of_copy(alarm)):
        return None
    who, when = alarm.label, messages.moment(end, now, place.zone)
    return Message("alarms.fixed_copy", who=who, when=when)
