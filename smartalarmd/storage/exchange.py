"""The JSON of `alarm export`. Reading it trusts nothing, since people edit it."""

import json
import math
import re
from collections.abc import Callable
from datetime import date, datetime, time
from typing import Any, TypeVar

from smartalarmd.core.alarms.records import Alarm, At, Cycle, Listed, Once, Pause, Schedule
from smartalarmd.core.alarms.skipping import LONGEST_BOOKING
from smartalarmd.messages import Message, words
from smartalarmd.options.record import Options, as_shown, read_options
from smartalarmd.protocol import Json, Refused
from smartalarmd.storage.codec import alarm_to_json
from smartalarmd.text import values
from smartalarmd.text.dates import LAST_YEAR
from smartalarmd.text.repeat import LONGEST_CYCLE, MOST_MONTHS

T = TypeVar("T")

FORMAT, VERSION = "smartalarm", 1
_KEYS = ("id", "uid", "name", "enabled", "schedule", "options", "paused_until", "skips", "moves", "pauses")
_LAST_INSTANT = (LAST_YEAR + 20 - 1970) * 365 * 86400


def write(alarms: list[Alarm]) -> Json:
    records = (alarm_to_json(alarm) | {"options": as_shown(alarm.options)} for alarm in alarms)
    # An earlier release refuses a key that it does not know, so `pauses` is left out while it is empty.
    written = [{key: one[key] for key in _KEYS if key != "pauses" or one[key]} for one in records]
    return {"format": FORMAT, "version": VERSION, "alarms": written}


def read(text: str, name: str, most: int) -> list[Alarm]:
    try:
        document = json.loads(text, object_pairs_hook=_with_folded_keys)
    except (ValueError, RecursionError) as error:
        raise Refused("exchange.not_json", name=name, error=error) from None
    if not isinstance(document, dict) or str(document.get("format")).lower() != FORMAT:
        raise Refused("exchange.not_an_export", name=name, format=FORMAT)
    if (version := document.get("version")) != VERSION:
        raise Refused(
            "exchange.other_version", name=name, version=words.quoted(version), other_version=VERSION
        )
    if not isinstance(records := document.get("alarms"), list) or len(records) > most:
        raise Refused("exchange.needs_alarms", name=name, most=most)
    alarms: dict[str, Alarm] = {}
    for number, record in enumerate(records, 1):
        try:
            alarm = _alarm(_of(dict, record))
            if alarms.setdefault(alarm.uid, alarm) is not alarm:
                raise Refused("exchange.same_uid")
        except (Refused, ValueError) as error:
            raise Refused(
                "exchange.bad_alarm", name=name, number=number, count=len(records), error=error
            ) from None
    return list(alarms.values())


def _with_folded_keys(pairs: list[tuple[str, Any]]) -> Json:
    table = {key.strip().lower(): value for key, value in pairs}
    if len(table) < len(pairs):
        raise ValueError(Message("exchange.key_twice"))
    return table


def _of(kind: type[T], value: object) -> T:
    if type(value) is not kind:
        raise ValueError(
            Message("exchange.not_text", value=words.quoted(value))
            if kind is str
            else Message("exchange.wrong_kind", value=words.quoted(value), kind=kind.__name__)
        )
    return value


def _field(table: Json, key: str, read: Callable[[Any], T], *default: T) -> T:
    if table.get(key) is None:
        if not default:
            raise ValueError(Message("exchange.key_missing", key=key))
        return default[0]
    try:
        return read(table[key])
    except (Refused, ValueError) as error:
        raise ValueError(Message("exchange.in_key", key=key, error=error)) from None


