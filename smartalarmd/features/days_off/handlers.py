"""Listing the days off, and marking days as working or off."""

import os
from collections.abc import Collection
from dataclasses import replace
from datetime import date, datetime, timedelta

from smartalarmd.core.alarms import schedule
from smartalarmd.core.alarms.change import Change
from smartalarmd.features.days_off import rules
from smartalarmd.features.days_off.rules import MARKS, Day, Marks
from smartalarmd.features.days_off.service import DAYS_OFF, WORKER_SECONDS, YEARS_AHEAD, DaysOff
from smartalarmd.messages import Message, words
from smartalarmd.platform import jobs
from smartalarmd.protocol import BadInput, Refused, queries, replies, requests
from smartalarmd.runtime.engine import Engine
from smartalarmd.server.context import ON_UNDO, Commit, Context
from smartalarmd.storage import codec
from smartalarmd.text import values
from smartalarmd.text.calendars import shown_source
from smartalarmd.text.dates import parse_date, parse_range
from smartalarmd.text.typed import normalise

_UNDER_A_LOCK = Message("days_off.under_a_lock")
_LONGEST_RANGE = 366
_CHOICES = {"off": True, "working": False, "none": None}


@queries.Holidays.handler
async def holidays(context: Context, request: queries.Holidays) -> replies.Holidays:
    ahead = values.whole(1, 366 * YEARS_AHEAD)(request.days)
    await context.catch_up()
    engine = context.engine
    found, marks, today = engine.recall(DAYS_OFF), engine.recall(MARKS), _today(engine)
    days = [day for day in rules.marked(found.listed, marks) if 0 <= (day.date - today).days < ahead]
    return {
        "days": _views(days, found),
        "marks": _marks(marks, today),
        "problems": found.problems,
        "notes": found.notes,
    }


@queries.Places.handler
async def places(context: Context, request: queries.Places) -> dict[str, str]:
    return dict(await jobs.run(f"{__package__}.places:every", WORKER_SECONDS))


@requests.MarkDay.handler
async def mark_day(context: Context, request: requests.MarkDay) -> replies.Marked:
    if request.state not in _CHOICES:
        raise BadInput("days_off.bad_state")
    await context.catch_up()
    engine, choice = context.engine, _CHOICES[request.state]
    engine.reconcile()
    old, today = engine.recall(MARKS), _today(engine)
    kind, key = _subject(values.text(request.day).strip(), engine, today)
    dates = _dates(kind, key)
    keys, field = [str(day) for day in dates] or [key], "dates" if dates else f"{kind}s"
    chosen = {other: is_off for other, is_off in getattr(old, field).items() if other not in keys}
    new = replace(old, **{field: chosen if choice is None else chosen | dict.fromkeys(keys, choice)})
    if choice is None and new == old:
        raise Refused("days_off.no_mark", key=words.quoted(key), advice=Message("days_off.see_marks"))

    found = _days_with(engine, new, keys)
    coming = [day for day in found.listed if day.date >= today]
    dates = dates or {day.date for day in coming if _is_of(day, kind, key)}
    days = [day for day in rules.marked(coming, new) if day.date in dates]
    reply: replies.Marked = {
        "kind": kind,
        "subject": key,
        "state": request.state,
        "days": _views(days, found),
    }
    what = (
        Message("days_off.undo_unmark", key=key)
        if choice is None
        else Message("days_off.undo_off", key=key)
        if choice
        else Message("days_off.undo_working", key=key)
    )
    step = context.undo_step_for(MARKS.name, old, what) if new != old else Change()
    context.commit(Change(values={MARKS: new, DAYS_OFF: found}) | step, reply)
    _use(engine, found)
    return reply


async def _undo(context: Context, before: object, commit: Commit) -> None:
    marks = codec.decode(Marks, before)
    found = _days_with(context.engine, marks)
    commit(Change(values={MARKS: marks, DAYS_OFF: found}))
    _use(context.engine, found)


ON_UNDO[MARKS.name] = _undo


