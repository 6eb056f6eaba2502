"""Bringing the alarms and the ring up to an instant. Nothing is altered, so it can also look ahead."""

import itertools
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from random import Random

from smartalarmd.core.alarms import history, schedule, strict
from smartalarmd.core.alarms.agenda import Agenda
from smartalarmd.core.alarms.change import Change
from smartalarmd.core.alarms.records import Alarm, Entry
from smartalarmd.core.alarms.timers import TIMER_OPTIONS
from smartalarmd.core.alarms.tracks import track_number
from smartalarmd.core.ring.desired import LATE_RING_SILENCE, Activity, ends_at
from smartalarmd.core.ring.joining import with_errand_of
from smartalarmd.core.ring.phrase import new_phrase
from smartalarmd.core.ring.state import Due, Ended, Interrupted, Member, Phase, Ring, Timeout
from smartalarmd.core.ring.transitions import step
from smartalarmd.core.settings import Config
from smartalarmd.messages import Message
from smartalarmd.options.kinds import NO_GAME
from smartalarmd.options.record import Options
from smartalarmd.protocol import Refused

# Up to this many seconds late, a phase begins at its nominal instant, which the children were told.
ON_TIME = 1.0
# If a deadline has passed by more than this, the daemon was not there to act on it.
INTERRUPTED_AFTER = 10.0
NOTICEABLY_LATE = 300


@dataclass(frozen=True)
class RingInputs:
    """What a new ring is made from, besides its alarm.

    The seed makes a ring that was foreseen come out the same when it is due.
    `why_late` goes into the history if the daemon turns out to be late.
    """

    config: Config
    games: Callable[[], Sequence[str]]
    recent: Callable[[int | None], Iterator[Entry]]
    seed: str
    why_late: Message
    phrase_uses: Callable[[], int] = lambda: 0


@dataclass
class StepResult:
    """What one step leads to. `missed` lists the occurrences that were too late to ring at all.

    `faults` has the error of each alarm that could not be worked on, by its id.
    """

    ring: Ring | None
    change: Change = field(default_factory=Change)
    ended: list[Ended] = field(default_factory=list)
    begun: list[Ring] = field(default_factory=list)
    missed: list[Entry] = field(default_factory=list)
    faults: dict[int, str] = field(default_factory=dict)

    def take(self, after: Ring | Ended, now: float) -> None:
        if isinstance(after, Ring):
            self.ring = after
            return
        self.ring = None
        self.ended.append(after)
        timers = {member.alarm for member in after.ring.members if member.timer}
        for entry in entries_of(after, now):
            if entry.alarm not in timers:
                self.change.record(entry)


def advance(
    agenda: Agenda, ring: Ring | None, activity: Activity, now: float, inputs: RingInputs
) -> StepResult:
    result = StepResult(ring)
    while result.ring and (end := ends_at(result.ring, activity)) <= now:
        if result.ring.phase is Phase.EARLY:
            result.ring = None
        elif now - end > INTERRUPTED_AFTER:
            event = Interrupted(inputs.why_late, too_late=now - end > inputs.config.late_limit)
            result.take(step(result.ring, event, now), now)
        else:
            result.take(step(result.ring, Timeout(), _punctual(end, now)), now)

    for alarm in agenda.owing(now):
        try:
            result.change.alarms[alarm.id] = _settle_owed(result, agenda, alarm, now, inputs)
        except Exception as error:  # One alarm must not stop the others.
            result.faults[alarm.id] = repr(error)
            _ring_plainly(result, agenda, alarm, now, inputs)
    return result


def _settle_owed(result: StepResult, agenda: Agenda, alarm: Alarm, now: float, inputs: RingInputs) -> Alarm:
    owed = schedule.owed(alarm, agenda.place, since=now - schedule.LOOK_BACK)
    for occurrence in itertools.takewhile(lambda occurrence: occurrence.due <= now, owed):
        heard = _ring_skip_or_miss(result, alarm, occurrence, now, inputs)
        alarm = schedule.settle(alarm, occurrence, heard, now, agenda.place)
    if alarm is agenda.alarms[alarm.id]:  # All that it owed is too old to list.
        alarm = schedule.armed(alarm, now, agenda.place)
    # Age is judged by the occurrence before, so one leap of a wrong clock wipes out no skip or pause.
    trusted = min(now, agenda.alarms[alarm.id].armed_at)
    return schedule.without_stale_exceptions(alarm, trusted, agenda.place)


def _ring_plainly(result: StepResult, agenda: Agenda, alarm: Alarm, now: float, inputs: RingInputs) -> None:
    """In doubt it rings, and with the default options, since its own may be what has failed."""
    has_begun = any(ring.members[0].alarm == alarm.id for ring in result.begun)
    if not has_begun and (occurrence := agenda.next_occurrence(alarm)) and occurrence.due <= now:
        options = Options(**TIMER_OPTIONS) if alarm.timer else Options()
        _ring_skip_or_miss(result, replace(alarm, options=options), occurrence, now, inputs)


