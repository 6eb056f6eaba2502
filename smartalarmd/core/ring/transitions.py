"""The ring's table of transitions, and what each one does. `ring.py` opens with how a ring works."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, NamedTuple

from smartalarmd.core.ring.joining import join
from smartalarmd.core.ring.state import (
    AFTER_WIN,
    FALLBACK_GAME,
    OWING,
    Code,
    Confirm,
    Crash,
    Due,
    Ended,
    Event,
    Hush,
    Interrupted,
    NoCard,
    Phase,
    Ring,
    Snooze,
    Stop,
    SwitchGame,
    Timeout,
    Unheard,
    Walk,
    Won,
    after_timer,
    begin_round,
    enter,
    with_game_owed,
)
from smartalarmd.messages import NOTHING, Message
from smartalarmd.options.kinds import ERRAND, NO_GAME
from smartalarmd.protocol import Refused

HUSH_SECONDS = 60
WALK_SECONDS = 90
ASK_SECONDS = 60
# Each wrong code in a ring doubles the wait for the next try, up to the longest.
FIRST_WAIT, LONGEST_WAIT = 5, 60
GAMES_FOR_AN_ERRAND = 3
CRASHES_ALLOWED = 2


def step(ring: Ring, event: Event, now: float) -> Ring | Ended:
    if isinstance(event, Stop) and ring.is_past_phrase:
        raise Refused("ring.only_the_check")
    transition = TRANSITIONS.get((ring.phase, type(event)))
    if transition is None:
        cause, advice = _NOT_NOW[ring.phase]
        raise Refused(cause, advice=advice)
    return transition.apply(ring, event, now)


def _win(ring: Ring, event: Won, now: float) -> Ring | Ended:
    if ring.game == ERRAND:
        raise Refused("ring.errand_needs_code")
    return _finish_game(ring, event, now)


def _finish_game(ring: Ring, event: Won, now: float) -> Ring | Ended:
    if ring.check_at is not None:
        return _await_check(after_timer(ring), now, max(0, ring.check_at - now))
    ring = replace(ring, won_games=(*ring.games_played[: ring.finished], event.game or ring.game))
    if event.played is not None:
        ring = replace(ring, played=(ring.played or 0) + event.played)
    if ring.finished + 1 < len(ring.chain):
        return with_game_owed(ring, ring.chain, ring.finished + 1)
    ring = replace(with_game_owed(ring, ring.chain, 0), won_at=now)
    if ring.phase is Phase.EARLY:
        return Ended(ring, "won", Message("ring.won_early"))
    if ring.options.check:
        return _await_check(ring, now, ring.options.check)
    return Ended(ring, "won", _how_won(ring))


def _await_check(ring: Ring, now: float, seconds: float) -> Ring:
    """The timers that had joined are over, since the check is not about them."""
    alarms = tuple(member for member in ring.members if not member.timer)
    return enter(replace(ring, members=alarms or ring.members), Phase.CHECKING, now, seconds)


def _how_won(ring: Ring) -> Message:
    if ring.by_phrase:
        return Message("ring.stopped")
    return Message("ring.dismissed") if ring.chain == (NO_GAME,) else Message("ring.won")


def _snooze(ring: Ring, _: Snooze, now: float) -> Ring:
    if ring.options.strict:
        raise Refused("ring.strict_has_no_snooze", advice=Message("ring.win_the_game"))
    if not ring.snoozes_left:
        cause = Message("ring.snoozes_used") if ring.options.snoozes else Message("ring.has_no_snoozes")
        raise Refused(cause, advice=Message("ring.win_the_game"))
    return enter(replace(ring, snoozes=ring.snoozes + 1), Phase.SNOOZED, now, ring.options.snooze)


def _hush(ring: Ring, _: Hush, now: float) -> Ring:
    if ring.hushed:
        raise Refused("ring.hush_used", advice=Message("ring.win_the_game"))
    start = max(now, ring.quiet_until) if ring.walked else now
    return _quiet(replace(ring, hushed=True), start, HUSH_SECONDS)


def _quiet(ring: Ring, start: float, seconds: float) -> Ring:
    """The round and the wait for the phrase grow by as much, or a silence would be a way out."""
    if ring.phrase_at and ring.phrase_at > start:
        ring = replace(ring, phrase_at=ring.phrase_at + seconds)
    return replace(ring, quiet_until=start + seconds, deadline=ring.deadline + seconds)


def _check_errand(ring: Ring) -> None:
    if ring.game != ERRAND:
        raise Refused("ring.not_an_errand")


def _walk(ring: Ring, _: Walk, now: float) -> Ring:
    _check_errand(ring)
    if ring.walked:
        raise Refused("ring.walk_used")
    return _quiet(replace(ring, walked=True), max(now, ring.quiet_until), WALK_SECONDS)


def _take_code(ring: Ring, event: Code, now: float) -> Ring | Ended:
    _check_errand(ring)
    if now < ring.guess_at:
        raise Refused("ring.code_too_soon", span=max(1, ring.guess_at - now))
    if not event.is_right:
        wait = min(FIRST_WAIT * 2**ring.wrong_codes, LONGEST_WAIT)
        return replace(ring, wrong_codes=ring.wrong_codes + 1, guess_at=now + wait)
    if len(ring.asks) > 1:
        played = ring.played if event.played is None else (ring.played or 0) + event.played
        return replace(ring, asks=ring.asks[1:], serial=ring.serial + 1, played=played)
    return _finish_game(ring, Won(event.played), now)


def _no_card(ring: Ring, event: NoCard, now: float) -> Ring:
    _check_errand(ring)
    return without_errand(ring, event.games, Message("ring.card_not_there"))


def without_errand(ring: Ring, games: tuple[str, ...], why: Message) -> Ring:
    """Harder games take the place of the errands that are left, so that the walk stays the easy way."""
    done, later = ring.chain[: ring.finished], ring.chain[ring.finished + 1 :]
    chain = (*done, *games, *(game for game in later if game != ERRAND))
    level = min(5, max(3, ring.difficulty + 1))
    return replace(with_game_owed(ring, chain, ring.finished), difficulty=level, no_errand=why)


def _end_round(ring: Ring, _: Timeout, now: float) -> Ring | Ended:
    if ring.check_at is not None:  # Whoever sleeps through a timer is not awake.
        return _fail_check(after_timer(ring), Timeout(), now)
    is_last = ring.retries >= ring.options.retries
    if ring.give_up_at is not None:
        is_last = now + ring.options.rest >= ring.give_up_at
    if is_last:
        return Ended(ring, "missed", Message("ring.nobody_won", count=ring.retries + 1))
    return enter(replace(ring, retries=ring.retries + 1), Phase.RESTING, now, ring.options.rest)


def _ask(ring: Ring, _: object, now: float) -> Ring:
    return enter(ring, Phase.ASKING, now, ASK_SECONDS)


def _confirm(ring: Ring, event: Confirm, now: float) -> Ended:
    if event.code is not None and event.code.strip() != ring.check_code:
        raise Refused("ring.wrong_number")
    return _end_after_check(ring, Message("ring.won_and_checked", ring=_how_won(ring)))


def _end_after_check(ring: Ring, reason: Message) -> Ended:
    return Ended(ring, "stopped" if ring.by_phrase else "won", reason)


def _fail_check(ring: Ring, event: Timeout, now: float) -> Ring:
    unwon = replace(ring, failed_checks=ring.failed_checks + 1, retries=0, won_at=None, won_games=())
    return _ring_again(replace(unwon, by_phrase=False), event, now)


def _ring_again(ring: Ring, event: Event, now: float) -> Ring:
    """The sleeper gets a whole round, even at the end of a strict ring's hours. There it is the last."""
    if ring.give_up_at and ring.give_up_at < now + ring.options.ring:
        ring = replace(ring, give_up_at=now)  # `ends_at` cuts short only a round that began before this.
    return begin_round(ring, event, now)