def _days_with(engine: Engine, marks: Marks, named: Collection[str] = ()) -> DaysOff:
    """The days off under these marks, unless that would silence an alarm that is ringing or locked."""
    found, state = engine.recall(DAYS_OFF), engine.snapshot()
    before, after = (rules.names_by_date(found.listed, one) for one in (engine.recall(MARKS), marks))
    for day, alarm in rules.guarded(state.agenda, engine.ring, state.now).items():
        if day in after and day not in found.days:
            if day not in before or day in named:
                state.changeable(alarm)
            del after[day]  # A source gave it under the lock, and a mark elsewhere must not let it in.
    return replace(found, days=after)


def _use(engine: Engine, found: DaysOff) -> None:
    engine.use_days_off({date.fromisoformat(day): name for day, name in found.days.items()})
    engine.reconcile()


def _today(engine: Engine) -> date:
    return datetime.fromtimestamp(engine.clock.now(), engine.agenda.place.zone).date()


def _subject(typed: str, engine: Engine, today: date) -> tuple[str, str]:
    """Whether the text is a source, a name, a range or a date, and its key among the marks."""
    marks, listed, wanted = engine.recall(MARKS), engine.recall(DAYS_OFF).listed, normalise(typed)
    sources = dict.fromkeys(
        (*(shown_source(one) if "://" in one else one for one in engine.config().holidays), *marks.sources)
    )
    matching = [
        one for one in sources if wanted in map(normalise, (one, os.path.basename(one.removesuffix("/…"))))
    ]
    if len(matching) > 1:
        raise BadInput("days_off.ambiguous_source", typed=words.quoted(typed))
    if matching:
        return "source", matching[0]
    names = list(dict.fromkeys((*marks.names, *(day.name for day in listed))))
    if name := next((name for name in names if normalise(name) == wanted), None):
        return "name", name
    if wanted and wanted in map(rules.plain_name, names):
        return "name", typed
    if days := parse_range(typed, today):
        if days[1] < days[0]:
            raise BadInput("days_off.range_backwards")
        if days[1] < today:
            raise BadInput("days_off.in_the_past", day=days[1])
        if (days[1] - days[0]).days >= _LONGEST_RANGE:
            raise BadInput("days_off.range_too_long", days=_LONGEST_RANGE)
        return "range", f"{max(days[0], today)}..{days[1]}"
    try:
        day = parse_date(typed, today)
    except BadInput as error:
        if typed[:1].isdigit():
            raise
        raise BadInput(
            "days_off.not_a_day",
            typed=words.quoted(typed),
            suggestion=values.nearest(typed, names),
            advice=Message("days_off.see_names"),
        ) from error
    # An alarm that is pinned to a zone further west may still be in yesterday.
    if (today - day).days * schedule.DAY > schedule.DAY and day.isoformat() not in marks.dates:
        raise BadInput("days_off.in_the_past", day=day)
    return "date", day.isoformat()


def _dates(kind: str, key: str) -> set[date]:
    ends = [date.fromisoformat(end) for end in key.split("..")] if kind in ("date", "range") else []
    return {ends[0] + timedelta(number) for number in range((ends[-1] - ends[0]).days + 1)} if ends else set()


def _is_of(day: Day, kind: str, key: str) -> bool:
    if kind == "source":
        return day.source == key and day.state == "doubtful"
    return normalise(key) in (normalise(day.name), rules.plain_name(day.name))


def _views(days: list[Day], found: DaysOff) -> list[replies.Day]:
    views: list[replies.Day] = []
    for day in sorted(days, key=lambda day: day.date):
        is_silent = day.date.isoformat() in found.days
        is_held = day.state == "off" and not is_silent
        views.append(
            {
                "date": day.date.isoformat(),
                "name": day.name,
                "source": day.source or None,
                "state": "working" if is_held else day.state,
                "reason": _UNDER_A_LOCK if is_held else day.reason or None,
                "marked": day.reason == rules.MARKED,
                "silent": is_silent,
            }
        )
    return views


def _marks(marks: Marks, today: date) -> list[replies.Mark]:
    dates = {day: is_off for day, is_off in sorted(marks.dates.items()) if day >= today.isoformat()}
    return [
        {"kind": kind, "subject": key, "state": "off" if is_off else "working"}
        for kind, chosen in (("date", dates), ("name", marks.names), ("source", marks.sources))
        for key, is_off in chosen.items()
    ]
