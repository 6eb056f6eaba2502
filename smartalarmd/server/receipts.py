"""The record of which requests have been applied, so that a retry changes nothing.

A receipt goes to disk in the same write as its change. So after any crash there are both, or neither.
"""

import base64
import json
import zlib
from dataclasses import dataclass
from typing import Any

from smartalarmd.core.alarms.change import Change
from smartalarmd.core.slot import Slot
from smartalarmd.protocol import Json, wire
from smartalarmd.runtime.engine import Engine

KEPT = 100


@dataclass(frozen=True)
class Receipt:
    """The reply is kept compressed, because it may list a thousand alarms."""

    key: str = ""
    serial: int = 0
    packed_reply: str = ""

    @property
    def reply(self) -> Any:
        return wire.decode(zlib.decompress(base64.b64decode(self.packed_reply)))


# Each has a slot of its own, so that a change writes one receipt and not all of them.
_SLOTS = [Slot(f"receipt:{number}", Receipt, Receipt()) for number in range(KEPT)]


def key_of(verb: str, token: str, arguments: Json) -> str:
    """A token that comes again with other arguments belongs to another request."""
    return f"{verb} {zlib.crc32(json.dumps([token, arguments], sort_keys=True).encode()):08x} {token[:200]}"


def find(engine: Engine, key: str) -> Receipt | None:
    return next((receipt for receipt in map(engine.recall, _SLOTS) if receipt.key == key), None)


def issue(engine: Engine, key: str, reply: object) -> Change:
    """The change that stores a new receipt in place of the oldest."""
    serial = 1 + max(engine.recall(slot).serial for slot in _SLOTS)
    packed = base64.b64encode(zlib.compress(wire.encoder(as_data=True)(reply).encode())).decode()
    return Change(values={_SLOTS[serial % KEPT]: Receipt(key, serial, packed)})
