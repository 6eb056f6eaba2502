"""How long a job that has failed is left alone."""

from dataclasses import dataclass

_FIRST_RETRY_SECONDS, _LONGEST_RETRY_SECONDS = 50, 3600


@dataclass(frozen=True)
class BackOff:
    """The time for which a job is left alone after a try."""

    since: float = 0
    seconds: float = 0

    def is_over(self, now: float) -> bool:
        return not 0 <= now - self.since < self.seconds  # A clock that is set back ends it too.

    def doubled(self, now: float) -> "BackOff":
        return BackOff(now, min(max(2 * self.seconds, _FIRST_RETRY_SECONDS), _LONGEST_RETRY_SECONDS))
