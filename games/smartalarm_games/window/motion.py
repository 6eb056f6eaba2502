"""Short animations, timed by the screen's ticks."""

import math


class Tween:
    """Runs from 0 to 1 each time that the value it follows changes."""

    def __init__(self, seconds: float) -> None:
        self._seconds = seconds
        self._seen: object = None
        self.fraction = 1.0

    def glide_to(self, value: object, dt: float) -> None:
        if self._seen is not None and value != self._seen:
            self.fraction = 0.0
        else:
            self.fraction = min(1.0, self.fraction + dt / self._seconds)
        self._seen = value

    @property
    def running(self) -> bool:
        return self.fraction < 1

    @property
    def eased(self) -> float:
        return 1 - (1 - self.fraction) ** 3

    @property
    def shake(self) -> float:
        """A sideways offset that dies away, like a shake of the head."""
        return 16 * math.sin(self.fraction * 4 * math.pi) * (1 - self.fraction)
