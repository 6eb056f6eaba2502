"""Talking to the daemon, and starting it when it is needed."""

import contextlib
import os
from typing import Any, cast

from smartalarmd.client.connection import Connection, has_display, is_remote, is_running
from smartalarmd.protocol import DaemonDown
from smartalarmd.protocol.queries import Query
from smartalarmd.protocol.wire import Reply, Request

__all__ = ["Connection", "ask", "connect", "has_display", "is_remote", "is_running", "request"]


def connect() -> Connection:
    """A connection to a daemon that answers, started first if need be."""
    try:
        return Connection()
    except DaemonDown:
        from smartalarmd.client.launch import start_daemon

        start_daemon()
        return Connection()


def ask(typed: Request[Reply]) -> Reply:
    """Make one request, starting the daemon if need be."""
    no_token = {"token": None} if isinstance(typed, Query) else {}
    reply = request(typed.verb, **typed.arguments(), **no_token)
    # The quick checks come with any change that has set an alarm to ring.
    for checked in () if no_token else reply if isinstance(reply, list) else [reply or {}]:
        if any(finding.get("code") == "no_service" for finding in checked.get("findings", ())):
            from smartalarmd.client.service import install_unasked

            install_unasked(checked)
    return cast("Reply", reply)


def ask_if_running(typed: Request[Reply]) -> Reply | None:
    """Make one request, or return None if no daemon is running. This never starts one."""
    with contextlib.suppress(DaemonDown), Connection() as connection:
        return connection.ask(typed)
    return None


def request(command: str, **arguments: Any) -> Any:
    """Do as `ask` does, with a request that is spelled out as on the wire."""
    # If the daemon dies before it replies, the token lets the next one recognise the repeat.
    arguments.setdefault("token", os.urandom(16).hex())
    try:
        with connect() as connection:
            return connection.call(command, **arguments)
    except DaemonDown:
        with connect() as connection:
            return connection.call(command, **arguments)
