"""Talking to the daemon."""

from smartalarmd.client import (
    Connection,
    ask,
    connect,
    has_display,
    is_remote,
    is_running,
    request,
)
from smartalarmd.client.connection import REPLY_SECONDS
from smartalarmd.protocol.wire import SESSION_VARIABLES

answering = Connection

__all__ = ["REPLY_SECONDS", "SESSION_VARIABLES", "has_display", "is_remote"]
__all__ += ["Connection", "answering", "ask", "connect", "is_running", "request"]
