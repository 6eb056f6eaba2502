"""Import and export."""

import json
import tempfile
from typing import Any

import click

from smartalarm_cli import render
from smartalarm_cli.option_flags import chosen, import_flags, rota_fields, rota_flags
from smartalarm_cli.parameters import json_option
from smartalarm_cli.queries import occurrence_table
from smartalarmd.client import ask
from smartalarmd.messages import Message, words
from smartalarmd.messages.language import _, tr, tr_count, translate
from smartalarmd.protocol import Refused, queries, replies, requests
from smartalarmd.storage import textfile

_MOST_NAMED = 5  # For each reason, so that years of past events do not hide one that is broken.


@click.command()
@click.option(
    "--format",
    "form",
    type=click.Choice(["json", "ics"], case_sensitive=False),
    default="json",
    metavar="FORMAT",
    help=_("json or ics. [json]"),
)
@json_option
def export(form: str, as_json: bool) -> None:
    """Write the alarms to stdout, as JSON or iCalendar.

    \b
      alarm export > alarms.json
      alarm export --format ics > alarms.ics

    JSON keeps everything. A calendar has only the names and times of the alarms that are on.
    """
    if as_json and form != "json":
        raise click.UsageError(tr("Choose either --json or --format ics."))
    exported = ask(queries.Export(format=form))
    if isinstance(exported, dict):
        exported = json.dumps(exported, indent=2, ensure_ascii=False) + "\n"
    click.echo(exported.encode(), nl=False)


@click.command("import")
@click.argument("file", type=click.Path(allow_dash=True, readable=False))
@click.option(
    "--before", metavar="SPAN", help=_("Ring this long before every timed event, and not at its reminders.")
)
@click.option("--dry-run", is_flag=True, help=_("Show the rings, and change nothing."))
@click.option("--from", "start", metavar="ISO", help=_("With --dry-run: start here and not now."))
@rota_flags
@import_flags
@json_option
def import_(file: str, dry_run: bool, start: str | None, as_json: bool, **flags: Any) -> None:
    """Read alarms from an export, a calendar or a spreadsheet.

    \b
      alarm import alarms.json
      alarm import shifts.ics --before 90m --game wordle --dry-run
      alarm import march.xlsx --person Sam --shift E=05:00

    Importing a file again updates its alarms. FILE may be an address, or - for stdin.
    """
    # The daemon gets a copy, because a file can be larger than a request, and it cannot read our pipes.
    with tempfile.NamedTemporaryFile(prefix="smartalarm-") as copy:
        is_address, fields = "://" in file, rota_fields(flags)
        copy.write(b"" if is_address else _read(file))
        copy.flush()
        place: dict[str, Any] = {"path": file} if is_address else {"path": copy.name, "file": file}
        report = ask(requests.Import(**place, **fields, dry_run=dry_run, from_=start, options=chosen(flags)))
    if dry_run:
        render.result(as_json, report["rings"], occurrence_table(report["rings"]))
    else:
        render.result(as_json, render.plain(report), _summary(report))
    render.notes(as_json, report["notes"])
    for alarm in filter(render.lacks_sound, report.get("added", []) + report.get("updated", [])):
        render.message(
            tr(
                "Warning: {sound} is missing, so {alarm} plays a built-in tone.",
                sound=alarm["sound"],
                alarm=render.label(alarm),
            )
        )
    for gone in report["removed"]:
        text = _("{alarm} would be deleted: {reason}.") if dry_run else _("{alarm} is deleted: {reason}.")
        render.message(translate(text).format(alarm=render.label(gone), reason=gone["reason"]))
    _tell_left(report["left"])
    render.checked(report)


def _tell_left(left: list[replies.Left]) -> None:
    by_reason: dict[Message, list[str]] = {}
    for item in left:
        by_reason.setdefault(item["reason"], []).append(item["name"])
    for reason, names in sorted(by_reason.items(), key=lambda pair: -len(pair[1])):
        for name in names[:_MOST_NAMED]:
            render.message(tr("Left {name}: {reason}.", name=words.quoted(name), reason=reason))
        if (more := len(names) - _MOST_NAMED) > 0:
            render.message(tr("Left {number} more for the same reason.", number=more))


def _read(file: str) -> bytes:
    try:
        with click.open_file(file, "rb") as stream:
            return bytes(stream.read(textfile.LARGEST_FILE + 1))
    except OSError as error:
        raise Refused("store.cannot_read", file=file, strerror=error.strerror) from None


def _summary(report: replies.Imported) -> str:
    added, updated = report["added"], report["updated"]
    counts = tr_count(
        "Added {count} alarm, updated {updated}, left {left}.",
        "Added {count} alarms, updated {updated}, left {left}.",
        len(added),
        updated=len(updated),
        left=len(report["left"]),
    )
    return "\n".join((*map(render.describe, added + updated), counts))
