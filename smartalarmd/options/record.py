"""An alarm's options as a record, and what is done with all of them at once."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from smartalarmd.messages import Message, words
from smartalarmd.options.table import ROWS, Row, Table
from smartalarmd.protocol import BadInput
from smartalarmd.sound import address
from smartalarmd.text import values

NAMES = tuple(ROWS)


@dataclass(frozen=True)
class Options(Table):
    """One field for each row of the table. Lengths of time are in seconds, and None is off."""

    __annotations__ = Table.__annotations__


def read_option(name: str, value: object) -> Any:
    if (row := ROWS.get(name)) is None:
        raise BadInput(
            "typed.no_such_option", name=words.quoted(name), suggestion=values.nearest(name, NAMES)
        )
    try:
        if value is None:  # A program that sends null has chosen nothing.
            return row.default if name == "game" else row.off
        return row.off if values.is_off(value) else row.kind.read(value)
    except BadInput as error:
        raise BadInput(
            "typed.bad_value", name=name.replace("_", "-"), cause=error.cause, advice=error.advice
        ) from None


def read_options(typed: Mapping[str, object]) -> dict[str, Any]:
    options = {name: read_option(name, value) for name, value in typed.items()}
    # A snooze has no length that means none, so turning it off sets the number of snoozes.
    if _is_turned_off(typed.get("snooze")) and options.setdefault("snoozes", 0):
        raise BadInput("typed.snoozes_while_off", count=options["snoozes"])
    return options


def refuse_senseless_off(typed: Mapping[str, object]) -> None:
    """Refuse "off" for an option that cannot be off. `read_options` would give its default."""
    for row in _senseless_off(typed):
        raise BadInput("typed.never_off", name=row.name, why=row.never_off)


def notes_on_off(typed: Mapping[str, object]) -> list[Message]:
    """In an edit, "off" clears any option. These say so for the options that are not off afterwards."""
    return [
        Message("typed.back_at_default", why=row.never_off, name=row.name, default=row.default_text)
        for row in _senseless_off(typed)
    ]


def _senseless_off(typed: Mapping[str, object]) -> list[Row]:
    return [row for name, row in ROWS.items() if row.never_off and _is_turned_off(typed.get(name))]


def _is_turned_off(value: object) -> bool:
    return value is not None and values.is_off(value)


def as_typed(options: Options) -> dict[str, Any]:
    """The options in the form that `read_options` reads."""
    return {name: row.kind.write(getattr(options, name)) for name, row in ROWS.items()}


def as_shown(options: Options) -> dict[str, Any]:
    """The options as anyone may see them, which is without a radio's password."""
    return as_typed(options) | {"sound": address.shown(options.sound)}


def stricter(first: Options, second: Options) -> Options:
    """The options of two alarms that ring together."""
    rules = {name: row.stricter for name, row in ROWS.items() if row.stricter}
    return replace(first, **{n: rule(getattr(first, n), getattr(second, n)) for n, rule in rules.items()})
