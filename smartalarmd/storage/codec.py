"""The one codec between stored records and JSON. It follows the records' type annotations.

A key that is missing takes its field's default, and a key that is unknown is passed over. A new stored
field needs a default, and also a new format in `tables.py`, because an earlier release would lose it.
"""

import dataclasses
import functools
import json
import math
from collections.abc import Callable
from datetime import date, datetime, time
from enum import Enum
from types import UnionType
from typing import Any, Literal, cast, get_args, get_origin, get_type_hints

from smartalarmd import messages
from smartalarmd.core.alarms.records import Alarm, Schedule
from smartalarmd.messages import Message
from smartalarmd.protocol import Json


class Malformed(ValueError):
    """The JSON does not have the shape of the record."""


def encode(value: Any) -> Any:
    match value:
        case str() | int() | float() | None:
            return value
        case Message(code=messages.NOTHING.code):
            return value.values["text"]
        case Message():
            return json.loads(json.dumps(value, default=messages.to_json))
        case date() | time():
            return value.isoformat()
        case dict():
            return {key: encode(item) for key, item in value.items()}
        case tuple() if type(value) is tuple and value and type(value[0]) is bool:
            return "".join("1" if day else "0" for day in value)
        case tuple() | list():
            return list(map(encode, value))
    tag = {"kind": type(value).__name__.lower()} if isinstance(value, Schedule) else {}
    return tag | {name: encode(item) for name, item in vars(value).items()}


def decode(kind: Any, data: object) -> Any:
    """Every value is checked, because text in place of a number would otherwise fail only at the ring."""
    try:
        return _decoder(kind)(data)
    except (ValueError, TypeError, LookupError, OverflowError) as error:
        raise Malformed(str(error)) from error


def _checked(data: Any, *allowed: type) -> Any:
    if type(data) not in allowed:
        raise TypeError(f"{data!r:.40} is not of the type {allowed[0].__name__}")
    return data


@functools.cache
def _decoder(kind: Any) -> Callable[[Any], Any]:
    origin, inner = get_origin(kind), get_args(kind)
    if kind is Any:
        return lambda data: data
    if kind is Message:
        return _message
    if origin is UnionType:
        return _union_decoder(inner)
    if origin is Literal:
        return lambda data: inner[inner.index(data)]
    if inner == (bool, ...):
        return lambda data: tuple(day == "1" for day in _checked(data, str))
    if origin in (tuple, list):
        return lambda data: origin(map(_decoder(inner[0]), _checked(data, list)))
    if origin is dict:
        item = _decoder(inner[1])
        return lambda data: {key: item(value) for key, value in _checked(data, dict).items()}
    if kind in (date, time, datetime):
        return lambda data: kind.fromisoformat(data)
    if issubclass(kind, Enum):
        return lambda data: kind(data)
    if issubclass(kind, tuple):
        parts = list(map(_decoder, get_type_hints(kind).values()))
        return lambda data: kind(*(part(value) for part, value in zip(parts, data, strict=True)))
    if hasattr(kind, "__dataclass_fields__"):
        fields = {name: _decoder(hint) for name, hint in get_type_hints(kind).items()}
        return lambda data: kind(**{k: fields[k](v) for k, v in _checked(data, dict).items() if k in fields})
    return _finite if kind is float else lambda data: _checked(data, kind)


def _message(data: Any) -> Message:
    """Format 1 stored the English itself, and that stays as it is."""
    if isinstance(data, Message | str):
        return messages.verbatim(data)
    found: Message = _checked(json.loads(json.dumps(data), object_hook=messages.from_json), Message)
    return found


def _finite(data: Any) -> Any:
    if not math.isfinite(_checked(data, float, int)):
        raise ValueError(f"{data} is not a finite number")
    return data


def _union_decoder(choices: tuple[Any, ...]) -> Callable[[Any], Any]:
    if type(None) in choices and len(choices) == 2:
        return lambda data: None if data is None else _decoder(choices[0])(data)
    if dataclasses.is_dataclass(choices[0]):
        by_tag = {choice.__name__.lower(): _decoder(choice) for choice in choices}
        return lambda data: by_tag[data["kind"]](data)
    return lambda data: _checked(data, *choices)


def alarm_to_json(alarm: Alarm) -> Json:
    return dict(encode(alarm))


def alarm_from_json(data: Json) -> Alarm:
    return cast("Alarm", decode(Alarm, data))


def schedule_from_json(data: Json) -> Schedule:
    return cast("Schedule", decode(Schedule, data))
