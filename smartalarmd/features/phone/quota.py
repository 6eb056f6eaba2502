"""How much may still be asked of a phone's server. Every server is held to the limits of the public one."""

from dataclasses import dataclass, replace

from smartalarmd.core.alarms.schedule import DAY, HOUR
from smartalarmd.core.slot import Slot

# It allows a burst of 60 requests and then one every 5 seconds. The phone may share them.
BURST, SECONDS_PER_REQUEST = 50, 5
# It allows 250 messages a day, and counts a cancellation as one. Some are left for tests and for setting up.
DAILY_MESSAGES = 240


@dataclass(frozen=True)
class Quota:
    """`sent` has the time of each message of the last day. `paid_until` is when the burst is whole again."""

    sent: tuple[int, ...] = ()
    paid_until: float = 0

    def messages_left(self, now: float) -> int:
        return DAILY_MESSAGES - len(self._sent_today(now))

    def requests_left(self, now: float) -> int:
        """How many requests may be made at once."""
        return int(BURST - self._owed(now) / SECONDS_PER_REQUEST)

    def is_whole(self, now: float) -> bool:
        return not (self._sent_today(now) or self._owed(now))

    def charged(self, requests: int, messages: int, now: float) -> "Quota":
        sent = (*self._sent_today(now), *[int(now)] * messages)
        return Quota(sent, now + self._owed(now) + requests * SECONDS_PER_REQUEST)

    def refunded(self, messages: int) -> "Quota":
        """These were charged, and then surely not sent."""
        return replace(self, sent=self.sent[: max(0, len(self.sent) - messages)])

    def _sent_today(self, now: float) -> list[int]:
        return [at for at in self.sent if now - DAY < at <= now + HOUR]  # Later ones are from a wrong clock.

    def _owed(self, now: float) -> float:
        """A debt that is larger than a whole burst can only come from a clock that was set back."""
        owed = self.paid_until - now
        return owed if 0 < owed <= 2 * BURST * SECONDS_PER_REQUEST else 0


# A server counts by network and not by topic, so its quota outlasts a change of topic.
QUOTAS: Slot[dict[str, Quota]] = Slot("phone_quotas", dict[str, Quota], {})
