"""Requests that set, change, skip and delete alarms, and take that back."""

import json
import os
from collections.abc import Sequence

from smartalarmd.core.alarms import editing, schedule, skipping, strict, timers, undoing
from smartalarmd.core.alarms.change import Change
from smartalarmd.core.alarms.records import Alarm
from smartalarmd.core.alarms.snapshot import Snapshot
from smartalarmd.messages import NOTHING, Message, words
from smartalarmd.options.record import notes_on_off
from smartalarmd.protocol import BadInput, replies, requests
from smartalarmd.runtime import turns
from smartalarmd.server import views
from smartalarmd.server.context import ON_RETRY, ON_UNDO, Context, T
from smartalarmd.storage import paths
from smartalarmd.text import values

# Each action has the state that it leads to, where None is the other state, and its name for `undo`.
_ACTIONS = {
    "on": (True, "undo.turned_on"),
    "off": (False, "undo.turned_off"),
    "toggle": (None, "undo.switched"),
}


@requests.Add.handler
async def add(context: Context, request: requests.Add) -> replies.ChangedAlarm:
    options, engine = await context.read_options(request.options), context.engine
    uid = values.text(request.token or _new_uid())[:200]
    if repeated := next((alarm for alarm in engine.agenda.alarms.values() if alarm.uid == uid), None):
        return _view(engine.snapshot(), repeated)
    state = engine.snapshot()
    if "game" not in options:
        context.check_games(
            state.config.defaults.game, Message("requests.default_game", config_file=paths.config_file())
        )
    return await _save_new(context, state, *editing.add(state, request, options, uid))


@requests.Timer.handler
async def timer(context: Context, request: requests.Timer) -> replies.ChangedAlarm:
    options = await context.read_options(request.options)
    state = context.engine.snapshot()
    return await _save_new(context, state, editing.add_timer(state, request, options, _new_uid()))


@requests.Extend.handler
async def extend(context: Context, request: requests.Extend) -> replies.ChangedAlarm:
    state = context.engine.snapshot()
    return _save(context, timers.extend(state, state.find(request.alarm), request.span), "undo.extend")


@requests.Duplicate.handler
async def duplicate(context: Context, request: requests.Duplicate) -> replies.ChangedAlarm:
    state = context.engine.snapshot()
    return await _save_new(context, state, *editing.duplicate(state, state.find(request.alarm), _new_uid()))


@requests.Edit.handler
async def edit(context: Context, request: requests.Edit) -> replies.ChangedAlarm:
    options = await context.read_options(request.options, is_edit=True)
    alarm, note = editing.edit(state := context.engine.snapshot(), request, options)
    was_strict = state.agenda.alarms[alarm.id].options.strict
    notes = [note, *notes_on_off(request.options or {}), *strict.notes(alarm.options, was_strict)]
    if alarm.options.strict and was_strict and ("snooze" in options or options.get("snoozes")):
        notes.append(Message("alarms.strict_has_no_snooze"))
    if "snooze" in options and "snoozes" not in options and not alarm.options.snoozes:
        notes.append(Message("alarms.length_without_snoozes"))
    return await _with_checks(context, _save(context, alarm, "undo.edit", notes))


@requests.Name.handler
async def name(context: Context, request: requests.Name) -> replies.Alarm:
    state = context.engine.snapshot()
    alarm = editing.rename(state.find(request.alarm), request.name)
    return context.commit(Change({alarm.id: alarm}), views.alarm(state, alarm), "undo.renaming")


@requests.On.handler
async def on(context: Context, request: requests.On) -> replies.ChangedAlarm:
    return await _switch(context, request.alarm, "on")


@requests.Off.handler
async def off(context: Context, request: requests.Off) -> replies.ChangedAlarm:
    return await _switch(context, request.alarm, "off")


@requests.Toggle.handler
async def toggle(context: Context, request: requests.Toggle) -> replies.ChangedAlarm:
    return await _switch(context, request.alarm, "toggle")


@requests.Delete.handler
async def delete(context: Context, request: requests.Delete) -> replies.Alarm:
    state = context.engine.snapshot()
    alarm = state.find(request.alarm)
    return _delete(context, state, [alarm], views.alarm(state, alarm))


