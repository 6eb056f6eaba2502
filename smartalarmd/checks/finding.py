"""What a check is given, and what it gives."""

from dataclasses import dataclass

from smartalarmd.core.settings import Config
from smartalarmd.desktop.session import Session
from smartalarmd.messages import Message, verbatim
from smartalarmd.options.record import Options
from smartalarmd.protocol.findings import Finding as Finding
from smartalarmd.protocol.findings import bad as bad
from smartalarmd.protocol.findings import good as good


@dataclass(frozen=True)
class Facts:
    """What the daemon knows that a check cannot find out for itself."""

    session: Session
    config: Config
    options: Options  # These belong to the alarm that is being checked.
    due: float | None = None
    last_due: float | None = None  # This is the last occurrence in the next few days.
    is_running: bool = False
    is_supervised: bool = False
    can_wake: bool | None = None  # None makes the check try to set a wake.
    store_news: Message | None = None
    is_store_whole: bool = True
    files: tuple[str, ...] = ()  # These are the calendars that are read from the disk.
    is_thorough: bool = False  # The quick checks, when an alarm is set, are not.


def unchecked(check: str, cause: Message | BaseException) -> Finding:
    reason = verbatim(cause) or verbatim(type(cause).__name__)
    fix = Message("checks.check_again")
    detail = Message("checks.unchecked", check=check, reason=reason)
    return {**bad(check, detail, fix, "risk" if can_silence(check) else "note"), "code": "unchecked"}


def can_silence(check: str) -> bool:
    """Whether a fault that this check finds can keep an alarm from being heard. In doubt, it can."""
    return check not in ("display", "notifications", "zone", "days off", "calendar end", "playlist", "voice")
