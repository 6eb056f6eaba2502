"""What travels on the socket. Both ends import it, so it uses the standard library alone.

The errors are here, because nearly every module raises them. `wire` has the format of a line,
and `queries`, `requests` and `replies` have the messages.
"""

from typing import Any

from smartalarmd.messages import NOTHING, Message, sentences

Json = dict[str, Any]


class Refused(Exception):
    """A request that was understood and not carried out.

    Its `cause` is a message, or the code and the values of one. The `advice` says what to do instead.
    """

    code = "refused"

    def __init__(self, cause: Message | str, /, *, advice: Message = NOTHING, **values: object) -> None:
        self.cause, self.advice = Message(cause, **values) if isinstance(cause, str) else cause, advice
        self.message = sentences([self.cause, advice])
        super().__init__(self.message)


class BadInput(Refused):
    """A request that makes no sense as it was written."""

    code = "usage"


class DaemonDown(Refused):
    """No daemon is there to answer."""

    code = "down"
