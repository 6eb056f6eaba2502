"""The user's settings, as the daemon holds them. `storage/settings.py` reads them from their file."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from smartalarmd.messages import Message
from smartalarmd.options.record import Options

Command = tuple[str, ...]


@dataclass(frozen=True)
class Config:
    """docs/settings.md explains each setting. `problems` lists the mistakes that were passed over."""

    late_limit: float = 3600
    max_alarms: int = 1000
    interface: str = "window"
    wake: bool = True
    keep_awake: bool = True
    holidays: tuple[str, ...] = ()  # These are places, and the full paths or the addresses of calendars.
    on_ring: Command = ()
    on_wake: Command = ()
    on_missed: Command = ()
    hook_timeout: float = 30
    defaults: Options = field(default_factory=Options)
    repeat: str = "once"  # It is written under [defaults], though it is no option.
    problems: tuple[Message, ...] = ()
    uncapped_outputs: tuple[str, ...] = ()  # These are names or descriptions.
    clock: str | None = None  # This is "12h" or "24h", or None for the locale's.
    phone_after: float = 120
    phone_names: bool = False
    listen: bool = False
    sleep_goal: float | None = None
    on_bedtime: Command = ()
    on_dawn: Command = ()
    games: tuple[str, ...] = ()
    language: str = ""  # This is a code such as "de", or empty for the system's.

    def choices(self, installed: Sequence[str]) -> list[str]:
        """The games that may be chosen for the user. If none of those in the settings is there, any may."""
        return [name for name in installed if name in self.games] or list(installed)
