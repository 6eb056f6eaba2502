"""An option's value as a window shows it and steps through it. Values are in the form that is typed."""

import os
from typing import Any

from smartalarm_home.models import alarm_words
from smartalarmd.messages import words
from smartalarmd.messages.language import tr, translate
from smartalarmd.options import kinds
from smartalarmd.options.table import Row
from smartalarmd.sound.address import is_address, shown
from smartalarmd.text.spans import parse_span

_MINUTES = (*range(1, 11), 12, *range(15, 60, 5), 60, 90)
_SPANS = (0, 5, 10, 15, 20, 30, 45, *(60 * n for n in _MINUTES), *(3600 * n for n in range(2, 25)))
_COUNTS = (*range(11), 20, 50, 100, 1000, 10_000)
_TONES = {"sunrise": tr("Sunrise"), "chimes": tr("Chimes"), "marimba": tr("Marimba"), "beeps": tr("Beeps")}
# The table's help says how to type these in a terminal, and here they are picked.
_HELP = {
    "game": tr("The game that you must win to stop it."),
    "difficulty": tr("From 1 to 5. Auto follows how fast you win."),
    "zone": tr("A place whose time it keeps when you travel."),
    "sound": tr("A tone, your own music or a radio station."),
    "snoozes": tr("How often you may snooze."),
    "snooze": tr("How long a snooze lasts."),
    "skip_holidays": tr("Stay silent on your days off."),
}


def is_span(kind: kinds.Kind) -> bool:
    return kind.metavar == "SPAN"


def stepped(kind: kinds.Kind, value: Any, by: int, can_be_off: bool = False) -> Any:
    """The next value up (1) or down (-1). Below the lowest comes off, if it can be."""
    if kind is kinds.DIFFICULTY:
        levels = [1, 2, 3, 4, 5, "auto"]
        return levels[max(0, min(len(levels) - 1, levels.index(value) + by))]
    assert kind.limits
    low, high = kind.limits
    usual = _SPANS if is_span(kind) else range(0, high, 5) if kind is kinds.PERCENT else _COUNTS
    stops = sorted({low, high, *(stop for stop in usual if low < stop < high)})
    if value is None:
        return kind.write(low) if by > 0 else None
    now = parse_span(value) if is_span(kind) else value
    if by > 0:
        return kind.write(next((stop for stop in stops if stop > now), high))
    return kind.write(next((stop for stop in reversed(stops) if stop < now), None if can_be_off else low))


def describe(kind: kinds.Kind, value: Any) -> str:
    if value is None:
        return {"ZONE": tr("The computer's"), "NAME": tr("The usual one"), "DECK": tr("All decks")}.get(
            kind.metavar, tr("Off")
        )
    if kind is kinds.GAMES:
        return alarm_words.games(value)
    if kind is kinds.SOUND:
        return describe_sound(value)
    if kind is kinds.PERCENT:
        return f"{value}%"
    return words.span(parse_span(value)) if is_span(kind) else tr("Auto") if value == "auto" else str(value)


def describe_sound(sound: str) -> str:
    if is_address(sound):
        return shown(sound).partition("://")[2]
    return (
        (os.path.basename(sound.rstrip("/")) or sound) if os.path.isabs(sound) else _TONES.get(sound, sound)
    )


def explain(row: Row) -> str:
    return _HELP.get(row.name) or translate(row.help)
