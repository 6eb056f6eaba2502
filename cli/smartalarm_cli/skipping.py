"""The honest ways not to be woken."""

from datetime import date

import click

from smartalarm_cli import loose_words, render
from smartalarm_cli.parameters import alarm_argument, json_option
from smartalarmd.client import ask
from smartalarmd.messages.language import _, tr
from smartalarmd.protocol import BadInput, queries, replies, requests
from smartalarmd.text.dates import parse_date
from smartalarmd.text.typed import normalise


def _is_date(text: str) -> bool:
    try:
        parse_date(text, date.today())
    except BadInput:
        return False
    return True


def _ends_with_an_alarm(typed: list[str]) -> bool:
    """Whether the last of the words after --until is the alarm, and not part of the date."""
    if not _is_date(" ".join(typed[:-1])):
        return False
    if not _is_date(" ".join(typed)):
        return True
    last = normalise(typed[-1])
    if any(last in (str(alarm["id"]), normalise(alarm["name"])) for alarm in ask(queries.List())):
        raise click.UsageError(
            tr(
                "{word!r} could be an alarm or part of the date. Put the alarm first, or quote the date.",
                word=typed[-1],
            )
        )
    return False


def _then(alarm: replies.Alarm) -> str:
    if alarm["next"]:
        return tr("It rings again {when}.", when=render.ahead(alarm["next"]) + render.in_its_zone(alarm))
    return tr("It has no other ring ahead.") if alarm["enabled"] else tr("It is off.")


@click.command()
@alarm_argument()
@click.option("--undo", is_flag=True, help=_("Take back the last skip."))
@json_option
def skip(alarm: str, undo: bool, as_json: bool) -> None:
    """Skip an alarm's next ring."""
    if undo:
        render.changed(as_json, ask(requests.Unskip(alarm=alarm)))
        return
    after = ask(requests.Skip(alarm=alarm))
    text = tr(
        "{alarm} will not ring {when}.", alarm=render.label(after), when=render.moment(after["skipped"])
    )
    render.result(as_json, after, f"{text} {_then(after)}")


@click.command(cls=loose_words.KeepsPlaces)
@alarm_argument(required=False)
@click.argument("more", nargs=-1, metavar="")
@click.option("--from", "first", metavar="DATE", help=_("Its first silent day, to book leave ahead. [today]"))
@click.option("--until", metavar="DATE", help=_("The day on which it rings again."))
@json_option
def pause(
    alarm: str | None, more: tuple[str, ...], first: str | None, until: str | None, as_json: bool
) -> None:
    """Pause an alarm, or all the repeating ones, until a date. Or pause a timer.

    \b
      alarm pause --until 4 Jan
      alarm pause Work --until mon
      alarm pause --from 2 Aug --until 16 Aug
      alarm pause Tea
    """
    alarm, following = loose_words.around("--until", "--from")
    first = first and " ".join((first, *loose_words.after("--from")))
    if until is None:
        render.all_changed(as_json, ask(requests.Pause(alarm=alarm, from_=first)))
        return
    if alarm is None and following and _ends_with_an_alarm([until, *following]):
        alarm = following.pop()
    until = " ".join((until, *following))
    paused = ask(requests.Pause(alarm=alarm, until=until, from_=first))
    lines = [
        _booked(one)
        if first and one["pauses"]
        else tr("{alarm} is paused.", alarm=render.label(one)) + f" {_then(one)}"
        for one in paused
    ]
    render.result(as_json, paused, "\n".join(lines))


def _booked(alarm: replies.Alarm) -> str:
    return " ".join(
        tr(
            "{alarm} is paused from {first_day} and rings again on {day}.",
            alarm=render.label(alarm),
            first_day=render.day(one["from"]),
            day=render.day(one["until"]),
        )
        for one in alarm["pauses"]
    )


@click.command()
@alarm_argument(required=False)
@click.option(
    "--from", "first", metavar="DATE", help=_("Cancel the pause that is booked from this day instead.")
)
@json_option
def resume(alarm: str | None, first: str | None, as_json: bool) -> None:
    """End the pause of an alarm or a timer, or of all."""
    resumed = ask(requests.Resume(alarm=alarm, from_=first))
    render.result(
        as_json,
        resumed,
        "\n".join(map(render.describe, resumed))
        or (
            tr("Nothing was paused then.")
            if first
            else tr("Nothing was paused. For a pause that is booked ahead, add --from DATE.")
        ),
    )
