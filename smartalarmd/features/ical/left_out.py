"""Why something in a file gives no ring."""

from dataclasses import dataclass

from smartalarmd.messages import Message


@dataclass(frozen=True)
class LeftOut:
    """Something in the file that gives no alarm. It `is_over` if it is cancelled or past.

    It `is_unread` if it might well have rung, had it been understood.
    """

    uid: str
    name: str
    reason: Message
    is_over: bool = False
    is_unread: bool = False
