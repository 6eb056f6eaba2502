"""Describes the shape of everything that is stored.

An earlier release takes a field that it does not know for damage, so a new shape needs a new format.
After adding to `MIGRATIONS`, record the shapes with `.venv/bin/python -m tests.daemon.storage.stores.shapes`.
"""

import dataclasses
import enum
import gc
import json
import re
import typing
from pathlib import Path

import smartalarmd.daemon  # noqa: F401  It makes every slot.
from smartalarmd.core.alarms.records import Alarm, Entry
from smartalarmd.core.slot import Slot
from smartalarmd.runtime.engine import saved_slot
from smartalarmd.storage.tables import MIGRATIONS

RECORD = Path(__file__).with_name(f"format-{len(MIGRATIONS)}.json")


def shapes():
    found = {}

    def describe(kind):
        if parts := typing.get_args(kind):
            inner = ", ".join(describe(part) for part in parts)
            name = typing.get_origin(kind).__name__
            return f"{'Union' if name.startswith('Union') else name}[{inner}]"
        if not isinstance(kind, type):
            return str(kind)
        if issubclass(kind, enum.Enum):
            found[kind.__name__] = [member.value for member in kind]
        elif dataclasses.is_dataclass(kind) or hasattr(kind, "_fields"):
            found[kind.__name__] = {key: describe(hint) for key, hint in typing.get_type_hints(kind).items()}
        return kind.__name__

    gc.unfreeze()  # Frozen objects are not listed.
    slots = [saved_slot("NAME"), *(one for one in gc.get_objects() if type(one) is Slot)]
    for slot in slots:
        found[f"slot {re.sub(':.*', ':*', slot.name)}"] = describe(slot.kind)
    describe(Alarm), describe(Entry)
    return dict(sorted(found.items()))


if __name__ == "__main__":
    with RECORD.open("x") as file:  # The record of a format is never made again.
        print(json.dumps(shapes(), indent=1), file=file)
