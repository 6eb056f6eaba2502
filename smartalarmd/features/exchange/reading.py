"""Reading a file into alarms that have no ids yet."""

import itertools
import os
from dataclasses import replace
from datetime import datetime

from smartalarmd.core.alarms.records import Alarm, Filters, Listed
from smartalarmd.features.exchange.rules import Contents
from smartalarmd.features.ical import events, grouping, outline, parsing
from smartalarmd.features.ical.grouping import Group
from smartalarmd.features.ical.left_out import LeftOut
from smartalarmd.features.ical.parsing import Component, Reader
from smartalarmd.features.rota.fetching import fetch
from smartalarmd.features.rota.kinds import is_sheet
from smartalarmd.features.rota.rules import DAY_OFF, NO_HOURS, USUAL_LEAD, ruled
from smartalarmd.features.rota.titles import is_day_off
from smartalarmd.messages import Message
from smartalarmd.platform.zone import local_zone
from smartalarmd.protocol import Json, Refused
from smartalarmd.storage import exchange, textfile
from smartalarmd.text.calendars import is_path, read_source
from smartalarmd.text.typed import normalise


def read(path: str, name: str, start: float, filters: Filters, most: int, series: Json) -> Contents:
    """`series` has the name and the schedule of each event that was imported before, by uid."""
    data = (
        textfile.read_bytes(path)
        if "://" not in path or is_path(path)
        else (fetch(read_source(path), ()).files or {})[""]
    )
    if is_sheet(data):
        return _from_sheet(data, name, start, filters, most, series)
    if filters.rules:
        raise Refused("exchange.rules_need_sheet", advice=Message("exchange.follow_instead"))
    before = filters.before
    text = outline.decode(data, name).lstrip("\ufeff").strip()
    if text.startswith(("{", "[")):
        return Contents(False, exchange.read(textfile.decode(data, name), name, most), [])
    if not outline.is_calendar(text):
        raise Refused(
            Message("exchange.unknown_format", name=name) if text else Message("exchange.empty", name=name)
        )
    alarms: dict[str, Alarm] = {}
    left: list[LeftOut] = []
    names = {uid: known.get("name", "") for uid, known in series.items()}
    for source in outline.calendars(text, name):
        reader = Reader(source)
        for group in grouping.groups(source, names, left):
            match _alarm(group, reader, series.get(group.uid), start, before, left):
                case Alarm() as alarm:
                    if group.uid in alarms and not group.has_only_changes:
                        left.append(LeftOut("", alarms[group.uid].name, grouping.REPLACED))
                    alarms[group.uid], series[group.uid] = alarm, vars(alarm.schedule)
                case LeftOut() as item:
                    left.append(item)
                    if item.is_over:
                        alarms.pop(group.uid, None)
            if len(alarms) > most:
                raise Refused("exchange.too_many_in_file", name=name, most=most)
    # An old version of an event must not delete the alarm that a later one in the same file gives.
    left = [LeftOut("", item.name, item.reason) if item.uid in alarms else item for item in left]
    return Contents(True, list(alarms.values()), left, os.path.basename(name), outline.caution(text, name))


def _from_sheet(data: bytes, name: str, start: float, filters: Filters, most: int, known: Json) -> Contents:
    """A shift is known again by its day, so importing a newer sheet moves or removes its alarm."""
    from smartalarmd.features.rota import sheet

    zone, alarms, left = local_zone(), list[Alarm](), list[LeftOut]()
    filters = replace(filters, before=USUAL_LEAD) if filters.before is None else filters
    entries, _ = sheet.shifts(data, name, name, filters.sheet, start, zone)
    prefix = f"ics:a shift of {normalise(filters.sheet.person)!r} in a spreadsheet, on "
    days = [str(datetime.fromtimestamp(entry.starts, zone).date()) for entry in entries]
    for day, group in itertools.groupby(zip(days, entries, strict=True), key=lambda pair: pair[0]):
        for number, (_, entry) in enumerate(group):
            uid, shift = f"{prefix}{day}.{number}", ruled(entry, filters, zone)
            if isinstance(shift, Message):
                left.append(LeftOut(uid, entry.title, shift, is_over=shift != NO_HOURS))
            elif shift.rings[0] < start:
                left.append(LeftOut("", entry.title, grouping.PAST))
            else:
                alarms.append(
                    Alarm(0, uid, Listed(shift.rings, before=shift.starts - shift.rings[0]), entry.title)
                )
    named = {alarm.uid for alarm in alarms} | {one.uid for one in left}
    for uid in known.keys() - named:
        if days and uid.startswith(prefix) and days[0] <= uid.removeprefix(prefix)[:10] <= days[-1]:
            left.append(LeftOut(uid, known[uid]["name"], grouping.CANCELLED, is_over=True))
    if len(alarms) > most:
        raise Refused("exchange.too_many_in_file", name=name, most=most)
    return Contents(True, alarms, left, os.path.basename(name))


def _alarm(
    group: Group, reader: Reader, known: Json | None, start: float, before: float | None, left: list[LeftOut]
) -> Alarm | LeftOut | None:
    """The event's alarm, or why it has none. An entry that cannot be read is added to `left`."""
    stored = known["calendar"] if known else ""
    if not (stored and group.has_only_changes) and group.is_long_past(start):
        return group.left(grouping.PAST)
    if not (parts := group.read(reader, left, before)):
        return None
    whole = reader.calendar(parts)
    try:
        if known and stored and "RECURRENCE-ID" in parts[0]:
            earlier = _stored(stored)
            if _start(earlier) < _start(whole) or not grouping.as_series(parts):
                whole = events.amended(earlier, whole)
                before = known["before"] if before is None else before
        else:
            grouping.as_series(parts)
        parts = whole.walk("VEVENT")
        if known and before is None and not any(part.subcomponents for part in parts):
            before = known["before"]  # Or else the alarm of a shift that has moved would stay behind.
        if reason := events.why_silent(parts, before, group.why_off):
            return group.left(reason)
        if all(is_day_off(parsing.title(part)) for part in parts):
            return replace(group.left(DAY_OFF), is_over=True)
        listed = events.rings(whole, start, before)
    except Refused as refusal:
        return group.unread(refusal.cause)
    if not (listed.instants or listed.horizon):
        # If the series itself could not be read, its past changes do not show that it is over.
        is_whole = group.has_only_changes or "RECURRENCE-ID" not in parts[0]
        return group.left(grouping.PAST) if is_whole else None
    return Alarm(0, group.uid, listed, parsing.title(parts[0]))


def renew(calendar: str, start: float, before: float | None) -> Listed:
    return events.rings(_stored(calendar), start, before)


def _stored(calendar: str) -> Component:
    return parsing.parse(calendar, Message("ical.stored_event"))[0]


def _start(calendar: Component) -> float:
    return parsing.aware(calendar.walk("VEVENT")[0]["DTSTART"].dt).timestamp()