def _ring_skip_or_miss(
    result: StepResult, alarm: Alarm, occurrence: schedule.Occurrence, now: float, inputs: RingInputs
) -> bool:
    """Deal with one occurrence, and say whether it counts as heard."""
    late, name = now - occurrence.due, schedule.name_of(alarm, occurrence)
    if occurrence.skip_code == "won_early":
        return True
    if occurrence.skipped or late > max(inputs.config.late_limit, ON_TIME):
        outcome = "skipped" if occurrence.skipped else "missed"
        reason = occurrence.skipped or Message("ring.late", why_late=inputs.why_late, late=late)
        entry = Entry(alarm.id, name, occurrence.key, occurrence.due, outcome, reason, now)
        if not alarm.timer:
            result.change.record(entry)
        if not occurrence.skipped:
            result.missed.append(entry)
        return False

    start = _punctual(occurrence.due, now)
    member = Member(alarm.id, name, occurrence.key, occurrence.due, alarm.timer)
    ring = new_ring(member, alarm.options, start, inputs)
    ring = replace(ring, track=track_number(alarm, occurrence))
    if late > NOTICEABLY_LATE:
        ring = replace(
            ring,
            quiet_until=start + LATE_RING_SILENCE,
            deadline=ring.deadline + LATE_RING_SILENCE,
            why_late=inputs.why_late,
        )
    result.begun.append(ring)
    if result.ring and result.ring.is_real:
        result.take(step(result.ring, Due(ring), start), now)
    else:
        result.ring = ring
    return True


def _punctual(instant: float, now: float) -> float:
    return instant if now - instant < ON_TIME else now


def new_ring(member: Member, options: Options, now: float, inputs: RingInputs) -> Ring:
    rng = Random(f"{inputs.seed} {member}")
    chain = history.choose_games(
        options.game, inputs.config.choices(inputs.games()), inputs.recent(member.alarm), rng
    )
    level = options.difficulty
    if not isinstance(level, int):
        level = history.auto_difficulty(inputs.recent(member.alarm), member.alarm)
    return Ring(
        id=f"{rng.getrandbits(64):016x}",
        members=(member,),
        options=options,
        interface=inputs.config.interface,
        chain=chain,
        difficulty=level,
        phrase=new_phrase(rng, options.strict, inputs.phrase_uses()),
        phase=Phase.RINGING,
        since=now,
        deadline=now + options.ring,
        track=rng.getrandbits(16),
        phrase_at=now + strict.PHRASE_AFTER if options.strict else None,
        give_up_at=now + strict.LONGEST_RING if options.strict else None,
    )


def entries_of(ended: Ended, now: float) -> list[Entry]:
    ring = ended.ring
    reason = (
        Message("ring.errand_replaced", reason=ended.reason, why=ring.no_errand)
        if ring.no_errand
        else ended.reason
    )
    if ring.unheard_at:
        remark = Message("ring.unheard_there") if ring.options.escalate is None else Message("ring.unheard")
        reason = Message("ring.with_remark", reason=reason, remark=remark)
    return [
        Entry(
            alarm=member.alarm,
            name=member.name,
            key=member.key,
            due=member.due,
            outcome=ended.outcome,
            reason=reason,
            ended=ring.won_at or now,
            snoozes=ring.snoozes,
            game=",".join(ring.games_played),
            difficulty=None if ring.chain == (NO_GAME,) else ring.difficulty,
            played=ring.played,
            failed_checks=ring.failed_checks,
        )
        for member in ring.members
        if member.alarm is not None
    ]


def early_ring(agenda: Agenda, chosen: Alarm | None, now: float, inputs: RingInputs) -> Ring:
    """The next ring of the chosen alarm, or else of any, to be played in silence.

    Where alarms share it, the hardest holds.
    """
    if chosen is None:
        due = agenda.first_alarms_due()
    elif chosen.timer or not (following := agenda.next_occurrence(chosen)):
        raise Refused("ring.no_ring_to_use_up", who=chosen.label)
    else:
        due = [(chosen, following)]
    rings = [
        new_ring(Member(alarm.id, schedule.name_of(alarm, one), one.key, one.due), alarm.options, now, inputs)
        for alarm, one in due
    ]
    if not rings:
        raise Refused("ring.no_alarm_to_use_up")
    hardest = with_errand_of(max(rings, key=lambda ring: ring.hardness), *rings)
    members = tuple(ring.members[0] for ring in rings)
    return replace(hardest, members=members, phase=Phase.EARLY, deadline=members[0].due)
