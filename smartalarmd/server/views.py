"""The daemon's state as clients see it. docs/protocol.md describes each shape."""

import math
import os
from collections.abc import Iterable, Iterator, Sequence
from datetime import date, datetime, tzinfo
from typing import cast

from smartalarmd.core.alarms import guards, history, rescheduling, schedule
from smartalarmd.core.alarms.agenda import Agenda
from smartalarmd.core.alarms.followed import end_of_copy
from smartalarmd.core.alarms.records import Alarm, At, Cycle, Entry, Listed, Once
from smartalarmd.core.alarms.schedule import Occurrence
from smartalarmd.core.alarms.snapshot import Snapshot
from smartalarmd.core.ring.desired import SWITCH_AFTER, Activity, desired, ends_at
from smartalarmd.core.ring.state import Phase, Ring
from smartalarmd.messages import Message, sentences
from smartalarmd.messages.words import DAYS
from smartalarmd.options.kinds import ERRAND
from smartalarmd.options.record import as_shown
from smartalarmd.protocol import replies
from smartalarmd.runtime import turns
from smartalarmd.runtime.engine import Engine, saved_slot
from smartalarmd.text.when import resolve

_STATES: dict[Phase, str] = {Phase.ASKING: "checking", Phase.EARLY: "idle"}


def _state(ring: Ring | None) -> replies.State:
    return cast("replies.State", _STATES.get(ring.phase, ring.phase.value)) if ring else "idle"


def instant(engine: Engine, seconds: float) -> str:
    return _instant(engine.agenda.place.zone, seconds)


def _instant(zone: tzinfo, seconds: float) -> str:
    return datetime.fromtimestamp(seconds, zone).isoformat(timespec="seconds")


def alarm(state: Snapshot, alarm: Alarm) -> replies.Alarm:
    """The alarm need not be stored yet, so a reply can be written to disk together with its change."""
    place, now = state.agenda.place, state.now
    agenda = state.agenda if state.agenda.alarms.get(alarm.id) is alarm else Agenda([alarm], place)
    following = agenda.next_occurrence(alarm)
    first = None if alarm.id in agenda.faults else next(schedule.owed(alarm, place), None)
    weekdays: set[int] = set()
    cycle: str | None = None
    days = "once"
    starting: date | None = None
    day: date | None = None
    match alarm.schedule:
        case Once(local):
            clock, day = local.time(), local.date()
        case At(due):
            local = datetime.fromtimestamp(due, place.zone_of(alarm))
            clock, day = local.time(), local.date()
        case Listed(instants):
            due = following.due if following else max(instants, default=alarm.changed_at)
            clock, days = datetime.fromtimestamp(due, place.zone).time(), "calendar"
        case Cycle(clock, name=cycle) as rule:
            weekdays, days = rescheduling.weekdays(rule), rescheduling.repeat_of(rule)
            starting = rescheduling.starting_of(rule)
    skipping: replies.Skipping | None = None
    if first and first.skipped and first.skip_code:
        skipping = {"at": _instant(place.zone, first.due), "reason": first.skipped, "code": first.skip_code}
    is_ringing = guards.is_ringing(alarm, state.ring)
    is_waiting = is_ringing and state.ring and state.ring.phase in (Phase.SNOOZED, Phase.RESTING)
    paused_until = schedule.paused_until(alarm, state.today)
    return {
        **cast("replies.Options", as_shown(alarm.options)),
        "id": alarm.id,
        "name": alarm.name,
        "time": clock.isoformat("seconds"),
        "repeat": [DAYS[number][:3] for number in sorted(weekdays)],
        "cycle": cycle,
        "days": days,
        "enabled": alarm.enabled and (is_ringing or not schedule.is_spent(alarm)),
        "next": _instant(place.zone, following.due) if following else None,
        "moved": following is not None and following.key in alarm.moves,
        "moves": [_moved(state, alarm, one) for one in schedule.moved_ahead(alarm, now, place)],
        "timer": alarm.timer,
        "time_left": None if alarm.time_left is None else math.ceil(alarm.time_left),
        "calendar": alarm.id if alarm.followed else None,
        "runs_out": _instant(place.zone, end) if (end := end_of_copy(alarm)) else None,
        "starting": str(starting) if starting else None,
        "date": str(day) if day else None,
        "skipping": skipping,
        "paused_until": str(paused_until) if paused_until else None,
        "pauses": [
            {"from": str(one.first), "until": str(one.until)}
            for one in alarm.pauses
            if one.first > state.today
        ],
        "locked": guards.is_locked(alarm, following, now),
        "ringing": is_ringing,
        "rings_again": _instant(place.zone, state.ring.deadline) if state.ring and is_waiting else None,
        "state": _state(state.ring) if is_ringing else "idle",
    }


def _moved(state: Snapshot, alarm: Alarm, moved: Occurrence) -> replies.MovedRing:
    here, zone = state.agenda.place.zone, state.zone_of(alarm)
    usual = resolve(schedule.nominal(moved.key, zone), zone)
    skipped = moved.skipped if alarm.enabled else Message("alarms.is_off")
    return {"usual": _instant(here, usual), "at": _instant(here, moved.due), "skipped": skipped}


def changed(
    view: replies.Alarm, notes: Sequence[Message] = (), found: Sequence[replies.Finding] = ()
) -> replies.ChangedAlarm:
    return cast("replies.ChangedAlarm", {**view, "notes": list(filter(None, notes)), **checked(found)})


def checked(found: Sequence[replies.Finding]) -> replies.Checked:
    return {
        "findings": list(found),
        "wake": next((one["detail"] for one in found if one["check"] == "wake" and one["ok"]), None),
        "warnings": [sentences([one["detail"], one["fix"]]) for one in found if not one["ok"]],
    }


