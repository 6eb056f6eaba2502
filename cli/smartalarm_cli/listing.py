"""The alarms as they are set: all of them in a table, or one in full."""

from __future__ import annotations

from datetime import datetime
from typing import TYPE_CHECKING, Any, cast

import click

from smartalarm_cli import columns, render
from smartalarm_cli.parameters import alarm_argument, json_option
from smartalarmd.client import ask
from smartalarmd.messages import words
from smartalarmd.messages.language import _, tr, translate
from smartalarmd.protocol import queries

if TYPE_CHECKING:
    from smartalarmd.protocol import replies

_HEADING = (_("ID"), _("NAME"), _("TIME"), _("DAYS"), _("STATE"), _("GAME"), _("RINGS"))
_STATES = {
    "ringing": _("ringing"),
    "snoozed": _("snoozed"),
    "resting": _("resting"),
    "checking": _("checking"),
}
_NAME, _DAYS, _GAME = map(_HEADING.index, ("NAME", "DAYS", "GAME"))
_FOLLOWS = ("source", "before", "match", "matches", "between", "first_of_day", "shifts", "person")


@click.command("list")
@json_option
def list_(as_json: bool) -> None:
    """List the alarms in the order of ringing. Bare `alarm` does the same."""
    alarms = ask(queries.List())
    render.result(as_json, alarms, "" if as_json else _table(sorted(alarms, key=_turn)))


def _turn(alarm: replies.Alarm) -> tuple[bool, float, str]:
    """An alarm that is ringing comes first, and those with no ring ahead come last."""
    due = datetime.fromisoformat(alarm["next"]).timestamp() if alarm["next"] else float("inf")
    return not alarm["ringing"], due, alarm["time"]


def _table(alarms: list[replies.Alarm]) -> str:
    if not alarms:
        return tr("No alarms. Set one with `alarm add 07:30`.")
    rows = [
        (
            str(alarm["id"]),
            alarm["name"],
            "" if alarm["calendar"] and not alarm["next"] else render.time_of(alarm),
            _days(alarm),
            _state(alarm),
            alarm["game"],
            render.time_left(due) if (due := alarm["rings_again"] or alarm["next"]) else "",
        )
        for alarm in alarms
    ]
    troubles = _troubles(alarms)
    heading = [translate(title) for title in _HEADING]
    widths = columns.narrowed(columns.widths(heading, rows), (_GAME, _NAME, _DAYS))
    lines = [render.styled(columns.line(heading, widths), dim=True)]
    for alarm, row in zip(alarms, rows, strict=True):
        # A name or a game may be cut short, but never what says when the alarm rings.
        notes = [row[_DAYS]] if columns.width(row[_DAYS]) > widths[_DAYS] else []
        notes += [tr("by the time in {zone}", zone=alarm["zone"])] if alarm["zone"] else []
        notes += [troubles[alarm["id"]]] if alarm["id"] in troubles else []
        own = [columns.line(row, widths), *columns.wrapped("; ".join(notes + _remarks(alarm)), widths[0] + 2)]
        lines += own if alarm["enabled"] else [render.styled(line, dim=True) for line in own]
    return "\n".join(lines)


def _troubles(alarms: list[replies.Alarm]) -> dict[int, str]:
    """How old each calendar is that cannot be read, by its id."""
    if not any(alarm["calendar"] for alarm in alarms):
        return {}
    from smartalarmd.text.calendars import age

    lost = _("its calendar has lost shifts, and the data is {age}")
    unread = _("its calendar cannot be read, and the data is {age}")
    return {
        one["id"]: translate(lost if one["has_lost_shifts"] else unread).format(age=age(one["read_at"]))
        for one in ask(queries.Calendars())
        if one["problem"]
    }


def _state(alarm: replies.Alarm) -> str:
    if alarm["time_left"]:
        return tr("paused")
    if alarm["ringing"]:
        return render.code_word(alarm["state"], _STATES)
    return tr("on") if alarm["enabled"] else tr("off")


