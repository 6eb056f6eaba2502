"""Reading events as real programs write them, and refusing one that would be misread or never end."""

import contextlib
import math
import re
import signal
from collections.abc import Iterator
from datetime import UTC, date, datetime, time, timedelta, tzinfo
from typing import Any
from zoneinfo import ZoneInfo

from icalendar import Alarm, Calendar, Event, Timezone, vDDDLists, vDDDTypes, vInt, vRecur, vText
from icalendar.timezone import tzp

from smartalarmd.features.ical import outline, zones
from smartalarmd.features.ical.outline import Part
from smartalarmd.messages import Message, words
from smartalarmd.platform.zone import local_zone
from smartalarmd.protocol import Refused
from smartalarmd.text import values

Component = Any  # The components of icalendar are dictionaries of many kinds of value.

MOST_A_DAY = 100
SNOOZE = "X-MOZ-SNOOZE-TIME"  # In a series, Thunderbird adds the occurrence's number to this name.
ALL_DAY = "X-MICROSOFT-CDO-ALLDAYEVENT"
_WEEK = ("MO", "TU", "WE", "TH", "FR", "SA", "SU")
_EXPAND_SECONDS = 5  # These are the processor's, so a machine that is busy or asleep spoils nothing.
_HEARD = ("AUDIO", "DISPLAY")
_TIMES = ("DTSTART", "DTEND", "DURATION", "RECURRENCE-ID", "RRULE", "RDATE", "EXDATE")
_ZONE = re.compile(r';TZID=(?:"([^"]*)"|([^;]*))', re.IGNORECASE)


class Flaw(Exception):
    """Why one event cannot be read."""


def parse(text: str, name: str | Message, flaws: list[Message] | None = None) -> list[Component]:
    """Every calendar in the text, with all that its events say.

    An event that cannot be read is described in `flaws`. Without that list, it refuses the text.
    """
    calendars = []
    for source in outline.calendars(text, name):
        reader, events = Reader(source), []
        for part in source.of_kind("VEVENT"):
            try:
                events.append(_with_details(reader.event(part), part))
            except Flaw as flaw:
                problem = Message("ical.flaw_in_event", name=name, title=words.quoted(part.title), flaw=flaw)
                if flaws is None:
                    raise Refused(problem) from None
                flaws.append(problem)
        calendar = reader.calendar(events)
        calendar.update({key: vText(source.value(key)) for key in source.lines})
        calendars.append(calendar)
    return calendars


def _with_details(event: Component, part: Part) -> Component:
    rest = Part("VEVENT", {k: lines for k, lines in part.lines.items() if k not in (*event, *_TIMES)})
    with contextlib.suppress(ValueError):
        event.update(Event.from_ical("\r\n".join(rest.written()).encode()))
    return event


def title(event: Component) -> str:
    return " ".join(str(event.get("SUMMARY", "")).split())


def every(component: Component, name: str) -> list[Any]:
    """A property's values, of which there may be none, one or several."""
    found = component.get(name, [])
    return found if isinstance(found, list) else [found]


def aware(moment: date, zone: tzinfo | None = None) -> datetime:
    """A time with no zone, or a whole day, is in `zone`, or else by the machine's clock."""
    if not isinstance(moment, datetime):
        moment = datetime.combine(moment, time())
    return moment if moment.tzinfo else moment.replace(tzinfo=zone or local_zone())


