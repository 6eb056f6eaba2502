"""Shows the dawn. It only follows the engine, and so can neither delay nor silence the ring."""

import asyncio

from smartalarmd.desktop.adapter import Adapter
from smartalarmd.desktop.child import Child
from smartalarmd.features.dawn import rules
from smartalarmd.features.dawn.backlight import Backlight
from smartalarmd.features.dawn.rules import BEGUN, CLOSED, Dawn
from smartalarmd.platform.commands import python
from smartalarmd.protocol import Json
from smartalarmd.runtime.engine import Update
from smartalarmd.runtime.feature import Host
from smartalarmd.runtime.reminder import Reminder

_LONGEST_BACK_OFF = 30


class DawnLight(Adapter[Dawn]):
    def __init__(self, host: Host) -> None:
        super().__init__(host.session)
        self._host, self._engine = host, host.engine
        self._backlight, self._reminder = Backlight(host.session, host.engine), Reminder(host.engine)
        self._dark_for: Dawn | None = None

    def observe(self, update: Update) -> None:
        engine, power, now = self._engine, self._host.desktop.power, update.now
        dawn = rules.next_dawn(engine.agenda)
        if dawn and dawn.start <= now and engine.ring and not engine.ring.is_timer:
            engine.remember(CLOSED, dawn.ring.due)  # Whoever is at a game has no use for it.
        if dawn and (
            engine.recall(CLOSED) == dawn.ring.due or not rules.is_affordable(dawn, power.battery, now)
        ):
            dawn = None
        power.be_awake_from(dawn.start if dawn else None)
        self._reminder.set(dawn.start if dawn else 0)
        dawn = dawn if dawn and dawn.start <= now and not engine.ring else None
        if dawn and engine.recall(BEGUN) != dawn.ring.due:
            engine.remember(BEGUN, dawn.ring.due)
            self._host.run_hook("on_dawn", dawn.ring, seconds=str(round(dawn.ring.due - now)))
        self.want(dawn)
        self._backlight.want((dawn, dawn == self._dark_for) if dawn else None)

    async def converge(self) -> None:
        attempt = 0
        while dawn := self.wanted:
            command = python("smartalarm_games.dawn", str(dawn.start), str(dawn.ring.due))
            command += ["--dark"] * (dawn == self._dark_for)
            child = await Child.start(command, await self._session.for_screen(attempt), self.poke, self._obey)
            if not attempt:
                self._host.desktop.power.turn_screen_on()
            while self.wanted == dawn and child.status is None:
                await self.pause(None)
            child.kill()
            if self.wanted == dawn:
                attempt += 1
                self._changed.clear()
                await self.pause(min(attempt**2, _LONGEST_BACK_OFF))

    async def close(self) -> None:
        self.want(None)
        self._backlight.want(None)
        await asyncio.wait([asyncio.create_task(one.idle()) for one in (self, self._backlight)], timeout=2)

    def _obey(self, _: Child, message: Json) -> None:
        if not (dawn := self.wanted):
            return
        if message["action"] == "dark":
            self._dark_for = dawn
        elif message["action"] == "play":
            self._engine.play_early(dawn.ring.alarm or 0)
        else:
            self._engine.remember(CLOSED, dawn.ring.due)
        self._engine.reconcile()
