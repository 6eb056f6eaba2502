"""Requests that change nothing, and those about the daemon itself."""

import itertools
import sys
from collections.abc import Iterator
from dataclasses import replace
from typing import cast

from smartalarmd import __version__
from smartalarmd.core.alarms import schedule
from smartalarmd.core.alarms.agenda import Stream, merged
from smartalarmd.messages import words
from smartalarmd.protocol import BadInput, Refused, queries, replies, requests, wire
from smartalarmd.runtime import turns
from smartalarmd.runtime.engine import Update
from smartalarmd.server import views
from smartalarmd.server.context import Context
from smartalarmd.storage import paths
from smartalarmd.text import values
from smartalarmd.text.when import parse_instant


@queries.Ping.handler
async def ping(context: Context, request: queries.Ping) -> replies.Version:
    return {
        "version": __version__,
        "protocol": wire.VERSION,
        "python": sys.executable,
        "config_file": paths.config_file(),
    }


@queries.Status.handler
async def status(context: Context, request: queries.Status) -> replies.Status:
    raised = {name: True for name, is_set in context.flags().items() if is_set}
    return cast("replies.Status", {**views.status(context.engine), **raised})


@queries.List.handler
async def list_(context: Context, request: queries.List) -> list[replies.Alarm]:
    await context.catch_up()
    state = replace(context.engine.snapshot(), agenda=context.engine.agenda.frozen())
    return await turns.collect(views.alarm(state, alarm) for alarm in state.listed())


@queries.Show.handler
async def show(context: Context, request: queries.Show) -> replies.Alarm:
    await context.catch_up()
    state = context.engine.snapshot()
    return views.alarm(state, state.find(request.alarm))


@queries.Next.handler
async def next_(context: Context, request: queries.Next) -> list[replies.Occurrence]:
    await context.catch_up()
    engine, count = context.engine, request.count
    if not 1 <= count <= wire.MAX_RINGS_PER_NEXT:
        raise BadInput(
            "requests.count_out_of_range",
            max_rings_per_next=wire.MAX_RINGS_PER_NEXT,
            count=words.quoted(count),
        )
    start = None if request.from_ is None else parse_instant(request.from_, engine.agenda.place.zone)
    agenda = engine.agenda.frozen()
    zone, given = agenda.place.zone, 0

    def up_to_count(coming: Stream) -> Iterator[replies.Occurrence]:
        nonlocal given
        for alarm, occurrence in coming:
            given += not occurrence.skipped
            yield views.occurrence(zone, alarm, occurrence)
            if given == count:
                return

    found: list[replies.Occurrence] = []
    if request.skipped:
        # A pause may last for a century, so skipped occurrences are listed only this far.
        coming = merged(await turns.collect(agenda.streams(start, with_skipped=True)))
        found = await turns.collect(up_to_count(itertools.islice(coming, wire.MAX_RINGS_PER_NEXT)))
    if given < count:
        coming = merged(await turns.collect(agenda.streams(start, with_skipped=False)))
        await turns.collect(None for _ in itertools.islice(coming, given))  # These are listed already.
        found += await turns.collect(up_to_count(coming))
    return found


@queries.History.handler
async def history(context: Context, request: queries.History) -> list[replies.Entry]:
    if request.count is not None and not 1 <= request.count < 2**31:
        raise BadInput("requests.count_not_positive", count=words.quoted(request.count))
    zone, entries = context.engine.agenda.place.zone, context.engine.entries()
    return await turns.collect(views.entry(zone, entry) for entry in itertools.islice(entries, request.count))


@queries.Stats.handler
async def stats(context: Context, request: queries.Stats) -> replies.Stats:
    since = context.engine.clock.now() - values.whole(1, 36500)(request.days) * schedule.DAY
    return await views.stats(context.engine, context.engine.entries(since))


@queries.Doctor.handler
async def doctor(context: Context, request: queries.Doctor) -> list[replies.Finding]:
    await context.catch_up()
    context.desktop.power.timer.poke()  # `alarm service wake` may have just been run.
    return await context.health.examine()


@requests.Watch.handler
async def watch(context: Context, request: requests.Watch) -> None:
    engine, peer = context.engine, context.peer
    if peer.is_watching:
        raise Refused("requests.watching_already")
    peer.is_watching = True
    last: replies.Event | None = None

    def push(update: Update) -> None:
        nonlocal last
        # The ending reads the history, so it is added only when something else has changed.
        event = cast("replies.Event", {**views.event(engine, update.desired.window), **context.flags()})
        if event != last:
            last = event
            peer.push({**event, "ending": views.ending(engine)})

    engine.subscribe(push)
    peer.on_close.append(lambda: engine.unsubscribe(push))
    if request.front == "terminal":
        terminal = object()
        peer.on_close.append(lambda: engine.close_terminal(terminal))
        engine.open_terminal(terminal)
    engine.reconcile()


@queries.MayStop.handler
async def may_stop(context: Context, request: queries.MayStop) -> None:
    state = context.engine.snapshot()
    for alarm in state.listed():
        state.changeable(alarm)
