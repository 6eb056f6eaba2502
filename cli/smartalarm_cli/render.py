"""Results as people read them. Results go to stdout, and messages to stderr."""

from __future__ import annotations

import json
import math
import os
from collections.abc import Collection, Iterator, Mapping, Sequence
from datetime import datetime, time
from typing import TYPE_CHECKING, Any

import click

from smartalarm_cli import columns
from smartalarmd.messages import Message, words

if TYPE_CHECKING:
    from smartalarmd.protocol import replies

_REMARKS = ("notes", "wake", "warnings", "findings", "rings_in", "installed")


def result(as_json: bool, data: object, text: str) -> None:
    click.echo(json.dumps(data, default=str) if as_json else text)


def message(text: str | Message) -> None:
    click.echo(text, err=True)


def notes(as_json: bool, lines: Sequence[Message]) -> None:
    """Notes follow the result. Beside JSON they are messages, so that stdout stays JSON."""
    for line in lines:
        click.echo(line, err=as_json)


def styled(text: str, color: str | None = None, dim: bool = False) -> str:
    return text if os.environ.get("NO_COLOR") else click.style(text, fg=color, dim=dim or None)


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
    return f"in {words.span(left)}" if left > -60 else f"{words.span(-left)} ago"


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
    return f" ({words.DAYS[there.weekday()][:3].title()} {words.clock(there)} in {alarm['zone']})"


def lacks_sound(alarm: replies.Alarm) -> bool:
    """The command looks, and not the daemon, which must never wait for a slow or absent disk."""
    if not os.path.isabs(alarm["sound"]):
        return False
    from smartalarmd.storage.drives import is_missing

    return is_missing(alarm["sound"])


def describe(alarm: replies.Alarm, left: int | None = None) -> str:
    if alarm["ringing"]:
        return f"{label(alarm)} is on, and its ring is not over."
    if alarm["time_left"]:
        return f"{label(alarm)} is paused, with {words.span(alarm['time_left'])} left."
    if not alarm["next"]:
        return f"{label(alarm)} {'has no ring ahead' if alarm['enabled'] else 'is off'}."
    if alarm["timer"]:
        return f"{label(alarm)} rings {ahead(alarm['next'], left)}. Enter stops it."
    days = {"once": "once", "daily": "daily", "calendar": "by its calendar"}.get(alarm["days"])
    days = "by a fixed copy of a calendar" if alarm["runs_out"] else days
    days = days or (f"repeating {alarm['days']}" if alarm["cycle"] else f"on {alarm['days']}")
    pinned, when = in_its_zone(alarm), ahead(alarm["next"], left)
    described = {"random": "a random game", "errand": "an errand"}
    games = [described.get(name) or words.games(name) for name in alarm["game"].split(",")]
    if alarm["moved"] and alarm["days"] != "once":
        days, pinned = "this once", f", and after that at {time_of(alarm)}"
    chain = "Enter" if alarm["game"] == "none" else " then ".join(games)
    return f"{label(alarm)} rings {when}, {days}{pinned}. {chain[0].upper()}{chain[1:]} stops it."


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
            warning = Message("commands.other_zone", here=here)
            alarm["warnings"].append(warning)
    yield from _about_the_machine(alarm)


def checked(reply: Mapping[str, Any]) -> None:
    """Say what the quick checks have found."""
    for text in _about_the_machine(reply):
        message(text)


def _about_the_machine(reply: Mapping[str, Any]) -> Iterator[str]:
    yield from filter(None, (reply.get("installed"), reply.get("wake")))
    for warning in reply.get("warnings", ()):
        yield f"{styled('Warning:', 'yellow')} {warning}"