def _resume(ring: Ring, event: Interrupted, now: float) -> Ring | Ended:
    if not event.too_late:
        return _ring_again(ring, event, now) if ring.owes_game else _ask(ring, event, now)
    if ring.owes_game and ring.check_at is None:
        return Ended(ring, "missed", event.reason)
    return _end_after_check(ring, Message("ring.no_check", reason=event.reason))


def _switch(ring: Ring, event: SwitchGame, now: float) -> Ring:
    if ring.game == ERRAND:
        raise Refused("ring.errand_not_swapped")
    chain = (*ring.chain[: ring.finished], event.game, *ring.chain[ring.finished + 1 :])
    return with_game_owed(ring, chain, ring.finished)


def _crash(ring: Ring, _: Crash, now: float) -> Ring:
    if ring.crashes + 1 >= CRASHES_ALLOWED and ring.game == ERRAND:
        return without_errand(
            ring, (FALLBACK_GAME,) * GAMES_FOR_AN_ERRAND, Message("ring.window_kept_failing")
        )
    if ring.crashes + 1 >= CRASHES_ALLOWED and ring.game not in (FALLBACK_GAME, NO_GAME):
        return _switch(ring, SwitchGame(FALLBACK_GAME), now)
    return replace(ring, crashes=ring.crashes + 1)


