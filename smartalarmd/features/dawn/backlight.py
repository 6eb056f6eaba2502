"""Raises the backlight with the dawn, and puts it back afterwards, also after a crash."""

import time

from smartalarmd import platform
from smartalarmd.core.slot import Slot
from smartalarmd.desktop.adapter import Adapter
from smartalarmd.desktop.session import Memory, Session
from smartalarmd.features.dawn.rules import Dawn

_BEFORE: Slot[dict[str, int]] = Slot("backlights", dict[str, int], {})
_STEPS = 50
# Only the session in front may set it, so putting it back may have to wait.
_RESTORE_WAITS = (1, 5, 30, 120, 600)


class Backlight(Adapter[tuple[Dawn, bool]]):
    """It wants a dawn, and whether the user has asked for darkness."""

    def __init__(self, session: Session, memory: Memory) -> None:
        super().__init__(session)
        self._memory, self._system = memory, platform.power(session.for_sound)
        if memory.recall(_BEFORE):
            self.poke()

    async def converge(self) -> None:
        waits, levels = iter(_RESTORE_WAITS), dict[str, int]()
        lights = await self._system.backlights() if self.wanted else []
        self._memory.remember(_BEFORE, {one.name: one.level for one in lights} | self._memory.recall(_BEFORE))
        while lights and self.wanted:
            dawn, is_dark = self.wanted
            # The eye sees equal ratios as equal steps. At 0, some screens go off.
            share = 0 if is_dark else dawn.progress(time.time()) ** 2
            for light in lights:
                if (level := max(1, round(light.most * max(share, 0.01)))) != levels.get(light.name):
                    levels[light.name] = level
                    await self._system.set_backlight(light.name, level)
            await self.pause(max(0.5, (dawn.ring.due - dawn.start) / _STEPS))
        while not self.wanted and not await self._restore() and (wait := next(waits, None)):
            await self.pause(wait)

    async def _restore(self) -> bool:
        before = self._memory.recall(_BEFORE)
        left = {
            name: level for name, level in before.items() if not await self._system.set_backlight(name, level)
        }
        self._memory.remember(_BEFORE, left)
        return not left
