"""The store as the engine uses it: with typed values, and with room for changes that the disk refuses."""

import contextlib
import heapq
import itertools
import logging
import math
from collections.abc import Iterator
from typing import Any, cast

from smartalarmd.core.alarms import history
from smartalarmd.core.alarms.change import Change
from smartalarmd.core.alarms.records import Entry
from smartalarmd.core.slot import Slot, T
from smartalarmd.storage import codec, tables
from smartalarmd.storage.store import Store
from smartalarmd.storage.tables import StoreError

log = logging.getLogger(__name__)

_PAGE_SIZE = 100


class WriteBuffer:
    """Reading sees what has not been written yet. `failure` says why the last write failed, if it did."""

    def __init__(self, store: Store) -> None:
        self._store, self._stored = store, store.values()
        self._values: dict[Slot[Any], Any] = {}
        self._unsaved = Change()
        self.failure: str | None = None

    def commit(self, change: Change) -> None:
        """Write a user's change. If the disk refuses it, StoreError is raised and it has not happened."""
        self._store.write(self._unsaved | change)
        self._unsaved, self.failure = Change(), None
        self._values |= change.values

    def keep(self, change: Change) -> None:
        """Take a change that time has made. It holds even if the disk refuses it, and is written later."""
        self._values |= change.values
        self._unsaved |= change
        try:
            if self._unsaved:
                self.commit(Change())
        except StoreError as error:
            if self.failure is None:
                log.error("%s", error)
            self.failure = str(error.__cause__)

    def recall(self, slot: Slot[T]) -> T:
        """A value that is missing is the slot's default. One that cannot be read is replaced."""
        if slot not in self._values:
            try:
                self._values[slot] = codec.decode(slot.kind, self._stored.pop(slot.name))
            except KeyError:
                self._values[slot] = slot.default
            except codec.Malformed:
                self._values[slot] = self._unsaved.values[slot] = self._store.replacement(slot)
        return cast("T", self._values[slot])

    def history(self, limit: int = -1, since: float = 0) -> list[Entry]:
        """Return the entries, with the newest first."""
        return list(itertools.islice(self.entries(since), None if limit < 0 else limit))

    def entries(self, since: float = 0) -> Iterator[Entry]:
        """The history, newest first, read a page at a time. It may be written to between the pages."""
        unsaved = dict(self._unsaved.history)
        stored = (one for one in self._stored_entries(since) if (one.alarm, one.key) not in unsaved)
        waiting = sorted((one for one in unsaved.values() if one and one.due >= since), key=_age)
        return heapq.merge(waiting, stored, key=_age)

    def recent(self, alarm: int | None) -> Iterator[Entry]:
        """What a new ring is made from: the last entry with a game, and this alarm's last win."""
        yield from sorted(filter(None, self._unsaved.history.values()), key=_age)
        with contextlib.suppress(StoreError):  # A failing disk must not stop the ring.
            yield from self._store.read(tables.last_played)
            yield from self._store.read(tables.last_win, alarm)

    def streak(self) -> int:
        with contextlib.suppress(StoreError):
            if self._unsaved.history:
                return history.streak(itertools.islice(self.entries(), tables.RECENT_ENTRIES))
            return self._store.read(tables.streak)
        return 0

    def _stored_entries(self, since: float) -> Iterator[Entry]:
        before = math.inf, 0
        while page := self._store.read(tables.history_page, before, since, _PAGE_SIZE):
            for row_id, entry in page:
                before = entry.due, row_id
                yield entry


def _age(entry: Entry) -> float:
    return -entry.due
