"""What has happened: ring by ring, and as trends."""

import csv
import io
import unicodedata
from datetime import datetime

import click

from smartalarm_cli import render
from smartalarm_cli.parameters import json_option
from smartalarmd.client import ask
from smartalarmd.messages import words
from smartalarmd.protocol import queries, replies

_COLUMNS = ("alarm", "name", "due", "outcome", "reason", "snoozes", "ended", "game", "difficulty", "played")
_BAR_WIDTH = 30


@click.command()
@click.option("--count", "-n", type=int, metavar="N", help="How many rings. [20; all in JSON and CSV]")
@click.option("--csv", "as_csv", is_flag=True, help="Print CSV, for a spreadsheet.")
@json_option
def history(count: int | None, as_csv: bool, as_json: bool) -> None:
    """Show what happened to each ring, and why."""
    if as_csv and as_json:
        raise click.UsageError("Choose either --csv or --json.")
    entries = ask(queries.History(count=20 if count is None and not (as_json or as_csv) else count))
    if as_csv:
        click.echo(_csv(entries).encode(), nl=False)
    else:
        render.result(as_json, entries, "" if as_json else _table(entries))


def _table(entries: list[replies.Entry]) -> str:
    rows = []
    for entry in entries:
        due, snoozes = render.dated(entry["due"]), str(entry["snoozes"] or "")
        rows.append(
            (due, str(entry["alarm"]), entry["name"], entry["outcome"], snoozes, str(entry["reason"]))
        )
    heading = ("DUE", "ALARM", "NAME", "OUTCOME", "SNOOZES", "WHY")
    return render.table(heading, rows) if rows else "Nothing has rung yet."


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
@click.option("--days", type=click.IntRange(1, 36500), default=30, metavar="N", help="How far back. [30]")
@json_option
def stats(days: int, as_json: bool) -> None:
    """Chart when alarms were due against when you were up."""
    found = ask(queries.Stats(days=days))
    nothing = f"Nothing has rung in the last {words.count(days, 'day')}."
    render.result(as_json, found, _report(found) if found["rings"] else nothing)


def _report(found: replies.Stats) -> str:
    longest = max(ring["took"] or 0 for ring in found["rings"]) or 1
    rows = []
    for ring in reversed(found["rings"]):
        took = ring["took"]
        up, bar = "", ring["outcome"]
        if took is not None:
            up = words.clock(datetime.fromisoformat(ring["ended"]).replace(second=0))
            length = "█" * round(_BAR_WIDTH * max(0, took) / longest) or "▏"
            bar = f"{length} {words.span(abs(took))}{' early' * (took < 0)}"
        rows.append((render.dated(ring["due"]), up, "z" * min(ring["snoozes"], 10), bar))
    lines = [render.table(("DUE", "UP", "SNOOZES", "TIME TO GET UP"), rows), ""]
    counts = f"{found['won']} won, {found['stopped']} stopped, {found['missed']} missed"
    snoozes = words.count(found["snoozes"], "snooze")
    lines.append(f"{counts}; {snoozes}. Streak: {found['streak']}, best {found['best_streak']}.")
    if games := found["games"]:
        ranking = [(game["game"], str(game["wins"]), words.span(game["median_took"])) for game in games]
        lines += ["", render.table(("GAME", "WINS", "MEDIAN TIME TO GET UP"), ranking)]
        if len(games) > 1:
            lines.append(f"{words.games(games[0]['game'])} gets you up fastest.")
    return "\n".join(lines)
