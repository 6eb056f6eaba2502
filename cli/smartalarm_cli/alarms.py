"""Setting, changing and deleting alarms."""

from typing import TYPE_CHECKING, Any, cast

import click

from smartalarm_cli import loose_words, render
from smartalarm_cli.option_flags import alarm_flags, chosen, name_flag, repeat_flag, starting_flag
from smartalarm_cli.parameters import alarm_argument, alarms_argument, is_typed_at, json_option
from smartalarmd.client import ask
from smartalarmd.messages import sentences
from smartalarmd.messages.language import _, tr
from smartalarmd.protocol import queries, requests

if TYPE_CHECKING:
    from smartalarmd.protocol import replies


@click.command(cls=loose_words.KeepsPlaces)
@click.argument("when", nargs=-1, required=True)
@name_flag
@repeat_flag
@starting_flag
@alarm_flags
@json_option
def add(when: tuple[str, ...], as_json: bool, **flags: Any) -> None:
    """Set an alarm.

    \b
      alarm add 07:30 --game wordle
      alarm add 6:45am --repeat weekdays --name Work
      alarm add 4 Jan 4:15 --name Flight --snoozes 0 --check 10m --lock 8h
      alarm add quarter to 7 --game none
      alarm add 9:00 --repeat monthly --starting "31 Jan" --name Rent
      alarm add in 1h30m

    A SPAN is a length of time, such as 30s, 5m or 1h30m. `alarm config` shows your own defaults.
    """
    _report(as_json, ask(requests.Add(when=loose_words.joined(), **_fields(flags))))


@click.command(cls=loose_words.KeepsPlaces)
@alarm_argument()
@click.argument("more", nargs=-1, metavar="")
@click.option("--time", "when", metavar="WHEN", help=_("The new time."))
@click.option("--next-only", is_flag=True, help=_("Move just the next ring to --time."))
@name_flag
@repeat_flag
@starting_flag
@alarm_flags
@json_option
def edit(
    alarm: str, more: tuple[str, ...], when: str | None, next_only: bool, as_json: bool, **flags: Any
) -> None:
    """Change an alarm.

    \b
      alarm edit Work --time 7:15
      alarm edit 2 --time 9am --next-only
      alarm edit 2 --game math,wordle --check off

    ALARM is an id or a name. `off` as a value clears an option.
    """
    if more and when is None:
        raise click.UsageError(tr("Unexpected {word!r}. A new time goes after --time.", word=more[0]))
    if when is not None:
        apart, following = loose_words.around("--time")
        alarm = following.pop() if apart is None else apart
        when = " ".join((when, *following))
    if next_only:
        if when is None or any(value is not None for value in flags.values()):
            raise click.UsageError(tr("--next-only takes --time and nothing else."))
        render.changed(as_json, ask(requests.Move(alarm=alarm, when=when)))
        return
    if flags["name"] == "off":
        flags["name"] = ""
    _report(as_json, ask(requests.Edit(alarm=alarm, when=when, **_fields(flags))))


def _report(as_json: bool, alarm: "replies.ChangedAlarm") -> None:
    lack = next((one for one in alarm["findings"] if one.get("code") == "no_days_off"), None)
    if lack and is_typed_at() and not as_json:
        from smartalarm_cli.days_off import ask_for_country

        ask_for_country()
        if ask(queries.Holidays())["days"]:  # The next ring may be on one of them.
            alarm["warnings"].remove(sentences([lack["detail"], lack["fix"]]))
            alarm = cast(
                "replies.ChangedAlarm", {**alarm, **ask(queries.Show(alarm=alarm["id"])), "rings_in": None}
            )
    render.changed(as_json, alarm)


def _fields(flags: dict[str, Any]) -> dict[str, Any]:
    """Three flags have a field of their own in the request. All the others go in its options."""
    fields = {key: flags.pop(key) for key in ("name", "repeat", "starting")}
    return {**fields, "options": chosen(flags)}


@click.command()
@alarm_argument()
@click.argument("text", nargs=-1, required=True)
@json_option
def name(alarm: str, text: tuple[str, ...], as_json: bool) -> None:
    """Name an alarm. An empty TEXT takes its name away."""
    named = ask(requests.Name(alarm=alarm, name=" ".join(text)))
    if named["name"]:
        outcome = tr("Alarm {id} is now called {name}.", id=named["id"], name=named["name"])
    else:
        outcome = tr("Alarm {id} has no name now.", id=named["id"])
    render.result(as_json, named, outcome)


@click.command()
@alarms_argument
@json_option
def on(alarms: tuple[str, ...], as_json: bool) -> None:
    """Turn alarms on."""
    _switch(requests.On, alarms, as_json)


@click.command()
@alarms_argument
@json_option
def off(alarms: tuple[str, ...], as_json: bool) -> None:
    """Turn alarms off."""
    _switch(requests.Off, alarms, as_json)


@click.command()
@alarms_argument
@json_option
def toggle(alarms: tuple[str, ...], as_json: bool) -> None:
    """Turn each alarm off if it is on, and on if it is off."""
    _switch(requests.Toggle, alarms, as_json)


def _switch(
    kind: type[requests.On | requests.Off | requests.Toggle], alarms: tuple[str, ...], as_json: bool
) -> None:
    """The JSON is an object for one alarm, and an array for several."""
    if len(alarms) == 1:
        render.changed(as_json, ask(kind(alarm=alarms[0])))
    else:
        render.all_changed(as_json, ask(requests.SwitchAll(alarms=list(alarms), action=kind.verb)))


@click.command()
@alarms_argument
@json_option
def delete(alarms: tuple[str, ...], as_json: bool) -> None:
    """Delete alarms. Also: rm."""
    if len(alarms) == 1:
        deleted = ask(requests.Delete(alarm=alarms[0]))
        render.result(as_json, deleted, tr("{alarm} is deleted.", alarm=render.label(deleted)))
        return
    several = ask(requests.SwitchAll(alarms=list(alarms), action="delete"))
    text = "\n".join(tr("{alarm} is deleted.", alarm=render.label(alarm)) for alarm in several)
    render.result(as_json, [render.plain(alarm) for alarm in several], text)


@click.command()
@json_option
def undo(as_json: bool) -> None:
    """Take back your last change.

    All of the change is taken back, or none of it. An alarm that is ringing or locked cannot be changed
    this way either.
    """
    undone = ask(requests.Undo())
    gone = (tr("{alarm} is deleted.", alarm=render.label(alarm)) for alarm in undone["removed"])
    render.result(
        as_json, undone, "\n".join((str(undone["undone"]), *map(render.describe, undone["alarms"]), *gone))
    )
