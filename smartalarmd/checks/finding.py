"""What a check is given, and what it gives."""

from dataclasses import dataclass

from smartalarmd.core.settings import Config
from smartalarmd.desktop.session import Session
from smartalarmd.messages.words import printable
from smartalarmd.options.record import Options
from smartalarmd.protocol.replies import Finding as Finding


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
    store_problem: str | None = None
    files: tuple[str, ...] = ()  # These are the calendars that are read from the disk.
    is_thorough: bool = False  # The quick checks, when an alarm is set, are not.


def good(check: str, detail: str) -> Finding:
    return Finding(check=check, ok=True, detail=printable(detail), fix=None, fatal=False)


def bad(check: str, detail: str, fix: str, fatal: bool = False) -> Finding:
    return Finding(check=check, ok=False, detail=printable(detail), fix=printable(fix), fatal=fatal)


def unchecked(check: str, cause: str | BaseException) -> Finding:
    reason = (str(cause) or type(cause).__name__).rstrip(".")
    fix = "Run `alarm doctor` again. If it stays so, see `alarm service logs`."
    return {**bad(check, f"The {check} check could not be made: {reason}.", fix), "code": "unchecked"}


def can_silence(check: str) -> bool:
    """Whether a fault that this check finds can keep an alarm from being heard. In doubt, it can."""
    return check not in ("display", "notifications", "zone", "days off", "calendar end", "playlist")
