"""Which entries of a calendar make one event, and what can be said of it before its times are read."""

import contextlib
import functools
import hashlib
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from datetime import UTC, datetime, time, timedelta

from icalendar import vText

from smartalarmd.features.ical import reminders
from smartalarmd.features.ical.left_out import LeftOut
from smartalarmd.features.ical.outline import Part
from smartalarmd.features.ical.parsing import SNOOZE, Component, Flaw, Reader, aware, every
from smartalarmd.features.ical.whole_days import is_all_day
from smartalarmd.messages import Message, verbatim
from smartalarmd.text import values

CANCELLED = Message("ical.cancelled")
DECLINED = Message("ical.declined")
PAST = Message("ical.past")
REPLACED = Message("ical.replaced")

SECOND_HALF = Message("ical.second_half")
# Outlook puts one of these before the title, in the language of its owner.
_OUTLOOK = {
    CANCELLED: "cancell?ed|abgesagt|storniert|annulée?|cancelad[oa]|annullat[oa]|geannuleerd|"
    "avbokat|inställt|"
    "annulleret|aflyst|avlyst|peruutettu|anulowan[oe]|odwołan[oe]|zrušen[oé]|visszavonva|lemondva|anulată?|"
    "отменено|скасовано|ακυρώθηκε|.ptal edildi|キャンセル済み|キャンセル|已取消|취소됨",
    DECLINED: "declined|abgelehnt|refusée?|rechazad[oa]|recusad[oa]|rifiutat[oa]|geweigerd|afgewezen|avböjt|"
    "afslået|avslått|hylätty|odrzucon[oe]|odmítnuto|отклонено|reddedildi|辞退|已拒绝|已拒絕|거절됨",
}
_NOT_EVENTS = {
    "VTODO": Message("ical.task"),
    "VJOURNAL": Message("ical.note"),
    "VFREEBUSY": Message("ical.busy_times"),
}
_DATED = ("DTSTART", "DTEND", "RDATE", "RECURRENCE-ID", "TRIGGER", SNOOZE)
_DATE = re.compile(r"(\d{8})(?:T\d{6}Z?)?")
# An event's length and a reminder after its end, if both are this short, add up to less than _LONG_AGO.
_SHORT_SPAN = re.compile(r"-P.*|\+?P([0-3]D)?(T(\d\d?H)?(\d{1,3}M)?(\d{1,5}S)?)?")
_LONG_AGO = timedelta(days=21)


@dataclass
class Group:
    """An event, followed by those of its occurrences that were moved or cancelled."""

    uid: str
    parts: list[Part]
    source: Part
    why_off: Message = CANCELLED

    @property
    def has_only_changes(self) -> bool:
        return _is_change(self.parts[0])

    def left(self, reason: Message) -> LeftOut:
        return _left(self.uid, self.parts[0], reason)

    def unread(self, reason: Message) -> LeftOut:
        return replace(self.left(Message("common.as_clause", reason=reason)), is_unread=True)

    def is_long_past(self, now: float) -> bool:
        """Whether the text alone shows that nothing is left to ring. In doubt, it is not."""
        return all(_is_before(part, _long_ago(now)) for part in self.parts)

    def read(self, reader: Reader, left: list[LeftOut], before: float | None) -> list[Component]:
        """The entries that can be read. The others are added to `left`."""
        events = []
        for part in self.parts:
            why_off = _why_off(part, self.source)
            try:
                event = reader.event(part)
            except Flaw as flaw:
                if why_off and len(self.parts) == 1 and not _is_change(part):
                    left.append(self.left(why_off))  # A cancellation need not say when the event was.
                else:
                    why = (
                        Message("ical.change_not_followed", flaw=flaw) if _is_change(part) else verbatim(flaw)
                    )
                    left.append(replace(_left(self.uid, part, why), is_unread=True))
                continue
            if why_off:
                event["STATUS"], self.why_off = vText("CANCELLED"), why_off
            elif before is None:
                left += (replace(_left(self.uid, part, why), is_unread=True) for _, why in event.errors)
            if not why_off and len(self.parts) == 1 and _is_second_half(event, part, self.source, reader):
                event["STATUS"], self.why_off = vText("CANCELLED"), SECOND_HALF
            events.append(event)
        return events


def _is_second_half(event: Component, part: Part, source: Part, reader: Reader) -> bool:
    """Some rotas cut a night shift in two at midnight, and give both halves its title."""
    start = event["DTSTART"].dt
    if not isinstance(start, datetime):
        return False
    if time() not in (start.time(), aware(start).astimezone(reader.local_zone).time()):
        return False
    days = {f"{aware(start).astimezone(UTC) + timedelta(apart):%Y%m%d}" for apart in (-2, -1, 0)}
    for other in (one for day in days for one in source.events_by_day.get(day, ()) if one is not part):
        if other.title and part.title.startswith(other.title) and not _why_off(other, source):
            with contextlib.suppress(Flaw):
                first = reader.event(other)
                gap = aware(start) - reminders.end_of(first)
                is_joined = timedelta() <= gap <= timedelta(minutes=1) and aware(first["DTSTART"].dt) < aware(
                    start
                )
                if is_joined and not is_all_day(first) and _pace(first) == _pace(event):
                    return True
    return False


def _pace(event: Component) -> list[object]:
    return [
        (rule["FREQ"], rule.get("INTERVAL"), len(rule.get("BYDAY", ""))) for rule in every(event, "RRULE")
    ]


def as_series(events: list[Component]) -> bool:
    """Lotus Notes writes a whole series as a change to its first day. Make such an event the series."""
    if "RECURRENCE-ID" in events[0] and ("RDATE" in events[0] or "RRULE" in events[0]):
        del events[0]["RECURRENCE-ID"]
        return True
    return False