class Reader:
    """Reads what names the events of one calendar and decides when they ring, and nothing else."""

    def __init__(self, source: Part) -> None:
        self.local_zone = local_zone()  # Reading it for each event would be slow.
        self._defined = {zone.value("TZID"): zone for zone in source.of_kind("VTIMEZONE")}
        self._zones: dict[str, tzinfo | None] = {}
        self._definitions: dict[str, Component] = {}
        self._home: ZoneInfo | None = None
        with contextlib.suppress(KeyError, ValueError, OSError):
            self._home = ZoneInfo(source.value("X-WR-TIMEZONE"))

    def calendar(self, events: list[Component]) -> Component:
        """A calendar of these events, and the zones that they need."""
        calendar: Component = Calendar()
        times = (value for event in events for key in _TIMES for value in every(event, key))
        named = {value.params.get("TZID") for value in times} if self._definitions else ()
        calendar.subcomponents = [zone for key, zone in self._definitions.items() if key in named] + events
        return calendar

    def event(self, part: Part) -> Component:
        event: Component = Event()
        event["UID"], event["SUMMARY"] = vText(part.value("UID")), vText(values.as_name(part.title))
        if status := part.code("STATUS"):
            event["STATUS"] = vText("CANCELLED" if status == "CANCELED" else status)
        if part.code("SEQUENCE").isdecimal():
            event["SEQUENCE"] = vInt(part.code("SEQUENCE")[:9])
        for key in ("DTSTART", "RECURRENCE-ID", "RDATE", "EXDATE"):
            self._copy_times(part, key, event)
        if "DTSTART" not in event:
            if "RECURRENCE-ID" not in event:
                raise Flaw(Message("ical.no_start"))
            event["DTSTART"] = event["RECURRENCE-ID"]
        self._copy_end(part, event)
        for code in part.codes("RRULE"):
            event.add("RRULE", self._rule(code, event["DTSTART"].dt))
        if self._home and "RRULE" in event and part.code("DTSTART").endswith("Z"):
            _keep_days_of_utc(event)
        if part.code(ALL_DAY) == "TRUE":
            event[ALL_DAY] = vText("TRUE")
        _copy_stamps(part, event, [key for key in part.lines if key.startswith((SNOOZE, "X-MOZ-LASTACK"))])
        for reminder in part.of_kind("VALARM"):
            # Apple's reminder on arriving at a place has a trigger that means nothing.
            is_timed = not reminder.lines.keys() & {"PROXIMITY", "X-APPLE-PROXIMITY"}
            if is_timed and (reminder.code("ACTION") or "DISPLAY") in _HEARD:
                try:
                    event.add_component(self._reminder(reminder))
                except Flaw as flaw:
                    event.errors.append(("VALARM", Message("ical.bad_reminder", flaw=flaw)))
        return event

    def _zone(self, name: str) -> tzinfo:
        if name not in self._zones:
            self._zones[name] = None
            with contextlib.suppress(Exception):
                self._zones[name] = self._find_zone(name)
        if (zone := self._zones[name]) is None:
            raise Flaw(Message("ical.unknown_zone", name=words.quoted(name)))
        return zone

    def _find_zone(self, name: str) -> tzinfo | None:
        """Only a name such as Europe/Paris outweighs the file's definition. EST or GMT may mean anything."""
        known = zones.by_name(name)
        if known and ("/" in name or name not in self._defined):
            return known
        with contextlib.suppress(Exception):  # A broken definition is as good as none.
            # Outlook's rules begin in 1601, and every look-up would walk through all the years since.
            text = "\r\n".join(self._defined[name].written()).replace("DTSTART:1601", "DTSTART:1969")
            definition: Component = Timezone.from_ical(text.encode())
            zone: tzinfo = definition.to_tz(lookup_tzid=False)
            if not (known and zones.agree(known, zone)):  # The database is far quicker than a definition.
                self._definitions[name] = definition
                return zone
        tzp.use_default()  # The library would remember what another calendar meant by this name.
        return known or zones.by_label(name) or tzp.timezone(name)

    def _copy_times(self, part: Part, key: str, target: Component) -> None:
        """The value shows whether it is a date, a time or a span, since VALUE is often wrong or missing."""
        for line in part.lines.get(key, ()):
            if not (code := outline.code_of(line)):
                continue
            parameters = line.rpartition(":")[0]
            found = _ZONE.search(parameters) if "T" in code and not code.endswith("Z") else None
            name = (found[1] or found[2] or "").strip() if found else ""
            zone = self._zone(name) if name else None
            is_list = key in ("RDATE", "EXDATE")
            try:
                moments = [_moment(item, key, zone) for item in code.split(",") if item]
                if self._home and key != "TRIGGER":
                    moments = [_at_home(moment, self._home) for moment in moments]
                value: Component = vDDDLists(moments) if is_list else vDDDTypes(moments[0])
            except (ValueError, TypeError, OverflowError):
                raise Flaw(Message("ical.bad_property", key=key)) from None
            if name in self._definitions:
                value.params["TZID"] = name
            for parameter, choice in (("RANGE", "THISANDFUTURE"), ("RELATED", "END")):
                if f";{parameter}={choice}" in parameters.upper().replace('"', ""):
                    value.params[parameter] = choice
            target.add(key, value, encode=False)
            if not is_list:
                return

    def _copy_end(self, part: Part, event: Component) -> None:
        """An end that makes no sense is dropped, or else the library would swap it with the start."""
        for key in ("DTEND", "DURATION"):
            with contextlib.suppress(Flaw):
                self._copy_times(part, key, event)
        if "DURATION" in event and event["DURATION"].dt < timedelta():
            del event["DURATION"]
        if "DTEND" not in event:
            return
        start, end = event["DTSTART"].dt, event["DTEND"].dt
        if not isinstance(start, datetime):
            end = date(end.year, end.month, end.day)
            event["DTEND"] = vDDDTypes(end)
            is_sound = end >= start
        else:
            zone = start.tzinfo
            if isinstance(end, datetime) and aware(end, zone) < aware(start, zone):
                end = event["DTEND"].dt = end + timedelta(days=1)  # Rotas give a night shift one date.
            is_sound = aware(end, zone) >= aware(start, zone)
        if not is_sound:
            del event["DTEND"]

    def _rule(self, code: str, start: date) -> Component:
        try:
            given = [item for item in code.split(";") if item.partition("=")[2] and item[:2] != "X-"]
            if any(item.partition("=")[0] not in vRecur.canonical_order for item in given):
                raise ValueError(code)
            rule: Component = vRecur.from_ical(";".join(given))
            if "FREQ" not in rule or int(rule.get("INTERVAL", [1])[0]) < 1:
                raise Flaw(Message("ical.bad_frequency"))
            if "UNTIL" in rule and isinstance(start, datetime):
                rule["UNTIL"] = [self._until(rule["UNTIL"][0], start)]
        except (ValueError, TypeError, OverflowError):
            raise Flaw(Message("ical.bad_rule")) from None
        if "COUNT" in rule and int(rule["COUNT"][0]) < 1:  # Some programs write this for "no limit".
            del rule["COUNT"]
        if times_a_day(rule) > MOST_A_DAY:
            raise Flaw(Message("ical.repeats_too_often", most_a_day=MOST_A_DAY))
        return rule

    def _until(self, until: date, start: datetime) -> datetime:
        """A last day counts to its end. With no zone, it is by the event's own clock."""
        if not isinstance(until, datetime):
            until = datetime.combine(min(until, date(9999, 1, 1)), time(23, 59, 59))
        return aware(until, start.tzinfo).astimezone(UTC) if start.tzinfo else until

    def _reminder(self, part: Part) -> Component:
        reminder: Component = Alarm()
        reminder["ACTION"] = vText(part.code("ACTION") or "DISPLAY")
        self._copy_times(part, "TRIGGER", reminder)
        if "TRIGGER" not in reminder:
            raise Flaw(Message("ical.no_trigger"))
        if part.code("REPEAT").isdecimal():
            with contextlib.suppress(Flaw):
                self._copy_times(part, "DURATION", reminder)
                reminder["REPEAT"] = vInt(part.code("REPEAT")[:9])
        _copy_stamps(part, reminder, ["ACKNOWLEDGED"])
        return reminder


