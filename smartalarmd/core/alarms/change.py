"""Changes to what is stored."""

from dataclasses import dataclass, field
from typing import Any

from smartalarmd.core.alarms.records import Alarm, Entry
from smartalarmd.core.slot import Slot

LAST_ID = Slot("last_id", int, 0)


@dataclass
class Change:
    """One step's worth of changes, which is written whole or not at all.

    The history is keyed by alarm and occurrence. In it and among the alarms, None deletes.
    """

    alarms: dict[int, Alarm | None] = field(default_factory=dict)
    history: dict[tuple[int, str], Entry | None] = field(default_factory=dict)
    values: dict[Slot[Any], Any] = field(default_factory=dict)

    def __bool__(self) -> bool:
        return bool(self.alarms or self.history or self.values)

    def __or__(self, later: "Change") -> "Change":
        return Change(self.alarms | later.alarms, self.history | later.history, self.values | later.values)

    def record(self, entry: Entry) -> None:
        self.history[entry.alarm, entry.key] = entry
