"""One SQLite file: its tables, their migrations, and telling a damaged file from a good one."""

import contextlib
import dataclasses
import json
import os
import sqlite3
from collections.abc import Sequence
from typing import Any

from smartalarmd import messages
from smartalarmd.core.alarms.change import Change
from smartalarmd.core.alarms.history import EARLIEST_MORNING
from smartalarmd.core.alarms.records import Entry
from smartalarmd.protocol import Refused, wire
from smartalarmd.storage import codec, validation

# Running the first N scripts makes a store of format N. A script that has been released is never edited.
MIGRATIONS = (
    """
    CREATE TABLE alarms (id INTEGER PRIMARY KEY, record TEXT NOT NULL);
    CREATE TABLE history (
        alarm INTEGER NOT NULL, name TEXT NOT NULL, key TEXT NOT NULL, due REAL NOT NULL,
        outcome TEXT NOT NULL, reason TEXT NOT NULL, ended REAL NOT NULL, snoozes INTEGER NOT NULL,
        game TEXT, difficulty INTEGER, played REAL, failed_checks INTEGER NOT NULL,
        PRIMARY KEY (alarm, key)
    );
    CREATE INDEX history_by_due ON history (due);
    CREATE TABLE state (name TEXT PRIMARY KEY, value TEXT NOT NULL);
    INSERT INTO state VALUES ('revision', 0);
    """,
    # The records have more fields. Each has a default, so only the number changes.
    "",
)
_COLUMNS = [field.name for field in dataclasses.fields(Entry)]
_NEWEST_FIRST = "ORDER BY due DESC, rowid DESC"
# A ring looks no further back than this many entries, so that a long history cannot delay it.
RECENT_ENTRIES = 10_000
_IS_RECENT = f"due >= ifnull((SELECT due FROM history ORDER BY due DESC LIMIT 1 OFFSET {RECENT_ENTRIES}), 0)"
_IS_MORNING = f"outcome != 'skipped' AND due - ended <= {EARLIEST_MORNING}"
_FORMAT_IN_HEADER = slice(60, 64)


class StoreError(Refused):
    """The store cannot be used just now. That is no reason to set it aside."""


class Damaged(Exception):
    """The file does not hold what was written to it."""


@dataclasses.dataclass
class Rows:
    """Rows as they are stored: by id, by name and by rowid. When they are written, None deletes."""

    alarms: dict[int, object] = dataclasses.field(default_factory=dict)
    values: dict[str, object] = dataclasses.field(default_factory=dict)
    history: dict[int, tuple[Any, ...] | None] = dataclasses.field(default_factory=dict)

    def __bool__(self) -> bool:
        return bool(self.alarms or self.values or self.history)


def connect(path: str, durable: bool = True) -> sqlite3.Connection:
    # The time-out is short, because someone else's lock on the file must not hold up a ring.
    connection = sqlite3.connect(path, timeout=0.1)
    # One bad byte would otherwise fail the whole query.
    connection.text_factory = lambda text: text.decode(errors="replace")
    connection.execute(f"PRAGMA synchronous = {'EXTRA' if durable else 'OFF'}")
    connection.execute("PRAGMA fullfsync = ON")  # A plain fsync does not reach the disk on macOS.
    connection.execute("PRAGMA cache_size = -128")
    return connection


def blank(steps: int | None = None) -> sqlite3.Connection:
    """An empty store in memory, of the latest format or of an earlier one."""
    connection, script = sqlite3.connect(":memory:"), MIGRATIONS[:steps]
    connection.executescript(f"{''.join(script)} PRAGMA user_version = {len(script)};")
    return connection


