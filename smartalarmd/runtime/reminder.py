"""Has the engine take a step at an instant that only a feature knows of."""

import asyncio
import math

from smartalarmd.runtime.engine import Engine
from smartalarmd.runtime.scheduler import TICK


class Reminder:
    """Set it again after every step. The engine steps at each tick, so a far instant needs no timer yet."""

    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._timer: asyncio.TimerHandle | None = None

    def set(self, *instants: float) -> None:
        """The soonest of those that are still ahead counts."""
        if self._timer:
            self._timer.cancel()
        now = self._engine.clock.now()
        wait = min((instant for instant in instants if instant > now), default=math.inf) - now
        loop = asyncio.get_running_loop()
        self._timer = loop.call_later(wait + 0.01, self._engine.reconcile) if wait < 2 * TICK else None
