"""What the user is told, as data: a code and its values. `catalogue.py` turns that into words.

So no code depends on a wording, and the same message can be put to a terminal, to a window or into
another language. A code is `area.name`, and each area has a module here, or `wording.py` in its feature.
"""

from collections.abc import Iterable
from datetime import datetime, tzinfo
from typing import Any

from smartalarmd.messages import language

_TAG = "$message"


class Message:
    """A value is text, a number, another message, or a list of those. Anything else is taken as text."""

    __slots__ = ("code", "values")

    def __init__(self, code: str, /, **values: object) -> None:
        self.code = code
        self.values: dict[str, Any] = {name: _as_value(value) for name, value in values.items()}

    def __str__(self) -> str:
        """Its words for a terminal, in the user's language."""
        from smartalarmd.messages import catalogue

        return catalogue.word(self)

    def in_english(self) -> str:
        """Its words for a program, which do not change with the language."""
        return language.in_english(str, self)

    def for_window(self) -> str:
        """Its words without commands, flags or the names of settings. Some advice then has none left."""
        from smartalarmd.messages import catalogue

        return catalogue.word(self, in_window=True)

    def __bool__(self) -> bool:
        return self != NOTHING

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Message) and (self.code, self.values) == (other.code, other.values)

    def __hash__(self) -> int:
        return hash(self.code)

    def __repr__(self) -> str:
        return f"Message({self.code!r}, **{self.values!r})"


def _as_value(value: object) -> object:
    if isinstance(value, Exception):  # It may carry a message, as a refusal does.
        value = value.args[0] if value.args and isinstance(value.args[0], Message) else value
    if isinstance(value, list | tuple):
        return list(map(_as_value, value))
    return value if isinstance(value, Message | str | int | float) else str(value)


def verbatim(text: object) -> Message:
    """Words that are not ours to choose, such as a system's error or what an earlier release stored."""
    value = _as_value(text)
    return value if isinstance(value, Message) else Message("common.verbatim", text=value)


def marked(text: str) -> Message:
    """Words of ours that have no code, but are in the catalogue. Any others stay as they are."""
    return Message("common.marked", text=text)


NOTHING = verbatim("")


def sentences(parts: Iterable[Message | None]) -> Message:
    """One message after another, without the empty ones."""
    given = [part for part in parts if part]
    return Message("common.sentences", parts=given) if len(given) > 1 else given[0] if given else NOTHING


def label(alarm_id: int | None, name: str | None, is_timer: bool = False) -> Message:
    if is_timer:
        return (
            Message("common.named_timer", id=alarm_id, name=name)
            if name
            else Message("common.timer", id=alarm_id)
        )
    if alarm_id is None:
        return Message("common.named_test", name=name) if name else Message("common.test")
    return (
        Message("common.named_alarm", id=alarm_id, name=name)
        if name
        else Message("common.alarm", id=alarm_id)
    )


def moment(instant: float, now: float, zone: tzinfo) -> Message:
    when, today = datetime.fromtimestamp(instant, zone), datetime.fromtimestamp(now, zone).date()
    days = (when.date() - today).days
    far = "common.on_day" if abs(days) < 180 else "common.on_day_of_year"
    return Message({0: "common.today", 1: "common.tomorrow"}.get(days, far), when=when.isoformat())


def to_json(message: Message) -> dict[str, Any]:
    """It serves as the `default` of `json.dumps`."""
    return {_TAG: message.code, "values": message.values}


def from_json(data: dict[str, Any]) -> Any:
    """It serves as the `object_hook` of `json.loads`."""
    if isinstance(data.get(_TAG), str) and isinstance(data.get("values"), dict):
        return Message(data[_TAG], **data["values"])
    return data
