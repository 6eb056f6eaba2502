"""Sleep, waking and the screen's power."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import NamedTuple

from smartalarmd.core.battery import Battery
from smartalarmd.messages import Message

# The machine is woken this many seconds before a ring, so that the sound card and the screen are ready.
EARLY = 120
# The daemon looks about once a minute, so it starts to hold off sleep a minute before that.
HOLD_FROM = EARLY + 60
# During a ring, the wake is set this far ahead, and is moved on well before it is reached.
ROLL_AHEAD, ROLL_EVERY = 45, 15
KEEP_AWAKE = 12 * 3600

Dues = tuple[float | None, float | None]
"""The next occurrence, and the last one of the next few days."""

Verdict = tuple[Message, Message | None]
"""A sentence for `alarm doctor`, and a fix if something is wrong."""


class Backlight(NamedTuple):
    name: str
    level: int
    most: int


class Power(ABC):
    """The means of having the machine awake for a ring."""

    screen_on_commands: Sequence[Sequence[str]]
    """Commands that may turn the screen on. All of them are run."""

    def __init__(self, environment: Callable[[], dict[str, str]]) -> None:
        """`environment` gives the variables for the system's tools, which can change at every login."""
        self._environment = environment

    @abstractmethod
    async def set_wake(self, due: float | None, dawn: float | None = None) -> bool | None:
        """Replace the wakes with those for `due` and for a `dawn`.

        Return whether the one for `due` will work, or None if none was tried.
        """

    async def roll_wake(self, due: float | None) -> bool | None:
        """Do as `set_wake` does, and also wake `ROLL_AHEAD` seconds from now if the platform can."""
        return await self.set_wake(due)

    @abstractmethod
    def schedule_wakes(self, instants: Callable[[], set[float]]) -> set[float]:
        """Do the work of `alarm service wake`, and return the wakes. Refuse if the daemon sets its own."""

    @abstractmethod
    def inhibit_commands(self, is_overnight: bool) -> list[list[str]]:
        """Commands that hold off sleep until their input ends, with the best first."""

    def desktop_inhibit_command(self) -> list[str] | None:
        """A command to run beside those, where the desktop has its own say about sleep."""
        return None

    @abstractmethod
    async def battery(self) -> Battery | None:
        """None means that the machine is plugged in, or does not tell. It is then kept awake."""

    @abstractmethod
    async def is_lid_shut(self) -> bool:
        """False if there is no lid, or the system does not tell."""

    async def backlights(self) -> list[Backlight]:
        """The screens whose brightness this platform can set."""
        return []

    async def set_backlight(self, name: str, level: int) -> bool:
        """Return whether it was set."""
        return False

    @abstractmethod
    async def sleep_until(self, due: float) -> bool:
        """Set a wake and suspend the machine. If no wake can be set, return False and stay awake."""

    @abstractmethod
    async def examine(self, wake: bool, keep_awake: bool, dues: Dues, can_wake: bool | None) -> Verdict:
        """Say whether the machine will be awake for `dues`.

        `wake` and `keep_awake` are the user's settings. `can_wake` is the last result of `set_wake`,
        or None to find out afresh.
        """