def groups(source: Part, known: Mapping[str, str], left: list[LeftOut]) -> Iterator[Group]:
    """The calendar's events. `known` has the name of each alarm that was imported before, by uid."""
    by_uid: dict[str, list[Part]] = {}
    for part in source.parts:
        if part.kind == "VEVENT":
            uid = part.value("UID") if "UID" in part.lines else _fingerprint(part)
            by_uid.setdefault(f"ics:{uid}", []).append(part)
        elif part.kind in _NOT_EVENTS:
            left.append(_left("", part, _NOT_EVENTS[part.kind]))
    for uid, parts in by_uid.items():
        changes = list(filter(_is_change, parts))
        events = _distinct([part for part in parts if not _is_change(part)], left)
        if not events:
            yield Group(uid, sorted(changes, key=lambda part: not _repeats(part)), source)
            continue
        found = [
            Group(own, [event], source) for own, event in zip(_uids(uid, events, known), events, strict=True)
        ]
        series = [group for group in found if _repeats(group.parts[0])] or found
        by_title = {group.parts[0].title: group for group in series} if changes else {}
        for change in changes:
            by_title.get(change.title, series[0]).parts.append(change)
        yield from found


def _distinct(events: list[Part], left: list[LeftOut]) -> list[Part]:
    """Entries with one UID are different events, unless a title or a start shows one to replace another."""
    if len(events) < 2:
        return events
    newest: dict[tuple[str, str], int] = {}
    for event in events:
        for mark in _marks(event):
            newest[mark] = max(newest.get(mark, 0), _sequence(event))
    kept: dict[tuple[str, ...], Part] = {}
    for event in events:
        key = (_fingerprint(event), *event.codes("RRULE"))
        if event.value("UID") and any(newest[mark] > _sequence(event) for mark in _marks(event)):
            left.append(_left("", event, REPLACED))
            continue
        if key in kept:
            left.append(_left("", kept[key], REPLACED))
        kept[key] = event
    return list(kept.values())


def _uids(uid: str, events: list[Part], known: Mapping[str, str]) -> list[str]:
    """Events that share a UID each get their own, which does not depend on their place in the file."""
    own = [f"{uid}#{_fingerprint(event, *event.codes('RRULE'))}" for event in events]
    new = [number for number, one in enumerate(own) if one not in known]
    # The plain UID stays with an event that is alone, and with an alarm that has it already.
    if new and (uid in known or (len(events) == 1 and uid != "ics:")):
        own[min(new, key=lambda number: events[number].title != known.get(uid))] = uid
    return own


def _fingerprint(event: Part, *more: str) -> str:
    """Stored alarms have this in their uid, so it must never change."""
    return hashlib.sha256("".join((event.title, event.code("DTSTART"), *more)).encode()).hexdigest()[:32]


def _marks(event: Part) -> tuple[tuple[str, str], ...]:
    return ("title", event.title), ("start", event.code("DTSTART"))


def _sequence(event: Part) -> int:
    return int(code[:9]) if (code := event.code("SEQUENCE")).isdecimal() else 0


def _is_change(event: Part) -> bool:
    return bool(event.codes("RECURRENCE-ID"))


def _repeats(event: Part) -> bool:
    return bool(event.codes("RRULE") or event.codes("RDATE"))


def _left(uid: str, part: Part, reason: Message) -> LeftOut:
    return LeftOut(uid, values.as_name(part.title), reason, is_over=reason in (CANCELLED, DECLINED, PAST))


@functools.cache
def _long_ago(now: float) -> str:
    return f"{datetime.fromtimestamp(now, UTC) - _LONG_AGO:%Y%m%d}"


def _is_before(event: Part, limit: str) -> bool:
    if event.code("DTSTART") >= limit:
        return False
    codes = [rule.partition("UNTIL=")[2].partition(";")[0] for rule in event.codes("RRULE")]
    for part in (event, *event.parts):
        if part.code("REPEAT") not in ("", "0"):
            return False
        for key in part.lines:
            if key.startswith(_DATED) or key == "DURATION":
                codes += re.split("[,/]", ",".join(part.codes(key)))
    moves_the_rest = "RANGE" in "".join(event.lines.get("RECURRENCE-ID", ())).upper()
    return (
        "DTSTART" in event.lines
        and not moves_the_rest
        and all(day[1] < limit if (day := _DATE.fullmatch(c)) else _SHORT_SPAN.fullmatch(c) for c in codes)
    )


def _why_off(event: Part, source: Part) -> Message | None:
    if source.code("METHOD") == "CANCEL" or event.code("STATUS") in ("CANCELLED", "CANCELED"):
        return CANCELLED
    # Outlook publishes no guests. It frees the time, and puts a word before the title.
    if event.code("X-MICROSOFT-CDO-BUSYSTATUS") == "FREE":
        for reason, prefixes in _OUTLOOK.items():
            if re.match(rf"({prefixes}) ?[:\uff1a]", event.title, re.IGNORECASE):
                return reason
    # Google names a calendar after its owner. Outlook and Thunderbird have a property for it.
    names = (source.value("X-WR-CALNAME"), source.value("X-OWNER"), event.value("X-MOZ-INVITED-ATTENDEE"))
    owners = {name.lower().removeprefix("mailto:") for name in names if "@" in name}
    for guest in event.lines.get("ATTENDEE", ()):
        # Apple gives the address as a parameter, and an account number as the value.
        pieces = set(re.split("[;:]", guest.lower().replace('"', "").strip().replace(";email=", ";")))
        if "partstat=declined" in pieces and pieces & owners:
            return DECLINED
    return None
