"""The days off, and the user's say in them."""

import os
from datetime import date

import click

from smartalarm_cli import columns, render
from smartalarm_cli.parameters import json_option
from smartalarmd.client import ask
from smartalarmd.messages import words
from smartalarmd.messages.language import _, tr, tr_count, translate
from smartalarmd.protocol import BadInput, queries, replies, requests

_STATES = {"off": _("day off"), "doubtful": _("doubtful"), "working": _("working day")}
_MOST_SHOWN = 8
_HOW_TO_CHOOSE = _(
    "Alarms ring on a doubtful day. Choose with `alarm holidays off DAY` or `alarm holidays working DAY`. "
    "DAY is a date, a name, or a source for all of its doubtful days."
)
day_argument = click.argument("day", nargs=-1, required=True, metavar="DAY")


@click.group(invoke_without_command=True)
@click.option("--days", type=int, default=366, metavar="N", help=_("How far to look ahead. [366]"))
@click.option("--all", "with_working", is_flag=True, help=_("Also list the sources' working days."))
@json_option
@click.pass_context
def holidays(ctx: click.Context, days: int, with_working: bool, as_json: bool) -> None:
    """List the coming days off, or mark days as working or off.

    \b
      alarm holidays
      alarm holidays off 24 Dec
      alarm holidays off 2 Aug to 13 Aug
      alarm holidays working Columbus Day    (every day of that name)
      alarm holidays off office.ics          (all of its doubtful days)
      alarm holidays unmark Columbus Day
    """
    if ctx.invoked_subcommand:
        ctx.meta["as_json"] = as_json
        return
    found = ask(queries.Holidays(days=days))
    if not with_working:
        # A day that one source gives as off is not in doubt because another lists it too.
        found["days"] = [
            day
            for day in found["days"]
            if day["marked"] or day["state"] == "off" or (day["state"] == "doubtful" and not day["silent"])
        ]
    lines = _table(found["days"]) or [
        tr_count("There is no day off within {count} day.", "There is no day off within {count} days.", days),
        tr("They come from `alarm config set holidays COUNTRY` and `alarm holidays off DAY`."),
    ]
    if found["marks"]:
        marks = (f"  {_subject(mark)}: {render.code_word(mark['state'], _STATES)}" for mark in found["marks"])
        lines += ["", tr("Your marks:"), *marks]
    if any(day["state"] == "doubtful" and not day["silent"] for day in found["days"]):
        lines += ["", *columns.wrapped(translate(_HOW_TO_CHOOSE), 0)]
    render.result(as_json, found, "\n".join(lines))
    for problem in (*found["problems"], *found["notes"]):
        render.message(problem)


@holidays.command()
@day_argument
@json_option
def off(day: tuple[str, ...], as_json: bool) -> None:
    """Mark a date, a range, a name, or a source's doubtful days as off."""
    _mark(day, "off", as_json)


@holidays.command()
@day_argument
@json_option
def working(day: tuple[str, ...], as_json: bool) -> None:
    """Mark a date, a range, a name, or a source's doubtful days as working."""
    _mark(day, "working", as_json)


@holidays.command()
@day_argument
@json_option
def unmark(day: tuple[str, ...], as_json: bool) -> None:
    """Take a mark back, so that the sources decide again."""
    _mark(day, "none", as_json)


def ask_for_country() -> None:
    """An alarm has been told to skip days off, and there are none."""
    from smartalarmd.client.settings import change_setting

    prompt = tr(
        "Whose public holidays are your days off? Name a country or a region, or press Enter for none"
    )
    while place := click.prompt(prompt, "", show_default=False, err=True).strip():
        try:
            for note in change_setting("holidays", place):
                render.message(note)
            return
        except BadInput as error:
            render.message(error.message)


def _mark(typed: tuple[str, ...], state: str, as_json: bool) -> None:
    text = " ".join(typed)
    if os.sep in text and os.path.isfile(text):
        text = os.path.abspath(text)
    marked = ask(requests.MarkDay(day=text, state=state))
    deed = {
        "none": _("Took back the mark on {subject}."),
        "off": _("Marked as off: {subject}."),
        "working": _("Marked as working: {subject}."),
    }[state]
    days = marked["days"]
    lines = [translate(deed).format(subject=_subject(marked)), *_table(days[:_MOST_SHOWN])]
    if days[_MOST_SHOWN:]:
        lines.append(tr("And {number} more.", number=len(days) - _MOST_SHOWN))
    if state == "working" and (still := next((day for day in days if day["state"] == "off"), None)):
        lines.append(
            tr("{date} is still off. To ring then: `alarm holidays working {date}`.", date=still["date"])
        )
    render.result(as_json, marked, "\n".join(lines))


def _subject(mark: replies.Mark) -> str:
    if mark["kind"] == "range":
        first, last = mark["subject"].split("..")
        return tr("{first_day} to {last_day}", first_day=first, last_day=last)
    if mark["kind"] == "name":
        return tr("every day named '{name}'", name=mark["subject"])
    if mark["kind"] == "source":
        return tr("the doubtful days of {source}", source=mark["subject"])
    return mark["subject"]


def _table(days: list[replies.Day]) -> list[str]:
    rows = [
        (
            f"{words.weekday(date.fromisoformat(day['date']).weekday())} {day['date']}",
            render.code_word(day["state"], _STATES),
            day["name"],
            os.path.basename((day["source"] or tr("you")).removesuffix("/…")),
        )
        for day in days
    ]
    if not rows:
        return []
    heading = (tr("DAY"), tr("STATE"), tr("NAME"), tr("SOURCE"))
    given = columns.narrowed(columns.widths(heading, rows), (2, 3))
    lines = [columns.line(heading, given)]
    for day, row in zip(days, rows, strict=True):
        lines.append(columns.line(row, given))
        if day["reason"] and not day["marked"]:
            lines += [
                render.styled(line, dim=True) for line in columns.wrapped(str(day["reason"]), given[0] + 2)
            ]
    return lines
