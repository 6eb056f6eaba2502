"""Results as people read them. Results go to stdout, and messages to stderr."""

from __future__ import annotations

import json
import math
import os
import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from datetime import datetime, time
from typing import TYPE_CHECKING, Any

import click

from smartalarm_cli import columns
from smartalarmd.messages import Message, language, words
from smartalarmd.messages.language import _, tr, translate
from smartalarmd.protocol import wire

if TYPE_CHECKING:
    from smartalarmd.protocol import replies

_REMARKS = ("notes", "wake", "warnings", "findings", "rings_in", "installed")
_REPEATS = {
    "once": _("once"),
    "daily": _("daily"),
    "weekdays": _("weekdays"),
    "weekends": _("weekends"),
    "weekly": _("weekly"),
    "monthly": _("monthly"),
    "yearly": _("yearly"),
    "calendar": _("calendar"),
}
_INTERVALS = {
    "days": _("every {number} days"),
    "weeks": _("every {number} weeks"),
    "months": _("every {number} months"),
    "years": _("every {number} years"),
}
_PLACES = {
    "first": _("first {weekday} of the month"),
    "second": _("second {weekday} of the month"),
    "third": _("third {weekday} of the month"),
    "fourth": _("fourth {weekday} of the month"),
    "last": _("last {weekday} of the month"),
}


def result(as_json: bool, data: object, text: str) -> None:
    click.echo(json.dumps(data, default=wire.in_english) if as_json else text)


def message(text: str | Message) -> None:
    click.echo(text, err=True)


def notes(as_json: bool, lines: Sequence[Message]) -> None:
    """Notes follow the result. Beside JSON they are messages, so that stdout stays JSON."""
    for line in lines:
        click.echo(line, err=as_json)


def styled(text: str, color: str | None = None, dim: bool = False) -> str:
    return text if os.environ.get("NO_COLOR") else click.style(text, fg=color, dim=dim or None)


def warning(text: str | Message) -> str:
    return f"{styled(tr('Warning:'), 'yellow')} {text}"


def code_word(code: str, names: Mapping[str, str]) -> str:
    """English shows the daemon's own word. The names are for translators, so they may say more."""
    return translate(names[code]) if code in names and language.current() != language.ENGLISH else code


def repeat(days: str) -> str:
    """A pattern such as `mon,wed/2`. English shows it as it can be typed."""
    if days in _REPEATS or language.current() == language.ENGLISH:
        return code_word(days, _REPEATS)
    match days.replace("/", " / ").split():
        case [week, "/", number]:
            return f"{repeat(week)}, {repeat(f'every {number} weeks')}"
        case ["every", number, unit] if unit in _INTERVALS:
            return translate(_INTERVALS[unit]).format(number=number)
        case [place, name] if place in _PLACES and name in words.DAYS:
            return translate(_PLACES[place]).format(weekday=words.long_weekday(words.DAYS.index(name)))
    if runs := re.findall(r"(\d+)on(\d+)off", days):
        return ", ".join(tr("{working} on, {free} off", working=on, free=off) for on, off in runs)
    names = {name[:3]: words.weekday(number) for number, name in enumerate(words.DAYS)}
    return ",".join(names.get(name, name) for name in days.split(","))


def table(heading: Sequence[str], rows: Sequence[Sequence[str]], dimmed: Collection[int] = ()) -> str:
    """Columns with nothing in them are left out."""
    widths = columns.widths(heading, rows)
    lines = (columns.line(row, widths) for row in rows)
    body = (styled(line, dim=True) if n in dimmed else line for n, line in enumerate(lines))
    return "\n".join((styled(columns.line(heading, widths), dim=True), *body))


def moment(instant: str) -> str:
    when = datetime.fromisoformat(instant)
    now = datetime.now().astimezone()
    # Today is judged in the daemon's zone, which a shell's own TZ may not be.
    return words.moment(when, now.astimezone(when.tzinfo) if "TZ" in os.environ else now)


def day(instant: str) -> str:
    return words.day(datetime.fromisoformat(instant).date(), datetime.now().date())


def dated(instant: str) -> str:
    return f"{day(instant)} {words.clock(datetime.fromisoformat(instant))}"


def time_of(alarm: replies.Alarm) -> str:
    return words.clock(time.fromisoformat(alarm["time"]))


def time_left(instant: str, left: int | None = None) -> str:
    """`left` is the daemon's own count of the seconds, if it gave one."""
    if left is None:  # It is rounded up, because the instant has lost its fraction of a second.
        left = math.ceil(datetime.fromisoformat(instant).timestamp() - datetime.now().timestamp())
    return tr("in {span}", span=words.span(left)) if left > -60 else tr("{span} ago", span=words.span(-left))


def label(alarm: replies.Alarm | replies.Removed) -> str:
    return words.label(alarm["id"], alarm["name"], bool(alarm.get("timer")))


def ahead(instant: str, left: int | None = None) -> str:
    """Such as `tomorrow (Sat 26 Dec) at 07:30, in 8 h 12 min`."""
    return f"{moment(instant)}, {time_left(instant, left)}"


