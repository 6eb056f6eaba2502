"""SQLite, with a second copy that takes every write too, to be restored if the first is damaged.

At the start, a file that is damaged is replaced by the other, and then each bad record by the copy's.
From then on the daemon's state is the truth. A file that vanishes or is replaced is written again,
and whatever was found in its place is kept.
"""

import contextlib
import json
import logging
import os
import sqlite3
from collections.abc import Callable, Iterator
from typing import Any, cast

from smartalarmd.core.alarms.change import Change
from smartalarmd.core.alarms.records import Alarm
from smartalarmd.core.slot import Slot, T
from smartalarmd.messages import Message, sentences, verbatim
from smartalarmd.storage import codec, files, mending, paths, tables, validation
from smartalarmd.storage.tables import Damaged, Rows, StoreError
from smartalarmd.storage.validation import REVISION

log = logging.getLogger(__name__)

_MOST_NOTES = 8
# The text of a repair ends with this if the alarms will ring just as they would have.
NOTHING_LOST = Message("store.nothing_lost")


class Store:
    """Every write goes to both files. `repair` tells the user what had to be done about damage.

    `claim` is called before any file is written back, and raises OSError if the folder is not ours.
    """

    def __init__(self, path: str, claim: Callable[[], None] = lambda: None) -> None:
        self.path, self._claim = path, claim
        self.on_repair: Callable[[Message], None] = lambda text: None
        self._notes: list[Message] = []
        self.has_gaps = False  # The alarms may not be those that the user expects.
        self._copy_path = path.removesuffix(".db") + ".copy.db"
        self._copy: sqlite3.Connection | None = None
        self._is_read_only = False
        self._kept = files.name_aside(path)
        with self._failing_as("store.cannot_open"):
            self._main = self._open_or_repair()
            self._held, self._other_values = self._read()
        # If the disk refuses, the mended records are used all the same, and are written later.
        with contextlib.suppress(sqlite3.Error, OSError):
            self._write_mends()
        self._renew_copy()
        self._seen = self._stamps()

    @property
    def repair(self) -> Message | None:
        if not self._notes:
            return None
        return sentences(self._notes if self.has_gaps else [*self._notes, NOTHING_LOST])

    def close(self) -> None:
        self._main.close()
        self._close_copy()

    def alarms(self) -> list[Alarm]:
        return [alarm for _, alarm in sorted(self._held.alarms.items())]

    def values(self) -> dict[str, Any]:
        """The JSON of every slot, by its name."""
        return dict(self._held.values)

    def replacement(self, slot: Slot[T]) -> T:
        """What to use for a stored value that is not of its slot's type."""
        try:
            data = validation.value(slot.name, self._other_values.get(slot.name))
            value, outcome = codec.decode(slot.kind, data), Message("store.was_restored")
        except codec.Malformed:
            value, outcome, self.has_gaps = slot.default, Message("store.was_reset"), True
        if not slot.is_secret:
            log.error("The stored value %r was %.2000r", slot.name, self._held.values.get(slot.name))
        self._tell(Message("store.value_damaged", name=repr(slot.name), outcome=outcome))
        return cast("T", value)

    def read(self, query: Callable[..., T], *arguments: object) -> T:
        """Run one of the queries in `tables`."""
        with self._failing_as("store.unreadable"):
            return query(self._main, *arguments)

    def write(self, change: Change) -> None:
        with self._failing_as("store.cannot_write"):
            if self._stamps() != self._seen:
                self._write_back()
            self._write_mends()
            try:
                tables.write(self._main, change)
            except sqlite3.Error as error:
                if not tables.is_damage(error) and _revision(self._main) is not None:
                    raise
                self._write_back()
                tables.write(self._main, change)
        self._hold(change)
        try:
            if self._copy:
                tables.write(self._copy, change)
        except sqlite3.Error:
            self._close_copy()
        if not self._copy:
            self._renew_copy()
        self._seen = self._stamps()

    def stay_whole(self) -> None:
        """Write back a file that has vanished or been replaced. While all is well, this is two `stat`s."""
        if self._stamps() != self._seen:
            with self._failing_as("store.cannot_write_back"):
                self._write_back()

    def _stamps(self) -> tuple[files.Stamp, files.Stamp]:
        return files.stamp(self.path), files.stamp(self._copy_path)

    def _hold(self, change: Change) -> None:
        for alarm_id, alarm in change.alarms.items():
            if alarm:
                self._held.alarms[alarm_id] = alarm
            else:
                self._held.alarms.pop(alarm_id, None)
        self._held.values |= {slot.name: codec.encode(value) for slot, value in change.values.items()}
        self._held.values[REVISION] += 1

    def _tell(self, text: Message, has_gaps: bool = False) -> None:
        self.has_gaps |= has_gaps
        self._notes = [*(note for note in self._notes[-_MOST_NOTES:] if note != text), text]
        self.on_repair(text)

    @contextlib.contextmanager
    def _failing_as(self, failure: str) -> Iterator[None]:
        try:
            yield
        except (sqlite3.Error, OSError, Damaged) as error:
            raise StoreError(failure, path=self.path, error=error) from error

    def _open_or_repair(self) -> sqlite3.Connection:
        if not any(os.path.exists(path) for path in (self.path, self._copy_path)):
            return self._created()
        try:
            return tables.open_checked(self.path)
        except Damaged as damage:
            self._tell(Message("store.damaged", damage=damage))
        try:
            copy = tables.open_checked(self._copy_path)
        except Damaged:
            copy = None
        try:
            if kept := files.set_aside(self.path):
                self._tell(Message("store.kept_as", kept=kept))
            if copy is None:
                files.set_aside(self._copy_path)
                self._tell(Message("store.no_good_copy"), has_gaps=True)
                return self._created()
            files.replace_with(copy, self.path)
        except (sqlite3.Error, OSError):
            if copy is None:
                raise
            self._tell(Message("store.ringing_from_copy"), has_gaps=True)
            copy.execute("PRAGMA query_only = ON")
            self._is_read_only = True
            return copy
        copy.close()
        self._tell(Message("store.all_restored"))
        return tables.connect(self.path)

    def _created(self) -> sqlite3.Connection:
        with contextlib.closing(tables.blank()) as blank:
            files.replace_with(blank, self.path)
        return tables.connect(self.path)

    def _read(self) -> tuple[mending.Salvage, dict[str, object]]:
        """The mended records, and those of the copy's values that differ, in case a slot needs one."""
        try:
            with contextlib.closing(tables.open_checked(self._copy_path)) as copy:
                reading = mending.read(self._main, copy)
                others = dict(tables.rows(copy).values.items() - tables.rows(self._main).values.items())
        except (Damaged, StoreError, sqlite3.Error, OSError):
            reading, others = mending.read(self._main), {}
        if notes := reading.notes:
            for note in notes[_MOST_NOTES:]:
                log.error("%s", note)
            more = [Message("store.more_in_log")] if notes[_MOST_NOTES:] else []
            self._tell(sentences(notes[:_MOST_NOTES] + more), reading.has_gaps)
        return reading, others

    def _write_mends(self) -> None:
        """The bad records are kept first, so that mending loses nothing."""
        if not self._held.mends:
            return
        if not os.path.exists(self._kept):
            files.copy_aside(self._copy_path if self._is_read_only else self.path, self._kept)
        news = [Message("store.original_kept_as", kept=self._kept)]
        if self._held.lost:
            readable = "set-aside".join(self._kept.rsplit("db.damaged", 1)) + ".txt"
            with open(readable, "w", encoding="utf-8") as file:
                file.writelines(f"{text}\n" for text in self._held.lost.values())
            news.append(Message("store.text_kept_as", readable=readable))
        tables.put(self._main, self._held.mends)
        self._held.mends, self._held.lost = Rows(), {}
        self._tell(sentences(news))

    def _write_back(self) -> None:
        """An open connection still reads a file that has been removed, so the history is saved too."""
        self._claim()
        paths.make_private(os.path.dirname(os.path.abspath(self.path)))
        ours, found = self._held.values[REVISION], _revision(self._main)
        is_in_place = files.stamp(self.path).identity == self._seen[0].identity
        if found != ours or not is_in_place:
            if found != ours and self._copy and _revision(self._copy) == ours:
                self._replace_main(self._copy, is_current=True)
            elif found is not None:
                self._replace_main(self._main, is_current=found == ours)
            else:
                with contextlib.closing(tables.blank()) as blank:
                    self._replace_main(blank, is_current=False)
        self._close_copy()
        self._renew_copy()
        self._seen = self._stamps()

    def _replace_main(self, source: sqlite3.Connection, is_current: bool) -> None:
        """If no file has the daemon's state, that comes from memory, and only the history from `source`."""
        news, is_a_store = Message("store.vanished"), False
        if os.path.exists(self.path):
            with contextlib.closing(sqlite3.connect(self.path, timeout=0.1)) as found:
                is_a_store = _revision(found) is not None
            kept = files.set_aside(self.path, "replaced" if is_a_store else "damaged")
            news = Message("store.damaged_meanwhile", kept=kept)
            if is_a_store:
                news = Message("store.replaced_meanwhile", kept=kept)
        files.replace_with(source, self.path)
        main = tables.connect(self.path)
        if not is_current:
            rows = Rows(dict.fromkeys(tables.rows(main).alarms), dict.fromkeys(tables.rows(main).values))
            rows.alarms |= {one.id: json.dumps(codec.encode(one)) for one in self.alarms()}
            rows.values |= {name: json.dumps(data) for name, data in self._held.values.items()}
            tables.put(main, rows)
        self._main.close()
        self._main, self._is_read_only = main, False
        outcome = Message("store.held_restored") if is_current else Message("store.held_restored_in_part")
        self._tell(sentences([news, outcome]), has_gaps=is_a_store)

    def _close_copy(self) -> None:
        if self._copy:
            self._copy.close()
        self._copy = None

    def _renew_copy(self) -> None:
        if self._held.mends or self._is_read_only:
            return  # The copy has the only good form of some records.
        try:
            if not self._is_copy_current():
                tables.check_file(self._main)  # A stale copy is worth more than a damaged one.
                files.replace_with(self._main, self._copy_path)
            self._copy = tables.connect(self._copy_path, durable=False)
        except (sqlite3.Error, OSError, Damaged) as error:
            log.warning("The store's copy cannot be kept: %s", error)

    def _is_copy_current(self) -> bool:
        """A copy that is damaged or newer is set aside here, so that renewing it overwrites nothing."""
        try:
            with contextlib.closing(tables.open_checked(self._copy_path)) as copy:
                if tables.rows(copy) == tables.rows(self._main) and not tables.bad_history(copy):
                    return True
                reading = mending.read(copy)
        except (Damaged, StoreError) as error:
            flaws = [verbatim(error)]
        else:
            flaws = reading.notes
            if reading.values[REVISION] > self._held.values[REVISION]:
                news = Message("store.older_than_copy", path=self.path)
                self._tell(news, has_gaps=True)
                kept = files.set_aside(self._copy_path, "newer")
                self._tell(Message("store.newer_kept_as", kept=kept))
        if flaws and (kept := files.set_aside(self._copy_path)):
            log.warning("The store's copy is damaged. It is kept as %s.", kept)
        return False


def _revision(connection: sqlite3.Connection) -> int | None:
    """How many writes the file has taken, or None if it is damaged."""
    try:
        connection.execute("PRAGMA shrink_memory")  # The cache may hold what the file no longer does.
        tables.check_file(connection)
        return int(validation.value(REVISION, tables.rows(connection).values.get(REVISION)))
    except (Damaged, codec.Malformed):
        return None
    except sqlite3.Error as error:
        if tables.is_damage(error):
            return None
        raise
