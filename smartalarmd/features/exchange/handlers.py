"""Import and export."""

import itertools
from dataclasses import replace

from smartalarmd.core.alarms import followed, schedule
from smartalarmd.core.alarms.records import Filters, Listed
from smartalarmd.features.exchange import rules
from smartalarmd.features.exchange.service import WORKER_SECONDS
from smartalarmd.features.ical.left_out import LeftOut
from smartalarmd.features.rota import choices
from smartalarmd.messages import Message
from smartalarmd.platform import jobs
from smartalarmd.protocol import BadInput, Json, queries, replies, requests, wire
from smartalarmd.runtime import turns
from smartalarmd.runtime.engine import Engine
from smartalarmd.server import views
from smartalarmd.server.context import ON_RETRY, Context
from smartalarmd.storage import codec, exchange
from smartalarmd.text import values
from smartalarmd.text.calendars import shown_source
from smartalarmd.text.when import parse_instant


@queries.Export.handler
async def export(context: Context, request: queries.Export) -> Json | str:
    await context.catch_up()
    state = context.engine.snapshot()
    place = state.agenda.place
    alarms = (
        replace(followed.detached(a), enabled=a.enabled and not schedule.is_spent(a))
        for a in state.listed()
        if not a.timer
    )
    match request.format or "json":
        case "json":
            records = await turns.collect(exchange.write([alarm])["alarms"][0] for alarm in alarms)
            return exchange.write([]) | {"alarms": records}
        case "ics":
            days_off = {str(day): name for day, name in place.days_off.items()}
            encoded = await turns.collect(map(codec.encode, alarms))
            return str(
                await jobs.run(
                    f"{__package__}.writing:write",
                    WORKER_SECONDS,
                    alarms=encoded,
                    days_off=days_off,
                    now=state.now,
                )
            )
    raise BadInput("exchange.bad_format")


@requests.Import.handler
async def import_(context: Context, request: requests.Import) -> replies.Imported:
    engine, start = context.engine, context.engine.clock.now()
    if request.from_ is not None:
        if not request.dry_run:
            raise BadInput("exchange.from_needs_dry_run", advice=Message("exchange.add_dry_run"))
        start = parse_instant(request.from_, engine.agenda.place.zone)
    options = await context.read_options(request.options)
    contents = await _read(engine, request, start)
    await turns.clear_of_rings(engine, len(contents.alarms) + len(contents.left))
    engine.reconcile()
    if not contents.is_calendar and request.before is not None:
        raise BadInput("exchange.json_has_no_events", advice=Message("exchange.drop_before"))
    state = engine.snapshot()
    plan = rules.Plan(state, contents, options, start)
    for alarm in plan.taken:
        context.check_games(alarm.options.game)

    report: replies.Imported = {"left": plan.left, "removed": plan.removed, "notes": plan.notes()}
    if request.dry_run:
        coming = itertools.islice(plan.occurrences(), wire.MAX_RINGS_PER_NEXT)
        zone = state.agenda.place.zone
        return {**report, "rings": await turns.collect(views.occurrence(zone, *pair) for pair in coming)}
    change = plan.checked()
    report["added"] = [views.alarm(state, alarm) for alarm in plan.taken if alarm.id in plan.added]
    report["updated"] = [views.alarm(state, alarm) for alarm in plan.taken if alarm.id not in plan.added]
    return await _with_checks(context, context.commit(change, report, "undo.import"))


async def _with_checks(context: Context, report: replies.Imported) -> replies.Imported:
    """Only the alarm that rings first is checked, or each warning would come many times."""
    ringing = (view for view in report["added"] + report["updated"] if view["next"])
    first = min(ringing, key=lambda view: view["next"] or "", default=None)
    alarm = context.engine.agenda.alarms.get(first["id"]) if first else None
    return {**report, **views.checked(await context.health.when_set(alarm) if alarm else [])}


ON_RETRY[requests.Import.verb] = _with_checks


async def _read(engine: Engine, request: requests.Import, start: float) -> rules.Contents:
    found = await jobs.run(
        f"{__package__}.reading:read",
        WORKER_SECONDS,
        path=values.text(request.path),
        name=request.file or (shown_source(request.path) if "://" in request.path else request.path),
        start=start,
        filters=choices.with_choices(Filters(), request, engine.snapshot().today),
        most=engine.config().max_alarms,
        series={
            alarm.uid: {
                "name": alarm.name,
                "calendar": alarm.schedule.calendar,
                "before": alarm.schedule.before,
            }
            for alarm in engine.agenda.alarms.values()
            if isinstance(alarm.schedule, Listed)
        },
    )
    alarms = await turns.collect(map(codec.alarm_from_json, found["alarms"]))
    left = await turns.collect(codec.decode(LeftOut, item) for item in found["left"])
    return rules.Contents(found["is_calendar"], alarms, left, found["file"], found["caution"])