@requests.SwitchAll.handler
async def switch_all(context: Context, request: requests.SwitchAll) -> list[replies.ChangedAlarm]:
    if request.action not in (*_ACTIONS, "delete"):
        raise BadInput("requests.bad_action", action=words.quoted(request.action))
    if not request.alarms or any(type(one) not in (int, str) for one in request.alarms):
        raise BadInput("requests.needs_alarms")
    await turns.clear_of_rings(context.engine, len(request.alarms))
    state = context.engine.snapshot()
    # An alarm that is named twice is still switched once.
    alarms = list({one.id: one for one in map(state.find, dict.fromkeys(request.alarms))}.values())
    if request.action == "delete":
        return _delete(context, state, alarms, [views.changed(views.alarm(state, one)) for one in alarms])
    to, deed = _ACTIONS[request.action]
    return await _first_with_checks(context, _save_all(context, editing.switch_all(state, alarms, to), deed))


@requests.Undelete.handler
async def undelete(context: Context, request: requests.Undelete) -> replies.Alarm:
    state = context.engine.snapshot()

    alarm = editing.restore(state, undoing.deleted(state, context.engine.recall, request.alarm))
    context.commit(Change({alarm.id: alarm}), views.alarm(state, alarm), "undo.undelete")
    return views.alarm(state, state.agenda.alarms[alarm.id])


@requests.Undo.handler
async def undo(context: Context, request: requests.Undo) -> replies.Undone:
    engine = context.engine
    step = undoing.latest_step(engine.recall)
    if step.subject:
        return await _undo_other(context, step)
    await turns.clear_of_rings(engine, len(step.added) + len(step.changed) + len(step.deleted))
    state = engine.snapshot()
    change, sentence = undoing.undo(state, engine.recall)
    removed = (state.agenda.alarms[alarm_id] for alarm_id, new in change.alarms.items() if new is None)
    reply: replies.Undone = {
        "undone": sentence,
        "alarms": [views.alarm(state, alarm) for alarm in change.alarms.values() if alarm],
        "removed": [views.alarm(state, alarm) for alarm in removed],
    }
    return context.commit(change, reply)


async def _undo_other(context: Context, step: undoing.Step) -> replies.Undone:
    recall = context.engine.recall
    reply: replies.Undone = {"undone": undoing.told(step), "alarms": [], "removed": []}

    def commit(change: Change) -> None:
        is_latest = undoing.latest_step(recall) is step  # Another change may have come while a worker ran.
        context.commit(change | undoing.without_latest_step(recall) if is_latest else change, reply)

    await ON_UNDO[step.subject](context, json.loads(step.before), commit)
    return reply


@requests.Skip.handler
async def skip(context: Context, request: requests.Skip) -> replies.SkippedAlarm:
    state = context.engine.snapshot()
    alarm, skipped = skipping.skip(state, state.find(request.alarm))
    due = views.instant(context.engine, skipped.due)
    reply: replies.SkippedAlarm = {**views.alarm(state, alarm), "skipped": due}
    return context.commit(Change({alarm.id: alarm}), reply, "undo.skip")


@requests.Unskip.handler
async def unskip(context: Context, request: requests.Unskip) -> replies.ChangedAlarm:
    state = context.engine.snapshot()
    alarm, key = skipping.unskip(state, state.find(request.alarm))
    # An early win leaves the history, because its ring is owed again.
    wins = tuple(one for one in context.engine.entries(state.now) if (one.alarm, one.key) == (alarm.id, key))
    change = Change({alarm.id: alarm}, {(one.alarm, one.key): None for one in wins})
    step = undoing.remember(state, context.engine.recall, change, "undo.unskip", wins)
    return context.commit(change | step, _changed(state, alarm))


@requests.Move.handler
async def move(context: Context, request: requests.Move) -> replies.ChangedAlarm:
    state = context.engine.snapshot()
    alarm = skipping.move(state, state.find(request.alarm), request.when)
    return context.commit(Change({alarm.id: alarm}), _view(state, alarm), "undo.move")


@requests.Pause.handler
async def pause(context: Context, request: requests.Pause) -> list[replies.ChangedAlarm]:
    await _make_way(context, request.alarm)
    paused = skipping.pause(context.engine.snapshot(), request.alarm, request.until, request.from_)
    return _save_all(context, paused, "undo.pause")


