"""Requests about followed calendars."""

import asyncio
import itertools
import os
from dataclasses import replace
from typing import Any

from smartalarmd.core.alarms import editing, schedule, strict
from smartalarmd.core.alarms.change import Change
from smartalarmd.core.alarms.followed import check_new
from smartalarmd.core.alarms.records import Alarm, Filters, Followed, Listed, Shift
from smartalarmd.core.alarms.snapshot import Snapshot
from smartalarmd.features.calendars import news as rota_news
from smartalarmd.features.calendars import rules
from smartalarmd.features.calendars.editing import edited
from smartalarmd.features.calendars.service import WORKER_SECONDS, Follower
from smartalarmd.features.rota import choices
from smartalarmd.features.rota.rules import write_rule
from smartalarmd.messages import NOTHING, Message, words
from smartalarmd.platform import jobs
from smartalarmd.protocol import Json, Refused, queries, replies, requests
from smartalarmd.protocol.findings import bad
from smartalarmd.server import views
from smartalarmd.server.context import ON_RETRY, ON_UNDO, Commit, Context
from smartalarmd.storage import codec
from smartalarmd.text import calendars, values

_MOST_RINGS = _MOST_LEFT = 20
_SHIFTS = "shifts"


@requests.AddCalendar.handler
async def add(context: Context, request: requests.AddCalendar) -> replies.AddedCalendar:
    engine, source = context.engine, calendars.read_source(request.source)
    name = values.read_name(request.name or "") or calendars.default_name(source)
    filters = _filters(Filters(), request, engine.snapshot())
    typed = await context.read_options(request.options)
    options = strict.with_options(engine.config().defaults, typed)
    context.check_games(options.game)
    alarm = Alarm(0, os.urandom(16).hex(), Listed(()), name, options, followed=Followed(source, filters))
    try:
        reading = await context.service(Follower).read(alarm)
    except Refused as refusal:
        raise Refused("calendars.not_added", cause=refusal.cause, advice=refusal.advice) from None

    engine.reconcile()
    state = engine.snapshot()
    alarm = state.rearmed(replace(alarm, id=state.last_id + 1))
    alarm = rules.updated(alarm, reading, state.now, state.agenda.place)
    assert alarm.followed
    check_new(state.listed(), alarm.followed)
    if rota_news.running_out(alarm, state.now, state.agenda.place):  # The reply says so.
        alarm = replace(alarm, followed=replace(alarm.followed, end_told_at=state.now))
    change = editing.adding(state, alarm, [])
    context.service(Follower).note_read(alarm.id)
    return await _with_checks(context, context.commit(change, _view(context, alarm), "undo.adding"))


@requests.EditCalendar.handler
async def edit(context: Context, request: requests.EditCalendar) -> replies.AddedCalendar:
    engine, follower = context.engine, context.service(Follower)
    typed = await context.read_options(request.options, is_edit=True)

    def with_choices(state: Snapshot) -> tuple[Alarm, Alarm]:
        old = _find(state, request.calendar)
        assert old.followed
        source = old.followed.source if request.source is None else calendars.read_source(request.source)
        followed = replace(
            old.followed, source=source, filters=_filters(old.followed.filters, request, state), version=()
        )
        name = old.name if request.name is None else values.read_name(request.name) or old.name
        if source != old.followed.source:
            state.changeable(old)
        return old, replace(
            old, name=name, options=strict.with_options(old.options, typed, is_new=False), followed=followed
        )

    async with follower.turn(_find(engine.snapshot(), request.calendar).id):
        wanted = with_choices(engine.snapshot())[1]
        try:
            reading = await follower.read(wanted)
        except Refused as refusal:
            raise Refused("calendars.not_edited", cause=refusal.cause, advice=refusal.advice) from None
        engine.reconcile()
        old, new = with_choices(state := engine.snapshot())
        new = state.guarded(old, edited(new, reading, state.now, state.agenda.place))
        assert new.followed
        check_new((one for one in state.listed() if one.id != new.id), new.followed)
        reply = context.commit(Change({new.id: new}), _view(context, new), "undo.edit")
    return await _with_checks(context, reply)


@requests.ReadRota.handler
async def read_rota(context: Context, request: requests.ReadRota) -> list[Json]:
    state = context.engine.snapshot()
    alarm = None if request.calendar is None else _find(state, request.calendar)
    followed = alarm.followed if alarm and alarm.followed else Followed("")
    found: list[Json] = await jobs.run(
        f"{__package__}.worker:entries",
        WORKER_SECONDS,
        source=calendars.read_source(request.source or followed.source),
        filters=choices.with_choices(followed.filters, request, state.today),
        now=state.now,
        zone=str(state.zone_of(alarm) if alarm else state.agenda.place.zone),
    )
    return found


@queries.Calendars.handler
async def list_(context: Context, request: queries.Calendars) -> list[replies.Calendar]:
    return [_view(context, alarm) for alarm in _all(context.engine.snapshot())]


