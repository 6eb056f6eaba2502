"""Taking back the user's changes, the latest first.

Each change is stored with the alarms as it found them. Time goes on meanwhile, so an alarm does not
simply get its old record back: what has rung since then stays so. An early win is a step of its own.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from smartalarmd import messages
from smartalarmd.core.alarms import followed, schedule, skipping
from smartalarmd.core.alarms.change import Change
from smartalarmd.core.alarms.records import Alarm, At, Cycle, Entry, Once
from smartalarmd.core.alarms.snapshot import Snapshot
from smartalarmd.core.slot import Slot
from smartalarmd.messages import NOTHING, Message, sentences
from smartalarmd.protocol import Refused

DEPTH = 20
_MOST_NAMED = 3


@dataclass(frozen=True)
class Step:
    """One change. `what` is said when it is taken back. Alarms are as they were before it.

    `erased` are the lines that it took out of the history.
    A change to anything but alarms has a `subject`, such as the cards, and its JSON from `before`.
    """

    what: Message
    added: tuple[int, ...] = ()
    changed: tuple[Alarm, ...] = ()
    deleted: tuple[Alarm, ...] = ()
    is_renaming: bool = False
    is_early_win: bool = False
    erased: tuple[Entry, ...] = ()
    subject: str = ""
    before: str = ""


# Each step has a slot of its own, so that a change writes one step and not all of them.
_STEPS: list[Slot[Step | None]] = [
    Slot(f"undo:{number}", Step | None, None, is_secret=True) for number in range(DEPTH)
]
_LATEST = Slot("undo", int, 0)

Recall = Callable[[Slot[Any]], Any]


def remember(
    state: Snapshot, recall: Recall, change: Change, deed: str, erased: tuple[Entry, ...] = ()
) -> Change:
    """What to store with a change, so that it can be undone. `deed` is the code of the step's `what`."""
    old = state.agenda.alarms
    touched = {alarm_id: new for alarm_id, new in change.alarms.items() if new != old.get(alarm_id)}
    if not touched:
        return Change()
    kept = [new for new in touched.values() if new]
    step = Step(
        what=Message(deed, alarms=_named(kept or [old[alarm_id] for alarm_id in touched])),
        added=tuple(new.id for new in kept if new.id not in old),
        changed=tuple(old[new.id] for new in kept if new.id in old),
        deleted=tuple(old[alarm_id] for alarm_id, new in touched.items() if new is None),
        is_renaming=all(
            new and new.id in old and new == replace(old[new.id], name=new.name) for new in touched.values()
        ),
        is_early_win=any(entry and entry.outcome == "won" for entry in change.history.values()),
        erased=erased,
    )
    return with_step(recall, step)


def with_step(recall: Recall, step: Step) -> Change:
    latest = (recall(_LATEST) + 1) % DEPTH
    return Change(values={_STEPS[latest]: step, _LATEST: latest})


def without_latest_step(recall: Recall) -> Change:
    latest = recall(_LATEST) % DEPTH
    return Change(values={_STEPS[latest]: None, _LATEST: (latest - 1) % DEPTH})


def latest_step(recall: Recall) -> Step:
    step: Step | None = recall(_STEPS[recall(_LATEST) % DEPTH])
    if step is None:
        raise Refused("undo.nothing")
    return step


def deleted(state: Snapshot, recall: Recall, alarm_id: int) -> Alarm:
    """The alarm as it was when one of the stored steps deleted it."""
    steps = (recall(_STEPS[(recall(_LATEST) - age) % DEPTH]) for age in range(DEPTH))
    found: Alarm | None = next(
        (one for step in steps if step for one in step.deleted if one.id == alarm_id), None
    )
    if found is None or any(other.uid == found.uid for other in state.agenda.alarms.values()):
        raise Refused("undo.gone_for_good", alarm_id=alarm_id)
    return found


def told(step: Step) -> Message:
    """A step of format 1 has only the words that follow "Took back"."""
    return Message("undo.took_back", what=step.what) if step.what.code == NOTHING.code else step.what