def _stop(ring: Ring, event: Stop, now: float) -> Ring | Ended:
    if ring.phrase_at and now < ring.phrase_at:
        cause = Message("ring.phrase_too_soon", span=max(1, ring.phrase_at - now))
        raise Refused(cause, advice=Message("ring.win_the_game"))
    if event.typed.casefold().split() != ring.phrase.split():
        raise Refused("ring.wrong_phrase")
    if ring.options.check:
        stopped = replace(with_game_owed(ring, ring.chain, 0), by_phrase=True)
        return _await_check(stopped, now, ring.options.check)
    return Ended(ring, "stopped", Message("ring.stopped"))


def _note_unheard(ring: Ring, _: Unheard, now: float) -> Ring:
    return replace(ring, unheard_at=ring.unheard_at or now)


class Transition(NamedTuple):
    """`leads_to` lists every other phase or outcome that it can reach, for the diagram."""

    apply: Callable[[Ring, Any, float], Ring | Ended]
    leads_to: tuple[str, ...]


TRANSITIONS: dict[tuple[Phase, type], Transition] = {
    (Phase.RINGING, Snooze): Transition(_snooze, ("snoozed",)),
    (Phase.RINGING, Hush): Transition(_hush, ()),
    (Phase.RINGING, Walk): Transition(_walk, ()),
    (Phase.RINGING, Unheard): Transition(_note_unheard, ()),
    (Phase.RINGING, Timeout): Transition(_end_round, ("resting", "missed")),
    (Phase.SNOOZED, Timeout): Transition(begin_round, ("ringing",)),
    (Phase.RESTING, Timeout): Transition(begin_round, ("ringing",)),
    (Phase.CHECKING, Timeout): Transition(_ask, ("asking",)),
    (Phase.ASKING, Confirm): Transition(_confirm, ("won", "stopped")),
    (Phase.ASKING, Timeout): Transition(_fail_check, ("ringing",)),
    (Phase.EARLY, Won): Transition(_win, ("won",)),
    **{(phase, Won): Transition(_win, ("checking", "won")) for phase in OWING},
    (Phase.EARLY, Code): Transition(_take_code, ("won",)),
    **{(phase, Code): Transition(_take_code, ("checking", "won")) for phase in OWING},
    **{(phase, NoCard): Transition(_no_card, ()) for phase in (*OWING, Phase.EARLY)},
    **{(phase, SwitchGame): Transition(_switch, ()) for phase in (*OWING, Phase.EARLY)},
    **{(phase, Crash): Transition(_crash, ()) for phase in (*OWING, Phase.EARLY)},
    **{(phase, Due): Transition(join, ("ringing",)) for phase in (*OWING, *AFTER_WIN)},
    **{(phase, Stop): Transition(_stop, ("checking", "stopped")) for phase in OWING},
    **{(phase, Interrupted): Transition(_resume, ("ringing", "missed")) for phase in OWING},
    **{(phase, Interrupted): Transition(_resume, ("asking", "won", "stopped")) for phase in AFTER_WIN},
}

# These are the cause and the advice for an event that a phase does not take.
_NOT_NOW = {
    Phase.RINGING: (Message("ring.is_ringing"), Message("ring.win_the_game")),
    Phase.SNOOZED: (Message("ring.is_snoozed"), Message("ring.bring_up_game")),
    Phase.RESTING: (Message("ring.is_resting"), Message("ring.bring_up_game")),
    Phase.CHECKING: (Message("ring.check_to_come"), NOTHING),
    Phase.ASKING: (Message("ring.check_is_waiting"), Message("ring.answer_check")),
    Phase.EARLY: (Message("ring.none_is_ringing"), NOTHING),
}
