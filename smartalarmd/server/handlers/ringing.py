"""Requests about the live ring, from its window, its terminal and the command line."""

import os
import random

from smartalarmd.core.advance import new_ring
from smartalarmd.core.alarms import history, strict
from smartalarmd.core.alarms.change import Change
from smartalarmd.core.ring import state as events
from smartalarmd.core.ring.desired import SWITCH_AFTER
from smartalarmd.core.ring.state import Member, Phase, Ring
from smartalarmd.messages import Message, words
from smartalarmd.options.kinds import ERRAND, NO_GAME
from smartalarmd.protocol import BadInput, Refused, queries, replies, requests
from smartalarmd.runtime.engine import Engine, saved_slot
from smartalarmd.server import views
from smartalarmd.server.context import ON_RETRY, Context
from smartalarmd.text import values

_MOST_SAVED_VALUES = 100


@requests.Test.handler
async def test(context: Context, request: requests.Test) -> replies.Ring:
    options, engine = await context.read_options(request.options), context.engine
    _check_none_is_live(engine)
    now = engine.clock.now()
    member = Member(None, values.read_name(request.name or ""), os.urandom(8).hex(), now)
    ring = new_ring(member, strict.with_options(engine.config().defaults, options), now, engine.ring_inputs())
    return _begin_for_this_client(context, ring)


@requests.EndTest.handler
async def end_test(context: Context, request: requests.EndTest) -> None:
    context.engine.end_test(context.receipt(None))


@requests.Early.handler
async def early(context: Context, request: requests.Early) -> replies.Ring:
    _check_none_is_live(engine := context.engine)
    chosen = None if request.alarm is None else engine.snapshot().find(request.alarm)
    return _begin_for_this_client(context, engine.early_ring(chosen))


@queries.Ring.handler
async def ring(context: Context, request: queries.Ring) -> replies.Ring:
    return views.ring(context.engine, context.engine.live_ring())


@requests.Summon.handler
async def summon(context: Context, request: requests.Summon) -> None:
    if context.engine.live_ring().phase is Phase.CHECKING:
        raise Refused("ring.check_to_come")
    context.engine.summon_window()


@requests.Leave.handler
async def leave(context: Context, request: requests.Leave) -> None:
    context.engine.note_absence(request.closed)


@requests.Alive.handler
async def alive(context: Context, request: requests.Alive) -> None:
    context.desktop.window.heard_from(request.pid)


@requests.Played.handler
async def played(context: Context, request: requests.Played) -> None:
    context.engine.check_ticket(request.ticket)
    # In an errand, only a right code is progress, and the daemon sees that for itself.
    is_progress = request.is_progress and context.engine.live_ring().game != ERRAND
    front = "terminal" if request.front == "terminal" else "window"
    context.engine.note_presence(front, is_move=True, is_progress=is_progress)


@requests.Won.handler
async def won(context: Context, request: requests.Won) -> None:
    (engine := context.engine).check_ticket(request.ticket)
    first_move = engine.activity.first_move
    owed = engine.live_ring().game
    game = owed if owed == NO_GAME else request.game or owed
    if game != owed and not engine.has_game(game):
        raise BadInput("ring.not_a_won_game", game=words.quoted(game))
    context.apply(events.Won(first_move and engine.clock.now() - first_move, game))


@requests.SwitchGame.handler
async def switch(context: Context, request: requests.SwitchGame) -> None:
    (engine := context.engine).check_ticket(request.ticket)
    first_move = engine.activity.first_move
    if engine.live_ring().game == NO_GAME:
        raise Refused("ring.no_game_to_swap")
    if engine.live_ring().game == ERRAND:
        raise Refused("ring.errand_not_swapped")
    if first_move is None or engine.clock.now() < first_move + SWITCH_AFTER:
        raise Refused("ring.swap_too_soon", switch_after=SWITCH_AFTER)
    playable = [name for name in engine.choices() if name in (request.among or engine.games)]
    if not (others := history.swaps_for(engine.live_ring().game, playable, engine.config())):
        raise Refused("ring.no_other_game")
    context.apply(events.SwitchGame(random.choice(others)))


@requests.Snooze.handler
async def snooze(context: Context, request: requests.Snooze) -> replies.Snoozed:
    context.apply(events.Snooze())
    return await _snoozed(context)


@requests.Hush.handler
async def hush(context: Context, request: requests.Hush) -> replies.Status:
    context.apply(events.Hush())
    return await _hushed(context)


@requests.Confirm.handler
async def confirm(context: Context, request: requests.Confirm) -> None:
    context.apply(events.Confirm(request.code))


@requests.Stop.handler
async def stop(context: Context, request: requests.Stop) -> replies.Status:
    context.apply(events.Stop(request.phrase))
    return await _status(context)


@queries.Saved.handler
async def saved(context: Context, request: queries.Saved) -> dict[str, dict[str, int]]:
    return {game: kept for game in context.engine.games if (kept := context.engine.recall(saved_slot(game)))}


@requests.Save.handler
async def save(context: Context, request: requests.Save) -> None:
    context.check_games(request.game)
    kept = request.saved
    if len(kept) > _MOST_SAVED_VALUES or any(len(key) > 100 or type(n) is not int for key, n in kept.items()):
        raise BadInput("ring.saved_too_much", most_saved_values=_MOST_SAVED_VALUES)
    context.commit(Change(values={saved_slot(request.game): kept}), None)


async def _status(context: Context, _stored: None = None) -> replies.Status:
    return views.status(context.engine)


async def _snoozed(context: Context, _stored: None = None) -> replies.Snoozed:
    live = context.engine.ring
    return {**views.status(context.engine), "snoozes_left": live.snoozes_left if live else 0}


async def _hushed(context: Context, _stored: None = None) -> replies.Status:
    status, live = views.status(context.engine), context.engine.ring
    if live and status["silent"]:
        status["until"] = views.instant(context.engine, live.quiet_until)
    return status


# A status is about the present, so a retry gets a fresh one.
ON_RETRY.update({requests.Stop.verb: _status, requests.Snooze.verb: _snoozed, requests.Hush.verb: _hushed})


def _check_none_is_live(engine: Engine) -> None:
    if engine.ring and engine.ring.is_real:
        raise Refused("ring.not_over", advice=Message("ring.dismiss_first"))
    if engine.ring:
        raise Refused("ring.test_under_way", advice=Message("ring.finish_first"))


def _begin_for_this_client(context: Context, ring: Ring) -> replies.Ring:
    engine = context.engine

    def drop() -> None:
        if engine.ring and engine.ring.id == ring.id:
            engine.replace_unguarded_ring(None)

    context.peer.on_close.append(drop)
    engine.replace_unguarded_ring(ring)
    return views.ring(engine, engine.live_ring())
