"""The answer of one of doctor's checks."""

from typing import Literal, NotRequired, TypedDict

from smartalarmd.messages import Message

# A fault is "silent" if no alarm is heard, a "risk" if one may not be, and otherwise a "note".
Severity = Literal["silent", "risk", "note", "fine"]
GRAVEST_FIRST: tuple[Severity, ...] = ("silent", "risk", "note", "fine")


class Finding(TypedDict):
    """`ok` and `fatal` follow from `severity`. `code` tells apart the faults of one check."""

    check: str
    severity: Severity
    ok: bool
    detail: Message
    fix: Message | None
    fatal: bool
    code: NotRequired[str]


def good(check: str, detail: Message) -> Finding:
    return Finding(check=check, severity="fine", ok=True, detail=detail, fix=None, fatal=False)


def bad(check: str, detail: Message, fix: Message, severity: Severity = "risk") -> Finding:
    return Finding(
        check=check, severity=severity, ok=False, detail=detail, fix=fix, fatal=severity == "silent"
    )
