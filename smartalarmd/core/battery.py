"""Whether a laptop's charge lasts until a ring. Charges are percents, and drains are percents an hour."""

from typing import NamedTuple

# This much must be left at the ring, which lights the screen for a while. Desktops shut down at 2 to 5%.
RESERVE = 8
# A sleeping laptop draws 0.5 to 2% an hour, and the forecast takes the worst.
ASLEEP = 2
# A battery that does not tell its drain is taken to last as a middling one does, for about seven hours.
USUAL_AWAKE = 14
# No forecast is made for a ring that is further ahead, since the cable will come and go before then.
HORIZON = 24 * 3600


class Battery(NamedTuple):
    """The state of a machine that is not plugged in. `drain` is what it draws now, if it tells."""

    charge: float
    drain: float | None = None

    def lasts(self, seconds: float, awake: float) -> bool:
        """Whether it lasts that many seconds, of which it is `awake` for at most so many."""
        awake = min(awake, seconds)
        used = awake * max(self.drain or USUAL_AWAKE, ASLEEP) + (seconds - awake) * ASLEEP
        return self.charge - used / 3600 >= RESERVE