def _days(alarm: replies.Alarm) -> str:
    if alarm["timer"]:
        return tr("timer")
    if alarm["runs_out"]:
        return tr("fixed dates")
    if alarm["next"] and alarm["days"] == "once":
        return tr("once, {day}", day=render.day(alarm["next"]))
    return render.repeat(alarm["days"])


def _remarks(alarm: replies.Alarm) -> list[str]:
    remarks = [tr("{span} left", span=words.span(alarm["time_left"]))] if alarm["time_left"] else []
    if skipping := alarm["skipping"]:
        remarks.append(
            tr("not {when}: {reason}", when=render.dated(skipping["at"]), reason=skipping["reason"])
        )
    remarks += (
        tr(
            "paused from {first_day} until {day}",
            first_day=render.day(one["from"]),
            day=render.day(one["until"]),
        )
        for one in alarm["pauses"]
    )
    if alarm["moved"] and alarm["next"]:
        remarks.append(tr("next ring moved to {when}", when=render.dated(alarm["next"])))
    if alarm["runs_out"]:
        remarks.append(
            tr("a fixed copy of a calendar, which runs out {when}", when=render.dated(alarm["runs_out"]))
        )
    if render.lacks_sound(alarm):
        remarks.append(tr("its sound file is missing"))
    if alarm["strict"]:
        remarks.append(tr("strict, with no snooze"))
    if alarm["locked"]:
        remarks.append(tr("locked"))
    return remarks


@click.command()
@alarm_argument()
@json_option
def show(alarm: str, as_json: bool) -> None:
    """Show one alarm, with every option."""
    from smartalarmd.options.table import ROWS

    found = ask(queries.Show(alarm=alarm))
    follows = _follows(found)
    facts = {
        tr("state"): _state(found),
        tr("rings again"): found["rings_again"] and render.ahead(found["rings_again"]),
        tr("next ring"): found["next"] and render.ahead(found["next"]) + render.in_its_zone(found),
        tr("note"): "; ".join([*filter(None, [_troubles([found]).get(found["id"])]), *_remarks(found)]),
        tr("time"): render.time_of(found),
        tr("repeat"): tr("timer") if found["timer"] else render.repeat(found["days"]),
        **_follows_in_words(follows),
        tr("date"): found["date"],
        tr("starting"): found["starting"],
        tr("paused until"): found["paused_until"],
    }
    rows = [(label, value) for label, value in facts.items() if value]
    for name, row in ROWS.items():
        value = found.get(name)
        if value is None or isinstance(value, bool):
            value = tr("on") if value else translate(row.default_text) if row.default is None else tr("off")
        if name == "phone" and found.get(name) and not as_json:
            value = _phone_backup(found)
        rows.append((row.flag.removeprefix("--"), str(value)))
    widest = max(columns.width(label) for label, value in rows)
    lines = (f"  {render.styled(columns.padded(label, widest), dim=True)}  {value}" for label, value in rows)
    render.result(as_json, {**found, **follows}, "\n".join((render.label(found), *lines)))


def _follows(alarm: replies.Alarm) -> dict[str, Any]:
    """A followed calendar's source, in the form that is safe to show, and its filters."""
    calendars = ask(queries.Calendars()) if alarm["calendar"] else []
    own = (one for one in calendars if one["id"] == alarm["id"])
    return {key: value for one in own for key, value in one.items() if key in _FOLLOWS}


def _follows_in_words(follows: dict[str, Any]) -> dict[str, str]:
    if not follows:
        return {}
    from smartalarmd.text.calendars import rule

    return {tr("source"): follows["source"], tr("events"): rule(cast("replies.Calendar", follows))}


def _phone_backup(alarm: replies.Alarm) -> str:
    """The option is on by default, so a bare "on" would promise a backup that may not be there."""
    if alarm["timer"]:
        return tr("never, for a timer")
    return tr("on") if ask(queries.Phone())["enabled"] else tr("on, but no phone is set up")
