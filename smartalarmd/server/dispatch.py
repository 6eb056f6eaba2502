"""From a line on the socket to a typed request, and on to its handler."""

import asyncio
import functools
import json
from dataclasses import replace
from types import UnionType
from typing import Any, ClassVar, get_args, get_origin, get_type_hints

from smartalarmd.messages import Message, words
from smartalarmd.protocol import BadInput, Json, wire
from smartalarmd.server import handlers, receipts  # noqa: F401
from smartalarmd.server.context import ON_RETRY, Context

_DEEPEST_NESTING = 20
# These come often, and do not depend on a change that was made to the settings a moment ago.
_WITHOUT_SETTINGS = ("ping", "alive", "played", "ring", "leave")
_KINDS = {
    str: Message("requests.kind_text"),
    int: Message("requests.kind_number"),
    bool: Message("requests.kind_boolean"),
    dict: Message("requests.kind_object"),
    list: Message("requests.kind_array"),
}

# The requests with a token that are under way. Each event is set when its request is over.
_running: dict[str, asyncio.Event] = {}


async def answer(context: Context, arguments: Json) -> Any:
    context.peer.takes_data = arguments.get("messages") is True
    verb = _argument(arguments, "command", str, is_required=True)
    if (kind := wire.BY_VERB.get(verb)) is None:
        raise BadInput("requests.no_such_command", verb=words.quoted(verb))
    found = {
        name: _argument(arguments, name.removesuffix("_"), hint, is_required=not hasattr(kind, name))
        for name, hint in _fields(verb).items()
    }
    if session := _argument(arguments, "session", dict):
        context.desktop.session.learn(session)
    request = kind(**{name: value for name, value in found.items() if value is not None})
    if verb not in _WITHOUT_SETTINGS:
        await context.refresh_settings()
    if token := _argument(arguments, "token", str):
        return await _answer_once(context, request, receipts.key_of(verb, token, found))
    context.engine.reconcile()
    return await kind.handle(context, request)


async def _answer_once(context: Context, request: wire.Request[Any], key: str) -> Any:
    """A retry waits for the first try. If that left no receipt, it changed nothing and may be run again."""
    while key in _running:
        await _running[key].wait()
    _running[key] = asyncio.Event()
    try:
        context.engine.reconcile()
        if (receipt := receipts.find(context.engine, key)) is None:
            return await type(request).handle(replace(context, receipt_key=key), request)
        update = ON_RETRY.get(request.verb)
        return await update(context, receipt.reply) if update else receipt.reply
    finally:
        _running.pop(key).set()


@functools.cache
def _fields(verb: str) -> dict[str, Any]:
    hints = get_type_hints(wire.BY_VERB[verb])
    return {name: hint for name, hint in hints.items() if get_origin(hint) is not ClassVar}


def _argument(arguments: Json, name: str, hint: Any, is_required: bool = False) -> Any:
    """An argument that is null counts as left out."""
    if (value := arguments.get(name)) is None:
        if is_required:
            raise BadInput("requests.lacks_argument", name=name)
        return None
    kinds = [get_origin(one) or one for one in (get_args(hint) if isinstance(hint, UnionType) else [hint])]
    if type(value) not in kinds:
        wanted = [_KINDS[kind] for kind in kinds if kind in _KINDS]
        raise BadInput("requests.wrong_kind", name=name, wanted=wanted, value=words.quoted(value))
    return value


def parse(line: bytes) -> Json:
    try:
        arguments = json.loads(line)
    except (ValueError, RecursionError):
        raise BadInput("requests.not_json") from None
    if not isinstance(arguments, dict):
        raise BadInput("requests.not_an_object")
    if _is_too_deep(arguments):
        raise BadInput("requests.too_deep")
    if (version := arguments.get("version", wire.VERSION)) != wire.VERSION:
        raise BadInput("requests.other_protocol", version=wire.VERSION, other_version=words.quoted(version))
    return arguments


def _is_too_deep(arguments: Json) -> bool:
    """What only just parses would overflow the stack later, when it is quoted in a refusal."""
    level: list[Any] = [arguments]
    for _ in range(_DEEPEST_NESTING):
        inner = (item for outer in level for item in (outer.values() if type(outer) is dict else outer))
        level = [item for item in inner if type(item) in (dict, list)]
    return bool(level)