def _alarm(record: Json) -> Alarm:
    if unknown := next((key for key in record if key not in _KEYS), None):
        raise ValueError(
            Message(
                "exchange.no_such_key",
                unknown=words.quoted(unknown),
                suggestion=values.nearest(unknown, _KEYS),
            )
        )
    return Alarm(
        id=_field(record, "id", values.whole(1, 10**9 - 1), 0),
        uid=_field(record, "uid", values.text),
        schedule=_field(record, "schedule", _schedule),
        name=_field(record, "name", values.read_name, ""),
        options=_field(record, "options", lambda typed: Options(**read_options(_of(dict, typed))), Options()),
        enabled=_field(record, "enabled", values.switch, True),
        paused_until=_field(record, "paused_until", _date, None),
        pauses=_field(record, "pauses", lambda items: tuple(map(_pause, _of(list, items))), ()),
        skips=_field(
            record, "skips", lambda t: {_key(k): values.read_name(v) for k, v in _of(dict, t).items()}, {}
        ),
        moves=_field(record, "moves", lambda t: {_key(k): _single(v) for k, v in _of(dict, t).items()}, {}),
    )


def _local(value: object) -> datetime:
    local = datetime.fromisoformat(_of(str, value).strip().upper())
    if local.tzinfo or local.microsecond or not 1970 <= local.year <= LAST_YEAR:
        raise ValueError(Message("exchange.bad_local_time", value=words.quoted(value), last_year=LAST_YEAR))
    return local


def _date(value: object) -> date:
    return _local(date.fromisoformat(_of(str, value).strip()).isoformat()).date()


def _pause(value: object) -> Pause:
    pause = Pause(_field(_of(dict, value), "first", _date), _field(_of(dict, value), "until", _date))
    if (pause.until - pause.first).days > 10 * LONGEST_BOOKING:  # Bookings that touch have become one.
        raise ValueError(Message("alarms.booking_too_long", days=LONGEST_BOOKING))
    return pause


def _time(value: object) -> time:
    return _local(f"2000-01-01T{_of(str, value).strip()}").time()


def _instant(value: Any) -> float:
    if type(value) not in (int, float) or not 0 <= value <= _LAST_INSTANT:
        raise ValueError(Message("exchange.bad_instant", value=words.quoted(value)))
    return math.ceil(value) if type(value) is float else int(value)


def _key(key: str) -> str:
    return f"@{_instant(int(key[1:]))}" if key.startswith("@") else _local(key).isoformat()


def _days(value: object) -> tuple[bool, ...]:
    if not (re.fullmatch(f"[01]{{1,{LONGEST_CYCLE}}}", pattern := _of(str, value)) and "1" in pattern):
        raise ValueError(Message("exchange.bad_days", value=words.quoted(value)))
    return tuple(day == "1" for day in pattern)


def _single(value: object) -> Once | At:
    if not isinstance(schedule := _schedule(value), Once | At):
        raise ValueError(Message("exchange.bad_move"))
    return schedule


def _schedule(value: object) -> Schedule:
    table = _of(dict, value)
    match _field(table, "kind", values.text).lower():
        case "once":
            return Once(_field(table, "local", _local), _field(table, "dated", values.switch, False))
        case "at":
            return At(_field(table, "instant", _instant))
        case "cycle":
            days, name = _field(table, "days", _days), _field(table, "name", values.read_name, None)
            months = _field(table, "months", values.whole(0, MOST_MONTHS), 0)
            if months and days != (True,):
                raise ValueError(Message("exchange.bad_months"))
            if not name and len(days) != 7:
                raise ValueError(Message("exchange.cycle_needs_name"))
            nth = _field(
                table, "nth", lambda number: number if number == -1 else values.whole(0, 4)(number), 0
            )
            clock, anchor = _field(table, "time", _time), _field(table, "anchor", _date)
            return Cycle(
                clock,
                anchor,
                days,
                name or None,
                months,
                nth,
                _field(table, "weekday", values.whole(0, 6), 0),
            )
        case "listed":
            return Listed(
                _field(table, "instants", lambda items: tuple(sorted(set(map(_instant, _of(list, items)))))),
                _field(table, "horizon", _instant, None),
                _field(table, "calendar", values.text, ""),
                _field(table, "before", _instant, None),
            )
    raise ValueError(Message("exchange.bad_kind"))
