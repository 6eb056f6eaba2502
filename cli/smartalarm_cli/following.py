"""Following calendars. An address is a secret, so nothing here prints one."""

from __future__ import annotations

import os
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

import click

from smartalarm_cli import columns, render
from smartalarm_cli.option_flags import TakesOff, chosen, import_flags, name_flag, rota_fields, rota_flags
from smartalarm_cli.parameters import complete_calendars, json_option, read_secret
from smartalarmd.client import ask
from smartalarmd.messages import words
from smartalarmd.messages.language import _, tr, translate
from smartalarmd.protocol import BadInput, queries, requests
from smartalarmd.text import calendars

if TYPE_CHECKING:
    from smartalarmd.protocol import replies

_NONE = _("No calendar is followed. Follow one with `alarm calendar add`.")
_RINGS_WHEN_ADDED, _RINGS_WHEN_LISTED = 10, 5
_MOST_LEFT_SHOWN = 5


class _Discreet(click.Group):
    """Click quotes an unknown command, which here is often an address with `add` left out."""

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        if "/" in args[0] and not ctx.resilient_parsing:
            ctx.fail(tr("To follow a calendar: alarm calendar add SOURCE"))
        return super().resolve_command(ctx, [{"rm": "remove", "ls": "list"}.get(args[0], args[0]), *args[1:]])


@click.group(cls=_Discreet, invoke_without_command=True)
@json_option
@click.pass_context
def calendar(ctx: click.Context, as_json: bool) -> None:
    """Follow a calendar, and ring for its shifts as they change.

    A followed calendar is one alarm, so skip, pause, off and edit work on it too.
    """
    ctx.meta["as_json"] = as_json
    if not ctx.invoked_subcommand:
        ctx.invoke(list_, as_json=as_json)


def _calendar_flags(command: Any) -> Any:
    match = _("Take only events with this in the title, in any case. Repeat it for more.")
    between = _("Take only events that start then, such as 04:00-10:00. Repeat it for more.")
    first = _("Take each day's first event that passes the filters.")
    for flag in (
        click.pass_context,
        json_option,
        import_flags,
        name_flag,
        click.option("--between", metavar="HOURS", multiple=True, help=between),
        click.option("--first-of-day/--no-first-of-day", default=None, help=first),
        click.option("--match", metavar="TEXT", multiple=True, help=match),
        rota_flags,
        click.option(
            "--before", metavar="SPAN", help=_("Ring this long before each event. [at its reminders]")
        ),
    ):
        command = flag(command)
    return command


@calendar.command(cls=TakesOff, context_settings={"allow_extra_args": True})
@click.argument("source")
@_calendar_flags
def add(ctx: click.Context, /, source: str, as_json: bool, **flags: Any) -> None:
    """Follow a calendar, and show its coming rings.

    \b
      alarm calendar add - --before 1h --name Rota
      alarm calendar add ~/rota.ics --before 90m --match early --game wordle
      alarm calendar add ~/rota.ics --before 1h --shift late=09:30 --shift study=off
      alarm calendar add march.xlsx --person Sam --shift E=05:00 --shift L=11:00
      alarm calendar add ~/.calendars/work --first-of-day --between 04:00-10:00

    SOURCE is an .ics file, a folder of them, a spreadsheet, or an http, https or webcal address.
    With - it is read from stdin, which keeps a secret address out of the shell's history.
    """
    if ctx.args:  # Click's own message would quote them, and one may be the address.
        ctx.fail(tr("Give one SOURCE. Put quotes around a value that has spaces."))
    _report(as_json, ask(requests.AddCalendar(source=_source(source), **_fields(flags))))


@calendar.command(cls=TakesOff, context_settings={"allow_extra_args": True})
@click.argument("which", metavar="CALENDAR", shell_complete=complete_calendars)
@click.option("--source", metavar="SOURCE", help=_("Read it from here instead."))
@click.option("--no-shift", metavar="WORDS", multiple=True, help=_("Remove the rule for these words."))
@_calendar_flags
def edit(
    ctx: click.Context,
    /,
    which: str,
    source: str | None,
    no_shift: tuple[str, ...],
    as_json: bool,
    **flags: Any,
) -> None:
    """Change a calendar's rules, filters or source. Skips and moves are kept.

    \b
      alarm calendar edit rota --shift night=3h
      alarm calendar edit rota --no-shift study --match ""
      alarm calendar edit rota --source april.xlsx

    A filter that is given replaces the old one, and an empty one clears it.
    """
    if ctx.args:
        ctx.fail(tr("Give one CALENDAR. Put quotes around a value that has spaces."))
    flags["shifts"] = [*(f"{words}=" for words in no_shift), *flags["shifts"]]
    _report(
        as_json,
        ask(requests.EditCalendar(calendar=which, source=source and _source(source), **_fields(flags))),
    )


def _fields(flags: dict[str, Any]) -> dict[str, Any]:
    fields = rota_fields(flags) | {key: flags.pop(key) for key in ("name", "first_of_day")}
    return fields | {key: flags.pop(key) or None for key in ("match", "between")} | {"options": chosen(flags)}


