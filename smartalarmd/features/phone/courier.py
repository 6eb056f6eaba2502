"""The adapter that makes one ntfy topic hold the messages that are wanted. A worker makes the requests."""

import asyncio
import logging
import math
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from smartalarmd.core.alarms.schedule import HOUR
from smartalarmd.desktop.adapter import Adapter
from smartalarmd.desktop.session import Session
from smartalarmd.features.phone import outbox
from smartalarmd.features.phone.outbox import WORKER_SECONDS, Held, Holdings, Order, Outbox, Report, Topic
from smartalarmd.features.phone.quota import SECONDS_PER_REQUEST, Quota
from smartalarmd.features.phone.rules import PhoneMessage
from smartalarmd.messages import Message
from smartalarmd.platform import jobs
from smartalarmd.protocol import Refused
from smartalarmd.storage import codec

log = logging.getLogger(__name__)

# A batch is small, so that a cancellation never waits long behind other work.
_BATCH = 5
_READ_BACK_SECONDS = HOUR
# A report asks the server again only after this long, because an open window wants one every few seconds.
_FRESH_SECONDS = 60
_FIRST_RETRY, _LONGEST_RETRY = 2, 600
# Near a message's time, the tries come this often. Each takes two requests.
_URGENT_RETRY = 2 * SECONDS_PER_REQUEST


async def ask_server(job: str, topic: Topic, **arguments: object) -> Any:
    return await jobs.run(f"{__package__}.worker:{job}", WORKER_SECONDS, topic=topic, **arguments)


class Courier(Adapter[tuple[PhoneMessage, ...]]):
    """`on_change` must store the outbox and the `quotas`, which all couriers share.

    Each request is noted in the outbox before it is made, so a crash cannot leave a message that nobody
    knows of. An answer proves little, so the server is asked what it holds once the requests have settled,
    and also after a start or a failure. `problem` says why the last request failed, if it did.
    """

    def __init__(
        self,
        session: Session,
        outbox: Outbox,
        quotas: dict[str, Quota],
        now: Callable[[], float],
        on_change: Callable[[], None],
    ) -> None:
        super().__init__(session)
        self.outbox, self._quotas, self._now, self._on_change = outbox, quotas, now, on_change
        self.problem: Message | None = None
        self._failures = 0
        self._last_request_at = self._next_read_at = -math.inf
        self._timer: asyncio.TimerHandle | None = None

    @property
    def _quota(self) -> Quota:
        return self._quotas.get(self.outbox.topic.server, Quota())

    @_quota.setter
    def _quota(self, quota: Quota) -> None:
        self._quotas[self.outbox.topic.server] = quota

    def want(self, wanted: tuple[PhoneMessage, ...] | None) -> None:
        if wanted != self.wanted:
            self._failures = 0
        super().want(wanted)

    def try_again(self) -> None:
        """The network, the clock or the topic may have changed, so ask the server afresh at once."""
        self._failures, self._next_read_at = 0, -math.inf
        self.poke()

    def read_back_if_stale(self) -> None:
        if self._now() - self._last_request_at > _FRESH_SECONDS:
            self._next_read_at = -math.inf
            self.poke()

    def uncancelled(self) -> list[Held]:
        return [] if self.wanted is None else outbox.uncancelled(self.outbox, self.wanted, self._now())

    def is_held_back(self) -> bool:
        now = self._now()
        return outbox.is_held_back(self.outbox, self.wanted or (), self._quota.messages_left(now), now)

    def _orders(self) -> list[Order]:
        now = self._now()
        return outbox.orders(self.outbox, self.wanted or (), self._quota.messages_left(now), now)

    async def converge(self) -> None:
        while (wanted := self.wanted) is not None:
            now = self._now()
            self.outbox = outbox.without_old(self.outbox, wanted, now)
            is_unsure = bool(self.problem) or not 0 < self._next_read_at - now <= _READ_BACK_SECONDS
            if not (self._orders() or (is_unsure and not self.outbox.is_empty)):
                self._rest()
                return
            if (allowance := self._quota.requests_left(now) - is_unsure) < 1:
                await self.pause(1)
                continue
            try:
                if is_unsure:
                    await self._read_back()
                await self._send(self._orders()[: min(allowance, _BATCH)])
            except Refused as refusal:
                self._failures += 1
                self._note(refusal.cause)
                await self.pause(self._retry_seconds())
            else:
                self._failures = 0
                self._note(None)

    def _rest(self) -> None:
        """Nothing waits for the read that follows a change, so it runs on a timer."""
        self.problem = None
        if self._timer:
            self._timer.cancel()
        if self.outbox.settles_at is not None:
            self._timer = asyncio.get_running_loop().call_later(self._next_read_at - self._now(), self.poke)
        self._on_change()

    async def _read_back(self) -> None:
        now = self._last_request_at = self._now()
        self._quota = self._quota.charged(requests=1, messages=0, now=now)
        holdings = codec.decode(Holdings, await ask_server("read", self.outbox.topic))
        self.outbox = outbox.read_back(self.outbox, holdings, now)
        self._next_read_at = self.outbox.settles_at or now + _READ_BACK_SECONDS

    async def _send(self, orders: list[Order]) -> None:
        if not orders:
            return
        before = self.outbox
        now = self._last_request_at = self._now()
        self._quota = self._quota.charged(requests=len(orders), messages=len(orders), now=now)
        self.outbox = outbox.in_doubt(before, orders, now)
        self._on_change()
        report = codec.decode(
            Report, await ask_server("send", before.topic, orders=orders, lead=before.correction)
        )
        now = self._now()
        self._quota = self._quota.refunded(len(orders) - len(report.times) - report.is_in_doubt)
        # A new token may have been given meanwhile.
        self.outbox = replace(outbox.after(before, orders, report, now), topic=self.outbox.topic)
        self._next_read_at = now + outbox.SETTLING
        if report.problem:
            raise Refused(report.problem)

    def _note(self, problem: Message | None) -> None:
        if problem != self.problem:
            log.warning("Phone: %s", problem or "The server answers again.")
        self.problem = problem
        self._on_change()

    def _retry_seconds(self) -> float:
        is_urgent = outbox.is_urgent(self.outbox, self._orders(), 2 * _LONGEST_RETRY, self._now())
        longest = _URGENT_RETRY if is_urgent else _LONGEST_RETRY
        return min(_FIRST_RETRY << min(self._failures - 1, 10), longest)