def open_checked(path: str) -> sqlite3.Connection:
    """Open a store whose file is whole, and migrate it, since the codec knows one format alone."""
    if not os.path.exists(path):
        raise Damaged("the file is missing")
    # The header is read first, since SQLite may write to a file that it opens, or not know its schema.
    with open(path, "rb") as file:
        header = file.read(_FORMAT_IN_HEADER.stop)
    if header.startswith(b"SQLite format 3\0"):
        _refuse_if_newer(path, int.from_bytes(header[_FORMAT_IN_HEADER], signed=True))
    with contextlib.ExitStack() as on_failure:
        try:
            connection = on_failure.enter_context(contextlib.closing(connect(path)))
            _refuse_if_newer(path, _format(connection))
            check_file(connection)
            for done, script in list(enumerate(MIGRATIONS, 1))[_format(connection) :]:
                connection.executescript(f"BEGIN; {script} PRAGMA user_version = {done}; COMMIT;")
        except sqlite3.Error as error:
            if is_damage(error):
                raise Damaged(error) from error
            raise
        on_failure.pop_all()
    return connection


def is_damage(error: sqlite3.Error) -> bool:
    """A full disk, a lock or a mistake in our own SQL is no damage, and nothing may be set aside for it."""
    code = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_ERROR)
    is_corrupt = code & 0xFF in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
    return is_corrupt or code == sqlite3.SQLITE_READONLY_DBMOVED


def check_file(connection: sqlite3.Connection) -> None:
    if _format(connection) < 1 or connection.execute("PRAGMA quick_check(1)").fetchone()[0] != "ok":
        raise Damaged("it fails SQLite's check")
    query = "SELECT t.name, c.name FROM sqlite_master t, pragma_table_info(t.name) c WHERE t.type = 'table'"
    with contextlib.closing(blank(_format(connection))) as model:
        if missing := set(model.execute(query)) - set(connection.execute(query)):
            raise Damaged(f"the table {min(missing)[0]} is not whole")


def rows(connection: sqlite3.Connection) -> Rows:
    """Every alarm and every slot, but not the history."""
    alarms = dict(connection.execute("SELECT id, record FROM alarms"))
    return Rows(alarms, dict(connection.execute("SELECT name, value FROM state WHERE typeof(name) = 'text'")))


def put(connection: sqlite3.Connection, new: Rows) -> None:
    """Write rows as they are, with no new revision."""
    with connection:
        for table, column, texts in (("alarms", "id", new.alarms), ("state", "name", new.values)):
            for key, text in texts.items():
                connection.execute(f"DELETE FROM {table} WHERE {column} = ?", (key,))
                if text is not None:
                    connection.execute(f"INSERT INTO {table} VALUES (?, ?)", (key, text))
        connection.executemany("DELETE FROM history WHERE rowid = ?", [(rowid,) for rowid in new.history])
        insert = f"REPLACE INTO history ({', '.join(_COLUMNS)}) VALUES ({', '.join('?' * len(_COLUMNS))})"
        connection.executemany(insert, filter(None, new.history.values()))


def bad_history(connection: sqlite3.Connection) -> dict[int, tuple[object, object]]:
    """The alarm and the key of each row that cannot be used, by its rowid."""
    query = f"SELECT rowid, alarm, key FROM history WHERE {validation.HISTORY_ROW} IS NOT 1"
    return {rowid: (alarm, key) for rowid, alarm, key in connection.execute(query)}


def history_row(connection: sqlite3.Connection, rowid: int, alarm: object, key: object) -> Any:
    """A usable row with that alarm and key. They may be what is damaged, so the rowid serves too."""
    query = f"SELECT {', '.join(_COLUMNS)} FROM history WHERE {validation.HISTORY_ROW} AND "
    by_key = connection.execute(query + "alarm = ? AND key = ?", (alarm, key)).fetchone()
    return by_key or connection.execute(query + "rowid = ?", (rowid,)).fetchone()


def highest_id_in_history(connection: sqlite3.Connection) -> int:
    return (
        connection.execute(f"SELECT max(alarm) FROM history WHERE {validation.HISTORY_ROW}").fetchone()[0]
        or 0
    )


