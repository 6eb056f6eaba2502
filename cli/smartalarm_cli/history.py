"""What has happened: ring by ring, and as trends."""

import csv
import io
import unicodedata
from datetime import datetime

import click

from smartalarm_cli import render
from smartalarm_cli.parameters import json_option
from smartalarmd.client import ask
from smartalarmd.messages import language, words
from smartalarmd.messages.language import _, tr, tr_count
from smartalarmd.protocol import queries, replies

_COLUMNS = ("alarm", "name", "due", "outcome", "reason", "snoozes", "ended", "game", "difficulty", "played")
_BAR_WIDTH = 30
_OUTCOMES = {"won": _("won"), "stopped": _("stopped"), "missed": _("missed"), "skipped": _("skipped")}


@click.command()
@click.option("--count", "-n", type=int, metavar="N", help=_("How many rings. [20; all in JSON and CSV]"))
@click.option("--csv", "as_csv", is_flag=True, help=_("Print CSV, for a spreadsheet."))
@json_option
def history(count: int | None, as_csv: bool, as_json: bool) -> None:
    """Show what happened to each ring, and why."""
    if as_csv and as_json:
        raise click.UsageError(tr("Choose either --csv or --json."))
    entries = ask(queries.History(count=20 if count is None and not (as_json or as_csv) else count))
    if as_csv:
        click.echo(language.in_english(_csv, entries).encode(), nl=False)
    else:
        render.result(as_json, entries, "" if as_json else _table(entries))


def _table(entries: list[replies.Entry]) -> str:
    rows = []
    for entry in entries:
        due, snoozes = render.dated(entry["due"]), str(entry["snoozes"] or "")
        rows.append(
            (
                due,
                str(entry["alarm"]),
                entry["name"],
                render.code_word(entry["outcome"], _OUTCOMES),
                snoozes,
                str(entry["reason"]),
            )
        )
    heading = (tr("DUE"), tr("ALARM"), tr("NAME"), tr("OUTCOME"), tr("SNOOZES"), tr("WHY"))
    return render.table(heading, rows) if rows else tr("Nothing has rung yet.")


def _csv(entries: list[replies.Entry]) -> str:
    writer = csv.DictWriter(text := io.StringIO(), _COLUMNS, extrasaction="ignore")
    writer.writeheader()
    writer.writerows({**entry, "name": as_text(entry["name"])} for entry in entries)
    return text.getvalue()


def as_text(name: str) -> str:
    """An apostrophe keeps a spreadsheet from taking a name for a formula, a number, a date or a truth."""
    plain = unicodedata.normalize("NFKC", name).strip().upper()
    is_month_day = plain[-1:].isdigit() and any(
        month.upper().startswith(plain.rstrip("0123456789 -/.")) for month in words.MONTHS
    )
    is_formula_or_number = plain[:1].isdigit() or plain.startswith((*"=+-@'",))
    return f"'{name}" if is_formula_or_number or is_month_day or plain in ("TRUE", "FALSE") else name


@click.command()
@click.option("--days", type=click.IntRange(1, 36500), default=30, metavar="N", help=_("How far back. [30]"))
@json_option
def stats(days: int, as_json: bool) -> None:
    """Chart when alarms were due against when you were up."""
    found = ask(queries.Stats(days=days))
    nothing = tr_count(
        "Nothing has rung in the last {count} day.", "Nothing has rung in the last {count} days.", days
    )
    render.result(as_json, found, _report(found) if found["rings"] else nothing)


def _report(found: replies.Stats) -> str:
    longest = max(ring["took"] or 0 for ring in found["rings"]) or 1
    rows = []
    for ring in reversed(found["rings"]):
        took = ring["took"]
        up, bar = "", render.code_word(ring["outcome"], _OUTCOMES)
        if took is not None:
            up = words.clock(datetime.fromisoformat(ring["ended"]).replace(second=0))
            length = "█" * round(_BAR_WIDTH * max(0, took) / longest) or "▏"
            span = words.span(abs(took))
            bar = f"{length} {tr('{span} early', span=span) if took < 0 else span}"
        rows.append((render.dated(ring["due"]), up, "z" * min(ring["snoozes"], 10), bar))
    lines = [render.table((tr("DUE"), tr("UP"), tr("SNOOZES"), tr("TIME TO GET UP")), rows), ""]
    counts = tr_count(
        "{won} won, {stopped} stopped, {missed} missed; {count} snooze.",
        "{won} won, {stopped} stopped, {missed} missed; {count} snoozes.",
        found["snoozes"],
        won=found["won"],
        stopped=found["stopped"],
        missed=found["missed"],
    )
    streak = tr("Streak: {streak}, best {best}.", streak=found["streak"], best=found["best_streak"])
    lines.append(f"{counts} {streak}")
    if games := found["games"]:
        ranking = [(game["game"], str(game["wins"]), words.span(game["median_took"])) for game in games]
        lines += ["", render.table((tr("GAME"), tr("WINS"), tr("MEDIAN TIME TO GET UP")), ranking)]
        if len(games) > 1:
            lines.append(tr("{game} gets you up fastest.", game=words.games(games[0]["game"])))
    return "\n".join(lines)
