"""The phone as a backup: it observes the engine, and tells each topic's courier which messages are wanted."""

import asyncio
import contextlib
import os
from collections.abc import Callable
from dataclasses import replace

from smartalarmd import messages
from smartalarmd.core.alarms.agenda import merged
from smartalarmd.core.ring.desired import Notification
from smartalarmd.core.settings import Config
from smartalarmd.desktop.adapter import Adapter
from smartalarmd.desktop.session import Session
from smartalarmd.features.phone import rules
from smartalarmd.features.phone.courier import Courier
from smartalarmd.features.phone.outbox import OUTBOXES, REMEMBERED, TOPIC, Held, Outbox, Topic
from smartalarmd.features.phone.quota import QUOTAS
from smartalarmd.features.phone.rules import REPRIEVE, WAIT, PhoneMessage
from smartalarmd.messages import Message, language
from smartalarmd.messages.language import tr
from smartalarmd.runtime import turns
from smartalarmd.runtime.engine import Engine, Update
from smartalarmd.runtime.scheduler import TICK

# With no other change, the plan is made again this often, because more rings come within reach.
_REPLAN_SECONDS = 600
# A cancellation that takes longer than this is worth a warning.
_PATIENCE_SECONDS = 2
_REFRESH_SECONDS = 1


class PhoneBackup(Adapter[object]):
    """What it is told to want is only a summary of the engine's state. When that changes, it plans again.

    `may_ring` says that a cancellation or a move has not got through.
    """

    def __init__(self, engine: Engine, session: Session, announce: Callable[[Notification], None]) -> None:
        super().__init__(session)
        self._engine, self._announce = engine, announce
        self.may_ring = False
        self._couriers: list[Courier] = []
        self._coming: tuple[object, list[PhoneMessage]] = (None, [])
        self._looked_at = engine.clock.now()
        self._patience: asyncio.TimerHandle | None = None
        self._is_slow = self._is_withdrawn = False
        self._announced: set[str] = set()
        self._quotas = dict(engine.recall(QUOTAS))
        for outbox in engine.recall(OUTBOXES):
            self._add_courier(outbox)

    @property
    def courier(self) -> Courier | None:
        """The courier of the topic that is in use."""
        topic = self._engine.recall(TOPIC)
        return next((one for one in self._couriers if one.outbox.topic == topic), None)

    def uncancelled(self) -> list[Held]:
        return [held for courier in self._couriers for held in courier.uncancelled()]

    def problem(self) -> Message | None:
        couriers = sorted(self._couriers, key=lambda courier: courier is not self.courier)
        return next((courier.problem for courier in couriers if courier.problem), None)

    def withdraw(self, is_withdrawn: bool) -> None:
        """While it is withdrawn, no message is wanted."""
        self._is_withdrawn = is_withdrawn
        self.poke()
        self.try_again()

    def check_setting(self, key: str, value: object) -> None:
        """A longer wait puts the phone off, as turning it off does."""
        in_force = self._engine.recall(WAIT)
        if key == "phone_after" and in_force and isinstance(value, int | float) and value > in_force:
            rules.check_may_turn_off(self._engine.snapshot())

    def try_again(self) -> None:
        for courier in self._couriers:
            courier.try_again()

    async def refresh(self) -> None:
        """Before a report, which should know of an alarm that was just set and of a message that is lost."""
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(_REFRESH_SECONDS):
                await self._caught_up()
                if self.courier:
                    self.courier.read_back_if_stale()
                await self._caught_up()

    async def catch_up(self, seconds: float) -> None:
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                await self._caught_up()

    async def _caught_up(self) -> None:
        """Wait for the plan, and for the requests that are not known to fail."""
        await self.idle()
        await asyncio.gather(*(one.idle() for one in self._couriers if not one.problem))

    def observe(self, update: Update) -> None:
        engine, now = self._engine, update.now
        # The engine looks at every tick, so a longer gap is a resume or a step of the clock.
        has_resumed, self._looked_at = not 0 <= now - self._looked_at < 2 * TICK, now
        topic = engine.recall(TOPIC)
        engine.remember(WAIT, rules.wait_in_force(engine.recall(WAIT), engine.snapshot()) if topic else None)
        if topic is None and not self._couriers:
            return
        if has_resumed:
            self.try_again()
        last_move = engine.activity.last_move
        earned = rules.reprieve(engine.recall(REPRIEVE), engine.ring, last_move, self._config(), now)
        engine.remember(REPRIEVE, earned)
        self.want((self._basis(), engine.ring, earned, topic))

    def _config(self) -> Config:
        config = self._engine.config()
        return replace(config, phone_after=self._engine.recall(WAIT) or config.phone_after)

    def _basis(self) -> object:
        """The messages for the coming rings hold for as long as this stays the same."""
        engine, agenda = self._engine, self._engine.agenda
        period = engine.clock.now() // _REPLAN_SECONDS
        return engine.revision, agenda.place, len(agenda.faults), self._config(), period, language.current()

    async def converge(self) -> None:
        engine = self._engine
        coming = await self._for_coming_rings() if engine.recall(TOPIC) else []
        if topic := engine.recall(TOPIC):
            self._prepare_courier(topic)
        for courier in self._couriers:
            courier.want(
                self._plan(courier, coming) if courier is self.courier and not self._is_withdrawn else ()
            )
            courier.poke()  # The daily limit may allow more by now, or it may be time to read back.
        self._take_stock()

    async def _for_coming_rings(self) -> list[PhoneMessage]:
        """With a thousand alarms this takes a while, so it is done in turns, and is kept."""
        engine = self._engine
        while self._coming[0] != (basis := self._basis()):
            streams = await turns.collect(rules.streams(engine.agenda))
            found = rules.for_coming_rings(merged(streams), engine.clock.now(), self._config())
            self._coming = basis, await turns.collect(found)
        return self._coming[1]

    def _plan(self, courier: Courier, coming: list[PhoneMessage]) -> tuple[PhoneMessage, ...]:
        engine, state = self._engine, self._engine.snapshot()
        planned = [*rules.for_live_ring(state, engine.recall(REPRIEVE)), *coming]
        # A ring can be missed before its message has got through. The outbox is what outlasts a restart.
        earlier = courier.wanted
        if earlier is None:
            earlier = tuple(held.message for held in courier.outbox.held)
        others = [one for one in earlier if one.at > state.now - REMEMBERED and one not in planned]
        history = engine.entries(min((message.ring for message in others), default=state.now))
        return (*planned, *rules.unanswered(others, history, state.agenda.faults.keys()))

    def _prepare_courier(self, topic: Topic) -> None:
        for courier in self._couriers:
            if courier.outbox.topic.address == topic.address:  # Only the token can be new.
                courier.outbox = replace(courier.outbox, topic=topic)
                return
        self._add_courier(Outbox(topic, sender=os.urandom(4).hex()))

    def _add_courier(self, outbox: Outbox) -> None:
        courier = Courier(self._session, outbox, self._quotas, self._engine.clock.now, self._take_stock)
        self._couriers.append(courier)

    def _take_stock(self) -> None:
        """Store the outboxes, and warn if a cancellation is stuck. An old topic goes once it is empty."""
        self._couriers = [
            one
            for one in self._couriers
            if not one.outbox.is_empty or one.wanted != () or one is self.courier
        ]
        self._engine.remember(OUTBOXES, tuple(courier.outbox for courier in self._couriers))
        now = self._engine.clock.now()
        self._engine.remember(
            QUOTAS, {name: one for name, one in self._quotas.items() if not one.is_whole(now)}
        )
        stuck = [held for courier in self._couriers if courier.problem for held in courier.uncancelled()]
        self._announce_stuck(stuck)
        if not self.uncancelled():
            if self._patience:
                self._patience.cancel()
            self._patience, self._is_slow = None, False
        elif self._patience is None:
            self._patience = asyncio.get_running_loop().call_later(_PATIENCE_SECONDS, self._lose_patience)
        if (may_ring := bool(stuck) or self._is_slow) != self.may_ring:
            self.may_ring = may_ring
            self._engine.reconcile()  # This tells the windows.

    def _lose_patience(self) -> None:
        self._is_slow = True
        self._take_stock()

    def _announce_stuck(self, stuck: list[Held]) -> None:
        """Not every way of cancelling ends on a screen that could say so."""
        news = [held for held in stuck if held.id not in self._announced]
        self._announced = {held.id for held in stuck}
        if news:
            now, zone = self._engine.clock.now(), self._engine.agenda.place.zone
            when = messages.moment(min(held.at for held in news), now, zone)
            body = tr(
                "Its backup {when} is not cancelled or moved yet. {problem} It is being tried again.",
                when=when,
                problem=self.problem(),
            )
            self._announce(Notification(tr("Smart Alarm: your phone may still ring"), body))
