"""Finds the wording of a code, and fills it in. An area is loaded only when one of its messages is worded.

A wording is a template for `str.format`. After a colon it may name one of `_FORMS`, as in `{left:span}`.
`scripts/translations` collects them for the translators.
"""

from __future__ import annotations

import functools
import importlib
import string
from collections.abc import Callable
from datetime import date, datetime
from typing import Any, Literal, NamedTuple

from smartalarmd.messages import Message, words
from smartalarmd.messages.language import _ as _
from smartalarmd.messages.language import translate, translate_count

Action = Literal["install", "start", "uncap", "settings", "phone", "days_off", "dismiss", "play_early"]
FEATURES = "smartalarmd.features.{}.wording"


class Wording(NamedTuple):
    """`window` takes the place of a `text` that only a terminal could follow.

    Advice that a window can carry out has an `action`, and the `button` for it.
    """

    text: str
    window: str | None = None
    action: Action | None = None
    button: str = ""


class Plural(NamedTuple):
    """The message's value `count` chooses between the two."""

    one: str
    many: str


@functools.cache
def area(name: str) -> dict[str, str | Wording | Plural]:
    for module in (f"{__package__}.{name}", FEATURES.format(name)) if name.isidentifier() else ():
        try:
            return dict(importlib.import_module(module).WORDING)
        except (ImportError, AttributeError):
            continue
    return {}


def entry(code: str) -> str | Wording | Plural | None:
    return area(code.partition(".")[0]).get(code.partition(".")[2])


def action_of(advice: Message) -> tuple[Action, str] | None:
    """What a window can do about this advice, and the words on its button."""
    for part in advice.values["parts"] if advice.code == "common.sentences" else [advice]:
        if isinstance(found := entry(part.code), Wording) and found.action:
            return found.action, translate(found.button)
    return None


def word(message: Message, in_window: bool = False) -> str:
    """In doubt it gives the code and the values, because a message must never stop a ring."""
    try:
        return _Writer(in_window).write(message)
    except (LookupError, ValueError, TypeError):
        return words.printable(" ".join(map(str, (message.code, *message.values.values()))))


class _Writer(string.Formatter):
    def __init__(self, in_window: bool) -> None:
        self._in_window = in_window

    def write(self, message: Message) -> str:
        match entry(message.code):
            case Plural(one, many):
                template = translate_count(one, many, message.values["count"])
            case Wording(text, window):
                template = translate(window if self._in_window and window is not None else text)
            case str(text):
                template = translate(text)
            case _:
                raise KeyError(message.code)
        return self.vformat(template, (), message.values).strip()

    def format_field(self, value: Any, form: str) -> str:
        if isinstance(value, list):
            parts = [text for item in value if (text := self.format_field(item, ""))]
            return translate(_JOINTS[form]).join(parts)
        if isinstance(value, Message):
            return self.write(value).removesuffix("." * (form == "clause"))
        return _FORMS[form](value) if form in _FORMS else words.printable(format(value, form))


def _day(iso: str) -> str:
    day = datetime.fromisoformat(iso).date()
    return words.day(day, day)


_JOINTS = {"": " ", "commas": _(", "), "or": _(" or "), "and": _(" and "), "semicolons": _("; ")}
_FORMS: dict[str, Callable[[Any], str]] = {
    "span": words.span,
    "marked": lambda text: words.printable(translate(text)),
    "clock": lambda iso: words.clock(datetime.fromisoformat(iso)),
    "day": _day,
    "year": lambda iso: str(date.fromisoformat(iso[:10]).year),
}