def history_page(
    connection: sqlite3.Connection, before: tuple[float, int], since: float, size: int
) -> list[tuple[int, Entry]]:
    """The entries that come after that due time and row id, each with its own row id."""
    query = f"SELECT rowid, {', '.join(_COLUMNS)} FROM history WHERE due >= ? AND (due, rowid) < (?, ?)"
    query += f" AND {validation.HISTORY_ROW}"
    rows = connection.execute(f"{query} {_NEWEST_FIRST} LIMIT ?", (since, *before, size))
    return [(row[0], _entry(row[1:])) for row in rows]


def last_played(connection: sqlite3.Connection) -> list[Entry]:
    return _newest(connection, "game NOT IN ('', 'none')")


def last_win(connection: sqlite3.Connection, alarm: int | None) -> list[Entry]:
    return _newest(connection, f"alarm = ? AND outcome = 'won' AND difficulty AND {_IS_MORNING}", alarm)


def streak(connection: sqlite3.Connection) -> int:
    """What `history.streak` gives for the recent entries, without making a record of each."""
    broken = f"SELECT due, rowid FROM history WHERE {_IS_RECENT} AND outcome != 'won' AND {_IS_MORNING}"
    last_break = connection.execute(f"{broken} {_NEWEST_FIRST} LIMIT 1").fetchone()
    wins = f"SELECT count(DISTINCT ended) FROM history WHERE outcome = 'won' AND {_IS_MORNING} AND "
    wins += "(due, rowid) > (?, ?)" if last_break else _IS_RECENT
    return int(connection.execute(wins, last_break or ()).fetchone()[0])


def _newest(connection: sqlite3.Connection, condition: str, *arguments: object) -> list[Entry]:
    query = f"SELECT {', '.join(_COLUMNS)} FROM history INDEXED BY history_by_due WHERE {_IS_RECENT}"
    # The check of a row comes last, because it is slow and few rows meet the condition.
    query += f" AND {condition} AND {validation.HISTORY_ROW}"
    rows = connection.execute(f"{query} {_NEWEST_FIRST} LIMIT 1", arguments)
    return list(map(_entry, rows))


def _entry(row: Sequence[Any]) -> Entry:
    """A reason is the JSON of a message. In rows of format 1 it is a sentence."""
    fields = dict(zip(_COLUMNS, row, strict=True))
    with contextlib.suppress(ValueError, RecursionError):
        fields["reason"] = wire.decode(fields["reason"])
    return Entry(**{**fields, "reason": messages.verbatim(fields["reason"])})


def write(connection: sqlite3.Connection, change: Change) -> None:
    record_entry = f"REPLACE INTO history ({', '.join(_COLUMNS)}) VALUES (:{', :'.join(_COLUMNS)})"
    with connection:
        connection.execute("UPDATE state SET value = value + 1 WHERE name = 'revision'")
        for alarm_id, alarm in change.alarms.items():
            if alarm:
                connection.execute("REPLACE INTO alarms VALUES (?, ?)", (alarm_id, _json(alarm)))
            else:
                connection.execute("DELETE FROM alarms WHERE id = ?", (alarm_id,))
        for identity, entry in change.history.items():
            if entry:
                connection.execute(record_entry, vars(entry) | {"reason": _json(entry.reason)})
            else:
                connection.execute("DELETE FROM history WHERE alarm = ? AND key = ?", identity)
        for slot, value in change.values.items():
            connection.execute("REPLACE INTO state VALUES (?, ?)", (slot.name, _json(value)))


def _json(record: object) -> str:
    return json.dumps(codec.encode(record))


def _format(connection: sqlite3.Connection) -> int:
    return int(connection.execute("PRAGMA user_version").fetchone()[0])


def _refuse_if_newer(path: str, version: int) -> None:
    if version > len(MIGRATIONS):
        raise StoreError("store.too_new", path=path, version=version, count=len(MIGRATIONS))