@requests.Resume.handler
async def resume(context: Context, request: requests.Resume) -> list[replies.ChangedAlarm]:
    await _make_way(context, request.alarm)
    resumed = skipping.resume(context.engine.snapshot(), request.alarm, request.from_)
    return _save_all(context, resumed, "undo.resume")


async def _switch(context: Context, reference: int | str, action: str) -> replies.ChangedAlarm:
    state, (to, deed) = context.engine.snapshot(), _ACTIONS[action]
    before = state.find(reference)
    (alarm,) = editing.switch_all(state, [before], to)
    if alarm is before:
        return views.changed(views.alarm(state, alarm))
    return await _with_checks(context, _save(context, alarm, deed))


def _delete(context: Context, state: Snapshot, alarms: list[Alarm], reply: T) -> T:
    change = Change({state.changeable(alarm).id: None for alarm in alarms})
    return context.commit(change, reply, "undo.deletion")


async def _make_way(context: Context, reference: int | str | None) -> None:
    if reference is None:
        await turns.clear_of_rings(context.engine, len(context.engine.agenda.alarms))


def _new_uid() -> str:
    return os.urandom(16).hex()


async def _save_new(
    context: Context, state: Snapshot, change: Change, note: Message = NOTHING
) -> replies.ChangedAlarm:
    added = change.alarms[state.last_id + 1]
    assert added
    reply = _view(state, added, [note, *strict.notes(added.options)])
    return await _with_checks(context, context.commit(change, reply, "undo.adding"))


def _save_all(context: Context, alarms: list[Alarm], deed: str) -> list[replies.ChangedAlarm]:
    state = context.engine.snapshot()
    reply = [_changed(state, alarm) for alarm in alarms]
    return context.commit(Change({alarm.id: alarm for alarm in alarms}), reply, deed)


def _save(context: Context, alarm: Alarm, deed: str, notes: Sequence[Message] = ()) -> replies.ChangedAlarm:
    return context.commit(Change({alarm.id: alarm}), _changed(context.engine.snapshot(), alarm, notes), deed)


def _changed(state: Snapshot, alarm: Alarm, notes: Sequence[Message] = ()) -> replies.ChangedAlarm:
    on_moves = skipping.notes_on_moves(state, state.agenda.alarms[alarm.id], alarm)
    return _view(state, alarm, [*notes, *on_moves])


def _view(state: Snapshot, alarm: Alarm, notes: Sequence[Message] = ()) -> replies.ChangedAlarm:
    """The time left counts from the change, so that "4m" is not told back as "3 min 59 s"."""
    view = views.changed(views.alarm(state, alarm), notes)
    if view["next"] and (following := next(schedule.unskipped(alarm, state.agenda.place), None)):
        view["rings_in"] = int(following.due - state.now)
    return view


async def _with_checks(context: Context, view: replies.ChangedAlarm) -> replies.ChangedAlarm:
    alarm = context.engine.agenda.alarms.get(view["id"])
    found = await context.health.when_set(alarm) if alarm and view["next"] else []
    if view["timer"] and view.get("rings_in", 0) <= timers.SHORT:
        found = [one for one in found if not _is_beside_the_point(context, one)]
    return views.changed(view, view["notes"], found)


def _is_beside_the_point(context: Context, finding: replies.Finding) -> bool:
    """A short timer needs no service. A fault is told only once, so a stopped one is kept for the alarms."""
    threatens_alarms = finding.get("code") == "stopped" and context.engine.agenda.first_alarms_due()
    return finding["check"] == "service" and not threatens_alarms


async def _first_with_checks(
    context: Context, reply: list[replies.ChangedAlarm]
) -> list[replies.ChangedAlarm]:
    """Only the alarm that rings first is checked, or each warning would come many times."""
    first = min((view for view in reply if view["next"]), key=lambda view: view["next"] or "", default=None)
    return [await _with_checks(context, view) if view is first else view for view in reply]


# The checks run after the write, so a stored reply lacks their findings.
_CHECKED = (requests.Add, requests.Timer, requests.Duplicate, requests.Edit, requests.On, requests.Toggle)
ON_RETRY.update({kind.verb: _with_checks for kind in _CHECKED})
ON_RETRY[requests.SwitchAll.verb] = _first_with_checks
