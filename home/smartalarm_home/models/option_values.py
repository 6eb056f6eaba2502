"""An option's value as a window shows it and steps through it. Values are in the form that is typed."""

import os
import re
from typing import Any

from smartalarmd.messages import words
from smartalarmd.options import kinds
from smartalarmd.options.table import Row
from smartalarmd.sound.address import is_address, shown
from smartalarmd.text.spans import parse_span

_MINUTES = (*range(1, 11), 12, *range(15, 60, 5), 60, 90)
_SPANS = (0, 5, 10, 15, 20, 30, 45, *(60 * n for n in _MINUTES), *(3600 * n for n in range(2, 25)))


def _is_span(row: Row) -> bool:
    return row.kind.metavar == "SPAN"


def can_step(row: Row) -> bool:
    return row.kind is kinds.DIFFICULTY or row.kind.limits is not None


def stepped(row: Row, value: Any, by: int) -> Any:
    """The next value up (1) or down (-1). Below the lowest comes off, if the option can be off."""
    if row.kind is kinds.DIFFICULTY:
        levels = [1, 2, 3, 4, 5, "auto"]
        return levels[max(0, min(len(levels) - 1, levels.index(value) + by))]
    assert row.kind.limits
    low, high = row.kind.limits
    usual = _SPANS if _is_span(row) else range(0, high, 5 if row.kind is kinds.PERCENT else 1)
    stops = sorted({low, high, *(stop for stop in usual if low < stop < high)})
    if value is None:
        return row.kind.write(low) if by > 0 else None
    now = parse_span(value) if _is_span(row) else value
    if by > 0:
        return row.kind.write(next((stop for stop in stops if stop > now), high))
    lowest = None if row.off is None else low
    return row.kind.write(next((stop for stop in reversed(stops) if stop < now), lowest))


def describe(row: Row, value: Any) -> str:
    if value is None:
        return (row.default_text if row.default is None else "off").capitalize()
    if row.kind is kinds.SWITCH:
        return "Yes" if value else "No"
    if row.kind is kinds.GAMES:
        return describe_games(value)
    if row.kind is kinds.SOUND:
        return describe_sound(value)
    if row.kind is kinds.PERCENT:
        return f"{value}%"
    return words.span(parse_span(value)) if _is_span(row) else "Auto" if value == "auto" else str(value)


def describe_games(chain: str) -> str:
    return "No game" if chain == "none" else words.games(chain)


def describe_sound(sound: str) -> str:
    if is_address(sound):
        return shown(sound).partition("://")[2]
    return (os.path.basename(sound.rstrip("/")) or sound) if os.path.isabs(sound) else sound.capitalize()


def explain(row: Row) -> str:
    """The option's help, without the marks that belong in a terminal."""
    return re.sub(r"`|--", "", row.help)