def _moment(code: str, key: str, zone: tzinfo | None) -> Any:
    """One date, time, span or period, if the property can have that kind of value."""
    if key == "RDATE" and "/" in code:
        start, _, end = code.partition("/")
        return _moment(start, "DTSTART", zone), _moment(end, "TRIGGER", zone)
    moment = vDDDTypes.from_ical(code)  # type: ignore[no-untyped-call]
    kinds = {"DURATION": (timedelta,), "TRIGGER": (timedelta, date)}.get(key, (date,))
    if not isinstance(moment, kinds):
        raise ValueError(code)
    return moment.replace(tzinfo=zone) if isinstance(moment, datetime) and not moment.tzinfo else moment


def _at_home(moment: Any, home: tzinfo) -> Any:
    """Google writes times in UTC, and means them to follow the clock of X-WR-TIMEZONE."""
    if isinstance(moment, datetime) and (moment.tzinfo is None or str(moment.tzinfo) == "UTC"):
        return aware(moment, home).astimezone(home)
    return moment


def _keep_days_of_utc(event: Component) -> None:
    """The rule of a start in UTC names the days of UTC, and the start has been moved to the home's clock."""
    home = event["DTSTART"].dt
    utc = home.astimezone(UTC)
    later = (home.date() - utc.date()).days
    for rule in every(event, "RRULE"):
        days, parts = rule.get("BYDAY", []), {key for key in rule if key.startswith("BY")}
        if days and _WEEK[utc.weekday()] not in (day[-2:] for day in days):
            continue  # The start is on none of those days, so the publisher has meant the home's.
        if "BYHOUR" in parts or (later and (parts - {"BYDAY"} or rule["FREQ"][0] not in ("DAILY", "WEEKLY"))):
            event["DTSTART"] = vDDDTypes(utc)
        elif later and days:
            for key, old in (("BYDAY", days), ("WKST", rule.get("WKST", ["MO"]))):
                rule[key] = [_WEEK[(_WEEK.index(day[-2:]) + later) % 7] for day in old]


def _copy_stamps(part: Part, target: Component, keys: list[str]) -> None:
    """The times at which a reminder was dismissed or snoozed. If one cannot be read, the reminder rings."""
    for key in keys:
        with contextlib.suppress(ValueError):
            target[key] = vDDDTypes(aware(_moment(part.code(key), key, UTC), UTC))


def times_a_day(rule: Any) -> float:
    frequency = str(rule["FREQ"][0])
    units = (("HOURLY", "BYHOUR", 24), ("MINUTELY", "BYMINUTE", 60), ("SECONDLY", "BYSECOND", 60))
    finest = next((index for index, unit in enumerate(units) if unit[0] == frequency), -1)
    counts = [
        len(rule[by]) if by in rule else all_ if n <= finest else 1 for n, (_, by, all_) in enumerate(units)
    ]
    return math.prod(counts) / (int(rule.get("INTERVAL", [1])[0]) if finest >= 0 else 1)


@contextlib.contextmanager
def expanding(what: Message) -> Iterator[None]:
    """Whatever goes wrong in following a rule, or takes too long, is a refusal that names it."""

    def give_up(*_: object) -> None:
        raise Refused("ical.slow_rule", what=what)

    signal.signal(signal.SIGVTALRM, give_up)
    signal.setitimer(signal.ITIMER_VIRTUAL, _EXPAND_SECONDS)
    try:
        yield
    except Refused:
        raise
    except Exception as error:
        raise Refused("ical.not_followed", what=what, error=str(error)[:200]) from None
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
