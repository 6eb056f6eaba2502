"""The wait that makes guessing and swapping slower than thinking."""

import math
import time

from smartalarmd.messages.language import tr_count

# The wait stops growing here, so that a player who is really stuck can still finish.
LONGEST_SECONDS = 30


class Wait:
    """The seconds that must pass before the game takes another answer."""

    def __init__(self) -> None:
        self.left = 0.0
        self._ends = 0.0

    def __bool__(self) -> bool:
        return self.left > 0

    def __str__(self) -> str:
        return tr_count(
            "Think for {count} second first.", "Think for {count} seconds first.", math.ceil(self.left)
        )

    def start(self, seconds: float) -> None:
        self.left = min(LONGEST_SECONDS, seconds)
        self._ends = time.monotonic() + self.left

    def tick(self, dt: float) -> None:
        self.left = max(0, self.left - dt)

    def catch_up(self) -> None:
        """Follow the real clock, because a terminal sends no ticks."""
        self.left = max(0, min(self.left, self._ends - time.monotonic()))
