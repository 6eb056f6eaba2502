"""The wire format, which is one JSON object to a line, and its typed form. See docs/protocol.md.

Each request has a class, whose fields are the arguments and whose type parameter is the reply.
A client sends one with `client.ask(Skip(alarm="work"))`, and the daemon answers it in the function
that is marked `@Skip.handler`. So mypy checks both ends against the same class.
"""

from __future__ import annotations

import json
from collections.abc import Awaitable, Callable, Mapping
from typing import Any, ClassVar, Generic, Self, TypeVar, dataclass_transform

from smartalarmd import messages
from smartalarmd.protocol import BadInput, Json, Refused

VERSION = 1
MAX_REQUEST_BYTES = 1024 * 1024
MAX_RINGS_PER_NEXT = 10_000
# A client that sits at the screen sends these, so that the daemon can open a window there.
SCREEN_VARIABLES = ("DISPLAY", "WAYLAND_DISPLAY", "XAUTHORITY", "SWAYSOCK")
SESSION_VARIABLES = (*SCREEN_VARIABLES, "DBUS_SESSION_BUS_ADDRESS", "XDG_RUNTIME_DIR")

# A client sends these too, so that a service reaches the network as the user's shell does.
_PROXIES = ("http_proxy", "https_proxy", "all_proxy", "no_proxy")
NETWORK_VARIABLES = (*_PROXIES, *map(str.upper, _PROXIES), "SSL_CERT_FILE", "SSL_CERT_DIR")

# The game window and the daemon say why they ended with these codes from sysexits.h.
EXIT_NO_DISPLAY = 69
EXIT_CRASHED = 70
EXIT_ALREADY_RUNNING = 75

Reply = TypeVar("Reply")


@dataclass_transform(kw_only_default=True)
class Request(Generic[Reply]):
    """It acts like a dataclass without being one, because importing `dataclasses` slows every command."""

    verb: ClassVar[str]
    handle: ClassVar[Callable[[Any, Any], Awaitable[Any]]]

    def __init_subclass__(cls, verb: str = "") -> None:
        cls.verb = verb
        if verb:
            BY_VERB[verb] = cls

    def __class_getitem__(cls, reply: object) -> type[Self]:
        """Only mypy needs the type of the reply, and recording it would slow every command."""
        return cls

    def __init__(self, **arguments: object) -> None:
        vars(self).update(arguments)

    def arguments(self) -> Json:
        """A field ends in an underscore where its name on the wire is a Python keyword."""
        return {name.removesuffix("_"): value for name, value in vars(self).items()}

    @classmethod
    def handler(cls, function: Callable[[Any, Self], Awaitable[Reply]]) -> None:
        """Make `function` the daemon's answer to this request."""
        cls.handle = function


BY_VERB: dict[str, type[Request[Any]]] = {}


def names_a_screen(variables: Mapping[str, str]) -> bool:
    return bool(variables.get("DISPLAY") or variables.get("WAYLAND_DISPLAY"))


def is_earlier(version: str, other: str) -> bool:
    """Compare two versions of Smart Alarm, such as 0.2.0."""
    first, second = ([int(part) for part in one.split(".") if part.isdecimal()] for one in (version, other))
    return first < second


def encoder(as_data: bool) -> Callable[[object], str]:
    """A message is written as its English, unless the reader has asked for it `as_data`."""
    return json.JSONEncoder(separators=(",", ":"), default=messages.to_json if as_data else in_english).encode


def in_english(value: object) -> str:
    """It serves as the `default` of `json.dumps`."""
    return messages.language.in_english(str, value)


def encode(line: Mapping[str, object], as_data: bool = True) -> bytes:
    return encoder(as_data)(line).encode() + b"\n"


def decode(line: str | bytes | bytearray) -> Any:
    return json.loads(line, object_hook=messages.from_json)


def failure(error: Refused) -> Json:
    details = {"code": error.code, "message": error.message, "cause": error.cause, "advice": error.advice}
    return {"ok": False, "error": details}


def result_of(reply: Json) -> Any:
    """What a reply carries, or its error raised again on this side."""
    if reply["ok"]:
        return reply["result"]
    error = reply["error"]
    kind = BadInput if error["code"] == BadInput.code else Refused
    raise kind(messages.verbatim(error["cause"]), advice=messages.verbatim(error["advice"]))