@requests.RefreshCalendars.handler
async def refresh(context: Context, request: requests.RefreshCalendars) -> list[replies.Calendar]:
    state = context.engine.snapshot()
    before = _all(state) if request.calendar is None else [_find(state, request.calendar)]
    await asyncio.gather(*(context.service(Follower).refresh(one.id, request.accept) for one in before))
    after = [alarm for alarm in _all(context.engine.snapshot()) if alarm.id in {one.id for one in before}]
    reply = [_view(context, alarm) for alarm in after]
    gone = {str(old.id): lost for old in before for new in after if (lost := _gone(old, new))}
    if request.accept and gone:
        context.commit(context.undo_step_for(_SHIFTS, gone, Message("calendars.undo_accepting")), reply)
    return reply


def _gone(old: Alarm, new: Alarm) -> list[Shift]:
    assert old.followed and new.followed
    return list(set(old.followed.shifts) - set(new.followed.shifts)) if old.id == new.id else []


async def _undo_accepting(context: Context, before: Any, commit: Commit) -> None:
    state, change = context.engine.snapshot(), Change()
    for alarm in _all(state):
        if alarm.followed and (gone := codec.decode(list[Shift], before.get(str(alarm.id), []))):
            shifts = sorted({*gone, *alarm.followed.shifts}, key=lambda shift: shift.starts)
            restored = rules.with_shifts(rules.unversioned(alarm), shifts, state.now, state.agenda.place)
            change.alarms[alarm.id] = restored
    commit(change)


@requests.RemoveCalendar.handler
async def remove(context: Context, request: requests.RemoveCalendar) -> replies.Calendar:
    state = context.engine.snapshot()
    alarm = state.changeable(_find(state, request.calendar))
    return context.commit(Change({alarm.id: None}), _view(context, alarm), "undo.deletion")


def _filters(old: Filters, request: "requests.AboutCalendar[Any]", state: Snapshot) -> Filters:
    """What the request leaves out stays as it was. An empty list or text clears a filter."""
    new = choices.with_choices(old, request, state.today)
    if request.match is not None:
        new = replace(new, match="\n".join(filter(None, map(values.read_name, choices.each(request.match)))))
    if request.between is not None:
        hours = (
            calendars.read_hours(typed) for typed in choices.each(request.between) if typed not in ("", "off")
        )
        new = replace(new, between=tuple(end for pair in hours for end in pair))
    return new if request.first_of_day is None else replace(new, first_of_day=request.first_of_day)


def _all(state: Snapshot) -> list[Alarm]:
    return [alarm for alarm in state.agenda.alarms.values() if alarm.followed]


def _find(state: Snapshot, reference: int | str) -> Alarm:
    if "://" in str(reference):
        raise Refused("calendars.name_not_address")
    if found := state.matching(reference, _all(state)):
        return found
    advice = Message("calendars.see_list")
    raise Refused("calendars.no_such_calendar", reference=words.quoted(str(reference)), advice=advice)


def _view(context: Context, alarm: Alarm) -> replies.Calendar:
    assert alarm.followed
    engine, followed, filters = context.engine, alarm.followed, alarm.followed.filters
    place = engine.agenda.place
    matches, hours = filters.match.splitlines(), zip(filters.between[::2], filters.between[1::2], strict=True)
    end = (
        rota_news.running_out(alarm, engine.clock.now(), place) if any(schedule.owed(alarm, place)) else None
    )
    coming = itertools.islice(schedule.owed(alarm, place), _MOST_RINGS)
    return {
        "id": alarm.id,
        "name": alarm.name,
        "source": calendars.shown_source(followed.source),
        "before": None if filters.before is None else values.write_span(filters.before),
        "match": " or ".join(matches) or None,
        "matches": matches,
        "first_of_day": filters.first_of_day,
        "between": " or ".join(f"{first:%H:%M}-{last:%H:%M}" for first, last in hours) or None,
        "shifts": {rule.words: write_rule(rule) for rule in filters.rules},
        "person": filters.sheet.person or None,
        "month": f"{filters.sheet.month:%Y-%m}" if filters.sheet.month else None,
        "game": alarm.options.game,
        "enabled": alarm.enabled,
        "read_at": views.instant(engine, followed.read_at) if followed.read_at else None,
        "problem": rota_news.trouble(alarm, engine.clock.now()),
        "has_lost_shifts": followed.has_lost_shifts,
        "cautions": [text for text in (followed.caution, end) if text],
        "rings": [views.occurrence(place.zone, alarm, one) for one in coming],
        "left": [{"name": one.name, "reason": one.reason} for one in followed.left[:_MOST_LEFT]],
    }


async def _with_checks(context: Context, view: replies.Calendar) -> replies.AddedCalendar:
    alarm = context.engine.agenda.alarms.get(view["id"])
    found = await context.health.when_set(alarm) if alarm and view["rings"] else []
    if alarm and alarm.enabled and not view["rings"]:
        nothing = Message("calendars.gives_no_ring", days=int(rules.LOOK_AHEAD // schedule.DAY))
        found = [bad("calendars", nothing, NOTHING)]
    return {**view, "notes": strict.notes(alarm.options) if alarm else [], **views.checked(found)}


ON_RETRY[requests.AddCalendar.verb] = ON_RETRY[requests.EditCalendar.verb] = _with_checks
ON_UNDO[_SHIFTS] = _undo_accepting