def occurrence(zone: tzinfo, alarm: Alarm, occurrence: Occurrence) -> replies.Occurrence:
    name = schedule.name_of(alarm, occurrence)
    view: replies.Occurrence = {"alarm": alarm.id, "name": name, "at": _instant(zone, occurrence.due)}
    if alarm.timer:
        view["timer"] = True
    if occurrence.skipped and occurrence.skip_code:
        view["skipped"], view["skip_code"] = occurrence.skipped, occurrence.skip_code
    return view


def entry(zone: tzinfo, entry: Entry) -> replies.Entry:
    stored = cast("replies.Entry", {name: value for name, value in vars(entry).items() if name != "key"})
    due, ended = _instant(zone, entry.due), _instant(zone, entry.ended)
    return {**stored, "due": due, "ended": ended, "played": entry.played and round(entry.played, 1)}


async def stats(engine: Engine, entries: Iterable[Entry]) -> replies.Stats:
    zone, streak, tally = engine.agenda.place.zone, engine.streak(), history.Tally()

    def counted() -> Iterator[None]:
        for one in entries:
            if history.is_morning(one):
                tally.add(one)
                rings.append({**entry(zone, one), "took": history.took(one)})
            yield

    rings: list[replies.TimedEntry] = []
    await turns.collect(counted())
    return {
        "won": tally.outcomes["won"],
        "stopped": tally.outcomes["stopped"],
        "missed": tally.outcomes["missed"],
        "snoozes": tally.snoozes,
        "streak": streak,
        "best_streak": tally.best_streak,
        "games": tally.fastest_games(),
        "rings": rings,
    }


def status(engine: Engine) -> replies.Status:
    state = _state(engine.ring)
    live = None if state == "idle" else engine.ring
    alarm, following = next(iter(engine.agenda.first_due()), (None, None))
    return {
        "pid": os.getpid(),
        "state": state,
        "alarm": live.members[0].alarm if live else None,
        "name": live.members[0].name if live else None,
        "timer": live is not None and live.members[0].timer,
        "until": instant(engine, live.deadline) if live else None,
        "silent": live is not None and live.quiet_until > engine.clock.now(),
        "next": instant(engine, following.due) if following else None,
        "next_alarm": alarm.id if alarm else None,
        "next_name": schedule.name_of(alarm, following) if alarm and following else None,
        "next_timer": alarm is not None and alarm.timer,
    }


def event(engine: Engine, wants_window: bool) -> replies.Event:
    return {
        "event": "state",
        "status": status(engine),
        "ring": ring(engine, engine.ring) if engine.ring else None,
        "coming": ring(engine, engine.coming) if engine.coming else None,
        "window": wants_window,
        "summons": engine.activity.summons if engine.activity.summoned else 0,
        "revision": engine.revision,
        "locked": engine.snapshot().locked(),
        "phone_may_ring": False,  # The phone sets this among its flags.
        "ending": None,
    }


def ring(engine: Engine, ring: Ring) -> replies.Ring:
    activity = engine.activity if ring is engine.ring else Activity()
    first_move, due = activity.first_move, instant(engine, ring.members[0].due)
    sound = desired(ring, activity, engine.clock.now()).sound
    is_errand = ring.game == ERRAND
    ask = ring.asks[0] if is_errand and ring.asks else None
    return {
        "id": ring.id,
        "ticket": ring.ticket,
        "phase": ring.phase.value,
        "is_test": ring.is_test,
        "is_timer": ring.is_timer,
        "interface": ring.interface,
        "alarms": [{"id": member.alarm, "name": member.name} for member in ring.members],
        "due": due,
        "game": ring.game,
        "difficulty": ring.difficulty,
        "position": ring.finished + 1,
        "games": 1 if ring.is_timer else len(ring.chain),
        "saved": engine.recall(saved_slot(ring.game)),
        "since": ring.since,
        "until": ends_at(ring, engine.activity),
        "quiet_until": ring.quiet_until,
        "deck": ring.options.deck,
        "is_harsh": sound is not None and sound.harsh and sound.start <= engine.clock.now(),
        "lateness": Message("ring.was_due", due=due, why=ring.why_late) if ring.why_late else None,
        "snoozes_left": ring.snoozes_left if ring.phase is Phase.RINGING else 0,
        "can_hush": ring.phase is Phase.RINGING and not ring.hushed,
        "switch_at": None if is_errand else first_move and first_move + SWITCH_AFTER,
        "phrase": ring.phrase if ring.offers_phrase(engine.clock.now()) else "",
        "is_strict": ring.options.strict,
        "phrase_at": None if ring.is_past_phrase else ring.phrase_at,
        "check_code": ring.check_code if ring.phase is Phase.ASKING else None,
        "errand": {"card": ask.card, "place": ask.place} if ask else None,
        "can_walk": ring.can_walk,
        "guess_at": ring.guess_at,
    }


def ending(engine: Engine) -> replies.Ending | None:
    live, ended = engine.ring, engine.last_ended
    if live and live.phase is Phase.CHECKING:
        last, outcome = live, "checking"
    elif ended and not (live and live.id == ended.ring.id):
        last, outcome = ended.ring, ended.outcome
    else:
        return None
    return {
        "id": last.id,
        "outcome": outcome,
        "took": last.won_at and max(last.won_at - last.members[0].due, last.played or 0),
        "streak": engine.streak() + (outcome == "checking" and last.is_real and not last.by_phrase),
        "check_at": last.deadline if outcome == "checking" else None,
    }