def undo(state: Snapshot, recall: Recall) -> tuple[Change, Message]:
    """The change that takes back the latest step, which was to alarms, and what to tell the user."""
    step, current = latest_step(recall), state.agenda.alarms
    alarms: dict[int, Alarm | None] = {}
    said = [told(step)]
    history: dict[tuple[int, str], Entry | None] = {(one.alarm, one.key): one for one in step.erased}
    for alarm_id in step.added:
        if alarm_id in current:
            alarms[state.changeable(current[alarm_id]).id] = None
    # A one-off that has finished may have been cleared away, and then it stays away.
    for before in (*(one for one in step.changed if one.id in current), *step.deleted):
        if step.is_renaming:  # A name is no way out of a ring, so it needs no guard.
            alarms[before.id] = replace(current[before.id], name=before.name)
            continue
        if step.is_early_win:  # Nor is bringing a ring back.
            won = skipping.skips_ahead(state, current[before.id], schedule.WON_EARLY) - before.skips.keys()
            alarms[before.id] = skipping.without_skips(current[before.id], won)
            history |= {(before.id, key): None for key in won}
            if not won:
                said.append(Message("undo.no_such_ring", who=before.label))
            continue
        since = current.get(before.id, before)
        restored = _restored(state, followed.with_rota_of(since, before), since)
        alarms[before.id] = state.guarded(since, restored) if before.id in current else restored
        if remark := _remark(state, before, restored):
            said.append(remark)
    return Change(alarms, history) | without_latest_step(recall), sentences(said[: 1 + _MOST_NAMED])


def _restored(state: Snapshot, before: Alarm, since: Alarm) -> Alarm:
    """The alarm as it was `before`, but owing nothing that is past or that `since` has dealt with."""
    rule, skips = before.schedule, dict(before.skips)
    for key, reason in since.skips.items():
        if reason == schedule.WON_EARLY:
            day = schedule.nominal(key, state.zone_of(since)).date()
            skips[f"{day}T{rule.time}" if isinstance(rule, Cycle) else key] = reason
    # A later `changed_at` would reopen the minutes in which a lock can be corrected.
    alarm = replace(before, skips=skips, changed_at=min(before.changed_at, since.changed_at))
    alarm = schedule.armed(alarm, state.now, state.agenda.place)
    dealt_with = tuple(mark for mark in since.settled if mark not in before.settled)
    if not isinstance(rule, Once | At) or (dealt_with and rule == since.schedule):
        return replace(alarm, settled=before.settled + dealt_with)
    is_over = bool(dealt_with) or not state.has_time_ahead(alarm)
    return replace(alarm, enabled=False) if is_over and not schedule.is_spent(alarm) else alarm


def _remark(state: Snapshot, before: Alarm, restored: Alarm) -> Message | None:
    """What could not be put back as it was."""
    who = before.label
    if before.enabled and not restored.enabled:
        if state.has_time_ahead(restored):
            return Message("undo.off_since_rung", who=who)
        return Message("undo.off_since_past", who=who)
    if schedule.is_spent(restored) and not schedule.is_spent(before):
        return Message("undo.is_over", who=who)
    done = {mark.key for mark in restored.settled}
    today = schedule.occurrences(restored, state.now - schedule.DAY / 2, state.agenda.place, False)
    passed = next(today, None) if restored.enabled else None
    if passed and before.armed_at < passed.due <= state.now and passed.key not in done:
        when = messages.moment(passed.due, state.now, state.agenda.place.zone)
        return Message("undo.ring_has_passed", who=who, when=when)
    return None


def _named(alarms: list[Alarm]) -> Message:
    if len(alarms) > _MOST_NAMED:
        return Message("undo.many", count=len(alarms))
    *others, last = map(_name, alarms)
    return Message("undo.several", others=others, last=last) if others else last


def _name(one: Alarm) -> Message:
    if one.timer:
        return (
            Message("undo.named_timer", id=one.id, name=one.name)
            if one.name
            else Message("undo.timer", id=one.id)
        )
    return (
        Message("undo.named_alarm", id=one.id, name=one.name)
        if one.name
        else Message("undo.alarm", id=one.id)
    )
