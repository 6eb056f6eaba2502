"""Reads a followed calendar. Its arguments are JSON on stdin, where no list of processes shows them.

It is a program of its own, so that a source that has not changed costs no heavy library.
"""

from dataclasses import replace
from datetime import tzinfo
from zoneinfo import ZoneInfo

from smartalarmd.core.alarms.records import Filters, Shift, Unread
from smartalarmd.features.calendars import rules
from smartalarmd.features.calendars.fetching import fetch
from smartalarmd.features.calendars.rules import Reading
from smartalarmd.messages import NOTHING, Message, words
from smartalarmd.platform.zone import local_zone
from smartalarmd.protocol import Refused

MOST_SHIFTS = 1000
_MOST_LEFT, _MOST_FLAWED = 20, 200


def read(source: str, filters: Filters, known: tuple[str, ...], now: float, zone: str) -> Reading:
    fetched = fetch(source, known)
    if fetched.files is None:
        return Reading(is_unchanged=True)
    from smartalarmd.features.ical import events, grouping, outline

    start, end = now - rules.LOOK_BEHIND, now + rules.LOOK_AHEAD
    shifts: list[Shift] = []
    left: list[Unread] = []
    bad: dict[str, Message] = {}
    cancelled: set[str] = set()
    caution = NOTHING
    for file, data in fetched.files.items():
        name = words.quoted(file) if file else Message("calendars.the_calendar")
        try:
            text = outline.decode(data, name)
            found, left_out = events.shifts(text, name, start, end, filters.before)
        except Refused as refusal:
            bad[file] = refusal.cause
            continue
        caution = caution or outline.caution(text, name)
        if not filters.match.isascii() and any("\N{REPLACEMENT CHARACTER}" in one.title for one in found):
            bad[file] = Message("calendars.cannot_match", text=outline.caution(text, name))
            continue
        shifts += (replace(one, file=file) for one in found)
        left += (Unread(one.name, one.reason, one.is_unread) for one in left_out if not one.is_over)
        cancelled |= {one.name for one in left_out if one.reason in (grouping.CANCELLED, grouping.DECLINED)}
    left = [one for one in left if rules.matches(filters, one.name)]
    flawed = [one for one in left if one.is_flawed][:_MOST_FLAWED]
    problem = next(iter(bad.values()), None)
    if len(bad) == len(fetched.files):
        raise Refused(problem or NOTHING)
    return Reading(
        shifts=tuple(rules.chosen(shifts, filters, _zone(zone))[:MOST_SHIFTS]),
        left=(*flawed, *[one for one in left if not one.is_flawed][:_MOST_LEFT]),
        cancelled=tuple(cancelled)[:MOST_SHIFTS],
        caution=caution,
        version=() if bad else fetched.version,
        bad_files=tuple(bad),
        problem=problem and Message("calendars.other_files_followed", problem=problem),
    )


def _zone(name: str) -> tzinfo:
    try:
        return ZoneInfo(name)
    except (KeyError, ValueError, OSError):  # The machine's own zone may have no name.
        return local_zone()
