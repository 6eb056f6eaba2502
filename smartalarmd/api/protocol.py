"""The wire format, JSON lines, and the errors that travel on it. See docs/protocol.md."""

import json
from typing import Any

VERSION = 1
MAX_REQUEST_BYTES = 1024 * 1024
MAX_RINGS_PER_NEXT = 10_000

Json = dict[str, Any]

# How the game window and the daemon say why they ended, from sysexits.h.
EXIT_NO_DISPLAY = 69
EXIT_CRASHED = 70
EXIT_ALREADY_RUNNING = 75


class Refused(Exception):
    """A request that was understood and not carried out. The message is for the user."""

    code = "refused"


class BadInput(Refused):
    """A request that makes no sense as it was written."""

    code = "usage"


class DaemonDown(Refused):
    code = "down"


def encode(message: Json) -> bytes:
    return json.dumps(message, separators=(",", ":")).encode() + b"\n"


def failure(error: Refused) -> Json:
    return {"ok": False, "error": {"code": error.code, "message": str(error)}}


def result_of(reply: Json) -> Any:
    """What a reply carries, or its error raised again on this side."""
    if reply["ok"]:
        return reply["result"]
    kind = BadInput if reply["error"]["code"] == BadInput.code else Refused
    raise kind(reply["error"]["message"])
