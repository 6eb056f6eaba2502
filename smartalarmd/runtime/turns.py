"""Long work shares one thread with the timers, so it must never hold up a ring."""

import asyncio
import gc
import time
import weakref
from collections.abc import Iterable
from typing import TypeVar

from smartalarmd.core.ring.desired import WARM_UP, ends_at
from smartalarmd.runtime.engine import Engine

T = TypeVar("T")

_SLICE_SECONDS = 0.001
_FEW_ALARMS = 50
# This is several times what it takes to change and store one alarm, to allow for a busy machine.
_SECONDS_PER_ALARM = 0.002
# The volume and the window are dealt with in this time after the sound begins.
_SETTLE_SECONDS = 0.5
_MOST_WAITS = 3

_queues: weakref.WeakKeyDictionary[asyncio.AbstractEventLoop, asyncio.Lock] = weakref.WeakKeyDictionary()


def keep_collections_short() -> None:
    """A full collection of garbage cannot be sliced, and takes long while a long reply is being made."""
    gc.freeze()  # The objects made at start-up live for ever, so the collector can skip them.
    young, middle, _ = gc.get_threshold()
    gc.set_threshold(young, middle, 1000)  # The daemon makes a full one after each ring.


async def collect(items: Iterable[T]) -> list[T]:
    """Do as `list` does, in short slices. Anything may change between them, so `items` must not mind."""
    found, until = [], time.perf_counter() + _SLICE_SECONDS
    for item in items:
        found.append(item)
        if time.perf_counter() > until:
            # All long work stands in one queue, so a timer waits for one slice and not for one of each.
            async with _queues.setdefault(asyncio.get_running_loop(), asyncio.Lock()):
                await asyncio.sleep(0)
            until = time.perf_counter() + _SLICE_SECONDS
    return found


async def clear_of_rings(engine: Engine, alarms: int) -> None:
    """Wait until no sound is about to begin. A change to many alarms is one step, and cannot be sliced."""
    if alarms <= _FEW_ALARMS:
        return
    for _ in range(_MOST_WAITS):
        now, starts = engine.clock.now(), [engine.agenda.next_due() or 0]
        if ring := engine.ring:
            starts += [ring.since, ring.quiet_until, ends_at(ring, engine.activity)]
        lead = WARM_UP + alarms * _SECONDS_PER_ALARM
        if not (near := [start for start in starts if -_SETTLE_SECONDS < start - now < lead]):
            break
        await asyncio.sleep(max(near) + _SETTLE_SECONDS - now)
    engine.reconcile()
