"""Commands that only look."""

from __future__ import annotations

import contextlib
import itertools
import time
from collections.abc import Iterator
from typing import TYPE_CHECKING

import click

from smartalarm_cli import render
from smartalarm_cli.parameters import json_option
from smartalarmd import client
from smartalarmd.messages import Message, words
from smartalarmd.messages.language import _, tr, translate
from smartalarmd.protocol import DaemonDown, queries, requests

if TYPE_CHECKING:
    from smartalarmd.protocol import replies

EXIT_DAEMON_DOWN = 3
_DOWN = {"pid": None, "state": "down", "alarm": None, "next": None}
_RECONNECT_SECONDS = 2


@click.command("next")
@click.option("--count", "-n", type=int, default=5, metavar="N", help=_("How many rings. [5]"))
@click.option("--from", "start", metavar="ISO", help=_("Start here and not now, such as 2027-01-04T00:00."))
@click.option("--skipped", is_flag=True, help=_("Put the skipped rings in the JSON too, with the reason."))
@json_option
def next_(count: int, start: str | None, skipped: bool, as_json: bool) -> None:
    """Show the coming rings of all alarms, in order."""
    rings = client.ask(queries.Next(count=count, skipped=skipped or not as_json, from_=start))
    render.result(as_json, rings, "" if as_json else occurrence_table(rings))


def occurrence_table(rings: list[replies.Occurrence]) -> str:
    rows: list[tuple[str, ...]] = []
    reasons: dict[int, Message | None] = {}
    silent = set()
    for ring in rings:
        reason = ring.get("skipped")
        is_same_pause = ring.get("skip_code") == "paused" and reasons.get(ring["alarm"]) == reason
        reasons[ring["alarm"]] = reason
        if not is_same_pause:
            fate = tr("no: {reason}", reason=reason) if reason else render.time_left(ring["at"])
            silent |= {len(rows)} if reason else set()
            rows.append((render.dated(ring["at"]), str(ring["alarm"]), ring["name"], fate))
    return (
        render.table((tr("WHEN"), tr("ALARM"), tr("NAME"), tr("RINGS")), rows, silent)
        if rows
        else tr("No rings are ahead.")
    )


@click.command()
@click.option("--watch", is_flag=True, help=_("Keep running, and print a line whenever something changes."))
@json_option
@click.pass_context
def status(ctx: click.Context, watch: bool, as_json: bool) -> None:
    """Say what is happening. Exits 3 if the daemon is down."""
    if watch:
        with contextlib.suppress(KeyboardInterrupt):
            for state, _repeats in itertools.groupby(_states()):
                render.result(as_json, state or _DOWN, status_text(state))
        return
    state = client.ask_if_running(queries.Status())
    render.result(as_json, state or _DOWN, status_text(state))
    ctx.exit(0 if state else EXIT_DAEMON_DOWN)


def _states() -> Iterator[replies.Status | None]:
    """This never ends, because a status bar outlives any one daemon. None means that it is down."""
    while True:
        with contextlib.suppress(DaemonDown), client.Connection() as connection:
            connection.ask(requests.Watch())
            while True:
                yield connection.next_event()["status"]
        yield None
        time.sleep(_RECONNECT_SECONDS)


def status_text(state: replies.Status | None) -> str:
    if state is None:
        return tr("The daemon is not running, so no alarm will ring. `alarm list` starts it.")
    who = words.label(state["alarm"], state["name"], state["timer"])
    until = state["until"] and render.time_left(state["until"])
    ringing = _("{alarm} is ringing, silent for the moment.") if state["silent"] else _("{alarm} is ringing.")
    now = {
        "idle": _("Nothing is ringing."),
        "ringing": ringing,
        "snoozed": _("{alarm} is snoozed, and rings again {in_span}."),
        "resting": _("{alarm} is resting between rounds, and rings again {in_span}."),
        "checking": _("{alarm} is won, and its awake check is not answered yet."),
    }[state["state"]]
    said = [translate(now).format(alarm=who, in_span=until)]
    if state["state"] == "ringing":
        said.append(
            tr("`alarm dismiss` stops it.") if state["timer"] else tr("`alarm dismiss` brings up the game.")
        )
    if state.get("phone_may_ring"):
        said.append(tr("Your phone may still ring, and `alarm phone` says why."))
    if state["next"]:
        following = words.label(state["next_alarm"], state["next_name"], state["next_timer"])
        said.append(tr("{alarm} rings {when}.", alarm=following, when=render.ahead(state["next"])))
    else:
        said.append(tr("No other ring is ahead.") if state["state"] != "idle" else tr("No alarm is set."))
    return " ".join(said)