def in_its_zone(alarm: replies.Alarm) -> str:
    """What the clock reads at the next ring where a pinned alarm is."""
    if not (alarm["zone"] and alarm["next"]):
        return ""
    from zoneinfo import ZoneInfo

    there = datetime.fromisoformat(alarm["next"]).astimezone(ZoneInfo(alarm["zone"]))
    weekday = words.weekday(there.weekday())
    return " " + tr(
        "({weekday} {time} in {zone})", weekday=weekday, time=words.clock(there), zone=alarm["zone"]
    )


def lacks_sound(alarm: replies.Alarm) -> bool:
    """The command looks, and not the daemon, which must never wait for a slow or absent disk."""
    if not os.path.isabs(alarm["sound"]):
        return False
    from smartalarmd.storage.drives import is_missing

    return is_missing(alarm["sound"])


def describe(alarm: replies.Alarm, left: int | None = None) -> str:
    if alarm["ringing"]:
        return tr("{alarm} is on, and its ring is not over.", alarm=label(alarm))
    if alarm["time_left"]:
        return tr(
            "{alarm} is paused, with {span} left.", alarm=label(alarm), span=words.span(alarm["time_left"])
        )
    if not alarm["next"]:
        return (
            tr("{alarm} has no ring ahead.", alarm=label(alarm))
            if alarm["enabled"]
            else tr("{alarm} is off.", alarm=label(alarm))
        )
    who, when = label(alarm), ahead(alarm["next"], left)
    if alarm["timer"]:
        rings = tr("{alarm} rings {when}.", alarm=who, when=when)
    elif alarm["moved"] and alarm["days"] != "once":
        rings = tr(
            "{alarm} rings {when}, this once, and after that at {time}.",
            alarm=who,
            when=when,
            time=time_of(alarm),
        )
    else:
        rings = tr(
            "{alarm} rings {when}, {how_often}.",
            alarm=who,
            when=when,
            how_often=_how_often(alarm) + in_its_zone(alarm),
        )
    return f"{rings} {_what_stops(alarm)}"


def _how_often(alarm: replies.Alarm) -> str:
    if alarm["runs_out"]:
        return tr("by a fixed copy of a calendar")
    named = {
        "once": _("once"),
        "daily": _("daily"),
        "calendar": _("by its calendar"),
        "weekdays": _("on weekdays"),
        "weekends": _("on weekends"),
    }
    other = _("repeating {pattern}") if alarm["cycle"] else _("on {weekdays}")
    days = repeat(alarm["days"])
    return translate(named.get(alarm["days"], other)).format(pattern=days, weekdays=days)


def _what_stops(alarm: replies.Alarm) -> str:
    if alarm["timer"] or alarm["game"] == "none":
        return tr("Enter stops it.")
    described = {"random": tr("a random game"), "errand": tr("an errand")}
    chain = tr(" then ").join(described.get(name) or words.games(name) for name in alarm["game"].split(","))
    text = tr("{games} stops it.", games=chain)
    return text[0].upper() + text[1:]


def changed(as_json: bool, alarm: replies.ChangedAlarm) -> None:
    """Say what an alarm will now do, and then whatever the daemon had to add."""
    result(as_json, plain(alarm), _outcome(alarm))
    for text in _messages(as_json, alarm):
        message(text)


def all_changed(as_json: bool, alarms: list[replies.ChangedAlarm]) -> None:
    """Do as `changed` does for several alarms. A warning that they share is given once."""
    result(as_json, [plain(alarm) for alarm in alarms], "\n".join(map(_outcome, alarms)))
    for text in dict.fromkeys(text for alarm in alarms for text in _messages(as_json, alarm)):
        message(text)


def plain(reply: Mapping[str, object]) -> dict[str, object]:
    """The reply without what the daemon had to add, as the JSON has it."""
    return {key: value for key, value in reply.items() if key not in _REMARKS}


def _outcome(alarm: replies.ChangedAlarm) -> str:
    sentences = describe(alarm, alarm.get("rings_in")), *alarm["notes"]
    return ("\n" if alarm["strict"] else " ").join(map(str, sentences))


def _messages(as_json: bool, alarm: replies.ChangedAlarm) -> Iterator[str]:
    yield from map(str, alarm["notes"]) if as_json else ()
    if "TZ" in os.environ and alarm["next"] and not alarm["zone"]:
        due = datetime.fromisoformat(alarm["next"])
        if due.astimezone().utcoffset() != due.utcoffset():
            here = words.clock(due.astimezone())
            alarm["warnings"].append(Message("commands.other_zone", here=here))
    yield from _about_the_machine(alarm)


def checked(reply: Mapping[str, Any]) -> None:
    """Say what the quick checks have found."""
    for text in _about_the_machine(reply):
        message(text)


def _about_the_machine(reply: Mapping[str, Any]) -> Iterator[str]:
    yield from filter(None, (reply.get("installed"), reply.get("wake")))
    yield from map(warning, reply.get("warnings", ()))
