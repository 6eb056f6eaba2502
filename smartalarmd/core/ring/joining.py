"""What a ring becomes when another alarm or a timer comes due before it is over."""

from dataclasses import replace

from smartalarmd.core.ring.state import AFTER_WIN, Due, Phase, Ring, after_timer, begin_round, with_game_owed
from smartalarmd.options.kinds import ERRAND, QUIZ
from smartalarmd.options.record import stricter


def join(ring: Ring, event: Due, now: float) -> Ring:
    """Make one ring for both, as strict as the stricter in each respect, so an easy alarm is no way out."""
    other = event.ring
    if ring.members[0].timer != other.members[0].timer:
        return _add_timer(ring, other, now) if other.is_timer else _take_over_from_timer(ring, other)
    ring = before = after_timer(ring)
    if other.hardness > ring.hardness:
        # The rest of the old chain stays, so that no fewer games are owed than before.
        chain = other.chain + ring.chain[ring.finished + len(other.chain) :]
        ring = replace(with_game_owed(ring, chain, 0), difficulty=other.difficulty)
    ring = with_errand_of(ring, before, other)
    # The snoozes that have been taken already do not count against the alarm that joins.
    options = stricter(ring.options, replace(other.options, snoozes=ring.snoozes + other.options.snoozes))
    if QUIZ not in before.chain:
        options = replace(options, deck=other.options.deck)
    joined = replace(ring, members=ring.members + other.members, options=options, retries=0, won_at=None)
    joined = replace(joined, other_outputs=_outputs(ring, other), won_games=ring.won_games[: ring.finished])
    joined = _as_strict_as(replace(joined, by_phrase=False, why_late=other.why_late), ring, other, now)
    if ring.phase is not Phase.RINGING or ring.quiet_until > max(now, other.quiet_until):
        joined = replace(begin_round(joined, event, now), quiet_until=other.quiet_until)
    return replace(joined, deadline=max(now, joined.quiet_until) + options.ring)


def _as_strict_as(joined: Ring, first: Ring, second: Ring, now: float) -> Ring:
    """The strict alarm's phrase and awake check hold, and the alarm that joins still has all its rounds."""
    if not (strict := second if second.options.strict else first).options.strict:
        return joined
    own = second.options
    give_up_at = second.give_up_at or now + (own.retries + 1) * (own.ring + own.rest)
    return replace(
        joined,
        options=replace(joined.options, check=strict.options.check or joined.options.check),
        phrase=strict.phrase,
        phrase_at=strict.phrase_at,
        give_up_at=max(give_up_at, first.give_up_at or 0),
    )


def _add_timer(ring: Ring, timer: Ring, now: float) -> Ring:
    """The timer must be heard, so a silence ends. What the alarm has won stays won."""
    joined = _with_timer(ring, timer)
    if ring.give_up_at:
        joined = replace(joined, give_up_at=max(ring.give_up_at, now + ring.options.ring))
    if ring.phase in AFTER_WIN:
        check_at = ring.deadline if ring.phase is Phase.CHECKING else now
        joined = replace(joined, check_at=check_at, serial=ring.serial + 1)
    if ring.phase is not Phase.RINGING or ring.quiet_until > now:
        return begin_round(joined, None, now)
    return replace(joined, deadline=max(ring.deadline, now + ring.options.ring))


def _take_over_from_timer(timer: Ring, alarm: Ring) -> Ring:
    """The alarm rings as it would have alone. The id stays, so that the open window follows it."""
    is_sounding = timer.phase is Phase.RINGING and timer.quiet_until <= alarm.since
    quiet_until = 0 if is_sounding else alarm.quiet_until
    return replace(_with_timer(alarm, timer), id=timer.id, serial=timer.serial + 1, quiet_until=quiet_until)


def _with_timer(alarm: Ring, timer: Ring) -> Ring:
    """Of a timer's options, only those that make it heard count."""
    options = replace(alarm.options, volume=max(alarm.options.volume, timer.options.volume), fade=0)
    members = alarm.members + timer.members
    return replace(
        alarm, members=members, options=options, other_outputs=_outputs(alarm, timer), why_late=timer.why_late
    )


def _outputs(ring: Ring, other: Ring) -> tuple[str | None, ...]:
    wanted = dict.fromkeys((*ring.other_outputs, other.options.output, *other.other_outputs))
    return tuple(output for output in wanted if output != ring.options.output)


def with_errand_of(ring: Ring, *others: Ring) -> Ring:
    """No game is as hard as getting up, so an errand that any of the others owes is still owed."""
    if ERRAND in ring.chain[ring.finished :] or not any(ERRAND in o.chain[o.finished :] for o in others):
        return ring
    return replace(ring, chain=(*ring.chain, ERRAND))