def _report(as_json: bool, added: replies.AddedCalendar) -> None:
    render.result(as_json, render.plain(added), _describe(added, _RINGS_WHEN_ADDED))
    render.notes(as_json, added["notes"])
    _tell_what_is_left(added)
    render.checked(added)


@calendar.command("list")
@json_option
def list_(as_json: bool) -> None:
    """List the calendars, with their coming rings."""
    _show(as_json, ask(queries.Calendars()))


@calendar.command()
@click.argument("which", metavar="[CALENDAR]", required=False, shell_complete=complete_calendars)
@click.option("--accept", is_flag=True, help=_("Let go of the shifts that have suddenly gone from it."))
@json_option
@click.pass_context
def refresh(ctx: click.Context, which: str | None, accept: bool, as_json: bool) -> None:
    """Read one calendar now, or all of them.

    It exits 1 if one cannot be read, or has lost most of its shifts. That calendar keeps its rings.
    """
    found = ask(requests.RefreshCalendars(calendar=which, accept=accept))
    _show(as_json, found)
    ctx.exit(1 if any(one["problem"] for one in found) else 0)


@calendar.command()
@click.argument("which", metavar="CALENDAR", shell_complete=complete_calendars)
@json_option
def remove(which: str, as_json: bool) -> None:
    """Stop following a calendar, and remove its rings.

    CALENDAR is an id or a name.
    """
    removed = ask(requests.RemoveCalendar(calendar=which))
    render.result(
        as_json, removed, tr("{calendar} is removed. `alarm undo` brings it back.", calendar=_label(removed))
    )


def _source(typed: str) -> str:
    """The daemon has another working directory, so a path is made full."""
    typed = read_secret(tr("Paste the calendar's address")) if typed == "-" else typed.strip()
    if typed.upper().endswith("BEGIN:VCALENDAR"):
        raise BadInput("commands.text_as_source")
    if os.path.exists(path := os.path.expanduser(typed)):
        return os.path.abspath(path)
    if not typed or "://" in typed:
        return typed
    # It is not quoted, because it may be an address that has lost its beginning.
    raise BadInput("commands.no_such_source")


def _show(as_json: bool, found: list[replies.Calendar]) -> None:
    render.result(
        as_json, found, "\n\n".join(_describe(one, _RINGS_WHEN_LISTED) for one in found) or translate(_NONE)
    )
    for one in found:
        _tell_what_is_left(one)
        if one["problem"]:
            render.message(render.warning(one["problem"]))


def _label(one: replies.Calendar) -> str:
    return tr("Calendar {id} ({name})", id=one["id"], name=one["name"])


def _describe(one: replies.Calendar, most_rings: int) -> str:
    rule = calendars.rule(one)
    is_unreadable = bool(one["problem"]) and not one["has_lost_shifts"]
    state = tr("Its data is {age}.", age=calendars.age(one["read_at"]))
    if is_unreadable:
        state = f"{tr('It cannot be read now.')} {state}"
    heading = tr("{calendar} follows {source}", calendar=_label(one), source=one["source"])
    lines = [heading, *columns.wrapped(f"{rule} {state}", 2)]
    return "\n".join((*lines, *(f"  {line}" for line in _rings(one, most_rings))))


def _rings(one: replies.Calendar, most: int) -> Iterator[str]:
    if not one["enabled"]:
        yield tr("It is off. `alarm on {id}` turns it on.", id=one["id"])
    elif not one["rings"]:
        yield tr("No rings are ahead.")
        if one["before"] is None:
            yield tr(
                "If its events have no reminders, run `alarm calendar edit {id} --before 1h`.", id=one["id"]
            )
    else:
        rings = one["rings"][:most]
        rows = [(render.dated(ring["at"]), ring["name"], _fate(ring)) for ring in rings]
        silent = {number for number, ring in enumerate(rings) if "skipped" in ring}
        yield from render.table((tr("WHEN"), tr("EVENT"), tr("RINGS")), rows, silent).splitlines()
        if len(one["rings"]) > most:
            yield tr("`alarm next --count 30` shows more.")


def _fate(ring: replies.Occurrence) -> str:
    return tr("no: {reason}", reason=ring["skipped"]) if "skipped" in ring else render.time_left(ring["at"])


def _tell_what_is_left(one: replies.Calendar) -> None:
    for caution in one["cautions"]:
        render.message(caution)
    left = list(dict.fromkeys((event["name"], event["reason"]) for event in one["left"]))
    for name, reason in left[:_MOST_LEFT_SHOWN]:
        render.message(
            tr(
                "{calendar} leaves out {name}: {reason}.",
                calendar=_label(one),
                name=words.quoted(name),
                reason=reason,
            )
        )
    if (more := len(left) - _MOST_LEFT_SHOWN) > 0:
        render.message(tr("It leaves out {number} more, which --json lists.", number=more))
