"""Whether the phone backs up the next ring, for `phone status`, `doctor` and the window."""

from collections.abc import Iterable
from datetime import datetime, tzinfo

from smartalarmd import messages
from smartalarmd.core.alarms.snapshot import Snapshot
from smartalarmd.features.phone import rules
from smartalarmd.features.phone.courier import Courier
from smartalarmd.features.phone.outbox import TOPIC, Held
from smartalarmd.features.phone.rules import PhoneMessage
from smartalarmd.features.phone.service import PhoneBackup
from smartalarmd.messages import Message, sentences
from smartalarmd.protocol import replies
from smartalarmd.runtime.engine import Engine


def report(engine: Engine, backup: PhoneBackup, with_address: bool = False) -> replies.Phone:
    state, topic, courier = engine.snapshot(), engine.recall(TOPIC), backup.courier
    zone = state.agenda.place.zone
    due, is_wanted = _next_ring(state)
    cover: replies.Cover
    if topic is None:
        cover, detail = "off", Message("phone.is_off")
    elif due is None:
        cover, detail = "no_ring", Message("phone.no_ring")
    else:
        cover, detail = _cover(state, courier, due, is_wanted)
    held = courier.outbox.held if courier else ()
    waiting = (one for one in held if one.is_confirmed and one.at > state.now)
    uncancelled = backup.uncancelled()
    unwanted = {one.id for one in uncancelled}
    return {
        "enabled": topic is not None,
        "server": topic.server if topic else None,
        "address": topic.address if topic and with_address else None,
        "has_token": bool(topic and topic.authorization),
        "next": None if due is None else _instant(due, zone),
        "covered": cover == "covered",
        "cover": cover,
        "detail": detail,
        "scheduled": _listed((one for one in waiting if one.id not in unwanted), zone),
        "uncancelled": _listed(uncancelled, zone),
        "problem": backup.problem(),
    }


def _next_ring(state: Snapshot) -> tuple[float | None, bool]:
    """When the live ring or else the next one is due, and whether any of its alarms wants the phone."""
    if live := rules.for_live_ring(state, None):
        return live[0].ring, True
    first = state.agenda.first_alarms_due()
    return (first[0][1].due if first else None), any(rules.is_backed_up(alarm) for alarm, _ in first)


def _cover(
    state: Snapshot, courier: Courier | None, due: float, is_wanted: bool
) -> tuple[replies.Cover, Message]:
    def moment(instant: float) -> Message:
        return messages.moment(instant, state.now, state.agenda.place.zone)

    ring = Message("phone.next_ring", when=moment(due)) if due > state.now else Message("phone.this_ring")
    if not is_wanted:
        return "left_out", Message("phone.left_out", ring=ring)
    message = next((one for one in (courier and courier.wanted) or () if one.ring == due), None)
    if courier and message and (held := _held_for(courier, message, state.now)):
        time = _instant(held.at, state.agenda.place.zone)
        if held.at <= state.now:
            said = [Message("phone.went_out", ring=ring, when=moment(held.at))]
        elif held.at < message.at:
            said = [Message("phone.early", ring=ring, time=time)]
        else:
            said = [Message("phone.covered", ring=ring, time=time)]
        if courier.is_held_back():
            said.append(Message("phone.later_ones_wait"))
        if abs(lead := courier.outbox.lead) >= 60:
            said.append(
                Message("phone.slow_clock", lead=lead)
                if lead > 0
                else Message("phone.fast_clock", lead=-lead)
            )
        return "covered", sentences(said)
    if message is None and due - state.now > rules.HORIZON / 2:
        return "too_far", Message("phone.too_far", ring=ring)
    if courier and courier.problem:
        return "failed", Message("phone.failed", ring=ring, problem=courier.problem)
    if courier and message and courier.is_held_back():
        return "failed", Message("phone.limit_used_up", ring=ring)
    return "waiting", Message("phone.waiting", ring=ring)


def _held_for(courier: Courier, message: PhoneMessage, now: float) -> Held | None:
    """The message itself, or else one that it is to replace, which still waits and comes no later."""
    confirmed = [one for one in courier.outbox.held if one.is_confirmed]
    same = (one for one in confirmed if one.message == message)
    older = (
        one for one in confirmed if one.message.subject == message.subject and now < one.at <= message.at
    )
    return next(same, None) or next(older, None)


def _listed(messages: Iterable[Held], zone: tzinfo) -> list[replies.PhoneMessage]:
    ordered = sorted(messages, key=lambda held: held.at)
    return [{"ring": _instant(one.message.ring, zone), "at": _instant(one.at, zone)} for one in ordered]


def _instant(instant: float, zone: tzinfo) -> str:
    return datetime.fromtimestamp(int(instant), zone).isoformat()
